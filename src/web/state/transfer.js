// Results as a file, to take to another browser. It holds no token.

import { byStanding, isDaily, isDecided } from "./daily.js";
import { groupOf } from "./library.js";
import { withDedupeKey } from "./migration.js";

/** @import { Entries, Entry, Statistics } from "../types.js" */

/** @typedef {{entries: Entries, totals: Statistics[]}} History `totals` are the first release's, one for each browser. */

const FORMAT = "bulpgia results 2";
const FORMATS = ["bulpgia results 1", FORMAT];

/** @type {(value: any) => boolean} */
const isCount = (value) => Number.isSafeInteger(value) && value >= 0;
/** @type {(check: (value: any) => boolean) => (value: any) => boolean} */
const optional = (check) => (value) => value === undefined || check(value);

/** @type {Record<string, (value: any) => boolean>} */
const FIELDS = {
  id: (id) => typeof id === "string" && /^[0-9a-f-]{36}$/.test(id),
  kind: (kind) => ["game", "duel"].includes(kind),
  status: (status) => ["won", "lost", "draw"].includes(status),
  touchedAt: isCount,
  turns: optional(isCount),
  mode: optional((mode) => typeof mode === "string" && /^[a-z]+$/.test(mode)),
  board: optional((board) => Array.isArray(board) && board.length === 2 && board.every(isCount)),
  dedupeKey: optional(
    (dedupeKey) =>
      typeof dedupeKey === "string" &&
      /^([0-9a-f-]{36}|(daily|puzzle)\/[\d/-]+)$/.test(dedupeKey) &&
      (!dedupeKey.includes("/") || !Number.isNaN(Date.parse(dedupeKey.split("/")[1]))),
  ),
  counts: optional((counts) => typeof counts === "boolean"),
  isOnItsDay: optional((flag) => typeof flag === "boolean"),
};

/** @type {(entry: any) => any} */
const resultIn = (entry) =>
  Object.fromEntries(Object.keys(FIELDS).map((name) => [name, entry[name]]));

/** @type {(entry?: Entry) => boolean} */
const isResult = (entry) =>
  Boolean(entry && (groupOf(entry) || (isDaily(entry) && isDecided(entry))));

/** @type {(history: History) => string} */
export function exported({ entries, totals: [earlier, ...moreEarlier] }) {
  const results = Object.values(entries).filter(isResult).map(resultIn);
  return JSON.stringify({ format: FORMAT, results, earlier, moreEarlier });
}

/** @type {(text: string) => History | undefined} Nothing, unless all of it is sound. */
export function imported(text) {
  try {
    const { format, earlier, moreEarlier = [], ...file } = JSON.parse(text);
    const results = file.results.map(withDedupeKey);
    /** @type {Statistics[]} */
    const totals = [...(earlier === undefined ? [] : [earlier]), ...moreEarlier];
    const figures = totals.flatMap(({ played, streak, bestStreak, wins }) => [
      ...[played, streak, bestStreak],
      ...Object.entries(wins).flatMap(([turns, count]) => [Number(turns), count]),
    ]);
    const isWhole = (/** @type {any} */ entry) =>
      Object.entries(FIELDS).every(([name, check]) => check(entry[name]));
    if (!FORMATS.includes(format) || !results.every(isWhole) || !figures.every(isCount))
      return undefined;
    const entries = results.map((/** @type {Entry} */ entry) => [entry.id, resultIn(entry)]);
    return { entries: Object.fromEntries(entries), totals };
  } catch {
    return undefined;
  }
}

/**
 * Both histories in one. It loses nothing, and gives the same statistics in either order and when repeated.
 * @type {(own: History, other: History) => History & {added: number}}
 */
export function merged(own, other) {
  const [entries, totals] = [{ ...own.entries }, [...own.totals]];
  let added = 0;
  for (const result of Object.values(other.entries).filter(isResult)) {
    const known = entries[result.id];
    if (
      isResult(known) &&
      (known.kind !== "game" || result.kind !== "game" || byStanding(known, result) <= 0)
    )
      continue;
    added += Number(!isResult(known));
    entries[result.id] = { ...known, ...resultIn(result) };
  }
  /** @type {(totals: Statistics) => string} */
  const identity = ({ played, streak, bestStreak, wins }) =>
    JSON.stringify([played, streak, bestStreak, wins]);
  for (const more of other.totals) {
    if (totals.some((known) => identity(known) === identity(more))) continue;
    added += more.played;
    totals.push(more);
  }
  return { entries, totals, added };
}
