// The player's notes, and what can be said of a position or a finished game.

import { isEmpty, isSame } from "./draft.js";
import { fits } from "./scoring.js";

/** @import { AnalysedTurn, Code, Draft, Game, Position, Rules, Turn } from "../types.js" */
/** @typedef {{crossed: string[], pins: (string | null)[], told?: Fact[]}} Notes */
/** @typedef {{kind: "is" | "atLeast" | "absent" | "isNot", color: string, number: number}} Fact `number` is a place or a count. */

/** The server analyses no larger board. */
const MOST_ANALYSED = 2 ** 24;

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

/** @type {(turn: Turn, rules: Rules) => Fact[]} What a score shows outright. */
function factsShown({ guess, bul, pgia, marks }, { feedback }) {
  /** @type {(kind: Fact["kind"]) => Fact[]} */
  const ofEach = (kind) => guess.map((color, place) => ({ kind, color, number: place + 1 }));
  if (!marks) return bul > 0 ? [] : ofEach(pgia > 0 || feedback === "bul" ? "isNot" : "absent");
  return marks.flatMap((mark, place) => {
    const color = guess[place];
    const found = guess.filter((other, at) => other === color && marks[at] !== "miss").length;
    return /** @type {Fact[]} */ ([
      { kind: mark === "bul" ? "is" : "isNot", color, number: place + 1 },
      { kind: found > 0 ? "atLeast" : "absent", color, number: found },
    ]);
  });
}

/** @type {(notes: Notes) => Fact[]} What the player has noted, or was told. */
const factsNoted = ({ crossed, pins, told = [] }) =>
  /** @type {Fact[]} */ ([
    ...told,
    ...crossed.map((color) => ({ kind: "absent", color, number: 0 })),
    ...pins.flatMap((color, place) => (color ? { kind: "is", color, number: place + 1 } : [])),
  ]);

/** @type {(known: Fact, fact: Fact) => boolean} */
function implies(known, { kind, color, number }) {
  const isSameColor = known.color === color;
  if (known.kind === kind)
    return (
      isSameColor &&
      (kind === "absent" ||
        known.number === number ||
        (kind === "atLeast" && known.number > number))
    );
  if (kind === "isNot")
    return known.kind === "is"
      ? known.number === number && !isSameColor
      : known.kind === "absent" && isSameColor;
  return kind === "atLeast" && number === 1 && known.kind === "is" && isSameColor;
}

/**
 * One thing that follows from the scores and is news to the player, the most telling kind first.
 * @type {(game: Game, position: Position, notes: Notes) => Fact | undefined}
 */
export function newFact({ rules, clues = [], guesses }, position, notes) {
  const counts = position.color_counts ?? [];
  /** @type {(kind: Fact["kind"], wanted: number | null) => Fact[]} */
  const ofPlaces = (kind, wanted) =>
    (position.places ?? []).flatMap((row, place) =>
      rules.colors
        .filter((_, at) => row[at] === wanted)
        .map((color) => ({ kind, color, number: place + 1 })),
    );
  const facts = /** @type {Fact[]} */ ([
    ...ofPlaces("is", position.candidate_count),
    ...counts
      .filter(({ min }) => min > 0)
      .map(({ color, min }) => ({ kind: "atLeast", color, number: min })),
    ...counts
      .filter(({ max }) => max === 0)
      .map(({ color }) => ({ kind: "absent", color, number: 0 })),
    ...ofPlaces("isNot", 0),
  ]);
  const known = [
    ...factsNoted(notes),
    ...[...clues, ...guesses].flatMap((turn) => factsShown(turn, rules)),
  ];
  return facts.find((fact) => !known.some((earlier) => implies(earlier, fact)));
}

/** @type {(game: Game) => boolean} A puzzle leaves nothing to narrow down. */
export function hasAnalysis({ rules: { length, colors, repeats }, guesses, clues }) {
  const choices = Array.from({ length }, (_, place) => colors.length - (repeats ? 0 : place));
  return guesses.length > 0 && !clues && choices.reduce((a, b) => a * b) <= MOST_ANALYSED;
}

/** @type {(reviews: AnalysedTurn[], figure: (review: AnalysedTurn) => number | null) => number} */
const sum = (reviews, figure) =>
  reviews.reduce((total, review) => total + (figure(review) ?? 0), 0);

/**
 * What the guesses could be expected to do. `regret` is in guesses, and `share` of the information that best play expects.
 * @type {(reviews: AnalysedTurn[]) => {regret?: number, share?: number, skill?: "hinted" | "flawless" | "sharp" | "fair" | "loose"}}
 */
function skillIn(reviews) {
  if (reviews.every(({ regret }) => regret !== null)) {
    const regret = sum(reviews, ({ regret }) => regret);
    if (regret < 0.005) return { regret, skill: "flawless" };
    return { regret, skill: regret < 0.3 ? "sharp" : regret < 1 ? "fair" : "loose" };
  }
  const compared = reviews.filter((review) => review.best_bits_expected);
  if (compared.length === 0) return {};
  const best = sum(compared, (review) => review.best_bits_expected);
  const share = Math.min(1, sum(compared, (review) => review.bits_expected) / best);
  return { share, skill: share > 0.95 ? "sharp" : share > 0.8 ? "fair" : "loose" };
}

/**
 * Luck is what the scores did beyond the expected, and a loser is not told of it. Hints are the
 * solver's skill, and giving up is none.
 * @type {(game: Game, reviews: AnalysedTurn[]) => ReturnType<typeof skillIn> & {luck?: "good" | "usual" | "bad" | "none"}}
 */
export function verdictOn({ hints_used, mode, resigned, status }, reviews) {
  const bits = sum(reviews, (review) => review.bits_gained - review.bits_expected);
  const luck = mode === "evasive" ? "none" : bits > 1 ? "good" : bits < -1 ? "bad" : "usual";
  const { skill, ...figures } = skillIn(reviews);
  if (resigned) return figures;
  return {
    ...figures,
    ...(status !== "lost" && { luck }),
    skill: hints_used > 0 ? "hinted" : skill,
  };
}
