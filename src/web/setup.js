// The dialog that starts any kind of game.

import { get, post, serverNow } from "./api.js";
import { askForCode, openDialog } from "./dialogs.js";
import { choice, el, field, oneAtATime } from "./dom.js";
import { startDuel } from "./duel-link.js";
import { words } from "./language.js";
import { go, linkTo } from "./navigation.js";
import { notice } from "./notice.js";
import { copyBox } from "./panels.js";
import { builtIn } from "./pegs.js";
import { startReverse } from "./reverse.js";
import { startGame } from "./solo.js";

/** @import { Rules } from "./types.js" */

const DIGITS = [..."0123456789abcdef"];
const CLOCKS = ["15", "30", "60", "120"];

/** @type {Record<string, (rules: Rules, extras: {seconds?: number, level: string}) => unknown>} */
const STARTERS = {
  solo: async (rules) => go(`game/${await startGame({ rules })}`),
  evasive: async (rules) => go(`game/${await startGame({ rules, evasive: true })}`),
  async daily(rules) {
    const daily = new Date(serverNow()).toISOString().slice(0, 10);
    go(`game/${await startGame({ rules, daily }, daily + JSON.stringify(rules))}`);
  },
  reverse: startReverse,
  challenge: (rules) =>
    askForCode(rules, {}, async ({ secret }) => {
      const link = linkTo(`game/${await startGame({ rules, secret })}`);
      openDialog(words.challengeReady, copyBox(words.challengeLink, link));
    }),
  duel: (rules, { seconds }) => askForDuel(rules, { seconds_per_guess: seconds }),
  computer: (rules, { seconds, level }) =>
    askForDuel(rules, { seconds_per_guess: seconds, computer: level }),
};

export async function openSetup() {
  const news = notice();
  /** @type {Record<string, Rules>} */
  let presets;
  const mode = choice(
    words.mode,
    "modes",
    Object.entries(words.modes).map(([id, [name, about]]) => [
      id,
      el("b", {}, name),
      el("small", {}, about),
    ]),
  );
  const preset = choice(words.preset, "chips", Object.entries(words.presets));
  const clock = choice(words.clock, "chips", [
    ["", words.noClock],
    ...CLOCKS.map((seconds) => /** @type {[string, string]} */ ([seconds, seconds])),
  ]);
  const level = choice(words.level, "chips", Object.entries(words.levels));
  const custom = rulesForm();
  const start = el("button", { class: "primary" }, words.start);
  const form = el(
    "form",
    { class: "stack" },
    mode.element,
    preset.element,
    custom.element,
    clock.element,
    level.element,
    news.element,
    start,
  );
  const dialog = openDialog(words.newGame, form);

  const showExtras = () => {
    clock.element.hidden = !["duel", "computer"].includes(mode.value);
    level.element.hidden = mode.value !== "computer";
  };
  const applyPreset = () =>
    news.attempt(async () => {
      presets ??= await get("presets");
      custom.show(presets[preset.value]);
    });
  const submit = oneAtATime(() =>
    news.attempt(async () => {
      const rules = custom.read(
        preset.value === "digits" ? DIGITS : builtIn.map((color) => color.name),
      );
      await checkRules(rules);
      await STARTERS[mode.value](rules, {
        seconds: Number(clock.value) || undefined,
        level: level.value,
      });
      dialog.close();
    }),
  );
  mode.element.addEventListener("change", showExtras);
  preset.element.addEventListener("change", applyPreset);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  showExtras();
  start.disabled = true;
  await applyPreset();
  start.disabled = false;
}

function rulesForm() {
  /** @type {(min: number, max: number) => HTMLInputElement} */
  const number = (min, max) => el("input", { type: "number", min, max, required: true });
  const [length, colorCount, maxGuesses] = [number(1, 10), number(2, 16), number(1, 100)];
  const [repeats, guessRepeats, hard] = [0, 1, 2].map(() => el("input", { type: "checkbox" }));
  const names = el("input", { dir: "auto" });
  const custom = el(
    "details",
    {},
    el("summary", {}, words.customRules),
    el(
      "div",
      { class: "fields" },
      field(words.length, length),
      field(words.colorCount, colorCount),
      field(words.maxGuesses, maxGuesses),
    ),
    field(words.colorNames, names),
    field(words.repeats, repeats),
    field(words.guessRepeats, guessRepeats),
  );
  // A code with repeats could not be guessed without them.
  const tieRepeats = () => (guessRepeats.checked = guessRepeats.disabled = repeats.checked);
  repeats.addEventListener("change", tieRepeats);
  custom.addEventListener("invalid", () => (custom.open = true), true);
  return {
    element: el("div", { class: "stack" }, field(words.hardMeans, hard), custom),
    /** @param {Rules} rules */
    show(rules) {
      [length.valueAsNumber, colorCount.valueAsNumber, maxGuesses.valueAsNumber] = [
        rules.length,
        rules.colors.length,
        rules.max_guesses,
      ];
      repeats.checked = rules.repeats;
      tieRepeats();
    },
    /**
     * @param {string[]} palette
     * @returns {Rules}
     */
    read(palette) {
      const own = names.value.split(/[\s,;]+/).filter(Boolean);
      return {
        length: length.valueAsNumber,
        colors: own.length > 0 ? own : palette.slice(0, colorCount.valueAsNumber),
        max_guesses: maxGuesses.valueAsNumber,
        repeats: repeats.checked,
        guess_repeats: guessRepeats.checked,
        hard: hard.checked,
      };
    },
  };
}

/**
 * Has the server judge the rules before anyone picks a code under them.
 * @param {Rules} rules
 */
function checkRules(rules) {
  const code = Array.from(
    { length: rules.length },
    (_, place) => rules.colors[place % rules.colors.length],
  );
  return post("score", { rules, secret: code, guess: code });
}

/**
 * @param {Rules} rules
 * @param {{seconds_per_guess?: number, computer?: string}} options
 */
function askForDuel(rules, options) {
  const start = async (/** @type {object} */ entry) =>
    go(`duel/${await startDuel({ rules, ...options, ...entry })}`);
  askForCode(rules, { withName: !options.computer, orRandom: true }, start);
}
