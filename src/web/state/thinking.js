// The player's notes, and what can be said of a position or a finished game.

import { isEmpty, isSame } from "./draft.js";
import { fits } from "./scoring.js";

/** @import { Code, Game, Position, Review, Rules } from "../types.js" */
/** @import { Draft } from "./draft.js" */
/** @typedef {{crossed: string[], pins: (string | null)[]}} Notes */

/** @type {(length: number) => Notes} */
export const noNotes = (length) => ({ crossed: [], pins: Array(length).fill(null) });

/** @type {(notes: Notes, color: string) => Notes} */
export function crossing(notes, color) {
  const others = notes.crossed.filter((name) => name !== color);
  return { ...notes, crossed: notes.crossed.includes(color) ? others : [...others, color] };
}

/** @type {(notes: Notes, place: number, color: string | null) => Notes} */
export function pinning(notes, place, color) {
  return { ...notes, pins: notes.pins.map((pin, at) => (at === place ? color : pin)) };
}

/** @type {(draft: Draft, notes: Notes) => Draft} A new row starts with the pinned pegs. */
export function withPins(draft, { pins }) {
  return isEmpty(draft) && pins.some(Boolean)
    ? { pegs: pins, cursor: Math.max(0, pins.indexOf(null)) }
    : draft;
}

/**
 * Placing a peg steps over those that are pinned, and changing a pinned one frees it.
 * @type {(before: Draft, after: Draft, notes: Notes) => [Draft, Notes]}
 */
export function editedWithPins(before, after, notes) {
  const pins = notes.pins.map((pin, place) =>
    before.pegs[place] === pin && after.pegs[place] !== pin ? null : pin,
  );
  const wasPlaced = !isSame(before.pegs, after.pegs) && after.cursor > before.cursor;
  const free = pins.findIndex(
    (pin, place) => place >= after.cursor && (pin === null || pin !== after.pegs[place]),
  );
  return [wasPlaced && free >= 0 ? { ...after, cursor: free } : after, { ...notes, pins }];
}

/** @type {(game: Game, code: Code) => {isClue: boolean, number: number} | undefined} The first score that rules `code` out. */
export function conflictOf({ rules, clues = [], guesses }, code) {
  const at = [...clues, ...guesses].findIndex((turn) => !fits(rules, code, turn));
  if (at < 0) return undefined;
  return at < clues.length
    ? { isClue: true, number: at + 1 }
    : { isClue: false, number: at - clues.length + 1 };
}

/**
 * One thing that follows from the scores, the most telling kind first.
 * @type {(rules: Rules, position: Position) => {kind: "is" | "atLeast" | "absent" | "isNot", color: string, number: number} | undefined}
 */
export function factIn({ colors }, { candidate_count, places, color_counts }) {
  const cells = (places ?? []).flatMap((counts, place) =>
    counts.map((count, at) => ({ count, color: colors[at], number: place + 1 })),
  );
  const [fixed, barred] = [candidate_count, 0].map((wanted) =>
    cells.find(({ count }) => count === wanted),
  );
  const [present, absent] = [
    color_counts?.find(({ min }) => min > 0),
    color_counts?.find(({ max }) => max === 0),
  ];
  if (fixed) return { kind: "is", color: fixed.color, number: fixed.number };
  if (present) return { kind: "atLeast", color: present.color, number: present.min };
  if (absent) return { kind: "absent", color: absent.color, number: 0 };
  return barred && { kind: "isNot", color: barred.color, number: barred.number };
}

/**
 * Skill is what the guesses could be expected to do, and luck is what the scores did beyond that.
 * `regret` is in guesses, and `share` of the information that best play expects.
 * @type {(reviews: Review[]) => {regret?: number, share?: number, luck: "good" | "usual" | "bad"}}
 */
export function skillAndLuck(reviews) {
  /** @type {(turns: Review[], figure: (review: Review) => number | null) => number} */
  const sum = (turns, figure) => turns.reduce((total, review) => total + (figure(review) ?? 0), 0);
  const compared = reviews.filter((review) => review.best_bits_expected);
  const bits = sum(reviews, (review) => review.bits_gained - review.bits_expected);
  const luck = bits > 1 ? "good" : bits < -1 ? "bad" : "usual";
  if (reviews.every(({ regret }) => regret !== null))
    return { luck, regret: sum(reviews, ({ regret }) => regret) };
  const share =
    sum(compared, (review) => review.bits_expected) /
    sum(compared, (review) => review.best_bits_expected);
  return { luck, share: compared.length > 0 ? Math.min(1, share) : undefined };
}
