// The dialog that starts any kind of game.

import { get, newToken, post, problemOf } from "../edge/api.js";
import { go } from "../edge/navigation.js";
import { browser } from "../edge/storage.js";
import { loadScreens } from "../parts.js";
import { shapeOf } from "../state/daily.js";
import {
  FIRST_CHOICES,
  SECONDS_FIRST_ROUND,
  allPresets,
  faultIn,
  rulesOf,
} from "../state/setup.js";
import { startDaily } from "./daily.js";
import { startGame } from "./game.js";
import { askForCode } from "./play.js";
import { AMONG_FRIENDS, hostRoom } from "./series.js";
import { actions, openDialog, state } from "./store.js";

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
    isBusy: false,
  };
  openDialog(dialog, control);
  actions.setup.loadPresets();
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
  /** @param {Partial<Choices>} change */
  function choose(change) {
    const { choices, presets, problem } = stage.get();
    stage.set({ choices: { ...choices, ...change }, problem: presets ? undefined : problem });
    browser.save("choices", stage.get().choices);
  }

  async function loadPresets() {
    stage.set({ problem: undefined });
    await get("presets", { signal: stage.signal }).then(
      (presets) => stage.set({ presets: allPresets(presets) }),
      (error) => stage.set({ problem: problemOf(error) }),
    );
  }

  /** @param {() => unknown} starter */
  async function run(starter) {
    if (stage.get().isBusy) return;
    stage.set({ isBusy: true, problem: undefined });
    try {
      await starter();
    } catch (error) {
      stage.set({ isBusy: false, problem: problemOf(error) });
    }
  }

  return {
    choose,
    /** @param {Mode} [mode] With none, it goes back to the first step. */
    chooseMode(mode) {
      const { presets, problem } = stage.get();
      stage.set({ mode, problem: presets ? undefined : problem });
    },
    loadPresets,
    startClassic: () => run(async () => go(await startGame({}, stage.signal))),
    async start() {
      if (!stage.get().presets) await loadPresets();
      if (!stage.get().presets) return;
      const { mode = "solo", choices } = stage.get();
      const rules = rulesOf(stage.get(), state.colors);
      const problem = faultIn(rules);
      if (problem) stage.set({ problem });
      else run(() => STARTERS[mode](rules, stage.signal, choices));
    },
  };
}
