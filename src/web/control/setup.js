// The dialog that starts any kind of game.

import { get, post, problemOf } from "../edge/api.js";
import { go } from "../edge/navigation.js";
import { browser } from "../edge/storage.js";
import {
  FIRST_CHOICES,
  SECONDS_FIRST_ROUND,
  allPresets,
  faultIn,
  rulesOf,
  withPreset,
} from "../state/setup.js";
import { startDaily } from "./daily.js";
import { takeSeat } from "./duel.js";
import { startGame } from "./game.js";
import { askForCode } from "./play.js";
import { startReverse } from "./reverse.js";
import { AMONG_FRIENDS, hostRoom } from "./room.js";
import { openDialog, state } from "./store.js";

/** @import { Choices, SetupDialog } from "../state/setup.js" */
/** @import { Rules } from "../types.js" */
/** @import { Stage } from "./store.js" */
/** @typedef {ReturnType<typeof control>} SetupActions */

/** @type {Record<string, (rules: Rules, signal: AbortSignal, choices: Choices) => unknown>} */
const STARTERS = {
  solo: async (rules, signal) => go(`game/${await startGame({ rules }, signal)}`),
  evasive: async (rules, signal) => go(`game/${await startGame({ rules, evasive: true }, signal)}`),
  daily: async (rules, signal) => go(`game/${await startDaily(rules, signal)}`),
  async puzzle(rules, signal) {
    const request = { rules: { ...rules, hard: false, max_guesses: undefined }, puzzle: true };
    go(`game/${await startGame(request, signal)}`);
  },
  reverse: (rules) => startReverse(rules),
  helper: (rules) => startReverse({ ...rules, hard: false }, true),
  challenge: (rules) =>
    askForCode(rules, { withName: true }, async (entry, signal) =>
      go(`room/${await hostRoom({ rules, ...AMONG_FRIENDS, ...entry }, signal, true)}`),
    ),
  room(rules, _, { title, minutes, hints, lateJoins }) {
    const settings = {
      title: title.trim() || undefined,
      time_limit: Number(minutes) * 60 || undefined,
      lobby: true,
      late_joins: lateJoins,
      hints,
    };
    askForCode(rules, { orRandom: true }, async ({ secret }, signal) =>
      go(`room/${await hostRoom({ rules, secret, ...settings }, signal)}`),
    );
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
  openDialog(dialog, control).loadPresets();
}

/** @type {(rules: Rules, seconds: string, computer?: string) => void} */
function askForDuel(rules, seconds, computer) {
  const clock = seconds && {
    seconds_per_guess: Number(seconds),
    seconds_first_round: SECONDS_FIRST_ROUND,
  };
  askForCode(rules, { withName: !computer, orRandom: true }, async (entry, signal) =>
    takeSeat(await post("duels", { rules, computer, ...clock, ...entry }, { signal })),
  );
}

/** @param {Stage<SetupDialog>} stage */
function control(stage) {
  /** @param {Partial<SetupDialog>} facts */
  const note = (facts) => stage.set((dialog) => ({ ...dialog, ...facts }));

  /** @param {Partial<Choices>} change */
  function choose(change) {
    const { choices, presets, problem } = stage.get();
    note({ choices: { ...choices, ...change }, problem: presets ? undefined : problem });
    browser.save("choices", stage.get().choices);
  }

  return {
    choose,
    /** @param {string} preset */
    choosePreset(preset) {
      const { choices, presets } = stage.get();
      if (presets) choose(withPreset(choices, preset, presets[preset]));
    },
    async loadPresets() {
      note({ problem: undefined });
      await get("presets", { signal: stage.signal }).then(
        (presets) => note({ presets: allPresets(presets) }),
        (error) => note({ problem: problemOf(error) }),
      );
    },
    async start() {
      const { choices, isBusy } = stage.get();
      const rules = rulesOf(
        choices,
        state.colors.map(({ name }) => name),
      );
      const problem = faultIn(rules);
      if (isBusy || problem) return note({ problem });
      note({ isBusy: true, problem });
      try {
        await STARTERS[choices.mode](rules, stage.signal, choices);
      } catch (error) {
        note({ isBusy: false, problem: problemOf(error) });
      }
    },
  };
}
