// The way back from any address whose game, duel or room the server no longer has.

import { tab } from "../edge/storage.js";
import { isDaily, isDecided } from "../state/daily.js";
import { gameScreen } from "../state/game.js";
import { allOf, isUntouched } from "../state/library.js";
import { NO_PLACE } from "../state/room.js";
import { showGame, startAnother } from "./game.js";
import { keptBoards, loadEntry, record, recordGame, recordGone } from "./library.js";
import { showScreen, state } from "./store.js";

/** @type {(id: string, signal: AbortSignal) => Promise<string | void>} Shows what is left of it, or gives an address to go on at. */
export async function wayBack(id, signal) {
  // Another tab may have dropped it from the list, as untouched.
  const { seen, play } = tab.load(`games/${id}`) ?? {};
  if (seen && !loadEntry(id)) recordGame(seen);
  recordGone(id);
  const [entry, game] = [loadEntry(id), keptBoards().find((game) => game.id === id)];
  const place = allOf(state.entries, "room").find(({ gameId }) => gameId === id);
  if (game) return showGame({ ...gameScreen(game), isKept: true }, signal);
  if (entry && isDecided(entry)) return showScreen(signal, { kind: "result", entry });
  if (place) {
    // Its room can say why, when it is asked for the place again.
    record(place.id, "room", NO_PLACE);
    return `room/${place.id}`;
  }
  const isFresh = entry?.kind === "game" && isUntouched(entry) && !state.isPrivate;
  const next = isFresh
    ? await startAnother(entry.saved?.rules, entry.mode, signal)
    : isDaily(entry) && entry.dedupeKey;
  if (!next) return showScreen(signal, { kind: "failed", problem: { code: "game_not_found" } });
  // The row in hand waits under that address.
  tab.save(next, play);
  return next;
}
