// The computer guesses. The server keeps nothing: each guess is `/solve`, and the game is its entry.

import { Refusal, post, problemOf } from "../edge/api.js";
import { go } from "../edge/navigation.js";
import { boardOf, updated } from "../state/library.js";
import { entering, isCracked, isOver, mendingAt, reverseScreen, scored } from "../state/reverse.js";
import { loadEntry, onRecordedElsewhere, record } from "./library.js";
import { askForCode } from "./play.js";
import { showScreen } from "./store.js";

/** @import { Entry } from "../state/library.js" */
/** @import { ReverseScreen } from "../state/reverse.js" */
/** @import { Rules, Score, Turn } from "../types.js" */
/** @import { Stage } from "./store.js" */
/** @typedef {ReturnType<typeof control>} ReverseActions */

/** @param {Rules} rules */
export function startReverse(rules) {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  save(id, rules, [], "playing");
  go(`reverse/${id}`);
}

/** @type {(id: string, signal: AbortSignal) => void} */
export function openReverse(id, signal) {
  const saved = loadEntry(id)?.reverse;
  if (!saved) throw new Refusal({ code: "game_not_found" });
  showScreen(signal, reverseScreen(saved.rules, saved.turns), (stage) =>
    control(stage, id),
  )?.begin();
}

/** @type {(id: string, rules: Rules, turns: Turn[], status: Entry["status"]) => void} */
function save(id, rules, turns, status) {
  const facts = {
    status,
    mode: "reverse",
    board: boardOf(rules),
    turns: turns.length,
    reverse: { rules, turns },
  };
  record(id, "reverse", (entry, now) => updated(entry, facts, now));
}

/**
 * @param {Stage<ReverseScreen>} stage
 * @param {string} id
 */
function control(stage, id) {
  const [{ signal }, { rules }] = [stage, stage.get()];
  const savedTurns = () => loadEntry(id)?.reverse?.turns ?? [];
  const isBehind = () => JSON.stringify(savedTurns()) !== JSON.stringify(stage.get().turns);

  async function think() {
    const turns = savedTurns();
    stage.set(({ ownCode }) => reverseScreen(rules, turns, ownCode));
    const answer = await post("solve", { rules, guesses: turns }, { signal }).then(
      (advice) => ({ advice }),
      (error) => ({ problem: problemOf(error) }),
    );
    if (stage.get().turns !== turns) return;
    stage.set((screen) => ({ ...screen, ...answer }));
    if (isOver(stage.get()) && !isBehind())
      save(id, rules, turns, isCracked(rules, turns) ? "lost" : "won");
  }

  return {
    begin() {
      onRecordedElsewhere(id, () => isBehind() && think(), signal);
      think();
    },
    think,
    /** @param {Partial<Score>} change */
    enter: (change) => stage.set((screen) => entering(screen, change)),
    /** @param {number} [index] */
    mend: (index) => stage.set((screen) => mendingAt(screen, index)),
    submit() {
      const turns = scored(stage.get());
      if (!turns) return;
      // A score for a guess that another tab has moved on from would be a score for another guess.
      if (!isBehind()) save(id, rules, turns, "playing");
      think();
    },
    tellCode() {
      askForCode(rules, {}, async ({ secret }) =>
        stage.set((screen) => ({ ...screen, ownCode: secret })),
      );
    },
    playAgain: () => startReverse(rules),
  };
}
