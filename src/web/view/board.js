// One codebreaker's board: the code on top, the rows played, the row in hand, and those to come.

import { button, h } from "./dom.js";
import { spoken, words } from "./locale.js";
import { codePegs, peg, scoreMarks, scoreSpoken, sizedFor } from "./pegs.js";

/** @import { Play } from "../state/play.js" */
/** @import { Code, Rules, Turn } from "../types.js" */
/** @import { Child, Description } from "./dom.js" */

/** More empty rows than this would say nothing more. */
const ROWS_SHOWN = 12;

/**
 * @typedef {object} Played
 * @property {Turn[]} turns
 * @property {string} label Whose code is on top.
 * @property {Code} [secret]
 * @property {Turn[]} [clues]
 * @property {Play} [play] For the guess on its way.
 * @property {(code: Code) => void} [onCopy] Makes each row a button.
 * @property {number[]} [faulty]
 * @property {(turn: Turn, index: number) => Child} [score]
 */

/** @type {(number: string, style: string, ...content: Child[]) => Description} */
const row = (number, style, ...content) =>
  h("li", { class: `row ${style}` }, h("span", { class: "number" }, number), ...content);

/** @type {(rules: Rules, label: string, secret?: Code) => Description} */
function top(rules, label, secret) {
  const covers = Array.from({ length: rules.length }, () => h("span", { class: "peg cover" }, "?"));
  const covered = h(
    "span",
    { class: "code", role: "img", "aria-label": words.hiddenCode },
    ...covers,
  );
  return h(
    "div",
    { class: "row top" },
    h("small", {}, label),
    h("span"),
    secret ? codePegs(rules, secret) : covered,
    h("span"),
  );
}

/** @type {(rules: Rules, secret: Code, turn: Turn) => Description} A code and one guess, to explain a score. */
export function sample(rules, secret, turn) {
  const guess = h(
    "div",
    { class: "row" },
    h("span"),
    codePegs(rules, turn.guess),
    scoreMarks(rules, turn),
  );
  return h("div", sizedFor(rules, "board example"), top(rules, words.exampleCode, secret), guess);
}

/** @type {(rules: Rules, played: Played) => Description} */
export function played(
  rules,
  { turns, label, secret, clues = [], play, faulty = [], score, onCopy },
) {
  const rows = turns.map((turn, index) =>
    row(
      `${index + 1}`,
      faulty.includes(index) ? "faulty" : "",
      onCopy
        ? button(codePegs(rules, turn.guess), () => onCopy(turn.guess), {
            class: "copyable",
            title: words.copyRow,
          })
        : codePegs(rules, turn.guess),
      score?.(turn, index) ?? scoreMarks(rules, turn),
    ),
  );
  const given = clues.map((clue, index) =>
    row(words.clueNumber(index + 1), "clue", codePegs(rules, clue.guess), scoreMarks(rules, clue)),
  );
  const sent = (play?.isBusy || play?.sent?.isHeld) && play.sent;
  return h(
    "div",
    sizedFor(rules, "board"),
    top(rules, label, secret),
    given.length > 0 && h("ul", { "aria-label": words.clues }, ...given),
    h("ol", { "aria-label": words.guesses }, ...rows),
    sent &&
      h(
        "ul",
        {},
        row(
          `${sent.turn}`,
          "sent",
          codePegs(rules, sent.code),
          h("span", { class: "number" }, "…"),
        ),
      ),
  );
}

/** @type {(isInPlay: boolean, ...boards: Child[]) => Description} In play it is what scrolls, and it rests at its end. */
export function history(isInPlay, ...boards) {
  const scrolling = isInPlay && { tabindex: 0, role: "group", "aria-label": words.playSoFar };
  return h("div", { class: "history", ...scrolling }, h("div", { class: "boards" }, ...boards));
}

/** @type {(rules: Rules, number: string, content: Child) => Description} */
export function inHand(rules, number, content) {
  const own = h(
    "div",
    { class: "row in-hand" },
    h("span", { class: "number" }, number),
    content,
    h("span"),
  );
  return h("div", sizedFor(rules, "board hand"), own);
}

/** @type {(rules: Rules, used: number) => Description} They fill what room is left. */
export function toCome(rules, used) {
  const holes = h("span", { class: "code" }, ...Array(rules.length).fill(peg(rules, null)));
  const count = Math.max(0, Math.min(rules.max_guesses, ROWS_SHOWN) - used);
  const rows = Array(count).fill(h("div", { class: "row" }, h("span"), holes, h("span")));
  return h("div", { ...sizedFor(rules, "board to-come"), "aria-hidden": "true" }, ...rows);
}

/** @type {(rules: Rules, turns: Turn[]) => string} */
export function lastTurnSpoken(rules, turns) {
  const last = turns.at(-1);
  return last
    ? `${words.turn(turns.length)}: ${spoken(last.guess)}. ${scoreSpoken(rules, last)}.`
    : "";
}
