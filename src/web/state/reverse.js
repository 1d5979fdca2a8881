// The screen on which the player thinks of a code and the computer guesses. As the helper for a game
// on the table, it lets the player choose each guess too.

import { draftOf } from "./draft.js";
import { fits, repeatIn, scoreOfMarks } from "./scoring.js";

/** @import { Advice, Code, Play, Position, Problem, Rules, Score, Turn } from "../types.js" */

/**
 * @typedef {object} ReverseScreen
 * @property {"reverse"} kind
 * @property {Rules} rules
 * @property {Turn[]} turns
 * @property {boolean} [canUndo]
 * @property {Partial<Score> & {isHalfTyped?: boolean, refused?: Score}} entered Empty for each new guess, so that none is scored unseen.
 * @property {Advice} [advice] With neither this nor a problem, the computer is thinking.
 * @property {Problem} [problem]
 * @property {number} [mending] The index of the turn whose score is being changed.
 * @property {Code} [ownCode] If the player has told it, to find a slip.
 * @property {Play} [play] The helper's row in hand.
 * @property {Code} [chosen] The helper's row, once it awaits its score.
 * @property {boolean} [isRetyping] The pegs of the turn that is being mended are in hand.
 * @property {Position} [position]
 */

const MARKS = ["miss", "pgia", "bul"];

/** @type {(rules: Rules, turns: Turn[], ownCode?: Code) => ReverseScreen} */
export const reverseScreen = (rules, turns, ownCode) => ({
  kind: "reverse",
  rules,
  turns,
  entered: {},
  ownCode,
});

/** @type {(rules: Rules, turns: Turn[]) => boolean} */
export const isCracked = (rules, turns) => turns.at(-1)?.bul === rules.length;

/** @type {(screen: ReverseScreen) => boolean} Only once the scores are known to fit a code. */
export function isOver({ rules, turns, advice }) {
  return Boolean(advice) && (isCracked(rules, turns) || turns.length >= rules.max_guesses);
}

/** @type {(length: number, bul: number, pgia: number) => boolean} A lone misplaced peg has nowhere to go. */
export const canOccur = (length, bul, pgia) =>
  bul + pgia <= length && !(bul === length - 1 && pgia === 1);

/** @type {(screen: ReverseScreen, change: Partial<Score>) => ReverseScreen} */
export function entering(screen, change) {
  const { length } = screen.rules;
  let { bul, pgia } = { ...screen.entered, ...change };
  if (screen.rules.feedback === "bul" || (bul !== undefined && bul >= length - 1)) pgia = 0;
  if (pgia !== undefined && !canOccur(length, bul ?? 0, pgia)) pgia = undefined;
  return { ...screen, entered: { bul, pgia } };
}

/** @type {(screen: ReverseScreen, digit: number) => ReverseScreen} First the buls, then the pgias. */
export function typing(screen, digit) {
  const [{ bul, isHalfTyped }, { length, feedback }] = [screen.entered, screen.rules];
  if (isHalfTyped && bul !== undefined) {
    const score = { bul, pgia: digit };
    return { ...screen, entered: canOccur(length, bul, digit) ? score : { refused: score } };
  }
  const { entered } = entering(screen, { bul: digit, pgia: undefined });
  return { ...screen, entered: { ...entered, isHalfTyped: feedback !== "bul" } };
}

/** @type {(screen: ReverseScreen, index: number | undefined) => ReverseScreen} No index cancels. */
export function mendingAt(screen, index) {
  const { bul, pgia, marks } = (index !== undefined && screen.turns[index]) || {};
  return {
    ...screen,
    mending: index,
    chosen: undefined,
    isRetyping: false,
    entered: { bul, pgia, marks },
  };
}

/** @type {(screen: ReverseScreen) => ReverseScreen} Takes the pegs that await a score back into the hand. */
export function retyping(screen) {
  const play = { draft: draftOf(askedOf(screen) ?? []), isBusy: false };
  return { ...screen, play, chosen: undefined, isRetyping: true };
}

/** @type {(screen: ReverseScreen, code: Code) => ReverseScreen} A row that the rules refuse stays in hand. */
export function choosing(screen, code) {
  const problem = repeatIn(code, screen.rules.guess_repeats);
  return problem && screen.play
    ? { ...screen, play: { ...screen.play, notice: { problem } } }
    : { ...screen, chosen: code };
}

/** @type {(screen: ReverseScreen) => Turn[] | undefined} The turns with the entered score, if it is whole. */
export function scored(screen) {
  const { rules, turns, mending, entered } = screen;
  const { bul, pgia, marks } = entered;
  const guess = askedOf(screen);
  if (!guess || bul === undefined || pgia === undefined) return undefined;
  const [at, turn] = [mending ?? turns.length, { guess, bul, pgia, ...(marks && { marks }) }];
  // A score mended into a win makes the later turns moot.
  return [...turns.slice(0, at), turn, ...(bul === rules.length ? [] : turns.slice(at + 1))];
}

/** @type {(screen: ReverseScreen) => number[]} The indexes of the turns that may hold a slip. */
export function doubted({ rules, turns, problem, ownCode }) {
  if (!ownCode) return (problem?.suspects ?? []).map((turn) => turn - 1);
  return turns.flatMap((turn, index) => (fits(rules, ownCode, turn) ? [] : [index]));
}

/** @type {(screen: ReverseScreen) => Code | undefined} The guess whose score is being entered. */
export function askedOf(screen) {
  const { turns, mending, play, chosen, advice } = screen;
  if (mending !== undefined)
    return chosen ?? (screen.isRetyping ? undefined : turns[mending].guess);
  return isOver(screen) ? undefined : play ? chosen : advice?.guess;
}

/** @type {(screen: ReverseScreen, place: number) => ReverseScreen} Gives that peg its next mark. */
export function marking(screen, place) {
  const marks = [...(screen.entered.marks ?? Array(screen.rules.length).fill(""))];
  marks[place] = MARKS[(MARKS.indexOf(marks[place]) + 1) % MARKS.length];
  return { ...screen, entered: marks.includes("") ? { marks } : scoreOfMarks(marks) };
}
