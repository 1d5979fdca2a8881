// A room: hosting it, joining it, and following it into its next round.

import { get, newToken, post, refusedAs, remove, serverNow } from "../edge/api.js";
import { go } from "../edge/navigation.js";
import { browser } from "../edge/storage.js";
import { roomScreen, wasRemoved, withRoom } from "../state/room.js";
import { loadEntry, record, recordRoom } from "./library.js";
import {
  askForCode,
  attempt,
  confirmFirst,
  dropQuestion,
  followOnScreen,
  keepTime,
} from "./play.js";
import { openDialog, showScreen } from "./store.js";

/** @import { RoomScreen } from "../state/room.js" */
/** @import { Room } from "../types.js" */
/** @import { Stage } from "./store.js" */
/** @typedef {ReturnType<typeof control>} RoomActions */

/** What makes a room a challenge, which each friend plays in their own time. */
export const AMONG_FRIENDS = { reveal: "at_finish", hints: true };

export const savedName = () => `${browser.load("name") ?? ""}`;

/** @type {(request: object, signal: AbortSignal, isSent?: boolean) => Promise<string>} Gives the room's id. */
export async function hostRoom(request, signal, isSent) {
  return keepHosted(await post("rooms", request, { signal }), isSent);
}

/** @type {(hosted: {token: string, room: Room}, isSent?: boolean) => string} */
function keepHosted({ token, room }, isSent) {
  record(room.id, "room", (entry) => ({ ...entry, token, isSent }));
  recordRoom(room);
  return room.id;
}

/** @type {(id: string, name: string, signal: AbortSignal) => Promise<{room: Room, game: {id: string}}>} */
async function takePlace(id, name, signal) {
  const token = loadEntry(id)?.playerToken ?? newToken();
  record(id, "room", (entry) => ({ ...entry, playerToken: token }));
  const place = await post(`rooms/${id}/players`, { name: name || undefined, token }, { signal });
  const { player, game, room } = place;
  record(id, "room", (entry) => ({ ...entry, player, gameId: game.id, joinedAt: room.version }));
  if (room.host_sees && loadEntry(id)?.token)
    record(game.id, "game", (entry) => ({ ...entry, counts: false }));
  return place;
}

/** @type {(id: string, signal: AbortSignal) => Promise<void>} */
export async function openRoom(id, signal) {
  const screen = roomScreen(await get(`rooms/${id}`, { signal }), savedName(), serverNow());
  showScreen(signal, screen, (stage) => control(stage, id))?.begin();
}

/**
 * @param {Stage<RoomScreen>} stage
 * @param {string} id
 */
function control(stage, id) {
  const [{ signal }, path] = [stage, `rooms/${id}`];
  const room = () => stage.get().room;
  const asHost = () => ({ signal, token: loadEntry(id)?.token });
  const toBoard = () => go(`game/${loadEntry(id)?.gameId}`);
  const hasPlace = () => Boolean(loadEntry(id)?.gameId) && !wasRemoved(room(), loadEntry(id));
  let stopFollowing = () => {};

  /** @type {(seen: Room, known?: number) => void} */
  function show(seen, known) {
    const before = room();
    stage.set((screen) => withRoom({ ...screen, now: serverNow() }, seen, known));
    const { status, next_room_id: next } = room();
    if (loadEntry(id)) recordRoom(room());
    if (status === "finished" && before.status !== status) dropQuestion();
    if (next) stopFollowing();
    if (!hasPlace()) return;
    if (before.status === "waiting" && status === "playing") toBoard();
    else if (next && !loadEntry(next)) toNextRound();
  }

  /** The host's replies may hold the code, so what is shown is read again without the token. */
  const catchUp = async () => show(await get(path, { signal }));
  /** @param {string} action */
  const command = (action) =>
    attempt(stage, () => post(`${path}/${action}`, {}, asHost()).then(catchUp));

  /** @param {string} next Whoever played this round plays that one, unless it has no place for them. */
  async function enter(next) {
    const place =
      hasPlace() &&
      !loadEntry(next)?.gameId &&
      (await takePlace(next, savedName(), signal).catch((error) =>
        refusedAs(error, "room_full", "room_closed") ? undefined : Promise.reject(error),
      ));
    go(place && place.room.status === "playing" ? `game/${place.game.id}` : `room/${next}`);
  }

  const toNextRound = () => attempt(stage, () => enter(`${room().next_room_id}`));

  function startNextRound() {
    /** @param {object} body */
    const start = async (body) => {
      // Or the event about it would lead on before the host's token for it is kept.
      stopFollowing();
      await enter(keepHosted(await post(`${path}/next`, body, asHost()), loadEntry(id)?.isSent));
    };
    if (room().host_sees) askForCode(room().rules, { orRandom: true }, start);
    else attempt(stage, () => start({}));
  }

  async function join() {
    const name = stage.get().name.trim();
    browser.save("name", name);
    const place = await takePlace(id, name, signal);
    if (place.room.status === "playing") toBoard();
    else await catchUp();
  }

  return {
    begin() {
      if (!room().next_room_id)
        stopFollowing = followOnScreen(stage, path, () => room().version, show);
      keepTime(stage, () => room().status === "playing" && room().deadline);
      show(room());
    },
    /** @param {string} name */
    rename: (name) => stage.set((screen) => ({ ...screen, name })),
    join: () => attempt(stage, join),
    toBoard,
    toNextRound,
    startNextRound,
    start: () => command("start"),
    lock: () => command("lock"),
    close: () => confirmFirst("closeRoom", () => command("close")),
    /** @param {number} player */
    dismiss: (player) =>
      attempt(stage, () => remove(`${path}/players/${player}`, asHost()).then(catchUp)),
    /** @type {(player: number, name: string) => unknown} */
    lookAt: (player, name) =>
      attempt(stage, async () => {
        const { guesses: turns = [] } = await get(`${path}/players/${player}`, asHost());
        openDialog({ kind: "board", name, rules: room().rules, turns, secret: room().secret });
      }),
  };
}
