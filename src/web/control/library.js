// Keeps the record of games. Each has a key of its own, so two tabs never overwrite each other.

import { get, isGone, refusedAs } from "../edge/api.js";
import { download } from "../edge/navigation.js";
import { browser, onSavedElsewhere } from "../edge/storage.js";
import { earlierEntries } from "../state/earlier.js";
import {
  groupOf,
  isUnfinished,
  listed,
  newEntry,
  withDuelSeen,
  withGameSeen,
  withGone,
} from "../state/library.js";
import { withRoomSeen } from "../state/room.js";
import { exported, imported } from "../state/transfer.js";
import { openDialog, state, update } from "./store.js";

/** @import { LibraryDialog } from "../state/app.js" */
/** @import { Entry } from "../state/library.js" */
/** @import { Duel, Game, Room } from "../types.js" */

const KEY = "entry:";
const CHECK_DUELS_EVERY_MS = 15_000;
const MOST_CHECKED = 30;

/** @returns {Record<string, Entry>} */
export function loadEntries() {
  for (const entry of earlierEntries(browser.load)) {
    if (!loadEntry(entry.id)) browser.save(KEY + entry.id, entry);
  }
  const ids = browser
    .keys()
    .filter((key) => key.startsWith(KEY))
    .map((key) => key.slice(KEY.length));
  return Object.fromEntries(ids.map((id) => [id, loadEntry(id)]).filter(([, entry]) => entry));
}

/** @type {(id: string) => Entry | undefined} As it is now, whichever tab changed it last. */
export function loadEntry(id) {
  const entry = browser.load(KEY + id);
  return entry?.id === id ? entry : undefined;
}

/** @type {(id: string, kind: Entry["kind"], change: (entry: Entry, now: number) => Entry) => void} */
export function record(id, kind, change) {
  const stored = loadEntry(id);
  const entry = change(stored ?? newEntry(id, kind, Date.now()), Date.now());
  if (JSON.stringify(entry) !== JSON.stringify(stored)) browser.save(KEY + id, entry);
  show(id);
}

/** @type {(game: Game) => void} */
export const recordGame = (game) =>
  record(game.id, "game", (entry, now) => withGameSeen(entry, game, now));

/** @type {(duel: Duel, seat: number | undefined) => void} */
export function recordDuel(duel, seat) {
  record(duel.id, "duel", (entry, now) => withDuelSeen(entry, duel, seat, now));
}

/** @type {(room: Room) => void} */
export const recordRoom = (room) =>
  record(room.id, "room", (entry, now) => withRoomSeen(entry, room, now));

/** @param {string} id */
export function recordGone(id) {
  const entry = loadEntry(id);
  if (entry) record(id, entry.kind, withGone);
}

/** @type {(id: string, listener: () => void, signal: AbortSignal) => void} */
export function onRecordedElsewhere(id, listener, signal) {
  onSavedElsewhere((key) => key === KEY + id && listener(), signal);
}

export function keepCurrent() {
  onSavedElsewhere((key) => key.startsWith(KEY) && show(key.slice(KEY.length)));
  check(["game", "duel"]);
  setInterval(() => check(["duel"]), CHECK_DUELS_EVERY_MS);
}

export function openLibrary() {
  openDialog(/** @type {LibraryDialog} */ ({ kind: "library" }), (stage) => ({
    exportResults: () =>
      download("bulpgia-results.json", exported(state.entries, state.earlierStatistics)),
    /** @param {File} file */
    async importResults(file) {
      const results = imported(await file.text().catch(() => ""));
      stage.set((dialog) => ({ ...dialog, imported: results ? adopt(results) : "badFile" }));
    },
  }));
  check(["game", "duel", "room"]);
}

/** @type {(file: import("../state/transfer.js").Results) => number} How many results were new here. */
function adopt({ results, earlier }) {
  if (earlier && earlier.played > (state.earlierStatistics?.played ?? 0)) {
    browser.save("statistics", earlier);
    update((old) => ({ ...old, earlierStatistics: earlier }));
  }
  const unknown = results.filter(({ id }) => !loadEntry(id));
  for (const result of unknown) {
    const isSecondTry = Object.values(state.entries).some(
      (entry) => entry.once && entry.once === result.once && groupOf(entry),
    );
    record(result.id, result.kind, () => (isSecondTry ? { ...result, counts: false } : result));
  }
  return unknown.length;
}

/** @param {string} id */
function show(id) {
  const entry = loadEntry(id);
  if (entry) update((old) => ({ ...old, entries: { ...old.entries, [id]: entry } }));
}

/** @param {string[]} kinds Asks after the unfinished games of these kinds, one at a time. */
async function check(kinds) {
  const due = listed(state.entries).filter(
    (entry) => kinds.includes(entry.kind) && isUnfinished(entry),
  );
  for (const { id, kind, token } of due.slice(0, MOST_CHECKED)) {
    // The screen on show keeps its own entry.
    if (location.hash.endsWith(id)) continue;
    try {
      const seen = await get(`${kind}s/${id}`, { token, once: true });
      if (kind === "game") recordGame(seen);
      else if (kind === "room") recordRoom(seen);
      else recordDuel(seen, seen.seat);
    } catch (error) {
      if (!isGone(error) && !refusedAs(error, "unauthorized")) return;
      recordGone(id);
    }
  }
}
