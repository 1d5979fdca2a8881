// A place in a room, and how it is carried from round to round.

import { GONE, get, ignoring, newToken, post, refusedAs, serverNow } from "../edge/api.js";
import { allOf } from "../state/library.js";
import { NO_PLACE, hasGameToPlay, isChallenge } from "../state/room.js";
import { loadRoom, record, recordGone, recordRoom } from "./library.js";
import { ownName } from "./play.js";
import { state, update } from "./store.js";

/** @import { NewRoom, Room, RoomEntry } from "../types.js" */

/** How many rounds back a place is looked for. */
const MOST_ROUNDS = 50;
const ASK_EVERY_MS = 4000;
/** For how long after its last news a room is asked for a next round. */
const LESSON_MS = 2 * 3_600_000;
/** For how long after its last news `/` leads back to a lesson. */
const BREAK_MS = 30 * 60_000;

/** @type {Set<string>} */
const dismissed = new Set();

/** What makes a room a challenge, which each friend plays in their own time. */
export const AMONG_FRIENDS = /** @type {const} */ ({ reveal: "at_finish", hints: true });

/** @type {(request: NewRoom, signal: AbortSignal, isSent?: boolean) => Promise<string>} Gives the room's id. */
export async function hostRoom(request, signal, isSent) {
  const { token, room } = await post("rooms", { ...request, key: newToken() }, { signal });
  record(room.id, "room", { token, isSent });
  recordRoom(room);
  return room.id;
}

/** @type {(id: string, signal?: AbortSignal) => Promise<Room>} One who was removed starts afresh. */
export async function takePlace(id, signal) {
  const { playerToken, isRemoved, token: hosts } = loadRoom(id) ?? {};
  const token = (!isRemoved && playerToken) || newToken();
  record(id, "room", { ...(isRemoved && NO_PLACE), playerToken: token });
  const body = { name: ownName(), token };
  const { player, game, room } = await post(`rooms/${id}/players`, body, { signal, token: hosts });
  record(id, "room", { player, gameId: game.id, joinedAt: room.version });
  if (room.host_sees && loadRoom(id)?.token) record(game.id, "game", { counts: false });
  recordRoom(room);
  return room;
}

/** @type {(earlier: RoomEntry | undefined, id: string) => void} One token serves a whole series, for a host and for a player. */
function carry(earlier, id) {
  const { token, isSent, isRemoved, playerToken } = earlier ?? {};
  if (!token && !playerToken) return;
  record(id, "room", (entry) => ({
    ...entry,
    token: entry.token ?? token,
    isSent: entry.isSent ?? isSent,
    ...(!entry.playerToken && { playerToken, isRemoved }),
  }));
}

/** @type {(id: string, signal?: AbortSignal) => Promise<Room | undefined>} */
export const findRoom = (id, signal) => get(`rooms/${id}`, { signal }).catch(ignoring(...GONE));

/** @type {(room: Room, signal?: AbortSignal) => Promise<Room>} The latest round of its series that still exists. */
export async function presentRound(room, signal) {
  if (loadRoom(room.id)) recordRoom(room);
  const next = room.next_room_id && (await findRoom(room.next_room_id, signal));
  if (!next) return room;
  carry(loadRoom(room.id), next.id);
  return presentRound(next, signal);
}

/** @type {(room: Room, signal?: AbortSignal) => Promise<Room>} Takes the place that this browser is due, if any. */
export async function claimPlace(room, signal) {
  const hasOthers = allOf(state.entries, "room").length > 0;
  let earlier = hasOthers && !loadRoom(room.id) && room.previous_room_id;
  for (let steps = 0; earlier && !loadRoom(earlier) && steps < MOST_ROUNDS; steps++)
    earlier = (await findRoom(earlier, signal))?.previous_room_id ?? null;
  if (earlier) carry(loadRoom(earlier), room.id);

  const entry = loadRoom(room.id);
  if (!entry?.playerToken || entry.gameId || entry.isRemoved) return room;
  try {
    await takePlace(room.id, signal);
  } catch (error) {
    if (refusedAs(error, "unauthorized")) record(room.id, "room", { isRemoved: true });
    else if (!refusedAs(error, "room_full", "room_closed", "game_not_found")) throw error;
  }
  return get(`rooms/${room.id}`, { signal });
}

/** @returns {RoomEntry | undefined} The one that this browser last hosted or had a place in. */
const lastRoom = () =>
  allOf(state.entries, "room")
    .filter(
      ({ playerToken, token, isSent, isRemoved, status }) =>
        (playerToken || token) && !isSent && !isRemoved && status !== "gone",
    )
    .sort((a, b) => b.touchedAt - a.touchedAt)[0];

/** @type {(since: number, signal: AbortSignal) => Promise<Room | undefined>} A lesson that is going on, and had news after `since`. */
export async function currentLesson(since, signal) {
  const last = lastRoom();
  if (last?.hasLobby && last.touchedAt > Math.max(since, serverNow() - BREAK_MS))
    return findRoom(last.id, signal);
}

/** On whatever screen, tells a player or a host of a round that is waiting for them. */
export function watchSeries() {
  let isAsking = false;
  /** @param {boolean} hasWoken */
  async function ask(hasWoken) {
    const last = lastRoom();
    const isRecent = last && serverNow() - last.touchedAt < (hasWoken ? 12 : 1) * LESSON_MS;
    if (isAsking || document.hidden) return;
    if (!last || !isRecent || isFollowed(last)) return call(undefined);
    isAsking = true;
    try {
      const room = await findRoom(last.id);
      if (!room) recordGone(last.id);
      // A challenge waits for nobody.
      const present = room && !isChallenge(room) && (await claimPlace(await presentRound(room)));
      const entry = present ? loadRoom(present.id) : undefined;
      const isDue =
        present && (entry?.token ? present.status !== "finished" : hasGameToPlay(present, entry));
      call(isDue && !dismissed.has(present.id) ? present : undefined);
    } catch {
      // It is asked again.
    }
    isAsking = false;
  }
  setInterval(() => ask(false), ASK_EVERY_MS);
  document.addEventListener("visibilitychange", () => ask(true));
  ask(true);
}

/** @param {RoomEntry} entry Whether the screen on show hears of that room's next round by itself. */
function isFollowed({ id, nextRoom }) {
  const { screen } = state;
  const room = "room" in screen ? screen.room : undefined;
  return room?.id === id && !nextRoom && (screen.kind === "room" || room.status !== "finished");
}

export function dismissCall() {
  if (state.calling) dismissed.add(state.calling.id);
  call(undefined);
}

/** @param {Room | undefined} calling */
function call(calling) {
  if (calling || state.calling) update({ calling });
}
