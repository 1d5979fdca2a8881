// The choices in the dialog that starts a game.

/** @import { Problem, Rules } from "../types.js" */

/**
 * @typedef {{mode: string, preset: string, length: string, colorCount: string, maxGuesses: string,
 *   names: string, repeats: boolean, guessRepeats: boolean, hard: boolean, seconds: string,
 *   level: string, feedback: string, title: string, minutes: string, hints: boolean, lateJoins: boolean}} Choices
 * @typedef {{kind: "setup", choices: Choices, presets?: Record<string, Rules>, isBusy: boolean,
 *   problem?: Problem}} SetupDialog
 */

/** The host may be looking elsewhere when the guest arrives. */
export const SECONDS_FIRST_ROUND = 120;
const DIGITS = [..."0123456789abcdef"];
const MAX_NAME_BYTES = 32;

/** @type {Choices} */
export const FIRST_CHOICES = {
  mode: "solo",
  preset: "classic",
  length: "4",
  colorCount: "6",
  maxGuesses: "12",
  names: "",
  repeats: true,
  guessRepeats: true,
  hard: false,
  seconds: "",
  level: "best",
  feedback: "counts",
  title: "",
  minutes: "",
  hints: false,
  lateJoins: true,
};

/** @type {(choices: Choices, preset: string, rules: Rules) => Choices} It wins over all custom rules. */
export function withPreset(choices, preset, rules) {
  const [length, colorCount, maxGuesses] = [
    rules.length,
    rules.colors.length,
    rules.max_guesses,
  ].map(String);
  const { repeats, guess_repeats: guessRepeats, feedback = "counts" } = rules;
  return {
    ...choices,
    preset,
    length,
    colorCount,
    maxGuesses,
    names: "",
    repeats,
    guessRepeats,
    feedback,
  };
}

/** @type {(served: Record<string, Rules>) => Record<string, Rules>} The server's presets, and the page's own. */
export function allPresets(served) {
  const { classic, digits } = served;
  return {
    ...served,
    children: { ...classic, feedback: "marks" },
    digitsToSix: { ...classic, colors: DIGITS.slice(1, 7) },
    digitsToNine: { ...digits, colors: DIGITS.slice(1, 10) },
  };
}

/** @type {(dialog: SetupDialog) => string} The preset to show as chosen: none, once the rules differ. */
export function shownPreset({ choices, presets }) {
  const rules = presets?.[choices.preset];
  const isAsIs =
    !rules ||
    JSON.stringify(withPreset(choices, choices.preset, rules)) === JSON.stringify(choices);
  return isAsIs ? choices.preset : "";
}

/** @type {(text: string) => string[]} Between commas, `light blue` is one color. */
export function ownColors(text) {
  const names = text.split(/[,;،]/.test(text) ? /[,;،]/ : /\s/);
  return names.map((name) => name.trim().replaceAll(/\s+/g, "-")).filter(Boolean);
}

/** @type {(choices: Choices, builtIn: string[]) => Rules} */
export function rulesOf(choices, builtIn) {
  const digits = choices.preset === "digits" ? DIGITS : [...DIGITS.slice(1), DIGITS[0]];
  const [own, palette] = [
    ownColors(choices.names),
    choices.preset.startsWith("digits") ? digits : builtIn,
  ];
  return {
    length: Number(choices.length),
    colors: own.length > 0 ? own : palette.slice(0, Number(choices.colorCount)),
    max_guesses: Number(choices.maxGuesses),
    repeats: choices.repeats,
    guess_repeats: choices.repeats || choices.guessRepeats,
    hard: choices.hard,
    feedback: choices.feedback,
  };
}

/**
 * What the server would say, before anyone picks a code under these rules. It still has the last word.
 * @param {Rules} rules
 * @returns {Problem | undefined}
 */
export function faultIn({ colors, length, repeats }) {
  const fault = { code: "invalid_rules", field: "colors" };
  const folded = colors.map((name) => name.toLowerCase());
  const twin = colors.find((_, at) => folded.indexOf(folded[at]) < at);
  const long = colors.find((name) => new TextEncoder().encode(name).length > MAX_NAME_BYTES);
  if (colors.length < 2 || colors.length > 16)
    return { ...fault, reason: "out_of_range", min: 2, max: 16 };
  if (twin) return { ...fault, reason: "duplicate", value: twin };
  if (long) return { ...fault, reason: "wrong_size", value: long, min: 1, max: MAX_NAME_BYTES };
  if (!repeats && length > colors.length)
    return { ...fault, reason: "too_few_colors", actual: length, max: colors.length };
  return undefined;
}
