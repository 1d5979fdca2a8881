// Results as a file, to take to another browser. It holds no token.

import { groupOf } from "./library.js";

/** @import { Entry, Statistics } from "./library.js" */
/** @typedef {{results: Entry[], earlier?: Statistics}} Results */

const FORMAT = "bulpgia results 1";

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
  once: optional(
    (once) =>
      typeof once === "string" &&
      /^([0-9a-f-]{36}|(daily|puzzle)\/[\d/-]+)$/.test(once) &&
      (!once.includes("/") || !Number.isNaN(Date.parse(once.split("/")[1]))),
  ),
  counts: optional((counts) => typeof counts === "boolean"),
  isOnItsDay: optional((flag) => typeof flag === "boolean"),
};

/** @type {(entry: any) => any} */
const resultIn = (entry) =>
  Object.fromEntries(Object.keys(FIELDS).map((name) => [name, entry[name]]));

/** @type {(entries: Record<string, Entry>, earlier?: Statistics) => string} */
export function exported(entries, earlier) {
  const results = Object.values(entries).filter(groupOf).map(resultIn);
  return JSON.stringify({ format: FORMAT, results, earlier });
}

/** @type {(text: string) => Results | undefined} Nothing, unless all of it is sound. */
export function imported(text) {
  try {
    const { format, results, earlier } = JSON.parse(text);
    const isResult = (/** @type {any} */ entry) =>
      Object.entries(FIELDS).every(([name, check]) => check(entry[name]));
    const totals =
      earlier === undefined
        ? []
        : [
            earlier.played,
            earlier.streak,
            earlier.bestStreak,
            ...Object.entries(earlier.wins).flatMap(([turns, count]) => [Number(turns), count]),
          ];
    const isSound = format === FORMAT && results.every(isResult) && totals.every(isCount);
    return isSound ? { results: results.map(resultIn), earlier } : undefined;
  } catch {
    return undefined;
  }
}
