// Puts a code together: pegs that cycle when clicked, a palette, and the keyboard.

import { state } from "../control/store.js";
import { cycled, erased, movedTo, placed } from "../state/draft.js";
import { button, h } from "./dom.js";
import { iconButton } from "./icons.js";
import { colorName, explain, words } from "./locale.js";
import { notice } from "./panels.js";
import { peg } from "./pegs.js";

/** @import { Child, Draft, Play, RowActions, Rules, VNode } from "../types.js" */

const KEYS = [..."1234567890qwerty"];

/** @type {(rules: Rules) => string[]} The key of each color. */
const keysOf = ({ colors }) => (colors.every((name) => /^[0-9a-z]$/.test(name)) ? colors : KEYS);

/** @type {(rules: Rules, play: Play, actions: RowActions, pins?: (string | null)[]) => VNode} */
export function slots(rules, { draft }, { edit }, pins = []) {
  const all = draft.pegs.map((name, place) =>
    button(peg(rules, name), () => edit((old) => cycled(movedTo(old, place), rules.colors, 1)), {
      class: place === draft.cursor ? "slot cursor" : "slot",
      "aria-label": words.peg(place + 1, name === null ? words.empty : colorName(name)),
      // Tab passes the row in one step. Else it would drag the cursor to the last peg.
      tabindex: place !== draft.cursor && -1,
      "data-pinned": name !== null && name === pins[place],
      "data-repeats": true,
      "data-color": name ?? "",
      onfocus: () => place === draft.cursor || edit((old) => movedTo(old, place)),
    }),
  );
  return h("span.code.slots", { dir: "ltr", role: "group", "aria-label": words.rowInHand }, ...all);
}

/** @type {(play: Play) => VNode} */
export function playNotice({ notice: said, isBusy }) {
  if (said && "problem" in said) return notice(explain(said.problem), true);
  if (state.isCutOff) return notice(words.reconnecting, true);
  if (!said) return notice(isBusy ? words.sending : "");
  if ("word" in said) return notice(words[said.word], said.word === "incomplete");
  const { candidate_count: count, quality } = said.advice;
  return notice(
    `${count === null ? "" : words.codesLeft(count)} ${quality === "optimal" ? words.hintOptimal : words.hintOther}`,
  );
}

/** @type {(rules: Rules, actions: RowActions, label: string, canSubmit: boolean, extras?: {crossed?: string[], more?: Child}) => VNode} */
export function palette(rules, { edit, submit }, label, canSubmit, { crossed = [], more } = {}) {
  const keys = keysOf(rules);
  const swatches = rules.colors.map((name, at) => {
    const caption =
      keys === KEYS
        ? h("small", h("kbd", { "aria-hidden": "true" }, keys[at]), h("bdi", colorName(name)))
        : h("span.unseen", name);
    const props = {
      type: "button",
      class: crossed.includes(name) ? "swatch crossed" : "swatch",
      "data-repeats": true,
      "aria-keyshortcuts": keys[at],
      /** @param {MouseEvent} event The keys then go to the pegs, and not to a name that was typed. */
      onclick(event) {
        edit((draft) => placed(draft, name));
        if (event.detail > 0) focusHand();
      },
      // A click must not take the focus, or Enter would pick this color again and not guess.
      onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
    };
    return h("button", props, peg(rules, name), caption);
  });
  const style = rules.colors.length > 6 ? "palette many" : "palette";
  // Rows of equal length, so that eight colors are never seven and one.
  const inRow = (/** @type {number} */ most) =>
    Math.ceil(swatches.length / Math.ceil(swatches.length / most));
  const vars = { "narrow-row": inRow(6), "wide-row": inRow(8) };
  const erase = iconButton("erase", words.erase, () => edit(erased), {
    class: "",
    "data-repeats": true,
  });
  return h(
    "div.dock",
    h(
      "div",
      { class: style, vars, dir: "ltr", role: "group", "aria-label": words.palette },
      ...swatches,
    ),
    h(
      "div.actions",
      button(label, submit, { class: "primary", "aria-disabled": `${!canSubmit}` }),
      erase,
      more,
    ),
  );
}

/**
 * Acts on a key for the row in hand of `layer`: a dialog, or the screen.
 * @type {(event: KeyboardEvent, layer: Element, rules: Rules, actions: RowActions) => void}
 */
export function composeByKey(event, layer, rules, { edit, submit }) {
  const target = event.target instanceof Element ? event.target : document.body;
  const isForOthers =
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    target.matches("input:not([type=checkbox]), textarea");
  if (isForOthers || !layer.querySelector(".slot")) return;
  // On a Hebrew layout the letter differs, but the key is in the same place.
  const key = /^[0-9a-z]$/i.test(event.key) ? event.key : event.code.replace(/^(Key|Digit)/, "");
  const color = rules.colors[keysOf(rules).indexOf(key.toLowerCase())];
  const isOnPeg = target.matches(".slot");
  /** @type {Record<string, ((draft: Draft) => Draft) | false>} */
  const edits = {
    Backspace: erased,
    ArrowLeft: (draft) => movedTo(draft, draft.cursor - 1),
    ArrowRight: (draft) => movedTo(draft, draft.cursor + 1),
    ArrowUp: isOnPeg && ((draft) => cycled(draft, rules.colors, 1)),
    ArrowDown: isOnPeg && ((draft) => cycled(draft, rules.colors, -1)),
  };
  const change = color ? (/** @type {Draft} */ draft) => placed(draft, color) : edits[event.key];
  if (change) edit(change);
  else if (event.key === "Enter" && (isOnPeg || !target.matches("button, a, summary"))) submit();
  else return;
  event.preventDefault();
  focusHand();
}

/** Enter then guesses. */
export function focusHand() {
  const layer = document.querySelector("dialog[open]") ?? document;
  const cursor = layer.querySelector(".slot.cursor");
  if (cursor instanceof HTMLElement) cursor.focus({ preventScroll: true });
}
