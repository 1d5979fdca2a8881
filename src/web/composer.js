// Puts a code together: pegs that cycle when clicked, a palette, and the keyboard.

import { button, el, fill, oneAtATime } from "./dom.js";
import { words } from "./language.js";
import { notice } from "./notice.js";
import { colorName, peg } from "./pegs.js";

/** @import { Code, Rules } from "./types.js" */

const KEYS = "1234567890qwerty";

export class Composer {
  enabled = true;
  notice = notice();
  #rules;
  /** @type {(string | null)[]} */
  #draft;
  #cursor = 0;
  #keys;
  #slots;
  #submit;

  /**
   * @param {Rules} rules
   * @param {string} action The label of the button that submits.
   * @param {(code: Code) => unknown} onSubmit
   * @param {AbortSignal} signal Stops listening to the keyboard.
   */
  constructor(rules, action, onSubmit, signal) {
    this.#rules = rules;
    this.#draft = Array(rules.length).fill(null);
    const namesAreKeys = rules.colors.every((name) => /^[0-9a-z]$/.test(name));
    this.#keys = namesAreKeys ? rules.colors : [...KEYS].slice(0, rules.colors.length);
    this.#slots = this.#draft.map((_, place) =>
      button("", () => this.#cycle(place, 1), { class: "slot" }),
    );
    this.#slots.forEach((slot, place) => slot.addEventListener("focus", () => this.#moveTo(place)));
    this.#submit = oneAtATime(async () => {
      const code = this.#draft.flatMap((name) => (name === null ? [] : [name]));
      if (code.length < rules.length) return this.notice.warn(words.incomplete);
      if (this.enabled) await this.notice.attempt(() => onSubmit(code));
    });

    const swatches = rules.colors.map((name, at) =>
      this.#swatch(name, namesAreKeys ? undefined : this.#keys[at]),
    );
    const erase = button("⌫", () => this.#erase(), {
      class: "erase",
      dir: "ltr",
      "aria-label": words.erase,
      title: words.erase,
    });
    this.submitButton = button(action, this.#submit, { class: "primary" });
    this.row = el(
      "span",
      { class: "code", dir: "ltr", role: "group", "aria-label": action },
      ...this.#slots,
    );
    this.dock = el(
      "div",
      { class: "dock" },
      this.notice.element,
      el(
        "div",
        { class: "palette", dir: "ltr", role: "group", "aria-label": words.palette },
        ...swatches,
      ),
      el("div", { class: "actions" }, this.submitButton, erase),
    );
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal });
    this.#draw();
  }

  /** @param {Code} [code] Empties the row if absent. */
  set(code) {
    this.#draft = code ? [...code] : this.#draft.map(() => null);
    this.#cursor = 0;
    this.#draw();
  }

  /**
   * @param {string} name
   * @param {string | undefined} key
   */
  #swatch(name, key) {
    const swatch = button("", () => this.#place(name), {
      class: "swatch",
      "aria-keyshortcuts": key ?? name,
    });
    const caption = key
      ? el("small", {}, el("kbd", { "aria-hidden": "true" }, key), el("bdi", {}, colorName(name)))
      : el("span", { class: "unseen" }, name);
    fill(swatch, peg(this.#rules, name), caption);
    // A click must not take the focus, or Enter would pick this color again and not guess.
    swatch.addEventListener("mousedown", (event) => event.preventDefault());
    return swatch;
  }

  /** @param {string} name */
  #place(name) {
    this.#draft[this.#cursor] = name;
    const firstEmpty = this.#draft.indexOf(null);
    const isLast = this.#cursor === this.#draft.length - 1;
    this.#moveTo(isLast && firstEmpty >= 0 ? firstEmpty : this.#cursor + 1);
  }

  #erase() {
    if (this.#draft[this.#cursor] === null) this.#moveTo(this.#cursor - 1);
    this.#draft[this.#cursor] = null;
    this.#draw();
  }

  /**
   * @param {number} place
   * @param {1 | -1} step
   */
  #cycle(place, step) {
    const { colors } = this.#rules;
    const current = this.#draft[place];
    const next = current === null ? Math.min(step, 0) : colors.indexOf(current) + step;
    this.#draft[place] = colors[(next + colors.length) % colors.length];
    this.#moveTo(place);
  }

  /** @param {number} place */
  #moveTo(place) {
    this.#cursor = Math.max(0, Math.min(place, this.#draft.length - 1));
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const target = event.target instanceof Element ? event.target : document.body;
    const inOtherLayer = document.querySelector("dialog[open]") !== this.row.closest("dialog");
    const forOthers =
      event.ctrlKey || event.metaKey || event.altKey || target.matches("input, select, textarea");
    if (!this.enabled || inOtherLayer || forOthers) return;
    const action = this.#actionFor(event, target);
    if (!action) return;
    event.preventDefault();
    action();
    this.#slots[this.#cursor].focus({ preventScroll: true });
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Element} target
   * @returns {(() => unknown) | undefined}
   */
  #actionFor(event, target) {
    // On a Hebrew layout the letter differs, but the key is in the same place.
    const key = /^[0-9a-z]$/i.test(event.key) ? event.key : event.code.replace(/^(Key|Digit)/, "");
    const color = this.#rules.colors[this.#keys.indexOf(key.toLowerCase())];
    if (color) return () => this.#place(color);
    const onPeg = this.row.contains(target);
    /** @type {Record<string, (() => unknown) | false>} */
    const actions = {
      Backspace: () => this.#erase(),
      ArrowLeft: () => this.#moveTo(this.#cursor - 1),
      ArrowRight: () => this.#moveTo(this.#cursor + 1),
      ArrowUp: onPeg && (() => this.#cycle(this.#cursor, 1)),
      ArrowDown: onPeg && (() => this.#cycle(this.#cursor, -1)),
      Enter: (onPeg || !target.matches("button, a, summary")) && this.#submit,
    };
    return actions[event.key] || undefined;
  }

  #draw() {
    this.#slots.forEach((slot, place) => {
      const name = this.#draft[place];
      slot.setAttribute(
        "aria-label",
        words.peg(place + 1, name === null ? words.empty : colorName(name)),
      );
      slot.classList.toggle("cursor", place === this.#cursor);
      // Replacing the peg under a pressed pointer would swallow its click.
      if (slot.dataset.color !== (name ?? "")) fill(slot, peg(this.#rules, name));
      slot.dataset.color = name ?? "";
    });
  }
}
