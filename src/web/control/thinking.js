// Notes, and the hints that are smaller than a guess.

import { post } from "../edge/api.js";
import { changed } from "../state/app.js";
import { draftOf } from "../state/draft.js";
import { edited } from "../state/play.js";
import { crossing, editedWithPins, newFact, pinning, withPins } from "../state/thinking.js";
import { record } from "./library.js";
import { attempt, changePlay, confirmFirst } from "./play.js";
import { openDialog, state } from "./store.js";

/** @import { Code, Draft, GameScreen, Stage } from "../types.js" */

/** @type {(stage: Stage<GameScreen>) => Stage<GameScreen>} `stage`, with each new row starting from the pins. */
export function pinned(stage) {
  /** @type {(screen: GameScreen) => GameScreen} */
  const fill = ({ play, ...screen }) => ({
    ...screen,
    play: play.sent ? play : { ...play, draft: withPins(play.draft, screen.notes) },
  });
  return { ...stage, set: (change) => stage.set((screen) => fill(changed(screen, change))) };
}

/**
 * @param {Stage<GameScreen>} stage
 * @param {() => Promise<unknown>} catchUp
 */
export function thinkingActions(stage, catchUp) {
  const { id } = stage.get().game;

  /** @param {(screen: GameScreen) => Partial<GameScreen>} change */
  function note(change) {
    stage.set((screen) => ({ ...screen, ...change(screen) }));
    record(id, "game", { notes: stage.get().notes });
  }

  /** @param {"count" | "fact" | "places"} size It is shown only beside the turns that it is for. */
  async function ask(size) {
    const [{ game, notes }, options] = [stage.get(), { signal: stage.signal, searches: true }];
    const counted = () => post(`games/${id}/position`, {}, options);
    // It is first asked outside the game, so that it counts as a hint only if it has news.
    const known = { rules: game.rules, guesses: game.clues ?? game.guesses };
    const position = await (state.isPrivate ? counted() : post("position", known, options));
    const fact = size === "fact" ? newFact(game, position, notes) : undefined;
    const hasNews =
      size === "fact" ? fact : known.guesses.length > 0 && position.candidate_count !== null;
    if (hasNews && !state.isPrivate) await counted();
    if (fact) note(({ notes }) => ({ notes: { ...notes, told: [...(notes.told ?? []), fact] } }));
    await catchUp();
    stage.set({ insight: { size, position, fact, turns: game.guesses.length } });
  }

  const openThinking = () => openDialog({ kind: "thinking" });

  return {
    /** @param {(draft: Draft) => Draft} change */
    edit: (change) =>
      note(({ play, notes: old }) => {
        const [draft, notes] = editedWithPins(play.draft, change(play.draft), old);
        return { notes, play: edited(play, draft) };
      }),
    /** @param {Code} code */
    copyRow: (code) => changePlay(stage, (play) => edited(play, draftOf(code))),
    /** @param {string} color */
    cross: (color) => note(({ notes }) => ({ notes: crossing(notes, color) })),
    /** @type {(place: number, color: string | null) => void} */
    pin: (place, color) => note(({ notes }) => ({ notes: pinning(notes, place, color) })),
    /** @param {Parameters<typeof ask>[0]} size */
    ask(size) {
      const go = () => attempt(stage, () => ask(size), catchUp);
      if (size !== "places" || !stage.get().game.clues) return go();
      confirmFirst("giveAway", () => [openThinking(), go()]);
    },
    openThinking,
  };
}
