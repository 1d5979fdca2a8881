// What games, duels and the dialog for a code do alike with a row in hand.

import { Refusal, isGone, isPassing, problemOf, refusedAs } from "../edge/api.js";
import { follow } from "../edge/follow.js";
import { reopen } from "../edge/navigation.js";
import { tab } from "../edge/storage.js";
import { changed } from "../state/app.js";
import { codeIn, draftOf } from "../state/draft.js";
import { edited, newPlay, reconnected, refused, sending, wasPlayed } from "../state/play.js";
import { repeatIn } from "../state/scoring.js";
import { closeDialog, openDialog, state, update } from "./store.js";

/** @import { Change, Code, CodeDialog, ConfirmDialog, Draft, Play, Rules, Stage, Turn, Word } from "../types.js" */

/** @typedef {{edit: (change: (draft: Draft) => Draft) => void, submit: () => unknown}} RowActions */

/** @type {<S extends {play: Play}>(stage: Stage<S>, change: Change<Play>) => void} */
export function changePlay(stage, change) {
  stage.set((part) => ({ ...part, play: changed(part.play, change) }));
}

/** @type {<S extends {play: Play}>(stage: Stage<S>, use: (code: Code) => unknown) => RowActions} */
export function rowActions(stage, use) {
  return {
    edit: (change) => changePlay(stage, (play) => edited(play, change(play.draft))),
    submit() {
      const { draft, isBusy } = stage.get().play;
      const code = codeIn(draft);
      if (isBusy) return;
      if (!code) return changePlay(stage, { notice: { word: "incomplete" } });
      // If it is refused, it is typed again from its start.
      changePlay(stage, (play) => edited(play, draftOf(code)));
      return use(code);
    },
  };
}

/**
 * Runs one request at a time, and says why if it fails.
 * @template {{play: Play}} S
 * @param {Stage<S>} stage
 * @param {() => Promise<unknown>} request
 * @param {() => Promise<unknown>} [catchUp] For when the refusal shows that the screen is behind.
 */
export async function attempt(stage, request, catchUp) {
  if (stage.get().play.isBusy) return;
  changePlay(stage, { isBusy: true, notice: undefined });
  try {
    await request();
    changePlay(stage, (play) => (play.sent ? play : { ...play, isBusy: false }));
  } catch (error) {
    if (stage.signal.aborted) return;
    if (isGone(error)) return reopen();
    changePlay(stage, (play) => refused(play, problemOf(error)));
    if (refusedAs(error, "turn_conflict", "already_guessed", "game_over", "duel_full"))
      await catchUp?.().catch(problemOf);
  }
}

/**
 * The row of a game or duel. Call `onLine` whenever the server has been heard from.
 * @template {{play: Play}} S
 * @param {Stage<S>} stage
 * @param {object} board
 * @param {() => Turn[] | undefined} board.turns Nothing while it is not this player's move.
 * @param {(body: {guess: Code, turn: number}) => Promise<void>} board.send
 * @param {() => Promise<unknown>} board.catchUp
 * @param {(code: Code) => ConfirmDialog["conflict"]} [board.conflictOf] Why it cannot be the code.
 */
export function guessActions(stage, { turns, send, catchUp, conflictOf }) {
  /** @type {(guess: Code, turn: number) => Promise<void>} */
  const play = (guess, turn) => {
    const request = async () => {
      changePlay(stage, (play) => sending(play, guess, turn));
      // If the board has shown how it went meanwhile, a failure of the request is no news.
      await send({ guess, turn }).catch((error) => {
        if (stage.get().play.sent?.turn === turn) throw error;
      });
    };
    return attempt(stage, request, catchUp);
  };
  const resend = () => {
    const { sent } = stage.get().play;
    return sent?.isHeld && play(sent.code, sent.turn);
  };
  const row = rowActions(stage, (guess) => {
    const [played, conflict] = [turns(), conflictOf?.(guess)];
    if (!played) return;
    const go = () => play(guess, played.length + 1);
    if (wasPlayed(played, guess)) return confirmFirst("repeat", go);
    return conflict ? confirmFirst("conflict", go, { conflict }) : go();
  });
  return {
    edit: row.edit,
    submit: () => resend() || row.submit(),
    onLine() {
      changePlay(stage, reconnected);
      resend();
    },
  };
}

/** @type {(question: ConfirmDialog["question"], action: () => unknown, facts?: Partial<ConfirmDialog>) => void} */
export function confirmFirst(question, action, facts) {
  const agree = () => {
    closeDialog();
    action();
  };
  openDialog({ ...facts, kind: "confirm", question }, () => ({ agree }));
}

