// A day's code, and the calendar.

import { GONE, get, ignoring, post, remove, serverNow, setClock } from "../edge/api.js";
import { browser } from "../edge/storage.js";
import { dailyPath, dayAfter, isDecided, localDay, tryAt } from "../state/daily.js";
import { findGame } from "./game.js";
import { forgetUntouched, record, recordGame, retire } from "./library.js";
import { sayNext } from "./play.js";
import { openDialog, state } from "./store.js";

/** @import { Code, DailyDialog, Rules, Shape } from "../types.js" */

/** @type {(a: Rules, b: Rules) => boolean} */
const isSameRules = (a, b) =>
  Object.entries(a).every(([name, rule]) => `${rule}` === `${Reflect.get(b, name)}`);

/**
 * Leads to the day's result if there is one, or else to the try in play. One that the server has lost is
 * started again with its guesses. One without a guess gives way if other rules are `chosen`.
 * @param {Shape} shape
 * @param {AbortSignal} signal
 * @param {{day?: string, puzzle?: boolean, chosen?: Rules}} [which]
 * @returns {Promise<string>} The game's id.
 */
export async function startDaily(shape, signal, { day, puzzle = false, chosen } = {}) {
  await setClock();
  const daily = day || localDay(serverNow());
  const dedupeKey = dailyPath(daily, shape, puzzle);
  const tried = tryAt(state.entries, dedupeKey);
  if (tried && isDecided(tried)) return tried.id;
  const found = tried && (await findGame(tried.id, signal));
  if (found) {
    const isUnplayed = found.status === "playing" && found.guesses.length === 0;
    if (!chosen || !isUnplayed || isSameRules(chosen, found.rules)) return found.id;
    await remove(`games/${found.id}`, { signal }).catch(ignoring(...GONE));
  }

  const { rules: own, guesses = [], hints = 0 } = tried?.saved ?? {};
  const kept = guesses.length > 0 ? own : (chosen ?? own);
  // With this key, two tabs and a repeated request all get one game.
  const key = `${browser.load("key")}/${dedupeKey}`;
  const request = {
    ...(kept ? { rules: kept } : shape),
    daily,
    puzzle,
    key,
  };
  const { id } = await post("games", request, { signal, searches: puzzle });
  // A server that has lost its daily key too has another code, with other scores.
  await replay(id, guesses, hints, signal).catch(
    ignoring("hard_mode", "game_over", "turn_conflict"),
  );
  const game = await get(`games/${id}`, { signal });
  const { turns, notes, isOnItsDay = true } = tried ?? {};
  const facts = { dedupeKey, counts: true, turns, notes, isOnItsDay };
  record(id, "game", (entry) => ({ ...facts, ...entry }));
  recordGame(game);
  forgetUntouched();
  if (tried && tried.id !== id) retire(tried.id);
  if (guesses.length > 0) sayNext("replayed");
  return id;
}

/** @type {(id: string, guesses: Code[], hints: number, signal: AbortSignal) => Promise<void>} A turn has at most one hint. */
async function replay(id, guesses, hints, signal) {
  for (const [at, guess] of [...guesses, undefined].entries()) {
    if (at < hints) await post(`games/${id}/position`, {}, { signal, searches: true });
    if (guess) await post(`games/${id}/guesses`, { guess, turn: at + 1 }, { signal });
  }
}

export function openCalendar() {
  /** @type {DailyDialog} */
  const dialog = { kind: "daily", month: localDay(serverNow()).slice(0, 7) };
  openDialog(dialog, (stage) => ({
    turnPage: (step) =>
      stage.set((old) => ({ ...old, month: dayAfter(`${old.month}-15`, step * 30).slice(0, 7) })),
  }));
}
