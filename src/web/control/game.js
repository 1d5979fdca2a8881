// A game for one.

import { get, isGone, newToken, post, problemOf } from "../edge/api.js";
import { go } from "../edge/navigation.js";
import { tab } from "../edge/storage.js";
import { isDaily, isDecided, localDay, tryAt } from "../state/daily.js";
import { gameScreen, withGame, withResult } from "../state/game.js";
import { hinted } from "../state/play.js";
import { wasRemoved, withRoom } from "../state/room.js";
import { conflictOf, hasAnalysis } from "../state/thinking.js";
import {
  forgetUntouched,
  loadGame,
  loadRoom,
  record,
  recordGame,
  recordGone,
  recordRoom,
  retire,
} from "./library.js";
import {
  attempt,
  changePlay,
  confirmIf,
  dropQuestion,
  followOnScreen,
  giveUp,
  guessActions,
  kept,
  ownName,
  resume,
  sayNews,
} from "./play.js";
import { AMONG_FRIENDS, hostRoom } from "./series.js";
import { closeDialog, openDialog, showScreen, state } from "./store.js";
import { pinned, thinkingActions } from "./thinking.js";

/** @import { Game, GameScreen, GuessRequest, NewGame, Rules, Stage } from "../types.js" */
/** @typedef {ReturnType<typeof control>} GameActions */

/** @type {(id: string, signal: AbortSignal) => Promise<Game | void>} The game, or nothing if it is gone. */
export function findGame(id, signal) {
  return get(`games/${id}`, { signal }).catch((error) =>
    isGone(error) ? recordGone(id) : Promise.reject(error),
  );
}

/** @type {(request: NewGame, signal: AbortSignal) => Promise<string>} Gives its address. */
export async function startGame(request, signal) {
  const options = { signal, searches: Boolean(request.puzzle) };
  const game = await post("games", { ...request, key: newToken() }, options);
  forgetUntouched();
  recordGame(game);
  return `game/${game.id}`;
}

/** @type {(rules: Rules | undefined, mode: string | undefined, signal: AbortSignal) => Promise<string>} */
export const startAnother = (rules, mode, signal) =>
  startGame({ rules, evasive: mode === "evasive", puzzle: mode === "puzzle" }, signal);

/** @type {(id: string, signal: AbortSignal) => Promise<string | void>} Gives another address, if that is the place for it. */
export async function openGame(id, signal) {
  const [path, entry] = [/** @type {const} */ (`games/${id}`), loadGame(id)];
  const { seen: game, play } = await resume(path, (once) => get(path, { signal, once }));
  if (game.room_status === "waiting") return `room/${game.room_id}`;
  // As when a result is imported after the day's board was opened here.
  const isUnplayed = game.status === "playing" && game.guesses.length === 0;
  if (isDaily(entry) && isUnplayed && isDecided(tryAt(state.entries, entry.dedupeKey))) {
    retire(id);
    return entry.dedupeKey;
  }
  const address = entry?.dedupeKey ?? `game/${id}`;
  showGame(gameScreen(game, play ?? tab.load(address)), signal);
  tab.remove(address);
}

/** @type {(screen: GameScreen, signal: AbortSignal) => void} */
export function showGame(screen, signal) {
  const path = /** @type {const} */ (`games/${screen.game.id}`);
  screen.notes = loadGame(screen.game.id)?.notes ?? screen.notes;
  showScreen(signal, screen, (stage) =>
    control(pinned(kept(stage, path, ({ game }) => game)), path),
  )?.begin();
}

/**
 * @param {Stage<GameScreen>} stage
 * @param {`games/${string}`} path
 */
