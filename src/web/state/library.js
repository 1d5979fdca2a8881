// This browser's record of its games, and the statistics that follow from it.

import {
  dailyResults,
  dayAfter,
  isDaily,
  isDecided,
  localDay,
  tryAt,
  wasOnItsDay,
} from "./daily.js";
import { playerAt } from "./duel.js";

/** @import { Duel, Game, Rules, Turn } from "../types.js" */

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {"game" | "duel" | "reverse" | "room"} kind
 * @property {"unknown" | "waiting" | "playing" | "won" | "lost" | "draw" | "cancelled" | "watched" | "ended" | "gone"} status
 * @property {number} touchedAt When its status or its turns last changed. For a result, when that was first seen.
 * @property {string} [home] The path of the server that last showed it.
 * @property {boolean} [isHidden] Taken out of My games. A result still counts.
 * @property {string} [mode]
 * @property {[pegs: number, colors: number]} [board]
 * @property {number} [turns]
 * @property {boolean} [counts] Whether its result goes into the statistics: it was open here while in play.
 * @property {boolean} [isSent] A challenge that this browser set for someone else.
 * @property {string} [dedupeKey] Names a code that is not to be started twice, such as `daily/2026-03-01`.
 * @property {boolean} [isOnItsDay] A daily that was started on its own date, and not from the archive.
 * @property {import("./thinking.js").Notes} [notes]
 * @property {string} [beatRoom] The room in which friends try to beat this game's score.
 * @property {number} [toBeat] A friend's score, in a game from an earlier release.
 * @property {string} [token] Of a seat in a duel, or of a room's host.
 * @property {string} [playerToken] This and the next three are of this browser's place in a room.
 * @property {number} [player]
 * @property {string} [gameId]
 * @property {number} [joinedAt] The room's version then.
 * @property {boolean} [isRemoved] The host took that place away, or handed it to another device.
 * @property {string} [nextRoom]
 * @property {number} [round]
 * @property {boolean} [hasLobby]
 * @property {string} [title]
 * @property {number} [results] How many of a room's other players have finished.
 * @property {boolean} [isYourTurn]
 * @property {string} [rematchOf]
 * @property {{rules: Rules, turns: Turn[], isHelper?: boolean}} [reverse] All of a reverse game, which no server keeps.
 *
 * @typedef {{played: number, streak: number, bestStreak: number, wins: Record<number, number>}} Statistics
 */

/** @type {(entry: Entry) => boolean} */
export const isUnfinished = ({ status }) => ["unknown", "waiting", "playing"].includes(status);

/** @type {(id: string, kind: Entry["kind"], now: number) => Entry} */
export const newEntry = (id, kind, now) => ({ id, kind, status: "unknown", touchedAt: now });

/** @type {(entry: Entry, facts: Partial<Entry>, now: number) => Entry} */
export function updated(entry, facts, now) {
  const next = { ...entry, ...facts };
  const hasMoved = entry.status !== next.status || (entry.turns ?? next.turns) !== next.turns;
  return hasMoved ? { ...next, touchedAt: now, isHidden: undefined } : next;
}

/** @type {(entry: Entry, game: Game, now: number) => Entry} */
export function withGameSeen(entry, { status, mode, rules, guesses, clues, daily }, now) {
  // A late answer from before the end must not reopen a result.
  if (status === "playing" && isDecided(entry)) return entry;
  const counts = entry.counts ?? (status === "playing" && !entry.isSent);
  // A daily that was begun can be finished after midnight. One that was left goes to the archive.
  const lastDay = daily && dayAfter(daily, guesses.length > 0 ? 1 : 0);
  const wasLeft = status === "playing" && lastDay && lastDay < localDay(now);
  const isOnItsDay = wasLeft ? false : entry.isOnItsDay;
  return updated(
    entry,
    {
      status,
      mode: clues ? "puzzle" : mode,
      board: boardOf(rules),
      turns: guesses.length,
      counts,
      isOnItsDay,
    },
    now,
  );
}

