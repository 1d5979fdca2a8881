// A room, for its host, its players and whoever has the link. It is laid out for a projector too.

import { isChallenge, ownStanding, wasRemoved } from "../state/room.js";
import { played, tray } from "./board.js";
import { playNotice } from "./composer.js";
import { button, field, h } from "./dom.js";
import { isolated, words } from "./locale.js";
import { card, clock, headline, linkBox, tags } from "./panels.js";
import { nameIn, podium, standings } from "./standings.js";

/** @import { RoomActions } from "../control/room.js" */
/** @import { Entry } from "../state/library.js" */
/** @import { RoomScreen } from "../state/room.js" */
/** @import { Room, Standing } from "../types.js" */
/** @import { FrameActions } from "../control/frame.js" */
/** @import { State } from "../state/app.js" */
/** @import { Child, Description } from "./dom.js" */

const PRIMARY = { class: "primary" };

/** @type {(room: Room, entry?: Entry) => string} */
export function roomSpoken(room, entry) {
  if (wasRemoved(room, entry)) return words.removed;
  if (room.status === "finished") return words.roomOver;
  if (isChallenge(room))
    return entry?.token
      ? words.challengeReady
      : words.challengedBy(isolated(room.host_name ?? words.aFriend));
  if (room.status === "playing") return words.raceIsOn;
  return entry?.token
    ? words.gathering
    : ownStanding(room, entry)
      ? words.waitingForHost
      : words.invitedToRoom;
}

/** @type {(screen: RoomScreen, actions: RoomActions, state: State, frame: FrameActions) => Description} */
export function roomView(screen, actions, state, frame) {
  const { room, play, isCutOff, now } = screen;
  const [entry, isOver] = [state.entries[room.id], room.status === "finished"];
  const isHost = Boolean(entry?.token);
  /** @type {(standing: Standing) => Child} */
  function control(standing) {
    const [name, { player }] = [nameIn(standing), standing];
    if (isOver || (isHost && isChallenge(room))) {
      return button(words.boardButton, () => actions.lookAt(player, name), {
        "aria-label": words.boardOf(name),
      });
    }
    return (
      isHost &&
      button("✕", () => actions.dismiss(player), {
        key: player,
        class: "quiet",
        "aria-label": words.removePlayer(name),
      })
    );
  }
  const heading = h(
    "div",
    { class: "heading" },
    headline(roomSpoken(room, entry), "", isOver),
    room.status === "playing" && clock(room.deadline, now),
    room.title && h("p", { class: "room-title" }, h("bdi", {}, room.title)),
    tags(
      isChallenge(room) ? words.modes.challenge[0] : words.roomMode,
      room.rules,
      room.host_sees && !isChallenge(room) && words.hostSees,
    ),
  );
  const invitation = isHost &&
    room.open && [
      h("img", { class: "qr", src: `rooms/${room.id}/qr.svg`, alt: words.qrCode }),
      linkBox(words.roomLink, `room/${room.id}`, state, frame),
    ];
  return h(
    "div",
    { class: isHost ? "screen hosted" : "screen" },
    card(
      heading,
      playNotice(play, isCutOff),
      isOver &&
        tray(
          room.rules,
          played(room.rules, { turns: [], secret: room.secret, label: words.theCode }),
        ),
      isOver && podium(room),
      isHost && hostControls(room, actions),
      room.next_room_id && button(words.toNextRound, actions.toNextRound, PRIMARY),
      place(screen, entry, actions),
      ...(invitation || []),
    ),
    card(
      h("h2", {}, words.playerCount(room.player_count)),
      standings(room, entry?.player, control),
    ),
  );
}

/** @type {(room: Room, actions: RoomActions) => Description} */
function hostControls(room, { start, lock, close, startNextRound }) {
  const controls = {
    waiting: [button(words.startRoom, start, PRIMARY), room.open && button(words.lockRoom, lock)],
    playing: [
      button(words.questions.closeRoom[1], close),
      room.open && button(words.lockRoom, lock),
    ],
    finished: [
      !room.next_room_id && button(words.nextRound, startNextRound, PRIMARY),
      h(
        "a",
        { class: "button", href: `rooms/${room.id}/results.csv`, download: "results.csv" },
        words.downloadResults,
      ),
    ],
  };
  return h("div", { class: "actions wrapping", key: room.status }, ...controls[room.status]);
}

/** @type {(screen: RoomScreen, entry: Entry | undefined, actions: RoomActions) => Child} The way in, or back to one's board. */
function place({ room, name }, entry, { rename, join, toBoard }) {
  const isHost = Boolean(entry?.token);
  if (wasRemoved(room, entry) || (isHost && room.host_sees)) return undefined;
  if (entry?.gameId) return room.status !== "waiting" && button(words.toMyBoard, toBoard);
  if (!room.open) return !isHost && room.status !== "finished" && h("p", {}, words.doorShut);
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    join();
  };
  return h(
    "form",
    { class: "stack", onsubmit },
    field(
      words.yourName,
      { value: name, maxlength: 64, dir: "auto", autocomplete: "nickname" },
      ({ value }) => rename(value),
    ),
    h("button", isHost ? {} : PRIMARY, isHost ? words.playToo : words.joinRoom),
  );
}
