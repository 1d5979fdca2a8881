// The screen of a duel, for a player or for someone watching.

import { isOutrun } from "./app.js";
import { caughtUp, interrupted, newPlay } from "./play.js";

/** @import { Code, Duel, Play, Player } from "../types.js" */

/**
 * Events are what a watcher sees, so the seat and the player's own code are kept apart from `duel`.
 * @typedef {{kind: "duel", duel: Duel, seat?: number, ownCode?: Code, play: Play,
 *   rematch?: Duel}} DuelScreen
 */

/** @type {(duel: Duel, seat: number | null | undefined) => Player | undefined} */
export const playerAt = (duel, seat) => duel.players.find((player) => player.seat === seat);

/** @type {(duel: Duel, seat: number | null | undefined) => boolean} */
export const hasCracked = (duel, seat) =>
  playerAt(duel, seat)?.guesses.at(-1)?.bul === duel.rules.length;

/** @type {(duel: Duel) => boolean} Whether its stream has ended. */
export const isFinal = (duel) => duel.rematch_id !== null || duel.reason === "cancelled";

/** @type {(duel: Duel, saved?: Play) => DuelScreen} */
export function duelScreen(duel, saved) {
  const play = saved ? interrupted(saved) : newPlay(duel.rules.length);
  return withDuel({ kind: "duel", duel, play }, duel);
}

/** @type {(screen: DuelScreen, duel: Duel, known?: number) => DuelScreen} `known` is as in `isOutrun`. */
export function withDuel(screen, duel, known = 0) {
  const seat = duel.seat ?? screen.seat;
  const seated = { ...screen, seat, ownCode: playerAt(duel, seat)?.secret ?? screen.ownCode };
  if (isOutrun(duel.version, known, screen.duel.version)) return seated;
  const [before, turns] = [screen.duel, duel].map((state) => playerAt(state, seat)?.guesses ?? []);
  const play = caughtUp(screen.play, before.length, turns);
  const hasMovedOn = duel.round !== screen.duel.round || duel.status !== screen.duel.status;
  const isStale = hasMovedOn && play.notice === screen.play.notice;
  return { ...seated, duel, play: isStale ? { ...play, notice: undefined } : play };
}

/** @type {(screen: DuelScreen) => boolean} An offer can be withdrawn, and then made again. */
export function mayChange({ duel, seat, rematch }) {
  if (!isFinal(duel)) return true;
  const hasRematchBegun = (rematch?.round ?? 0) > 0;
  return !hasRematchBegun && (duel.reason !== "cancelled" || seat === undefined);
}

/** @type {(screen: DuelScreen) => "offer" | "accept" | "pending" | "playing"} */
export function rematchStage({ duel, rematch, seat }) {
  if (duel.rematch_id === null || rematch?.reason === "cancelled") return "offer";
  if (!rematch || !playerAt(rematch, seat)) return "accept";
  return rematch.status === "waiting" ? "pending" : "playing";
}

/**
 * What each seat did at the end, where that is worth telling.
 * @type {(duel: Duel) => [seat: number, deed: "cracked" | "resigned" | "late"][]}
 */
export function deedsIn(duel) {
  if (duel.status !== "finished" || duel.round === 0) return [];
  /** @type {ReturnType<typeof deedsIn>} */
  const deeds = [];
  for (const { seat, guesses, computer } of duel.players) {
    const isLate = duel.resigned_seat === null && !computer && guesses.length < duel.round;
    if (hasCracked(duel, seat)) deeds.push([seat, "cracked"]);
    if (duel.resigned_seat === seat) deeds.push([seat, "resigned"]);
    if (isLate) deeds.push([seat, "late"]);
  }
  return deeds;
}
