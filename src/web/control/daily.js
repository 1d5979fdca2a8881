// A day's code, and the calendar.

import { serverNow } from "../edge/api.js";
import { dailyPath, dayAfter, isDecided, localDay, shapeOf, tryAt } from "../state/daily.js";
import { findGame, startGame } from "./game.js";
import { forget } from "./library.js";
import { openDialog, state } from "./store.js";

/** @import { DailyDialog } from "../state/app.js" */
/** @import { Shape } from "../state/daily.js" */
/** @import { Rules } from "../types.js" */

/**
 * Leads to the day's result if there is one, or else to the try in play. One that the server has lost
 * starts afresh, and so does one without a guess if other `rules` are chosen.
 * @param {Rules | Shape} rules
 * @param {AbortSignal} signal
 * @param {{day?: string, puzzle?: boolean}} [which]
 * @returns {Promise<string>} The game's id.
 */
export async function startDaily(rules, signal, { day, puzzle = false } = {}) {
  const today = localDay(serverNow());
  const daily = day || today;
  const dedupeKey = dailyPath(daily, "max_guesses" in rules ? shapeOf(rules) : rules, puzzle);
  for (let tried; (tried = tryAt(state.entries, dedupeKey));) {
    if (isDecided(tried)) return tried.id;
    const game = await findGame(tried.id, signal);
    if (!game) continue;
    const isAsChosen = Object.entries(rules).every(
      ([name, rule]) => `${rule}` === `${Reflect.get(game.rules, name)}`,
    );
    if (
      !("max_guesses" in rules) ||
      isAsChosen ||
      game.guesses.length > 0 ||
      game.status !== "playing"
    )
      return game.id;
    forget(tried.id);
  }
  return startGame({ ...("max_guesses" in rules ? { rules } : rules), daily, puzzle }, signal, {
    dedupeKey,
    counts: true,
    isOnItsDay: daily >= today,
  });
}

export function openCalendar() {
  /** @type {DailyDialog} */
  const dialog = { kind: "daily", month: localDay(serverNow()).slice(0, 7) };
  openDialog(dialog, (stage) => ({
    turnPage: (step) =>
      stage.set((old) => ({ ...old, month: dayAfter(`${old.month}-15`, step * 30).slice(0, 7) })),
  }));
}
