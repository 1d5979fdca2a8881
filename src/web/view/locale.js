// The words and the colors' names of the state that is being drawn, so that not every view has to
// pass them on.

import { rulesOn } from "../state/app.js";
import { wordsIn } from "../words/load.js";

/** @import { Code, Color, Problem, Score, State, Words } from "../types.js" */

export let language = "en";
/** @type {Words} */
export let words;
/** @type {Color[]} */
export let builtIn = [];

let isBulOnly = false;

/** @param {State} state */
export function speak(state) {
  isBulOnly = rulesOn(state.screen)?.feedback === "bul";
  [language, words, builtIn] = [state.language, wordsIn[state.language], state.colors];
}

/** @type {(text: string) => string} Keeps someone's text from reordering the sentence around it. */
export const isolated = (text) => `\u2068${text}\u2069`;

/** @type {(name: string) => string} */
export const colorName = (name) =>
  (language === "he" && builtIn.find((color) => color.name === name)?.hebrew) || name;

/** @type {(code: Code) => string} */
export const spoken = (code) => code.map(colorName).join(", ");

/** @type {(problem: Problem) => boolean} As a private server refuses a new game. */
export const needsApiKey = ({ field }) => field === "X-Api-Key";

/** @type {(problem: Problem) => string} From its fields alone. */
export function explain(problem) {
  if (needsApiKey(problem)) return words.byInvitationText;
  const [got, would] = [problem.expected, problem.actual].map((score) => Object(score).marks ?? []);
  const peg = got.findIndex(
    (/** @type {string} */ mark, /** @type {number} */ at) => mark !== would[at],
  );
  if (problem.code === "hard_mode" && peg >= 0)
    return words.hardPeg(
      problem.turn ?? 0,
      peg + 1,
      words.marks[got[peg]],
      words.marks[would[peg]],
    );
  /** @type {(amount?: number | Score) => string} */
  const amount = (amount = 0) =>
    typeof amount === "number"
      ? amount.toLocaleString(language)
      : isBulOnly
        ? words.bulAlone(amount.bul)
        : words.score(amount.bul, amount.pgia);
  const field = words.fields[problem.field ?? ""] ?? isolated(problem.field ?? "");
  const wording =
    words.reasonsFor[problem.reason ?? ""] ?? words.errors[problem.code] ?? words.errors.internal;
  return wording({
    field,
    value: problem.value === undefined ? field : isolated(colorName(problem.value)),
    turn: problem.turn ?? 0,
    min: amount(problem.min),
    max: amount(problem.max),
    expected: amount(problem.expected),
    actual: amount(problem.actual),
  });
}

/** @type {(amount: number) => string} */
export const decimal = (amount) => amount.toLocaleString(language, { maximumFractionDigits: 2 });