/** @type {(entry: Entry, duel: Duel, seat: number | undefined, now: number) => Entry} */
export function withDuelSeen(entry, duel, seat, now) {
  const own = playerAt(duel, seat);
  const result = duel.winner_seat === null ? "draw" : duel.winner_seat === seat ? "won" : "lost";
  const ending = duel.reason === "cancelled" ? "cancelled" : result;
  /** @type {Partial<Entry>} */
  const facts = {
    status: seat === undefined ? "watched" : duel.status === "finished" ? ending : duel.status,
    mode: duel.players.some((player) => player.computer) ? "computer" : "duel",
    board: boardOf(duel.rules),
    turns: own?.guesses.length ?? 0,
    isYourTurn: own ? own.to_move : seat !== undefined && duel.status === "waiting",
  };
  return updated(entry, facts, now);
}

/** @type {(entry: Entry) => Entry} A result outlives its game. */
export function withGone(entry) {
  return isUnfinished(entry) ? { ...entry, status: "gone", isYourTurn: false } : entry;
}

/** @type {(rules: Rules) => [number, number]} */
export const boardOf = (rules) => [rules.length, rules.colors.length];

/** @type {(entries: Record<string, Entry>) => Entry[]} Your turn, then unfinished, then the latest. */
export function listed(entries) {
  /** @type {(entry: Entry) => number} */
  const urgency = (entry) => Number(isUnfinished(entry)) + Number(entry.isYourTurn ?? false);
  return Object.values(entries).sort(
    (a, b) => urgency(b) - urgency(a) || b.touchedAt - a.touchedAt,
  );
}

/** @type {(entry: Entry) => boolean} A game that nobody would miss. */
export function isUntouched({ kind, status, turns, mode = "", dedupeKey, notes }) {
  const isOwn = kind === "game" && ["random", "evasive", "puzzle"].includes(mode) && !dedupeKey;
  return isOwn && !turns && !notes && ["playing", "gone"].includes(status);
}

/** @type {(entries: Record<string, Entry>) => Entry[]} The games that `/` may go back to, the latest first. */
export function toResume(entries) {
  /** @type {(entry: Entry) => boolean} */
  const isOpen = (entry) =>
    isDaily(entry) ? !isDecided(tryAt(entries, `${entry.dedupeKey}`)) : Boolean(entry.counts);
  return listed(entries).filter(
    (entry) => entry.kind === "game" && isUnfinished(entry) && !entry.isHidden && isOpen(entry),
  );
}

/** @type {(entry: Entry) => "daily" | "practice" | "duels" | undefined} Where its result counts, if it has one that can. */
export function groupOf(entry) {
  const { kind, status, counts, isOnItsDay, dedupeKey } = entry;
  if (!["won", "lost", "draw"].includes(status)) return undefined;
  if (kind === "duel") return "duels";
  // The first release's finished dailies are in its totals already.
  if (!counts && (!isDaily(entry) || isOnItsDay === undefined)) return undefined;
  return dedupeKey?.startsWith("daily/") && wasOnItsDay(entry) ? "daily" : "practice";
}

/** @type {(entries: Record<string, Entry>, group: string, earlier?: Statistics[]) => Statistics} */
export function statisticsOf(entries, group, earlier = []) {
  /** @type {Statistics} */
  const total = { played: 0, streak: 0, bestStreak: 0, wins: {} };
  /** @type {(turns: number, count: number) => void} */
  const addWins = (turns, count) => void (total.wins[turns] = (total.wins[turns] ?? 0) + count);
  for (const { played, streak, bestStreak, wins } of earlier) {
    total.played += played;
    total.streak = Math.max(total.streak, streak);
    total.bestStreak = Math.max(total.bestStreak, bestStreak);
    for (const [turns, count] of Object.entries(wins)) addWins(Number(turns), count);
  }
  const standing = dailyResults(entries);
  const results = Object.values(entries)
    .filter((entry) => groupOf(entry) === group)
    .filter((entry) => !isDaily(entry) || standing.get(`${entry.dedupeKey}`) === entry)
    .sort((a, b) => a.touchedAt - b.touchedAt || a.id.localeCompare(b.id));
  for (const { status, turns = 0 } of results) {
    total.played += 1;
    total.streak = status === "won" ? total.streak + 1 : 0;
    total.bestStreak = Math.max(total.bestStreak, total.streak);
    if (status === "won") addWins(turns, 1);
  }
  return total;
}
