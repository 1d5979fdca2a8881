// This browser's record of its games, and the statistics that follow from it.

import { dailyAt, dailyResults, isDaily, isDecided, wasOnItsDay } from "./daily.js";
import { playerAt } from "./duel.js";

/** @import { Duel, DuelEntry, Entries, Entry, EntryOf, Game, GameEntry, Kind, Rules, Statistics } from "../types.js" */

/** @type {<K extends Kind>(entries: Entries, kind: K) => EntryOf<K>[]} */
export const allOf = (entries, kind) =>
  listed(entries).flatMap((entry) => ofKind(entry, kind) ?? []);

/** @type {<K extends Kind>(entry: Entry | undefined, kind: K) => EntryOf<K> | undefined} */
export const ofKind = (entry, kind) =>
  entry?.kind === kind ? /** @type {EntryOf<typeof kind>} */ (entry) : undefined;

/** @type {(entry: Entry) => boolean | undefined} */
export const isYourTurn = (entry) =>
  entry.kind === "duel" && entry.isYourTurn && isUnfinished(entry) && !entry.isHidden;

/** @type {(entry: Entry) => boolean} */
export const isUnfinished = ({ status }) => ["unknown", "waiting", "playing"].includes(status);

/** @type {<K extends Kind>(id: string, kind: K, now: number) => EntryOf<K>} */
export const newEntry = (id, kind, now) =>
  /** @type {EntryOf<typeof kind>} */ ({ id, kind, status: "unknown", touchedAt: now });

/** @type {<E extends Entry>(entry: E, facts: Partial<E>, now: number) => E} */
export function updated(entry, facts, now) {
  const next = { ...entry, ...facts };
  const hasMoved = entry.status !== next.status || (entry.turns ?? next.turns) !== next.turns;
  return hasMoved ? { ...next, touchedAt: now, isHidden: undefined } : next;
}

/** @type {(entry: GameEntry, game: Game, now: number, entries: Entries) => GameEntry} */
export function withGameSeen(entry, game, now, entries) {
  const { status, mode, rules, guesses, clues, finished_at, hints_used: hints } = game;
  const isOn = status === "playing";
  // A late answer from before the end must not reopen a result.
  if (isOn && isDecided(entry)) return entry;
  /** @type {(time: string | undefined, turns?: number) => unknown} By when it was played, and not when it is seen. */
  const wasPractice = (time, turns) =>
    time && dailyAt(entries, { ...entry, turns }, Date.parse(time))?.isPractice;
  const isPractice =
    !isDecided(entry) &&
    (wasPractice(guesses[0]?.at, entry.turns) || wasPractice(finished_at, guesses.length));
  /** @type {Partial<GameEntry>} */
  const facts = {
    status,
    mode: clues ? "puzzle" : mode,
    board: boardOf(rules),
    turns: guesses.length,
    counts: entry.counts ?? (isOn && !entry.isSent),
    isOnItsDay: isPractice ? false : entry.isOnItsDay,
    saved: isOn ? { rules, guesses: guesses.map(({ guess }) => guess), hints } : undefined,
  };
  return updated(entry, facts, now);
}

/** @type {(entry: DuelEntry, duel: Duel, seat: number | undefined, now: number) => DuelEntry} */
export function withDuelSeen(entry, duel, seat, now) {
  const own = playerAt(duel, seat);
  const result = duel.winner_seat === null ? "draw" : duel.winner_seat === seat ? "won" : "lost";
  const ending = duel.reason === "cancelled" ? "cancelled" : result;
  /** @type {Partial<DuelEntry>} */
  const facts = {
    status: seat === undefined ? "watched" : duel.status === "finished" ? ending : duel.status,
    mode: duel.players.some((player) => player.computer) ? "computer" : "duel",
    board: boardOf(duel.rules),
    turns: own?.guesses.length ?? 0,
    opponent: duel.players.find((player) => player.seat !== seat)?.name ?? undefined,
    isYourTurn: own ? own.to_move : seat !== undefined && duel.status === "waiting",
  };
  return updated(entry, facts, now);
}

/** @type {(entry: Entry) => Entry} A result outlives its game, and a daily can be started again. */
export function withGone(entry) {
  return isUnfinished(entry) && !(isDaily(entry) && entry.saved)
    ? { ...entry, status: "gone" }
    : entry;
}

/** @type {(rules: Rules) => [number, number]} */
export const boardOf = (rules) => [rules.length, rules.colors.length];

/** @type {(entries: Entries) => Entry[]} Your turn, then unfinished, then the latest. */
export function listed(entries) {
  /** @type {(entry: Entry) => number} */
  const urgency = (entry) => Number(isUnfinished(entry)) + Number(isYourTurn(entry) ?? false);
  return Object.values(entries).sort(
    (a, b) => urgency(b) - urgency(a) || b.touchedAt - a.touchedAt,
  );
}

/** @type {(entry: GameEntry) => boolean} A game that nobody would miss. */
export function isUntouched({ status, turns, mode = "", dedupeKey, notes }) {
  const isOwn = ["random", "evasive", "puzzle"].includes(mode) && !dedupeKey;
  return (
    isOwn &&
    !turns &&
    !notes?.crossed.length &&
    !notes?.pins.some(Boolean) &&
    ["playing", "gone"].includes(status)
  );
}

/** @type {(entries: Entries, now: number) => GameEntry[]} The games that `/` may go back to, the latest first. */
export function toResume(entries, now) {
  /** @type {(entry: GameEntry) => boolean} */
  const isOpen = (entry) =>
    isDaily(entry)
      ? entry.turns !== 0 || !dailyAt(entries, entry, now)?.isPractice
      : Boolean(entry.counts);
  return allOf(entries, "game").filter(
    (entry) => isUnfinished(entry) && !entry.isHidden && isOpen(entry),
  );
}

/** @type {(entry: Entry) => "daily" | "practice" | "duels" | undefined} Where its result counts, if it has one that can. */
export function groupOf(entry) {
  if (!["won", "lost", "draw"].includes(entry.status)) return undefined;
  if (entry.kind !== "game") return entry.kind === "duel" ? "duels" : undefined;
  const { counts, isOnItsDay, dedupeKey } = entry;
  // The first release's finished dailies are in its totals already.
  if (!counts && (!isDaily(entry) || isOnItsDay === undefined)) return undefined;
  return dedupeKey?.startsWith("daily/") && wasOnItsDay(entry) ? "daily" : "practice";
}

/** @type {(entries: Entries, group: string, earlier?: Statistics[]) => Statistics} */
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
    .filter((entry) => !isDaily(entry) || standing.get(entry.dedupeKey) === entry)
    .sort((a, b) => a.touchedAt - b.touchedAt || a.id.localeCompare(b.id));
  for (const { status, turns = 0 } of results) {
    total.played += 1;
    total.streak = status === "won" ? total.streak + 1 : 0;
    total.bestStreak = Math.max(total.bestStreak, total.streak);
    if (status === "won") addWins(turns, 1);
  }
  return total;
}