/** @type {(isDue: unknown, question: ConfirmDialog["question"], action: () => unknown) => unknown} */
export const confirmIf = (isDue, question, action) =>
  isDue ? confirmFirst(question, action) : action();

/**
 * Gives up after a question, even while a guess is on its way.
 * @type {<S extends {play: Play}>(stage: Stage<S>, question: ConfirmDialog["question"], request: () => Promise<unknown>, catchUp: () => Promise<unknown>) => void}
 */
export function giveUp(stage, question, request, catchUp) {
  confirmFirst(question, () => {
    changePlay(stage, ({ draft }) => ({ draft, isBusy: false }));
    attempt(stage, request, catchUp);
  });
}

export const ownName = () => state.name.trim() || undefined;

/** @type {Word | undefined} */
let news;

/** @param {Word} word For the board that opens next. */
export const sayNext = (word) => void (news = word);

/** @type {<S extends {play: Play}>(stage: Stage<S>) => void} */
export function sayNews(stage) {
  const word = news;
  news = undefined;
  if (word) changePlay(stage, { notice: { word } });
}

/** A question about a game ends with that game. */
export function dropQuestion() {
  if (state.dialog?.kind === "confirm") closeDialog();
}

/**
 * Asks for a person's own code. With `isCovered`, it offers to cover it. The dialog stays open, with the reason, if `use` fails.
 * @param {Rules} rules
 * @param {{withName?: boolean, orRandom?: boolean, isCovered?: boolean}} options
 * @param {(entry: {secret?: Code, name?: string}, signal: AbortSignal, isCovered?: boolean) => Promise<unknown>} use
 */
export function askForCode(rules, { withName, orRandom = false, isCovered }, use) {
  /** @type {CodeDialog} */
  const dialog = {
    kind: "code",
    rules,
    withName,
    orRandom,
    isCovered,
    play: newPlay(rules.length),
  };
  openDialog(dialog, (stage) => {
    /** @param {Code} [secret] */
    const finish = (secret) =>
      attempt(stage, async () => {
        const fault = secret && repeatIn(secret, rules.repeats);
        if (fault) throw new Refusal(fault);
        if (rules.leading_zero === false && secret?.[0] === rules.colors[0])
          throw new Refusal({
            code: "invalid_request",
            reason: "starts_with_zero",
            value: secret[0],
          });
        await use(
          { secret, name: withName ? ownName() : undefined },
          stage.signal,
          stage.get().isCovered,
        );
        if (!stage.signal.aborted) closeDialog();
      });
    return {
      ...rowActions(stage, finish),
      toggleCover: () => stage.set((old) => ({ ...old, isCovered: !old.isCovered })),
      useRandom: () => finish(),
    };
  });
}

/**
 * The state at `path` and what this tab had in hand. Without a connection, the state that it last saw.
 * @type {<Seen>(path: string, read: (once: boolean) => Promise<Seen>) => Promise<{seen: Seen, play?: Play}>}
 */
export async function resume(path, read) {
  const kept = tab.load(path);
  const seen = await read(Boolean(kept)).catch((error) => {
    if (kept && isPassing(error)) return kept.seen;
    throw error;
  });
  return { seen, play: kept?.play };
}

/**
 * `stage`, with each change also kept for `resume`.
 * @type {<S extends {play: Play}>(stage: Stage<S>, path: string, seenIn: (screen: S) => object) => Stage<S>}
 */
export function kept(stage, path, seenIn) {
  return {
    ...stage,
    set(change) {
      stage.set(change);
      if (!stage.signal.aborted)
        tab.save(path, { seen: seenIn(stage.get()), play: stage.get().play });
    },
  };
}

/**
 * Follows `path` for as long as the screen lasts. Returns a function that ends it sooner.
 * @template {string} Path
 * @param {AbortSignal} signal
 * @param {Path} path
 * @param {() => number} version
 * @param {import("../edge/follow.js").Follower<Path>["onState"]} onState
 * @param {() => boolean} [hasStream]
 */
export function followOnScreen(signal, path, version, onState, hasStream) {
  const needed = new AbortController();
  /** @param {boolean} isCutOff */
  const onLine = (isCutOff) =>
    signal.aborted || isCutOff === state.isCutOff || update({ isCutOff });
  signal.addEventListener("abort", () => needed.abort());
  follow(path, needed.signal, { version, onState, onLine, onGone: reopen, hasStream });
  return () => {
    needed.abort();
    onLine(false);
  };
}
