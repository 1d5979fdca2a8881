// The dialog that starts any kind of game.

import { Refusal, get, newToken, post } from "../edge/api.js";
import { go } from "../edge/navigation.js";
import { browser } from "../edge/storage.js";
import { loadScreens } from "../parts.js";
import { shapeOf } from "../state/daily.js";
import { newPlay } from "../state/play.js";
import {
  FIRST_CHOICES,
  SECONDS_FIRST_ROUND,
  allPresets,
  faultIn,
  rulesOf,
} from "../state/setup.js";
import { startDaily } from "./daily.js";
import { startGame } from "./game.js";
import { askForCode, attempt } from "./play.js";
import { AMONG_FRIENDS, hostRoom } from "./series.js";
import { openDialog, state } from "./store.js";

/** @import { Choices, Mode, Rules, SetupDialog, Stage } from "../types.js" */
/** @typedef {ReturnType<typeof control>} SetupActions */

/** @type {Record<Mode, (rules: Rules, signal: AbortSignal, choices: Choices) => unknown>} */
const STARTERS = {
  solo: async (rules, signal) => go(await startGame({ rules }, signal)),
  evasive: async (rules, signal) => go(await startGame({ rules, evasive: true }, signal)),
  daily: async (chosen, signal) =>
    go(`game/${await startDaily(shapeOf(chosen), signal, { chosen })}`),
  puzzle: async (rules, signal) => go(await startGame({ rules, puzzle: true }, signal)),
  reverse: async (rules) => (await loadScreens()).startReverse(rules),
  helper: async (rules) => (await loadScreens()).startReverse(rules, true),
  challenge: (rules) =>
    askForCode(rules, { withName: true }, async (entry, signal) =>
      go(`room/${await hostRoom({ rules, ...AMONG_FRIENDS, ...entry }, signal, true)}`),
    ),
  room(rules, signal, { title, minutes, hints, lateJoins, ownCode, oneCode }) {
    const settings = {
      title: title.trim() || undefined,
      time_limit: Number(minutes) * 60 || undefined,
      lobby: true,
      pin: true,
      late_joins: lateJoins,
      hints,
      own_codes: !ownCode && !oneCode,
    };
    /** @type {Parameters<typeof askForCode>[2]} */
    const host = async ({ secret }, signal) =>
      go(`room/${await hostRoom({ rules, secret, ...settings }, signal)}`);
    return ownCode ? askForCode(rules, { isCovered: true }, host) : host({}, signal);
  },
  duel: (rules, _, { seconds }) => askForDuel(rules, seconds),
  computer: (rules, _, { seconds, level }) => askForDuel(rules, seconds, level),
};

export function openSetup() {
  /** @type {SetupDialog} */
  const dialog = {
    kind: "setup",
    choices: { ...FIRST_CHOICES, ...browser.load("choices") },
    play: newPlay(0),
  };
  openDialog(dialog, control);
}

/** @type {(rules: Rules, seconds: string, computer?: Choices["level"]) => void} */
function askForDuel(rules, seconds, computer) {
  const clock = seconds !== "" && {
    seconds_per_guess: Number(seconds),
    seconds_first_round: SECONDS_FIRST_ROUND,
  };
  const options = { withName: !computer, orRandom: true, isCovered: false };
  askForCode(rules, options, async (entry, signal, isCovered) => {
    const request = { rules, computer, ...clock, ...entry, key: newToken() };
    const { takeSeat } = await loadScreens();
    takeSeat(await post("duels", request, { signal }), { isCovered });
  });
}

/** @param {Stage<SetupDialog>} stage */
function control(stage) {
  const { signal } = stage;
  const loadPresets = async () =>
    stage.set({ presets: allPresets(await get("presets", { signal })) });
  // If it fails, Start asks again.
  loadPresets().catch(() => {});

  async function start() {
    if (!stage.get().presets) await loadPresets();
    const { mode = "solo", choices } = stage.get();
    const rules = rulesOf(stage.get(), state.colors);
    const problem = faultIn(rules);
    if (problem) throw new Refusal(problem);
    await STARTERS[mode](rules, signal, choices);
  }

  /** @param {Partial<SetupDialog>} facts What was said of the old settings goes. */
  const change = (facts) =>
    stage.set({ ...facts, play: { ...stage.get().play, notice: undefined } });

  return {
    /** @param {Partial<Choices>} chosen */
    choose(chosen) {
      change({ choices: { ...stage.get().choices, ...chosen } });
      browser.save("choices", stage.get().choices);
    },
    /** @param {Mode} [mode] With none, it goes back to the first step. */
    chooseMode: (mode) => change({ mode }),
    startClassic: () => attempt(stage, async () => go(await startGame({}, signal))),
    start: () => attempt(stage, start),
  };
}
