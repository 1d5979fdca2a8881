// Days, as YYYY-MM-DD in the player's own time zone, and what was played on them.

/** @import { Entries, Entry, GameEntry, Rules } from "../types.js" */
/** @typedef {GameEntry & {dedupeKey: string}} Daily */
/** @typedef {{length: number, colors: number, repeats: boolean, leading_zero?: boolean}} Shape All that a day's code depends on. */

/** @type {Shape} */
export const CLASSIC = { length: 4, colors: 6, repeats: true };

/** @type {(time: number) => string} */
export const localDay = (time) =>
  new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

/** @type {(day: string, days: number) => string} */
export const dayAfter = (day, days) =>
  new Date(Date.parse(day) + days * 86_400_000).toISOString().slice(0, 10);

/** @type {(time: number) => number} */
export const minutesToMidnight = (time) =>
  Math.ceil((new Date(time).setHours(24, 0, 0, 0) - time) / 60_000);

/** @type {(month: string) => string[]} For YYYY-MM. */
export function daysIn(month) {
  return Array.from({ length: 31 }, (_, at) => dayAfter(`${month}-01`, at)).filter((day) =>
    day.startsWith(month),
  );
}

/** @type {(rules: Rules) => Shape} */
export const shapeOf = ({ length, colors, repeats, leading_zero }) => ({
  length,
  colors: colors.length,
  repeats,
  ...(leading_zero === false && { leading_zero }),
});

/** @type {(shape: Shape) => string} */
const shapeText = ({ length, colors, repeats, leading_zero }) =>
  `${length}-${colors}-${Number(repeats)}${leading_zero === false ? "-0" : ""}`;

/** @type {(text?: string) => Shape} */
export function shapeIn(text = shapeText(CLASSIC)) {
  const [length, colors, repeats, zero] = text.split("-").map(Number);
  return { length, colors, repeats: repeats !== 0, ...(zero === 0 && { leading_zero: false }) };
}

/** @type {(day: string, shape?: Shape, isPuzzle?: boolean) => string} The link to a day's code, which also names it. */
export function dailyPath(day, shape = CLASSIC, isPuzzle = false) {
  const board = shapeText(shape) === shapeText(CLASSIC) ? "" : `/${shapeText(shape)}`;
  return `${isPuzzle ? "puzzle" : "daily"}/${day}${board}`;
}

/** @type {(entry?: Entry) => entry is Daily} */
export const isDaily = (entry) =>
  entry?.kind === "game" && /^(daily|puzzle)\//.test(entry.dedupeKey ?? "");

/** @type {(entry: GameEntry) => boolean} The first release had no archive, and so did not say. */
export const wasOnItsDay = (entry) => entry.isOnItsDay !== false;

/** @type {(entry?: Entry) => boolean} */
export const isDecided = (entry) => ["won", "lost"].includes(entry?.status ?? "");

/**
 * Which of two results for one code stands. It goes by their facts alone, so it is the same in
 * every browser that holds both.
 * @type {(a: GameEntry, b: GameEntry) => number}
 */
export function byStanding(a, b) {
  /** @type {((entry: GameEntry) => boolean | undefined)[]} */
  const merits = [wasOnItsDay, (entry) => entry.counts, (entry) => entry.status === "won"];
  const differences = merits.map((merit) => Number(Boolean(merit(b))) - Number(Boolean(merit(a))));
  return differences.find(Boolean) ?? (a.touchedAt - b.touchedAt || a.id.localeCompare(b.id));
}

/** @type {(entries: Entries) => Map<string, Daily>} The one result of each day's code, by its path. */
export function dailyResults(entries) {
  const results = Object.values(entries).filter(isDaily).filter(isDecided);
  return new Map(
    results
      .sort(byStanding)
      .reverse()
      .map((entry) => [entry.dedupeKey, entry]),
  );
}

/** @type {(entries: Entries, path: string) => Daily | undefined} The result, or else the try in play. */
export function tryAt(entries, path) {
  const tries = Object.values(entries)
    .filter(isDaily)
    .filter(({ dedupeKey, status }) => dedupeKey === path && status !== "gone");
  const furthest = () => tries.sort((a, b) => (b.turns ?? 0) - (a.turns ?? 0))[0];
  return tries.filter(isDecided).sort(byStanding)[0] ?? furthest();
}

/**
 * What a daily is at `now`, by the server's clock. It counts if it is begun on its day, and ends by the
 * end of the next, before any other try at its code. Once it has ended, that stays as it was.
 * @type {(entries: Entries, entry: Entry | undefined, now: number) => {day: string, isPast: boolean, isPractice: boolean} | undefined}
 */
export function dailyAt(entries, entry, now) {
  if (!isDaily(entry)) return undefined;
  const day = entry.dedupeKey.split("/")[1];
  const today = localDay(now);
  const standing = tryAt(entries, entry.dedupeKey);
  const isLate = !isDecided(entry) && today > dayAfter(day, entry.turns ? 1 : 0);
  const isSecond = isDecided(standing) && standing?.id !== entry.id;
  return { day, isPast: day < today, isPractice: !wasOnItsDay(entry) || isLate || isSecond };
}

/** @type {(entry?: Entry) => boolean} */
export const wasTried = (entry) => Boolean(entry?.turns) || isDecided(entry);

/** @type {(entries: Entries, today: string) => {streak: number, bestStreak: number}} */
export function dailyStreaks(entries, today) {
  const days = [...dailyResults(entries).values()]
    .filter((entry) => entry.status === "won" && wasOnItsDay(entry))
    .flatMap(({ dedupeKey }) => /^daily\/([^/]+)$/.exec(dedupeKey)?.[1] ?? []);
  /** @type {Map<string, number>} The streak on each day that was won. */
  const runs = new Map();
  for (const day of days.sort()) runs.set(day, (runs.get(dayAfter(day, -1)) ?? 0) + 1);
  const isStillOpen = !isDecided(tryAt(entries, dailyPath(today)));
  return {
    streak: runs.get(dayAfter(today, isStillOpen ? -1 : 0)) ?? 0,
    bestStreak: Math.max(0, ...runs.values()),
  };
}
