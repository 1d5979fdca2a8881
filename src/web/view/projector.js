// A host's screen, for the lobby, the race and the results. It is read from the back of a classroom.

import { actions, state } from "../control/store.js";
import { linkTo } from "../state/app.js";
import { byTotal, isShut, medalists, notStarted, roomEntry } from "../state/room.js";
import { playNotice } from "./composer.js";
import { button, h } from "./dom.js";
import { isolated, words } from "./locale.js";
import { bar, clock, copyButton, headline, reachWarning } from "./panels.js";
import { codeOnShow, earlierRound, hostControls, roomSpoken } from "./room.js";
import { nameIn, nameTag, podium, progressIn, roomTags } from "./standings.js";

/** @import { Child, Room, RoomScreen, Standing, VNode } from "../types.js" */

/** With fewer rows than this, a few names would be as tall as the screen. */
const FEWEST_ROWS = 7;
/** A second line would take the room of the names, which have the medals' colors anyway. */
const PODIUM_WIDTH = 3;

/** @type {(screen: RoomScreen) => VNode} */
export function projectorView(screen) {
  const { room, play } = screen;
  const entry = roomEntry(state, room);
  const [isOver, isOn] = [room.status === "finished", room.status === "playing"];
  const idle = notStarted(room).length;
  const cracked = room.players.filter(({ status }) => status === "won").length;
  const counts = [
    words.playerCount(room.player_count),
    isOn && words.crackedCount(cracked),
    idle > 0 && words.idleCount(idle),
  ];
  const playing = entry?.gameId
    ? room.status !== "waiting" && button(words.toMyBoard, actions.room.toBoard)
    : room.open && !room.host_sees && button(words.playToo, actions.room.join);
  return h(
    "div",
    { class: `projector while-${room.status}` },
    h(
      "div.heading",
      h("div", headline(roomSpoken(room, entry)), roomTags(room)),
      isOn && clock(room.deadline),
      hostControls(screen, playing, earlierRound(room)),
    ),
    playNotice(play),
    isOver
      ? h(
          "div.card.stage",
          codeOnShow(screen),
          cracked === 0 && h("p", words.nobodyCracked),
          roundWinners([...(screen.earlierRounds ?? []), room]),
          room.pin && invitation(room),
        )
      : invitation(room),
    h(
      "section.class",
      isOver && podium(room, PODIUM_WIDTH),
      h("h3", isOver ? words.totals(room.round) : counts.filter(Boolean).join(" · ")),
      names(room, isOver ? actions.room.lookAt : actions.room.manage),
    ),
  );
}

/** @type {(rounds: Room[]) => Child} */
function roundWinners(rounds) {
  const lines = rounds.map((round) => {
    const winners = round.players.filter(({ rank }) => rank === 1);
    const names = winners.map((winner) => isolated(nameIn(round, winner))).join(", ");
    return names && h("li", `${words.roundNumber(round.round)}: `, h("b", names));
  });
  return (
    rounds.length > 1 && h("div", h("h3", words.roundWinners), h("ul.round-winners", ...lines))
  );
}

/** @type {(room: Room) => VNode} In play it is one line. */
function invitation(room) {
  const address = `${state.page.replace(/^http:\/\//, "")}join`;
  const link = linkTo(state, `room/${room.id}`);
  const isLobby = room.status === "waiting";
  return h(
    "div.invitation",
    { class: isLobby && "card" },
    isShut(room) && h("b.badge.urgent", words.doorIsShut),
    room.pin && h("b.address", { dir: "ltr", vars: { letters: address.length } }, address),
    room.pin &&
      h(
        "b.pin",
        { dir: "ltr" },
        h("small", "PIN "),
        `${room.pin.slice(0, 4)} ${room.pin.slice(4)}`,
      ),
    isLobby && !isShut(room) && h("img.qr", { src: `rooms/${room.id}/qr.svg`, alt: words.qrCode }),
    isLobby && reachWarning(),
    (isLobby || !room.pin) &&
      h(
        "div.copy",
        h("input", { readonly: true, dir: "ltr", "aria-label": words.roomLink, value: link }),
        copyButton(link),
      ),
  );
}

/** @type {(room: Room, open: (player: number) => void) => VNode} All of them at once, as large as that allows. */
function names(room, open) {
  // Until the end each keeps its place, so that none moves from under the host's pointer.
  const players =
    room.status === "finished"
      ? byTotal(room)
      : [...room.players].sort((a, b) => a.player - b.player);
  const columns = Math.max(
    1,
    Math.ceil(Math.sqrt(players.length / (room.status === "playing" ? 1.8 : 3))),
  );
  const rows = Math.max(FEWEST_ROWS, Math.ceil(players.length / columns));
  const medals = new Map(room.status === "finished" && room.round > 1 ? medalists(room) : []);
  const tiles = players.map((standing) => {
    const style = standing.status === "playing" && standing.turns === 0 ? "idle" : standing.status;
    const facts = [nameIn(room, standing), room.status !== "waiting" && progressIn(room, standing)];
    const props = {
      class: medals.has(standing) ? `medalist medal-${medals.get(standing)}` : style,
      title: facts.filter(Boolean).join(": "),
    };
    return h(
      "li",
      { key: standing.player },
      button(tile(room, standing), () => open(standing.player), props),
    );
  });
  return h(
    "div.names",
    h("ul", { "aria-label": words.standings, vars: { columns, rows } }, ...tiles),
  );
}

/** @type {(room: Room, standing: Standing) => Child[]} */
function tile(room, standing) {
  const { status, turns, total_points, total_rank, joined_late } = standing;
  const [name, late] = [nameTag(room, standing), joined_late && h("small", words.late)];
  const total = h("b", `${total_points}`);
  if (room.status === "waiting") return [name, room.round > 1 && total];
  if (room.status === "finished") return [h("span.place", `${total_rank}.`), name, total];
  const sign = status === "won" ? "✓ " : status === "lost" ? "✕ " : "";
  const idle = !sign && turns === 0 && h("span.unseen", words.idle);
  const progress = h("b", `${sign}${turns}`, idle);
  return [name, late, progress, bar(turns / room.rules.max_guesses)];
}
