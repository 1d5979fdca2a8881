// One codebreaker's board: the code on top, the rows played, the row in hand, and those to come.

import { el, fill } from "./dom.js";
import { words } from "./language.js";
import { codePegs, peg, scoreMarks, sizedFor, spoken } from "./pegs.js";

/** @import { Code, Rules, Turn } from "./types.js" */

/** More empty rows than this would only be something to scroll past. */
const ROWS_SHOWN = 12;

export class Board {
  #rules;
  #top = el("div", { class: "row top" });
  #played = el("ol", { "aria-label": words.guesses });
  #number = el("span", { class: "number" });
  #inHand;
  #toCome = el("div", { class: "to-come", "aria-hidden": "true" });
  /** @type {number | undefined} */
  #rowsBefore;

  /**
   * @param {Rules} rules
   * @param {HTMLElement} [editor] What the row in hand holds.
   */
  constructor(rules, editor) {
    this.#rules = rules;
    this.#inHand = el("div", { class: "row in-hand" }, this.#number, editor);
    this.element = sizedFor(
      rules,
      el("div", { class: "board" }, this.#top, this.#played, this.#inHand, this.#toCome),
    );
  }

  /**
   * @param {{turns: Turn[], secret?: Code, open: boolean, over: boolean, faulty?: number,
   *   score?: (turn: Turn, index: number) => HTMLElement}} state `open` shows the row in hand.
   */
  show({ turns, secret, open, over, faulty, score }) {
    const rules = this.#rules;
    const fresh = turns.length > (this.#rowsBefore ?? Infinity);
    this.#rowsBefore = turns.length;
    fill(this.#top, el("span"), secret ? codePegs(rules, secret) : this.#covered(), el("span"));
    const rows = turns.map((turn, index) => {
      const style = `row${fresh && index === turns.length - 1 ? " fresh" : ""}${index === faulty ? " faulty" : ""}`;
      const number = el("span", { class: "number" }, `${index + 1}`);
      return el(
        "li",
        { class: style },
        number,
        codePegs(rules, turn.guess),
        score?.(turn, index) ?? scoreMarks(rules, turn),
      );
    });
    fill(this.#played, ...rows);
    this.#number.textContent = `${turns.length + 1}`;
    this.#inHand.hidden = !open;
    const used = turns.length + Number(open);
    const toCome = over ? 0 : Math.max(0, Math.min(rules.max_guesses, ROWS_SHOWN) - used);
    fill(this.#toCome, ...Array.from({ length: toCome }, () => this.#emptyRow()));
    if (fresh && open) this.#inHand.scrollIntoView({ block: "nearest" });
  }

  #covered() {
    const covers = Array.from({ length: this.#rules.length }, () =>
      el("span", { class: "peg cover" }, "?"),
    );
    return el("span", { class: "code", role: "img", "aria-label": words.hiddenCode }, ...covers);
  }

  #emptyRow() {
    const holes = Array.from({ length: this.#rules.length }, () => peg(this.#rules, null));
    return el(
      "div",
      { class: "row" },
      el("span"),
      el("span", { class: "code" }, ...holes),
      el("span"),
    );
  }
}

/**
 * The last of `turns`, in words.
 * @param {Turn[]} turns
 */
export function lastTurnSpoken(turns) {
  const last = turns.at(-1);
  return last
    ? `${words.turn(turns.length)}: ${spoken(last.guess)}. ${words.score(last.bul, last.pgia)}.`
    : "";
}