function control(stage, path) {
  const { signal } = stage;
  const game = () => stage.get().game;
  let stopFollowing = () => {};

  /** @param {(screen: GameScreen) => GameScreen} step */
  function advance(step) {
    const wasPlaying = game().status === "playing";
    stage.set(step);
    recordGame(game());
    if (!wasPlaying || game().status === "playing") return;
    stopFollowing();
    dropQuestion();
    if (state.dialog?.kind === "thinking") closeDialog();
    analyse();
  }

  async function catchUp() {
    const [known, seen] = [game().version, await get(path, { signal })];
    advance((screen) => withGame(screen, seen, known));
  }

  /** A hint is for the server's position, so it is shown only beside that. */
  async function hint() {
    const turns = game().guesses.length;
    const advice = await post(`${path}/hints`, {}, { signal, searches: true });
    await catchUp();
    if (game().guesses.length !== turns) await hint();
    else changePlay(stage, (play) => hinted(play, advice));
  }

  async function analyse() {
    if (!hasAnalysis(game())) return;
    stage.set({ analysis: undefined });
    const analysis = await get(`${path}/analysis`, { signal, searches: true }).catch((error) => ({
      problem: problemOf(error),
    }));
    stage.set({ analysis });
  }

  /** @param {GuessRequest} body */
  async function send(body) {
    const result = await post(`${path}/guesses`, body, {
      signal,
      searches: game().mode === "evasive",
    });
    advance((screen) => withResult(screen, result));
  }

  async function resign() {
    const ended = await post(`${path}/resign`, {}, { signal });
    advance((screen) => withGame(screen, ended));
  }

  async function playAgain() {
    const { rules, mode, clues } = game();
    go(await startAnother(rules, clues ? "puzzle" : mode, signal));
  }

  async function challengeFriends() {
    const { id } = game();
    const request = { ...AMONG_FRIENDS, from: id, name: ownName() };
    const beatRoom = await hostRoom(request, signal, true);
    record(beatRoom, "room", { player: 0 });
    record(id, "game", { beatRoom });
  }

  async function shareForWatching() {
    const { watch_id: watchId } = await post(`${path}/watch`, {}, { signal });
    stage.set({ watchId });
  }

  /** @param {string} id When the room finishes, its results take the screen. */
  function followRoom(id) {
    const room = () => stage.get().room;
    const stop = followOnScreen(
      signal,
      `rooms/${id}`,
      () => room()?.version ?? 0,
      (seen, known) => {
        stage.set((screen) => withRoom(screen, seen, known));
        if (loadRoom(id)) recordRoom(seen);
        if (wasRemoved(seen, loadRoom(id))) return go(`room/${id}`, { replace: true });
        if (seen.status !== "finished") return;
        stop();
        if (wasInPlay)
          catchUp()
            .catch(problemOf)
            .then(() => signal.aborted || go(`room/${id}`));
      },
    );
    const wasInPlay = game().room_status === "playing";
  }

  const guessing = guessActions(stage, {
    turns: () => game().guesses,
    send,
    catchUp,
    conflictOf: (code) => (state.warns ? conflictOf(game(), code) : undefined),
  });

  return {
    ...guessing,
    ...thinkingActions(stage, catchUp),
    challengeFriends: () => attempt(stage, challengeFriends),
    shareForWatching() {
      const [{ dialog }, isToday] = [state, (game().daily ?? "") >= localDay(state.now)];
      confirmIf(isToday, "spoilDaily", () => {
        if (isToday && dialog) openDialog(dialog);
        attempt(stage, shareForWatching);
      });
    },
    begin() {
      if (stage.get().isKept) return;
      advance((screen) => screen);
      sayNews(stage);
      const { room_id } = game();
      if (room_id) followRoom(room_id);
      if (game().status !== "playing") return analyse();
      stopFollowing = followOnScreen(
        signal,
        path,
        () => game().version,
        (seen, known) => {
          advance((screen) => withGame(screen, seen, known));
          guessing.onLine();
        },
      );
    },
    analyse,
    toRoom: () => go(`room/${game().room_id}/standings`),
    hint: () => confirmIf(game().clues, "giveAway", () => attempt(stage, hint, catchUp)),
    giveUp() {
      const { room } = stage.get();
      const question = room?.reveal === "at_close" && !room.own_codes ? "giveUpInRace" : "giveUp";
      giveUp(stage, question, resign, catchUp);
    },
    playAgain: () => attempt(stage, playAgain),
  };
}
