// Keeps the record of games. Each has a key of its own, so two tabs never overwrite each other.

import { get, isGone, refusedAs, serverNow } from "../edge/api.js";
import { download } from "../edge/navigation.js";
import { HOME, askToKeep, browser, onSavedElsewhere } from "../edge/storage.js";
import { changed } from "../state/app.js";
import { isDaily } from "../state/daily.js";
import {
  allOf,
  isUnfinished,
  isUntouched,
  listed,
  newEntry,
  ofKind,
  withDuelSeen,
  withGameSeen,
  withGone,
} from "../state/library.js";
import { withRoomSeen } from "../state/room.js";
import { exported, imported, merged } from "../state/transfer.js";
import { openDialog, state, update } from "./store.js";

/** @import { Change, Duel, Entries, Entry, EntryOf, Game, History, Kind, LibraryDialog, Room, Statistics } from "../types.js" */

export const KEY = "entry:";
const CHECK_DUELS_EVERY_MS = 15_000;
const MOST_CHECKED = 30;
/** For how long after a duel My games looks out for its rematch. */
const REMATCH_WINDOW_MS = 3_600_000;
const MOST_BOARDS_KEPT = 100;

/** @returns {Statistics[]} */
export const loadTotals = () => browser.load("totals") ?? [];

/** @returns {Entries} */
export function loadEntries() {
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

/** @param {string} id */
export const loadGame = (id) => ofKind(loadEntry(id), "game");
/** @param {string} id */
export const loadDuel = (id) => ofKind(loadEntry(id), "duel");
/** @param {string} id */
export const loadRoom = (id) => ofKind(loadEntry(id), "room");

/** @type {<K extends Kind>(id: string, kind: K, change: Change<EntryOf<K>>) => void} */
export function record(id, kind, change) {
  const stored = ofKind(loadEntry(id), kind);
  const entry = changed(stored ?? newEntry(id, kind, serverNow()), change);
  if (JSON.stringify(entry) !== JSON.stringify(stored)) browser.save(KEY + id, entry);
  show(id);
}

/** @type {<K extends Kind>(id: string, kind: K, change: (entry: EntryOf<K>, now: number) => EntryOf<K>) => void} For what this server has just shown. */
const recordSeen = (id, kind, change) =>
  record(id, kind, (entry) => ({ ...change(entry, serverNow()), home: HOME }));

/** @param {Game} game */
export function recordGame(game) {
  recordSeen(game.id, "game", (entry, now) => withGameSeen(entry, game, now, state.entries));
  if (game.status === "playing") return;
  const others = keptBoards().filter(({ id }) => id !== game.id);
  browser.save("boards", [game, ...others].slice(0, MOST_BOARDS_KEPT));
  if (isDaily(loadEntry(game.id))) askToKeep();
}

/** @returns {Game[]} The latest finished games, which the server will forget. */
export const keptBoards = () => browser.load("boards") ?? [];

/** @type {(duel: Duel, seat: number | undefined) => void} One token serves a whole chain of rematches. */
export function recordDuel(duel, seat) {
  recordSeen(duel.id, "duel", (entry, now) => withDuelSeen(entry, duel, seat, now));
  const { token, rematchOf } = loadDuel(duel.id) ?? {};
  if (seat === undefined || !duel.rematch_id || loadDuel(duel.rematch_id)?.token) return;
  const before = (duel.reason === "cancelled" && rematchOf) || duel.id;
  record(duel.rematch_id, "duel", { status: "unknown", token, rematchOf: before });
}

/** @type {(room: Room) => void} */
export const recordRoom = (room) =>
  recordSeen(room.id, "room", (entry, now) => withRoomSeen(entry, room, now));

/** @param {string} id A try at a daily that another has replaced. Its address still leads to that day. */
export const retire = (id) => record(id, "game", { status: "gone", turns: 0, saved: undefined });

export function forgetUntouched() {
  for (const { id } of allOf(state.entries, "game").filter(isUntouched)) {
    browser.remove(KEY + id);
    show(id);
  }
}

/** @param {string} id */
export function recordGone(id) {
  const entry = loadEntry(id);
  if (entry) record(id, entry.kind, withGone);
}

export function keepCurrent() {
  onSavedElsewhere((key) => key.startsWith(KEY) && show(key.slice(KEY.length)));
  check(["game", "duel"]);
  setInterval(() => check(["duel"]), CHECK_DUELS_EVERY_MS);
}

export function openLibrary() {
  openDialog(/** @type {LibraryDialog} */ ({ kind: "library" }), (stage) => ({
    exportResults: () =>
      download("bulpgia-results.json", new Blob([exported(state)], { type: "application/json" })),
    async importResults(file) {
      const history = imported(await file.text().catch(() => ""));
      stage.set({ imported: history ? adopt(history) : "badFile" });
    },
    hide: ({ id, kind }) => record(id, kind, { isHidden: true }),
  }));
  check(["game", "duel", "room"]);
}

/** @type {(history: History) => number} How many results were new here. */
function adopt(history) {
  const { entries, totals, added } = merged(
    { entries: state.entries, totals: loadTotals() },
    history,
  );
  for (const id in history.entries)
    if (entries[id] !== state.entries[id]) browser.save(KEY + id, entries[id]);
  browser.save("totals", totals);
  update({ entries, totals });
  askToKeep();
  return added;
}

/** @param {string} id */
function show(id) {
  const [entries, entry] = [{ ...state.entries }, loadEntry(id)];
  if (entry) entries[id] = entry;
  else delete entries[id];
  update({ entries });
}

/** @param {string[]} kinds Asks after the unfinished games of these kinds, one at a time. */
async function check(kinds) {
  const all = listed(state.entries).filter(
    (entry) => kinds.includes(entry.kind) && !entry.isHidden,
  );
  const lastDuels = all.filter(
    (entry) =>
      entry.kind === "duel" &&
      entry.token &&
      !isUnfinished(entry) &&
      serverNow() - entry.touchedAt < REMATCH_WINDOW_MS,
  );
  const due = [...all.filter(isUnfinished).slice(0, MOST_CHECKED), ...lastDuels.slice(0, 2)];
  for (const entry of due) {
    const { id, kind } = entry;
    // The screen on show keeps its own entry.
    if (location.hash.endsWith(id)) continue;
    try {
      const options = { token: "token" in entry ? entry.token : undefined, once: true };
      if (kind === "game") recordGame(await get(`games/${id}`, options));
      else if (kind === "room") recordRoom(await get(`rooms/${id}`, options));
      else {
        const duel = await get(`duels/${id}`, options);
        recordDuel(duel, duel.seat);
        const rematch = state.entries[`${duel.rematch_id}`];
        if (rematch?.status === "unknown" && !due.includes(rematch)) due.push(rematch);
      }
    } catch (error) {
      if (!isGone(error) && !refusedAs(error, "unauthorized")) return;
      recordGone(id);
    }
  }
}
