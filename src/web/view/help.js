// The rules of the game on screen.

import { rulesOn } from "../state/app.js";
import { scoreOf } from "../state/scoring.js";
import { sample } from "./board.js";
import { h } from "./dom.js";
import { colorName, isolated, words } from "./locale.js";
import { card } from "./panels.js";

/** @import { Child, Rules, Screen, VNode } from "../types.js" */

/** @type {Rules} */
const CLASSIC = {
  length: 4,
  colors: [],
  max_guesses: 12,
  repeats: true,
  guess_repeats: true,
  leading_zero: true,
  hard: false,
  feedback: "counts",
};
const WITH_REPEATS = [
  ["red", "red", "blue", "green"],
  ["yellow", "red", "red", "red"],
];
const WITHOUT_REPEATS = [
  ["red", "blue", "green", "yellow"],
  ["red", "green", "pink", "purple"],
];

/** @param {Screen} screen */
function goalOf(screen) {
  const [{ goals }, game] = [words, "game" in screen ? screen.game : undefined];
  if (screen.kind === "duel") return goals.duel;
  if (screen.kind === "reverse") return screen.play ? goals.helper : goals.reverse;
  return game?.clues ? goals.puzzle : game?.mode === "evasive" ? goals.evasive : goals.solo;
}

/** @type {(screen: Screen) => VNode} Beside the board. */
export const reminder = (screen) => card(h("h2", words.howTo), ...howToPlay(screen, false));

/** @type {(screen: Screen, hasExample?: boolean) => Child[]} */
export function howToPlay(screen, hasExample = true) {
  const rules = rulesOn(screen) ?? CLASSIC;
  const repeats = rules.repeats
    ? words.repeatsHelp
    : rules.guess_repeats
      ? words.noRepeatsHelp
      : words.noGuessRepeatsHelp;
  return [
    h("p", goalOf(screen), " ", repeats),
    rules.leading_zero === false &&
      h("p", `${words.noZero(isolated(colorName(rules.colors[0])))}.`),
    rules.hard && h("p", `${words.hardMeans}.`),
    legend(rules),
    h("p", rules.feedback === "marks" ? words.marksPoint : words.marksDoNotPoint),
    ...(hasExample ? example(rules) : []),
    (screen.kind !== "reverse" || screen.play) && h("p.keys", words.keys),
    screen.kind === "reverse" && rules.feedback !== "marks" && h("p.keys", words.scoreKeys),
  ];
}

/** @type {(rules: Rules) => VNode} */
export function legend({ feedback }) {
  /** @type {(kind: string, meaning: string) => VNode} */
  const line = (kind, meaning) =>
    h("li", h("i", { class: `mark ${kind}` }), h("b", words.marks[kind]), meaning);
  return h(
    "ul.legend",
    line("bul", words.bulMeans),
    feedback !== "bul" && line("pgia", words.pgiaMeans),
    feedback !== "bul" && line("miss", words.missMeans),
  );
}

/** @type {(rules: Rules) => Child[]} */
function example({ repeats, feedback }) {
  const [secret, guess] = repeats ? WITH_REPEATS : WITHOUT_REPEATS;
  const turn = { guess, ...scoreOf(secret, guess, feedback) };
  return [
    sample({ ...CLASSIC, feedback }, secret, turn),
    h(
      "p",
      feedback === "bul"
        ? words.bulOnlyExampleText
        : repeats
          ? words.exampleText
          : words.plainExampleText,
    ),
  ];
}
