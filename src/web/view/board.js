// The board: a tray that holds the code, the rows played, the row in hand and the empty holes.

import { button, h } from "./dom.js";
import { spoken, words } from "./locale.js";
import { codePegs, peg, scoreMarks, scoreSpoken, sizedFor } from "./pegs.js";

/** @import { Child, Code, Play, Rules, Turn, VNode } from "../types.js" */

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

/** @type {(number: string, style: string, ...content: Child[]) => VNode} */
const row = (number, style, ...content) =>
  h("li.row", { class: style }, h("span.number", number), ...content);

/** @type {(rules: Rules, label: string, secret?: Code) => VNode} */
function top(rules, label, secret) {
  const covers = Array.from({ length: rules.length }, () => h("span.peg.cover", "?"));
  const covered = h("span.code", { role: "img", "aria-label": words.hiddenCode }, ...covers);
  return h("div.row.top", h("small", label), secret ? codePegs(rules, secret) : covered);
}

/** @type {(rules: Rules, secret: Code, turn: Turn) => VNode} A code and one guess, to explain a score. */
export function sample(rules, secret, turn) {
  const guess = row("", "", codePegs(rules, turn.guess), scoreMarks(rules, turn));
  const rows = [top(rules, words.exampleCode, secret), h("ul", guess)];
  return tray(rules, h("div.board.example", ...rows));
}

/** @type {(rules: Rules, ...parts: Child[]) => VNode} */
export const tray = (rules, ...parts) => h("div", sizedFor(rules, "tray"), ...parts);

/** @param {HTMLElement} list A new row brings back a history that was scrolled up. */
function showLatest(list) {
  if (list.dataset.rows !== `${list.children.length}`) list.closest(".history")?.scrollTo(0, 0);
  list.dataset.rows = `${list.children.length}`;
}

/** @type {(rules: Rules, played: Played) => VNode} */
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
      turn.by && h("small.by", h("bdi", turn.by)),
    ),
  );
  const given = clues.map((clue, index) =>
    row(`#${index + 1}`, "clue", codePegs(rules, clue.guess), scoreMarks(rules, clue)),
  );
  const sent = (play?.isBusy || play?.sent?.isHeld) && play.sent;
  return h(
    "div.board",
    top(rules, label, secret),
    given.length > 0 && h("ul", { "aria-label": words.clues }, ...given),
    h("ol", { "aria-label": words.guesses, after: showLatest }, ...rows),
    sent && h("ul", row(`${sent.turn}`, "sent", codePegs(rules, sent.code))),
  );
}

/** @type {(...boards: Child[]) => VNode} It is what scrolls, and it rests at its end. */
export function history(...boards) {
  const props = { class: "history", tabindex: 0, role: "group", "aria-label": words.playSoFar };
  return h("div", props, h("div.boards", ...boards));
}

/** @type {(number: string, content: Child) => VNode} */
export function inHand(number, content) {
  return h("ul.board.hand", row(number, "in-hand", content));
}

/** @type {(rules: Rules, used: number, sides?: number) => VNode} As many as there is room for. */
export function toCome(rules, used, sides = 1) {
  const holes = h("span.code", ...Array(rules.length).fill(peg(rules, null)));
  const dots = h("span.marks", ...Array(rules.length).fill(h("i.mark")));
  const length = Math.min(rules.max_guesses - used, Math.max(1, ROWS_SHOWN - used));
  const rows = Array.from({ length }, (_, at) => {
    const side = h("ul.board", row(`${used + at + 1}`, "", holes, dots));
    return h("div.boards", ...Array(sides).fill(side));
  });
  return h("div.to-come", { "aria-hidden": "true" }, ...rows);
}

/**
 * A screen with a board. The tray keeps its place from the first guess to the result.
 * @param {Rules} rules
 * @param {string} style
 * @param {{heading?: Child[], board: Child[], controls?: Child[], side?: Child}} parts
 */
export function table(rules, style, { heading, board, controls = [], side }) {
  return h(
    "div",
    sizedFor(rules, `table ${style}`),
    heading && h("div.heading", ...heading),
    tray(rules, ...board),
    h("div.controls", ...controls),
    side && h("div.side", { tabindex: 0 }, side),
  );
}

/** @type {(rules: Rules, turns: Turn[]) => string} */
export function lastTurnSpoken(rules, turns) {
  const last = turns.at(-1);
  return last
    ? `${words.turn(turns.length)}: ${spoken(last.guess)}. ${scoreSpoken(rules, last)}.`
    : "";
}
