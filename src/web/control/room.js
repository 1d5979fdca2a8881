// A room: hosting it, joining it, and following it into its next round.

import { get, getText, ignoring, newToken, post, problemOf, remove } from "../edge/api.js";
import { download, go } from "../edge/navigation.js";
import { newPlay } from "../state/play.js";
import { hasGameToPlay, isChallenge, withRoom } from "../state/room.js";
import { adoptToken, offerLink } from "./access.js";
import { loadRoom, recordRoom } from "./library.js";
import {
  askForCode,
  attempt,
  confirmFirst,
  confirmIf,
  dropQuestion,
  followOnScreen,
} from "./play.js";
import { claimPlace, findRoom, presentRound, takePlace } from "./series.js";
import { closeDialog, openDialog, showScreen, state } from "./store.js";

/** @import { BoardDialog, PlayerDialog, Room, RoomScreen, Stage } from "../types.js" */
/** @typedef {ReturnType<typeof control>} RoomActions */

/** Of how many earlier rounds the projector names the winners. */
const ROUNDS_HONORED = 12;

/**
 * A room's link leads to the present round, and a player to their board in it.
 * @param {string} id
 * @param {boolean} stays Shows this round's standings, whatever has come since.
 * @param {AbortSignal} signal
 * @returns {Promise<string | void>} Another address, if that is the place to be.
 */
export async function openRoom(id, stays, signal) {
  await adoptToken(id, signal);
  const linked = await get(`rooms/${id}`, { signal });
  const present = stays ? linked : await presentRound(linked, signal);
  if (present.id !== id) return `room/${present.id}`;
  const room = await claimPlace(present, signal);
  const entry = loadRoom(id);
  if (!stays && !entry?.token && room.status === "playing" && hasGameToPlay(room, entry))
    return `game/${entry?.gameId}`;
  /** @type {RoomScreen} */
  const screen = { kind: "room", room, play: newPlay(0) };
  if (!stays) screen.deletedRound = linked.next_room_id;
  if (entry?.token && isChallenge(room))
    screen.ownCode = (await get(`rooms/${id}`, { signal, token: entry.token })).secret;
  showScreen(signal, screen, (stage) => control(stage, id))?.begin();
}

/**
 * @param {Stage<RoomScreen>} stage
 * @param {string} id
 */
