// A day's code, and the calendar.

import { serverNow } from "../edge/api.js";
import { dailyPath, dayAfter, localDay, shapeOf, tryAt, wasTried } from "../state/daily.js";
import { startGame } from "./game.js";
import { openDialog, state } from "./store.js";

/** @import { DailyDialog } from "../state/app.js" */
/** @import { Shape } from "../state/daily.js" */
/** @import { Rules } from "../types.js" */

/**
 * Goes back to the try at that code while the server has it. A later try counts for nothing.
 * @param {Rules | Shape} rules
 * @param {AbortSignal} signal
 * @param {{day?: string, puzzle?: boolean}} [which]
 * @returns {Promise<string>} The game's id.
 */
export function startDaily(rules, signal, { day, puzzle = false } = {}) {
  const today = localDay(serverNow());
  const daily = day || today;
  const once = dailyPath(daily, "max_guesses" in rules ? shapeOf(rules) : rules, puzzle);
  const counts = !wasTried(tryAt(state.entries, once));
  return startGame({ rules, daily, puzzle }, signal, { once, counts, isOnItsDay: daily >= today });
}

export function openCalendar() {
  /** @type {DailyDialog} */
  const dialog = { kind: "daily", month: localDay(serverNow()).slice(0, 7) };
  openDialog(dialog, (stage) => ({
    /** @param {1 | -1} step */
    turnPage: (step) =>
      stage.set((old) => ({ ...old, month: dayAfter(`${old.month}-15`, step * 30).slice(0, 7) })),
  }));
}
