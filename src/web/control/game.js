// A game for one.

import { get, isGone, post, problemOf } from "../edge/api.js";
import { go, linkTo } from "../edge/navigation.js";
import { gameScreen, withGame, withResult } from "../state/game.js";
import { hinted } from "../state/play.js";
import { record, recordGame } from "./library.js";
import {
  attempt,
  changePlay,
  confirmFirst,
  dropQuestion,
  followOnScreen,
  kept,
  playGuess,
  resume,
  rowActions,
} from "./play.js";
import { showScreen, state } from "./store.js";

/** @import { GameScreen } from "../state/game.js" */
/** @import { Entry } from "../state/library.js" */
/** @import { Stage } from "./store.js" */
/** @typedef {ReturnType<typeof control>} GameActions */

/**
 * @param {object} request The body of `POST /games`.
 * @param {AbortSignal} signal
 * @param {Pick<Entry, "once" | "toBeat" | "isSent">} [facts]
 * @returns {Promise<string>} The game's id.
 */
export async function startGame(request, signal, facts = {}) {
  const earlier = Object.values(state.entries).filter(({ once }) => once && once === facts.once);
  for (const { id } of earlier) {
    const game = await get(`games/${id}`, { signal }).catch((error) =>
      isGone(error) ? undefined : Promise.reject(error),
    );
    if (game) return id;
  }
  const game = await post("games", request, { signal });
  record(game.id, "game", (entry) => ({ ...entry, ...facts }));
  recordGame(game);
  return game.id;
}

/** @type {(id: string, signal: AbortSignal) => Promise<void>} */
export async function openGame(id, signal) {
  const path = `games/${id}`;
  const { seen, play } = await resume(path, (once) => get(path, { signal, once }));
  const screen = gameScreen(seen, linkTo(""), play);
  showScreen(signal, screen, (stage) =>
    control(
      kept(stage, path, ({ game }) => game),
      path,
    ),
  )?.begin();
}

/**
 * @param {Stage<GameScreen>} stage
 * @param {string} path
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
    analyse();
  }

  async function catchUp() {
    const [known, seen] = [game().version, await get(path, { signal })];
    advance((screen) => withGame(screen, seen, known));
  }

  /** A hint is for the server's position, so it is shown only beside that. */
  async function hint() {
    const turns = game().guesses.length;
    const advice = await post(`${path}/hints`, {}, { signal });
    await catchUp();
    if (game().guesses.length !== turns) await hint();
    else changePlay(stage, (play) => hinted(play, advice));
  }

  async function analyse() {
    stage.set((screen) => ({ ...screen, analysis: undefined }));
    const analysis = await get(`${path}/analysis`, { signal }).catch((error) => ({
      problem: problemOf(error),
    }));
    stage.set((screen) => ({ ...screen, analysis }));
  }

  /** @param {object} body */
  async function send(body) {
    const result = await post(`${path}/guesses`, body, { signal });
    advance((screen) => withResult(screen, result));
  }

  async function resign() {
    const ended = await post(`${path}/resign`, {}, { signal });
    advance((screen) => withGame(screen, ended));
  }

  async function playAgain() {
    const { rules, mode, clues } = game();
    go(
      `game/${await startGame({ rules, evasive: mode === "evasive", puzzle: Boolean(clues) }, signal)}`,
    );
  }

  return {
    ...rowActions(stage, (code) => playGuess(stage, game().guesses, code, send, catchUp)),
    begin() {
      advance((screen) => screen);
      if (game().status !== "playing") return analyse();
      stopFollowing = followOnScreen(
        stage,
        path,
        () => game().version,
        (seen, known) => advance((screen) => withGame(screen, seen, known)),
      );
    },
    analyse,
    hint: () => attempt(stage, hint, catchUp),
    giveUp: () => confirmFirst("giveUp", () => attempt(stage, resign, catchUp)),
    playAgain: () => attempt(stage, playAgain),
  };
}
