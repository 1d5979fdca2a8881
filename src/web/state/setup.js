// The choices in the dialog that starts a game.

/** @import { Play, Problem, Rules, Strategy, Words } from "../types.js" */

/**
 * @typedef {typeof FIRST_CHOICES} Choices
 * @typedef {keyof Words["modes"]} Mode
 * @typedef {{kind: "setup", mode?: Mode, choices: Choices, presets?: Record<string, Rules>, play: Play}}
 *   SetupDialog It asks for the mode, and then for that mode's settings.
 */

/** @type {Record<"alone" | "together" | "tabletop", Mode[]>} */
export const MODE_GROUPS = {
  alone: ["solo", "daily", "puzzle", "evasive", "reverse", "computer"],
  together: ["duel", "challenge", "room"],
  tabletop: ["helper"],
};

/** The host may be looking elsewhere when the guest arrives. */
export const SECONDS_FIRST_ROUND = 120;
const DIGITS = [..."0123456789abcdef"];
const MAX_NAME_CHARS = 32;
const PUZZLE_GUESSES = 3;

/** The fields from `palette` to `guessRepeats` are those of the preset `custom`. With `ownCode` the host chooses the code. */
export const FIRST_CHOICES = {
  preset: "classic",
  palette: /** @type {"colors" | "fromZero" | "fromOne"} */ ("colors"),
  length: "4",
  colorCount: "6",
  maxGuesses: "12",
  names: "",
  repeats: true,
  guessRepeats: true,
  hard: false,
  seconds: "",
  level: /** @type {Strategy} */ ("best"),
  feedback: /** @type {Rules["feedback"]} */ ("counts"),
  title: "",
  minutes: "",
  hints: false,
  lateJoins: true,
  ownCode: false,
  oneCode: false,
  noZero: false,
};

/** @type {(served: Record<string, Rules>) => Record<string, Rules>} The server's presets, and the page's own. */
export function allPresets(served) {
  const { classic, digits } = served;
  return {
    ...served,
    children: classic,
    digitsToSix: { ...classic, colors: DIGITS.slice(1, 7) },
    digitsToNine: { ...digits, colors: DIGITS.slice(1, 10) },
  };
}

/**
 * The settings that are offered and applied. The others keep their values for another time.
 * @type {(dialog: SetupDialog) => Record<"feedback" | "hard" | "clock" | "noZero", boolean>}
 */
export function applying({ mode, choices: { preset, palette, names } }) {
  const isCustom = preset === "custom";
  return {
    noZero: isCustom ? palette === "fromZero" && !names.trim() : preset === "digits",
    feedback: preset !== "children",
    hard: mode !== "puzzle" && mode !== "helper",
    clock: mode === "duel" || mode === "computer",
  };
}

/** @type {(text: string) => string[]} Between commas, `light blue` is one color. */
export function ownColors(text) {
  const names = text.split(/[,;،]/.test(text) ? /[,;،]/ : /\s/);
  return names.map((name) => name.trim().replaceAll(/\s+/g, "-")).filter(Boolean);
}

/** @type {(dialog: SetupDialog, builtIn: {name: string}[]) => Rules} */
export function rulesOf(dialog, builtIn) {
  const [{ choices, presets, mode }, applies] = [dialog, applying(dialog)];
  const own = ownColors(choices.names);
  const palettes = {
    colors: builtIn.map(({ name }) => name),
    fromZero: DIGITS,
    fromOne: [...DIGITS.slice(1), DIGITS[0]],
  };
  return {
    length: Number(choices.length),
    colors: own.length > 0 ? own : palettes[choices.palette].slice(0, Number(choices.colorCount)),
    max_guesses: Number(choices.maxGuesses),
    repeats: choices.repeats,
    guess_repeats: choices.repeats || choices.guessRepeats,
    ...presets?.[choices.preset],
    ...(mode === "puzzle" && { max_guesses: PUZZLE_GUESSES }),
    leading_zero: !(applies.noZero && choices.noZero),
    hard: applies.hard && choices.hard,
    feedback: applies.feedback ? choices.feedback : "marks",
  };
}

/**
 * What the server would say, before anyone picks a code under these rules. It still has the last word.
 * @type {(rules: Rules) => Problem | undefined}
 */
export function faultIn({ colors, length, repeats }) {
  const fault = { code: "invalid_rules", field: "colors" };
  const folded = colors.map((name) => name.toLowerCase());
  const twin = colors.find((_, at) => folded.indexOf(folded[at]) < at);
  const long = colors.find((name) => [...name].length > MAX_NAME_CHARS);
  if (colors.length < 2 || colors.length > 16)
    return { ...fault, reason: "out_of_range", min: 2, max: 16 };
  if (twin) return { ...fault, reason: "duplicate", value: twin };
  if (long) return { ...fault, reason: "wrong_size", value: long, min: 1, max: MAX_NAME_CHARS };
  if (!repeats && length > colors.length)
    return { ...fault, reason: "too_few_colors", actual: length, max: colors.length };
  return undefined;
}
