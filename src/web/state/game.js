// The screen of a game for one.

import { isOutrun } from "./app.js";
import { caughtUp, interrupted, newPlay } from "./play.js";
import { noNotes } from "./thinking.js";

/** @import { AnalysedTurn, Fact, Game, GuessResult, Notes, Play, Position, Problem, Room } from "../types.js" */

/**
 * `isKept` says that the server has forgotten it, and this is the browser's copy.
 * @typedef {{kind: "game", game: Game, play: Play,
 *   notes: Notes, turnsOnArrival: number, room?: Room, watchId?: string, isKept?: boolean,
 *   insight?: {size: "count" | "fact" | "places", position: Position, turns: number, fact?: Fact},
 *   analysis?: {turns: AnalysedTurn[]} | {problem: Problem}}} GameScreen
 */

/**
 * @param {Game} game
 * @param {Play} [saved] What this tab had before a reload.
 * @returns {GameScreen}
 */
export function gameScreen(game, saved) {
  const play = saved ? caughtUp(interrupted(saved), 0, game.guesses) : newPlay(game.rules.length);
  return {
    kind: "game",
    game,
    play,
    notes: noNotes(game.rules.length),
    turnsOnArrival: game.guesses.length,
  };
}

/**
 * @param {GameScreen} screen
 * @param {Game} game
 * @param {number} [known] As in `isOutrun`. A reply to a move is never a failover.
 * @returns {GameScreen}
 */
export function withGame(screen, game, known = 0) {
  if (isOutrun(game.version, known, screen.game.version)) return screen;
  return { ...screen, game, play: caughtUp(screen.play, screen.game.guesses.length, game.guesses) };
}

/** @type {(screen: GameScreen, result: GuessResult) => GameScreen} */
export function withResult(
  screen,
  { turn, version, status, guesses_left, secret, share, ...scored },
) {
  const { game } = screen;
  if (turn !== game.guesses.length + 1) return screen;
  const guesses = [...game.guesses, { turn, ...scored }];
  const latest = Math.max(version, game.version);
  return withGame(screen, {
    ...game,
    version: latest,
    status,
    guesses_left,
    secret,
    share,
    guesses,
  });
}
