// The screen on which the player thinks of a code and the computer guesses.

/** @import { Advice, Code, Problem, Rules, Score, Turn } from "../types.js" */

/**
 * @typedef {object} ReverseScreen
 * @property {"reverse"} kind
 * @property {Rules} rules
 * @property {Turn[]} turns
 * @property {Partial<Score>} entered Empty for each new guess, so that none is scored unseen.
 * @property {Advice} [advice] With neither this nor a problem, the computer is thinking.
 * @property {Problem} [problem]
 * @property {number} [mending] The index of the turn whose score is being changed.
 * @property {Code} [ownCode] If the player has told it, to find a slip.
 */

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
  if (bul !== undefined && bul >= length - 1) pgia = 0;
  if (pgia !== undefined && !canOccur(length, bul ?? 0, pgia)) pgia = undefined;
  return { ...screen, entered: { bul, pgia } };
}

/** @type {(screen: ReverseScreen, index: number | undefined) => ReverseScreen} No index cancels. */
export function mendingAt(screen, index) {
  const { bul, pgia } = (index !== undefined && screen.turns[index]) || {};
  return { ...screen, mending: index, entered: { bul, pgia } };
}

/** @type {(screen: ReverseScreen) => Turn[] | undefined} The turns with the entered score, if it is whole. */
export function scored(screen) {
  const { rules, turns, advice, mending, entered } = screen;
  const { bul, pgia } = entered;
  const guess = mending === undefined ? !isOver(screen) && advice?.guess : turns[mending].guess;
  if (!guess || bul === undefined || pgia === undefined) return undefined;
  const [at, turn] = [mending ?? turns.length, { guess, bul, pgia }];
  // A score mended into a win makes the later turns moot.
  return [...turns.slice(0, at), turn, ...(bul === rules.length ? [] : turns.slice(at + 1))];
}

/** @type {(screen: ReverseScreen) => number[]} The indexes of the turns that may hold a slip. */
export function doubted({ turns, problem, ownCode }) {
  if (!ownCode) return (problem?.suspects ?? []).map((turn) => turn - 1);
  return turns.flatMap((turn, index) => {
    const { bul, pgia } = scoreOf(ownCode, turn.guess);
    return bul === turn.bul && pgia === turn.pgia ? [] : [index];
  });
}

/** @type {(secret: Code, guess: Code) => Score} */
export function scoreOf(secret, guess) {
  const bul = guess.filter((color, place) => color === secret[place]).length;
  /** @type {(code: Code, color: string) => number} */
  const count = (code, color) => code.filter((peg) => peg === color).length;
  const shared = [...new Set(guess)].map((color) =>
    Math.min(count(secret, color), count(guess, color)),
  );
  return { bul, pgia: shared.reduce((sum, pegs) => sum + pegs) - bul };
}
