// A room for its players, for whoever has the link, and for the sender of a challenge.

import { actions, state } from "../control/store.js";
import { allOf } from "../state/library.js";
import {
  hasNextRound,
  isChallenge,
  isShut,
  ownStanding,
  roomEntry,
  wasRemoved,
} from "../state/room.js";
import { played, tray } from "./board.js";
import { playNotice } from "./composer.js";
import { button, field, form, h, link, primary } from "./dom.js";
import { isolated, words } from "./locale.js";
import { card, clock, fold, headline, linkBox, nameField } from "./panels.js";
import { nameIn, placing, podium, roomTags, standings, translatedResults } from "./standings.js";

/** @import { Child, Code, JoinScreen, Room, RoomEntry, RoomScreen, Standing, Turn, VNode } from "../types.js" */

/** @type {(room: Room, entry?: RoomEntry) => string} */
export function roomSpoken(room, entry) {
  if (wasRemoved(room, entry)) return words.removed;
  const isTimeUp = Date.parse(`${room.finished_at}`) >= Date.parse(`${room.deadline}`);
  if (room.status === "finished") return isTimeUp ? words.timeIsUp : words.roomOver;
  if (isChallenge(room))
    return entry?.token
      ? words.challengeReady
      : words.challengedBy(isolated(room.host_name ?? words.aFriend));
  if (room.status === "playing") return words.raceIsOn;
  if (entry?.token) return isShut(room) ? words.readyToStart : words.gathering;
  if (ownStanding(room, entry)) return words.waitingForHost;
  return isShut(room) ? words.doorIsShut : words.invitedToRoom;
}

/** @type {(screen: RoomScreen) => Child} At the end the code, or with own codes the winner's board. */
export function codeOnShow({ room, ownCode, winner }) {
  const { rules, secret, players } = room;
  /** @type {(label: string, secret: Code, turns?: Turn[]) => VNode} */
  const board = (label, secret, turns = []) => tray(rules, played(rules, { label, secret, turns }));
  if (secret) return board(words.theCode, secret);
  // Friends who scan the invitation look at this screen.
  if (ownCode) return fold(words.showOwnCode, board(words.yourCode, ownCode));
  if (!winner?.secret || winner.player !== players[0]?.player) return undefined;
  return h(
    "div.winner",
    { vars: { rows: winner.turns + 1 } },
    h("h3", words.boardOf(isolated(nameIn(room, players[0])))),
    board(words.theCode, winner.secret, winner.guesses),
  );
}

/** @type {(room: Room) => Child} Only this browser knows the round before one of a challenge. */
export function earlierRound({ id, previous_room_id, status }) {
  const earlier =
    previous_room_id ?? allOf(state.entries, "room").find(({ nextRoom }) => nextRoom === id)?.id;
  return (
    earlier &&
    (status !== "playing" || !previous_room_id) &&
    link(words.earlierRound, `room/${earlier}/standings`)
  );
}

/** @type {(room: Room) => VNode} */
function resultsButton(room) {
  const name = `${room.title ?? words.title} - ${words.roundNumber(room.round)}.csv`;
  return button(words.downloadResults, () => actions.room.saveResults(name, translatedResults));
}

/** @type {(screen: RoomScreen) => VNode} */
export function roomView(screen) {
  const { room, play } = screen;
  const [entry, isOver] = [roomEntry(state, room), room.status === "finished"];
  const [isHost, own] = [Boolean(entry?.token), ownStanding(room, entry)];
  /** @type {(standing: Standing) => Child} */
  const control = (standing) =>
    (isOver || isHost) &&
    button(words.boardButton, () => actions.room.lookAt(standing.player), {
      "aria-label": words.boardOf(nameIn(room, standing)),
    });
  return h(
    "div.screen",
    card(
      h(
        "div.heading",
        headline(roomSpoken(room, entry)),
        room.status === "playing" && clock(room.deadline),
        roomTags(room),
      ),
      playNotice(play),
      !isHost && hasNextRound(screen) && primary(words.toPresentRound, actions.room.toPresentRound),
      own && room.status === "waiting" && h("p", words.youAreIn(isolated(nameIn(room, own)))),
      isOver && !entry && !isChallenge(room) && !hasNextRound(screen) && h("p", words.stayForNext),
      placing(room, own),
      isOver && podium(room),
      codeOnShow(screen),
      isHost && room.open && linkBox(words.roomLink, `room/${room.id}`),
      isHost && room.open && h("img.qr", { src: `rooms/${room.id}/qr.svg`, alt: words.qrCode }),
      isHost && hostControls(screen),
      place(screen, entry),
      earlierRound(room),
      !isHost &&
        !isChallenge(room) &&
        fold(words.areYouHost, h("p", words.hostIsElsewhere), resultsButton(room)),
    ),
    card(h("h2", words.playerCount(room.player_count)), standings(room, entry?.player, control)),
  );
}

/** @type {(screen: RoomScreen, ...more: Child[]) => VNode} */
export function hostControls(screen, ...more) {
  const { room } = screen;
  const door = isShut(room)
    ? button(words.unlockRoom, actions.room.unlock)
    : button(words.lockRoom, actions.room.lock);
  const controls = {
    waiting: [primary(words.startRoom, actions.room.start), door],
    playing: [button(words.questions.closeRoom[1], actions.room.close), door],
    finished: [
      hasNextRound(screen)
        ? primary(words.toPresentRound, actions.room.toPresentRound)
        : primary(words.nextRound, actions.room.startNextRound),
      resultsButton(room),
    ],
  };
  return h(
    "div.actions.wrapping",
    { key: room.status },
    ...controls[room.status],
    ...more,
    button(words.hostLink, actions.room.offerHostLink),
  );
}

/** @type {(screen: RoomScreen, entry: RoomEntry | undefined) => Child} The way in, or back to one's board. */
function place({ room }, entry) {
  const { join, toBoard } = actions.room;
  const isHost = Boolean(entry?.token);
  if (isHost && room.host_sees) return undefined;
  if (entry?.gameId && !wasRemoved(room, entry))
    return room.status !== "waiting" && button(words.toMyBoard, toBoard);
  if (!room.open)
    return (
      !isHost &&
      room.status !== "finished" &&
      h("p", isShut(room) ? words.askToOpen : words.doorShut)
    );
  if (room.invite_only && !isHost) return h("p", words.seatsByHost);
  const asked = room.lobby ? { required: true, pattern: ".*\\S.*" } : {};
  return form(join, nameField(asked), h("button.primary", words.joinRoom));
}

/** @type {(screen: JoinScreen) => VNode} */
export function joinView({ typed, play }) {
  const { type, submit } = actions.join;
  /** @type {(input: HTMLElement, isNew: boolean) => unknown} */
  const after = (input, isNew) => isNew && input.focus();
  const props = {
    class: "pin",
    value: typed,
    inputmode: "numeric",
    autocomplete: "off",
    dir: "ltr",
    after,
  };
  const entry = form(
    submit,
    field(words.pinOnScreen, props, type),
    playNotice(play),
    h("button.primary", words.joinRoom),
  );
  return h("div.narrow", card(h("h2", words.joinByPin), entry));
}
