// Builds elements. Text only ever enters the page as text nodes and attribute values.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined>} [attributes]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * A button that ignores clicks while its action runs.
 * @param {Child} label
 * @param {() => unknown} action
 * @param {Record<string, string | boolean | undefined>} [attributes]
 */
export function button(label, action, attributes = {}) {
  const element = el("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", oneAtATime(action));
  return element;
}

/**
 * @param {() => unknown} action
 * @returns {() => Promise<void>}
 */
export function oneAtATime(action) {
  let running = false;
  return async () => {
    if (running) return;
    running = true;
    try {
      await action();
    } finally {
      running = false;
    }
  };
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  const isSwitch = control instanceof HTMLInputElement && control.type === "checkbox";
  return el("label", { class: isSwitch ? "switch" : "field" }, el("span", {}, label), control);
}

/**
 * A group of radio buttons.
 * @param {string} legend
 * @param {string} style
 * @param {[value: string, ...label: Child[]][]} options
 */
export function choice(legend, style, options) {
  const name = `choice-${Math.random()}`;
  const inputs = options.map(([value], at) =>
    el("input", { type: "radio", name, value, checked: at === 0 }),
  );
  const labels = options.map(([, ...label], at) =>
    el("label", {}, inputs[at], el("span", {}, ...label)),
  );
  return {
    element: el("fieldset", { class: style }, el("legend", {}, legend), el("div", {}, ...labels)),
    get value() {
      return inputs.find((input) => input.checked)?.value ?? "";
    },
    set value(value) {
      for (const input of inputs) input.checked = input.value === value;
    },
  };
}

/**
 * Tells screen readers.
 * @param {string} text
 */
export function announce(text) {
  document.getElementById("announcer")?.replaceChildren(el("p", {}, text));
}
