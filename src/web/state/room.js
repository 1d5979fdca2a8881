// The screen of a room: its invitation, lobby, standings and results.

import { isOutrun } from "./app.js";
import { boardOf, ofKind, updated } from "./library.js";

/** @import { Code, Entries, Play, Room, RoomEntry, Standing } from "../types.js" */

/**
 * `room` is always what a stranger sees, so the code cannot reach a projector before the end.
 * `ownCode` is for the sender of a challenge alone. `winner` has the board of a finished round with own codes.
 * @typedef {{kind: "room", room: Room, play: Play,
 *   ownCode?: Code, winner?: Standing, earlierRounds?: Room[], deletedRound?: string | null}} RoomScreen
 */

const MEDALS = 3;
const MOST_SIGNS = 4;

/** @type {Partial<RoomEntry>} */
export const NO_PLACE = {
  isRemoved: undefined,
  player: undefined,
  gameId: undefined,
  joinedAt: undefined,
};

/** @type {(typed: string) => string[]} A token in a link can end in a sign, or a sentence can have added one. */
export function readingsOf(typed) {
  const decoded = typed
    .replace(/\?.*/, "")
    .replaceAll(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
  const token = decoded.replace(/[^!-~].*/s, "");
  const signs = Math.min(MOST_SIGNS, token.length - token.replace(/[^a-z\d]+$/i, "").length);
  return Array.from({ length: signs + 1 }, (_, cut) => token.slice(0, token.length - cut));
}

/** @type {(state: {entries: Entries}, room: {id: string}) => RoomEntry | undefined} */
export const roomEntry = ({ entries }, { id }) => ofKind(entries[id], "room");

/** @type {(screen: RoomScreen) => boolean} */
export const hasNextRound = ({ room, deletedRound }) =>
  Boolean(room.next_room_id) && room.next_room_id !== deletedRound;

/** @type {<S extends {room?: Room}>(screen: S, room: Room, known?: number) => S} `known` is as in `isOutrun`. */
export function withRoom(screen, room, known = 0) {
  return isOutrun(room.version, known, screen.room?.version ?? 0) ? screen : { ...screen, room };
}

/** @type {(room: Room) => boolean} Friends play it in their own time. */
export const isChallenge = (room) => room.reveal === "at_finish" && !room.lobby;

/** @type {(room: Room, entry?: RoomEntry) => Standing | undefined} */
export const ownStanding = (room, entry) =>
  room.players.find(({ player }) => player === entry?.player && !entry.isRemoved);

/** @type {(room: Room, entry?: RoomEntry) => boolean} An event may list only some players, and then cannot tell. */
export function wasRemoved(room, entry) {
  if (entry?.isRemoved) return true;
  const isKnown = entry?.joinedAt !== undefined && entry.joinedAt <= room.version;
  return isKnown && room.players.length === room.player_count && !ownStanding(room, entry);
}

/** @type {(room: Room, entry?: RoomEntry) => boolean} */
export const hasGameToPlay = (room, entry) => ownStanding(room, entry)?.status === "playing";

/** @type {(room: Room) => boolean} As against full, or finished. */
export const isShut = (room) =>
  !room.open && room.status !== "finished" && room.player_count < room.max_players;

/** @type {(room: Room) => Standing[]} */
export const notStarted = (room) =>
  room.players.filter(
    ({ status, turns }) => room.status === "playing" && status === "playing" && turns === 0,
  );

/** @type {(room: Room) => Standing[]} Equals stay in the order of this round. */
export const byTotal = (room) => [...room.players].sort((a, b) => a.total_rank - b.total_rank);

/** @type {(room: Room, own: Standing, reach: number) => Standing[]} `own`, and so many on each side. */
export function around(room, own, reach) {
  const all = byTotal(room);
  const start = Math.max(0, Math.min(all.indexOf(own) - reach, all.length - 2 * reach - 1));
  return all.slice(start, start + 2 * reach + 1);
}

/** @type {(own: Standing, other: Standing) => "ahead" | "level" | "behind"} By guesses and then hints. Time does not count between friends. */
export function verdict(own, other) {
  const [mine, theirs] = [own, other].map(({ status, turns, hints_used }) =>
    status === "won" ? turns * 1000 + hints_used : Infinity,
  );
  return mine < theirs ? "ahead" : mine === theirs ? "level" : "behind";
}

/** @type {(room: Room, own: Standing) => number | null} In a challenge it agrees with the verdict. */
export const rankIn = (room, own) =>
  own.rank && isChallenge(room)
    ? room.players.filter((other) => verdict(other, own) === "ahead").length + 1
    : own.rank;

/** @type {(room: Room) => [Standing, number][]} With their places: of all the rounds so far, or of the only one. */
export function medalists(room) {
  /** @type {[Standing, number | null][]} */
  const placed =
    room.round > 1
      ? byTotal(room).map((own) => [own, own.total_points && own.total_rank])
      : room.players.map((own) => [own, rankIn(room, own)]);
  return placed.flatMap(([own, place]) => (place && place <= MEDALS ? [[own, place]] : []));
}

/** @type {(room: Room, player: number) => boolean} */
export const isLastPlaying = (room, player) =>
  room.status === "playing" &&
  isShut(room) &&
  room.player_count > 1 &&
  room.players.every((other) => (other.status === "playing") === (other.player === player));

/** @type {(entry: RoomEntry, room: Room, now: number) => RoomEntry} */
export function withRoomSeen(entry, room, now) {
  /** @type {Partial<RoomEntry>} */
  const facts = {
    status: room.status === "finished" ? "ended" : room.status,
    mode: "room",
    board: boardOf(room.rules),
    title: room.title ?? undefined,
    round: room.round,
    hasLobby: room.lobby,
    nextRoom: room.next_room_id ?? undefined,
    isRemoved: wasRemoved(room, entry) || undefined,
    results: room.players.filter(
      ({ status, player }) => status !== "playing" && player !== entry.player,
    ).length,
  };
  return updated(entry, facts, now);
}
