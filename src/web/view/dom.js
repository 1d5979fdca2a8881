// Describes elements, and brings the page in line with a description. What has not changed is not
// touched, so focus, scroll and typing survive. Text only ever enters as text nodes and attribute values.

/**
 * `on…` is a listener, `vars` are CSS variables, `after` gets the element once it is drawn, and a
 * new `key` makes a new element. All else is an attribute.
 * @typedef {Record<string, any>} Props
 * @typedef {{tag: string, props: Props, children: Child[]}} VNode
 * @typedef {VNode | string | false | null | undefined} Child
 */

/** @type {WeakMap<Node, Props>} */
const drawn = new WeakMap();

/**
 * As in `h("p.soft", { dir: "ltr" }, text)`. The classes and the props are optional.
 * @type {(selector: string, ...parts: [Props, ...Child[]] | Child[]) => VNode}
 */
export function h(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  const hasProps = parts[0] && typeof parts[0] === "object" && !("children" in parts[0]);
  const [props, ...children] = /** @type {[Props, ...Child[]]} */ (
    hasProps ? parts : [{}, ...parts]
  );
  const style = [...classes, props.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: style || undefined }, children };
}

/** @type {(parent: Element, children: Child[]) => void} */
export function render(parent, children) {
  /** @type {(() => void)[]} */
  const afterwards = [];
  patchChildren(parent, children, afterwards);
  afterwards.forEach((step) => step());
}

/** @type {(parent: Element, children: Child[], afterwards: (() => void)[]) => void} */
function patchChildren(parent, children, afterwards) {
  children.forEach((child, at) => {
    const old = parent.childNodes[at];
    // An absent child is an empty text, which keeps those after it in their places.
    const node =
      child && typeof child === "object" ? element(old, child, afterwards) : text(old, child || "");
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/** @type {(old: Node | undefined, content: string) => Node} */
function text(old, content) {
  if (!(old instanceof Text)) return new Text(content);
  if (old.data !== content) old.data = content;
  return old;
}

/** @param {string} tag */
const create = (tag) =>
  tag === "svg" || tag === "path"
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);

/** @type {(old: Node | undefined, wanted: VNode, afterwards: (() => void)[]) => Node} */
function element(old, { tag, props, children }, afterwards) {
  const isDrawn = old instanceof HTMLElement || old instanceof SVGElement;
  const isSame = isDrawn && old.localName === tag && drawn.get(old)?.key === props.key;
  const node = isSame ? old : create(tag);
  const before = drawn.get(node) ?? {};
  drawn.set(node, props);
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (name.startsWith("on")) Reflect.set(node, name, value ?? null);
    else if (name === "vars")
      for (const key in value) node.style.setProperty(`--${key}`, `${value[key]}`);
    else if (name === "after") afterwards.push(() => value?.(node, !isSame));
    else if (name === "value" || name === "checked") {
      if (Reflect.get(node, name) !== value) Reflect.set(node, name, value);
    } else if (name !== "key" && value !== before[name]) {
      if (value === false || value === undefined) node.removeAttribute(name);
      else node.setAttribute(name, value === true ? "" : `${value}`);
    }
  }
  patchChildren(node, children, afterwards);
  return node;
}

/** @type {(label: Child | Child[], action: () => unknown, props?: Props) => VNode} */
export function button(label, action, props = {}) {
  return h("button", { type: "button", onclick: () => action(), ...props }, ...[label].flat());
}

/** @type {typeof button} A screen's main action. */
export const primary = (label, action) => button(label, action, { class: "primary" });

/** @type {(label: string, path: string, isMain?: boolean) => VNode} To a screen. It looks like a button. */
export const link = (label, path, isMain) =>
  h("a.button", { class: isMain && "primary", href: `#/${path}` }, label);

/** @type {(submit: () => unknown, ...children: Child[]) => VNode} */
export function form(submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return h("form.stack", { onsubmit }, ...children);
}

/** @type {(label: string, props: Props, onType: (text: string) => void) => VNode} */
export function field(label, props, onType) {
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => onType(target.value);
  return h("label.field", h("span", label), h("input", { ...props, oninput }));
}

/** @type {(label: string, checked: boolean, onChange: (checked: boolean) => void) => VNode} */
export function checkbox(label, checked, onChange) {
  const props = { type: "checkbox", checked, oninput: () => onChange(!checked) };
  return h("label.switch", h("input", props), label);
}

/**
 * A group of radio buttons.
 * @param {{legend: string, value: string, isOff?: (value: string) => boolean}} group
 * @param {[value: string, label: string][]} options
 * @param {(value: string) => void} onChoice
 */
export function choice({ legend, value: chosen, isOff }, options, onChoice) {
  const labels = options.map(([value, label]) => {
    const state = { checked: value === chosen, disabled: isOff?.(value) };
    const input = h("input", {
      type: "radio",
      name: legend,
      ...state,
      onchange: () => onChoice(value),
    });
    return h("label", input, h("span", label));
  });
  return h("fieldset.chips", h("legend", legend), h("div", ...labels));
}
