// The computer guesses. The server keeps nothing: each guess is `/solve`, and the game is its entry.

import { Refusal, newToken, post, problemOf, serverNow } from "../edge/api.js";
import { go } from "../edge/navigation.js";
import { onSavedElsewhere } from "../edge/storage.js";
import { isEmpty } from "../state/draft.js";
import { boardOf, ofKind, updated } from "../state/library.js";
import { hinted, newPlay } from "../state/play.js";
import {
  choosing,
  entering,
  isCracked,
  isOver,
  marking,
  mendingAt,
  retyping,
  reverseScreen,
  scored,
  typing,
} from "../state/reverse.js";
import { loadEntry, record } from "./library.js";
import { askForCode, changePlay, rowActions } from "./play.js";
import { showScreen } from "./store.js";

/** @import { Advice, Entry, Play, ReverseEntry, ReverseScreen, Rules, Score, Stage, Turn } from "../types.js" */
/** @typedef {ReturnType<typeof control>} ReverseActions */

const CODES_LISTED = 8;
const MOST_UNDONE = 20;

/** @param {string} id */
const load = (id) => ofKind(loadEntry(id), "reverse")?.reverse;

/** @type {(rules: Rules, isHelper?: boolean) => void} */
export function startReverse(rules, isHelper = false) {
  const id = newToken();
  save(id, { rules, turns: [], isHelper }, "playing");
  go(`reverse/${id}`);
}

/** @type {(id: string, signal: AbortSignal) => void} */
export function openReverse(id, signal) {
  const saved = load(id);
  if (!saved) throw new Refusal({ code: "game_not_found" });
  showScreen(signal, reverseScreen(saved.rules, saved.turns), (stage) =>
    control(stage, id, saved.isHelper),
  )?.begin();
}

/** @type {(id: string, reverse: NonNullable<ReverseEntry["reverse"]>, status: Entry["status"]) => void} */
function save(id, reverse, status) {
  const { rules, turns, isHelper } = reverse;
  const facts = {
    status,
    mode: isHelper ? "helper" : "reverse",
    board: boardOf(rules),
    turns: turns.length,
    reverse,
  };
  record(id, "reverse", (entry) => updated(entry, facts, serverNow()));
}

/**
 * @param {Stage<ReverseScreen>} stage
 * @param {string} id
 * @param {boolean} [isHelper]
 */
function control(stage, id, isHelper) {
  const [{ signal }, { rules }] = [stage, stage.get()];
  const helper = /** @type {Stage<ReverseScreen & {play: Play}>} */ (stage);
  const savedTurns = () => load(id)?.turns ?? [];
  const savedEarlier = () => load(id)?.earlier ?? [];
  const isBehind = () => JSON.stringify(savedTurns()) !== JSON.stringify(stage.get().turns);

  async function think() {
    const turns = savedTurns();
    stage.set(({ ownCode }) => ({
      ...reverseScreen(rules, turns, ownCode),
      canUndo: savedEarlier().length > 0,
      play: isHelper ? newPlay(rules.length) : undefined,
    }));
    const answer = await post("solve", { rules, guesses: turns }, { signal, searches: true }).then(
      (advice) => ({ advice }),
      (error) => ({ problem: problemOf(error) }),
    );
    if (stage.get().turns !== turns) return;
    stage.set(answer);
    const result = isCracked(rules, turns) ? "lost" : "won";
    if (isOver(stage.get()) && !isBehind())
      save(id, { ...load(id), rules, turns }, isHelper ? "ended" : result);
    if (isHelper && "advice" in answer) await suggest(answer.advice, turns);
  }

  /** @type {(advice: Advice, turns: Turn[]) => Promise<void>} */
  async function suggest(advice, turns) {
    changePlay(helper, (play) => (isEmpty(play.draft) ? hinted(play, advice) : play));
    // The count is known already, so the list is only a bonus.
    const position = await post(
      "position",
      { rules, guesses: turns, limit: CODES_LISTED },
      { signal, searches: true },
    ).catch(() => undefined);
    if (stage.get().turns === turns) stage.set({ position });
  }

  /** @param {Turn[]} [turns] */
  function keep(turns, earlier = [...savedEarlier(), savedTurns()].slice(-MOST_UNDONE)) {
    if (!turns) return;
    // A score for a guess that another tab has moved on from would be a score for another guess.
    if (!isBehind()) save(id, { rules, turns, earlier, isHelper }, "playing");
    think();
  }

  return {
    row: rowActions(helper, (chosen) => stage.set((screen) => choosing(screen, chosen))),
    undo: () => keep(savedEarlier().at(-1), savedEarlier().slice(0, -1)),
    /** @param {Advice} advice */
    suggest: (advice) => changePlay(helper, (play) => hinted(play, advice)),
    retype: () => stage.set(retyping),
    remove: () => keep(stage.get().turns.filter((_, index) => index !== stage.get().mending)),
    /** @param {number} place */
    mark: (place) => stage.set((screen) => marking(screen, place)),
    begin() {
      onSavedElsewhere(() => isBehind() && think(), signal);
      think();
    },
    think,
    /** @param {Partial<Score>} change */
    enter: (change) => stage.set((screen) => entering(screen, change)),
    /** @param {number} digit */
    type: (digit) => stage.set((screen) => typing(screen, digit)),
    /** @param {number} [index] */
    mend: (index) => stage.set((screen) => mendingAt(screen, index)),
    submit: () => keep(scored(stage.get())),
    tellCode() {
      askForCode(rules, {}, async ({ secret }) => stage.set({ ownCode: secret }));
    },
    playAgain: () => startReverse(rules, isHelper),
  };
}