function control(stage, id) {
  const [{ signal }, path] = [stage, /** @type {const} */ (`rooms/${id}`)];
  const room = () => stage.get().room;
  const asHost = () => ({ signal, token: loadRoom(id)?.token });
  const toBoard = () => go(`game/${loadRoom(id)?.gameId}`);
  const toPresentRound = () => go(`room/${id}`);
  const isOnProjector = () => Boolean(asHost().token) && !isChallenge(room());
  let [stopFollowing, refreshBoard] = [() => {}, () => {}];

  /** @type {(seen: Room, known?: number) => void} */
  function show(seen, known) {
    const before = room();
    stage.set((screen) => withRoom(screen, seen, known));
    const { status, next_room_id: next } = room();
    if (loadRoom(id)) recordRoom(room());
    if (status === "finished" && before.status !== status) dropQuestion();
    if (state.dialog?.kind === "board") refreshBoard();
    if (status === "finished") loadHonors().catch(problemOf);
    if (next) stopFollowing();
    const hasStarted = before.status === "waiting" && status === "playing";
    if (next && !before.next_room_id) go(`room/${id}`, { replace: true });
    else if (hasStarted && !isOnProjector() && hasGameToPlay(room(), loadRoom(id))) toBoard();
  }

  async function loadHonors() {
    const [first] = room().players;
    if (room().own_codes && first?.rank && first.player !== stage.get().winner?.player) {
      const winner = await get(`${path}/players/${first.player}`, { signal });
      stage.set({ winner });
    }
    if (stage.get().earlierRounds || !isOnProjector()) return;
    /** @type {Room[]} */
    const earlierRounds = [];
    for (let /** @type {Room | undefined} */ at = room(); at?.previous_room_id;) {
      at = await findRoom(at.previous_room_id, signal);
      if (at && earlierRounds.unshift(at) === ROUNDS_HONORED) break;
    }
    stage.set({ earlierRounds });
  }

  /** The host's replies may hold the code, so what is shown is read again without the token. */
  const catchUp = async () => show(await get(path, { signal }));
  /** @param {"start" | "lock" | "unlock" | "close"} action */
  const command = (action) =>
    attempt(stage, () => post(`${path}/${action}`, {}, asHost()).then(catchUp));

  function startNextRound() {
    /** @param {{secret?: string[]}} body */
    const start = async (body) => {
      await post(`${path}/next`, { ...body, keep_players: !isChallenge(room()) }, asHost());
      if (!signal.aborted) toPresentRound();
    };
    if (room().host_sees)
      askForCode(room().rules, { orRandom: true, isCovered: isOnProjector() }, start);
    else attempt(stage, () => start({}));
  }

  async function join() {
    const { status } = await takePlace(id, signal);
    if (status === "playing" && !isOnProjector()) toBoard();
    else await catchUp();
  }

  /** @param {number} player */
  function manage(player) {
    const name = room().players.find((standing) => standing.player === player)?.name ?? "";
    // After a lost reply, the second try finds nobody.
    const dismiss = () =>
      remove(`${path}/players/${player}`, asHost())
        .catch(ignoring("player_not_found"))
        .then(catchUp);
    /** @type {PlayerDialog} */
    const dialog = { kind: "player", player, name, play: newPlay(0) };
    openDialog(dialog, (own) => ({
      type: (name) => own.set({ name }),
      rename: () =>
        attempt(own, async () => {
          await post(`${path}/players/${player}/name`, { name: own.get().name.trim() }, asHost());
          closeDialog();
          await catchUp();
        }),
      remove: () => confirmFirst("removePlayer", () => attempt(stage, dismiss), { player }),
      handOver: () =>
        attempt(own, async () => {
          const token = newToken();
          await post(`${path}/players/${player}/token`, { token }, asHost());
          offerLink(id, token, player);
        }),
    }));
  }

  /** @param {number} player */
  function lookAt(player) {
    openDialog(/** @type {BoardDialog} */ ({ kind: "board", player }), (own) => {
      refreshBoard = async () => {
        const board = await get(`${path}/players/${player}`, asHost()).catch(() => undefined);
        const { guesses = [], secret } = board ?? {};
        own.set((old) =>
          guesses.length < (old.turns?.length ?? 0) ? old : { ...old, turns: guesses, secret },
        );
      };
    });
    refreshBoard();
  }

  return {
    begin() {
      if (!room().next_room_id)
        stopFollowing = followOnScreen(signal, path, () => room().version, show);
      show(room());
    },
    join: () => attempt(stage, join),
    toBoard: () => confirmIf(isOnProjector() && room().status !== "finished", "showBoard", toBoard),
    toPresentRound,
    startNextRound,
    start: () => confirmIf(room().player_count === 0, "startEmpty", () => command("start")),
    offerHostLink: () => offerLink(id, `${asHost().token}`),
    lock() {
      const { status, players } = room();
      const isPlayedOut =
        players.length > 0 && players.every((player) => player.status !== "playing");
      confirmIf(status === "playing" && isPlayedOut, "lockEnds", () => command("lock"));
    },
    unlock: () => command("unlock"),
    close: () => confirmFirst("closeRoom", () => command("close")),
    manage,
    lookAt,
    /** @type {(name: string, translate: (csv: string) => string) => unknown} */
    saveResults: (name, translate) =>
      attempt(stage, async () => {
        const csv = translate(await getText(`${path}/results.csv`, { signal }));
        // With a byte-order mark, or spreadsheets would not take it for UTF-8.
        download(name, new Blob(["\uFEFF", csv], { type: "text/csv" }));
      }),
  };
}
