// Who is where in a room.

import { around, isChallenge, medalists, rankIn } from "../state/room.js";
import { button, h } from "./dom.js";
import { isolated, words } from "./locale.js";
import { tags } from "./panels.js";

/** @import { Child, Room, Standing, VNode } from "../types.js" */

/** @type {WeakMap<Room, Map<string, number>>} */
const nameCounts = new WeakMap();

/** @param {Standing} standing */
const plainName = ({ name, player }) =>
  name?.trim().replaceAll(/\s+/g, " ") || words.nameless(player);

/** @type {(room: Room, standing: Standing) => string} Their number, as the file of results has it, if others have the same name. */
function twinMark(room, standing) {
  const counts = nameCounts.get(room) ?? new Map();
  if (counts.size === 0)
    for (const name of room.players.map(plainName)) counts.set(name, (counts.get(name) ?? 0) + 1);
  nameCounts.set(room, counts);
  return counts.get(plainName(standing)) > 1 ? ` #${standing.player}` : "";
}

/** @type {(room: Room, standing: Standing) => string} */
export const nameIn = (room, standing) => plainName(standing) + twinMark(room, standing);

/** @type {(room: Room, standing: Standing) => VNode} If a long name is cut, its number is not. */
export const nameTag = (room, standing) =>
  h("span.name", h("bdi", plainName(standing)), h("bdi", twinMark(room, standing)));

/** @type {(room: Room, standing: Standing) => string} All that decides a rank. Time does not count between friends. */
export function progressIn(room, { status, turns, hints_used, seconds_taken, joined_late }) {
  const facts = [
    status === "won"
      ? words.crackedIn(turns)
      : status === "lost"
        ? words.notCracked
        : words.guessCount(turns),
    hints_used > 0 && words.hintCount(hints_used),
    !isChallenge(room) && status === "won" && words.seconds(seconds_taken ?? 0),
    joined_late && words.joinedLate,
  ];
  return facts.filter(Boolean).join(", ");
}

/** @type {(csv: string) => string} The server's results, in the page's language and with its labels. */
export function translatedResults(csv) {
  const rows = csv
    .slice(csv.indexOf("\r\n"))
    .replaceAll(
      /^(\d*,(\d+),),/gm,
      (_, start, player) => `${start}${words.nameless(Number(player))},`,
    )
    .replaceAll(
      /,(won|lost|playing)((?:,[\d.]*){7})$/gm,
      (_, status, rest) => `,${words.resultStatuses[status]}${rest}`,
    );
  return words.resultHeadings + rows;
}

/** @type {(room: Room, own: number | undefined, control?: (standing: Standing) => Child) => VNode} Of this round. */
export function standings(room, own, control) {
  if (room.players.length === 0) return h("p", words.nobodyYet);
  const lines = room.players.map((standing) =>
    h(
      "li",
      { class: standing.player === own ? "own" : "" },
      h("b", `${rankIn(room, standing) ?? ""}`),
      h(
        "span",
        nameTag(room, standing),
        room.status !== "waiting" && h("small", progressIn(room, standing)),
      ),
      control?.(standing),
    ),
  );
  return h("ul.standings", { "aria-label": words.standings }, ...lines);
}

/** @type {(room: Room) => VNode} */
export function roomTags(room) {
  return tags(
    room.title
      ? isolated(room.title)
      : isChallenge(room)
        ? words.modes.challenge[0]
        : words.roomMode,
    room.rules,
    !isChallenge(room) && words.roundNumber(room.round),
    room.own_codes && words.ownCodes,
    room.host_sees && !isChallenge(room) && words.hostSees,
  );
}

/** @type {(room: Room) => boolean} */
const hasPlacing = (room) =>
  !isChallenge(room) && room.players.some(({ total_points }) => total_points > 0);

/** @type {(room: Room, own?: Standing) => Child} A player's own place and points, and who is near them. */
export function placing(room, own) {
  if (!own || !hasPlacing(room)) return undefined;
  const lines = around(room, own, 2).map((standing) =>
    h(
      "li",
      { class: standing === own ? "own" : "" },
      h("b", `${standing.total_rank}`),
      nameTag(room, standing),
      h("span", words.points(standing.total_points)),
    ),
  );
  return h(
    "div.placing",
    h("h3", placeOf(room, own)),
    room.round > 1 &&
      own.status !== "playing" &&
      h("small", words.inThisRound(words.points(own.points))),
    h("ul.standings", { "aria-label": words.nearYou }, ...lines),
  );
}

/** @type {(room: Room, own: Standing | undefined, open: () => void) => VNode} In short, for a phone's board. */
export function standingLine(room, own, open) {
  const props = { class: "leaders quiet" };
  if (!own || !hasPlacing(room)) return button(words.standings, open, props);
  const near = around(room, own, 1)
    .filter((standing) => standing !== own)
    .map((other) => `${isolated(nameIn(room, other))}: ${other.total_points}`);
  return button(h("span", placeOf(room, own), h("small", near.join(" · "))), open, props);
}

/** @type {(room: Room, own: Standing) => string} */
const placeOf = (room, { total_rank, total_points }) =>
  words.ownPlace(total_rank, room.player_count, words.points(total_points));

/** @type {(room: Room, most?: number) => Child} A place that a tie would take past `most` is left out, unless it is the first. */
export function podium(room, most = Infinity) {
  const [isSeries, all] = [room.round > 1, medalists(room)];
  const fitting = all.filter(([, place]) => place === 1 || place < (all[most]?.[1] ?? Infinity));
  const steps = fitting.map(([standing, place]) => {
    const merit = isSeries ? words.points(standing.total_points) : progressIn(room, standing);
    return h("li", medal(place), h("span", nameTag(room, standing), h("small", merit)));
  });
  return (
    steps.length > 0 &&
    h(
      "div.honors",
      h("h3", isSeries ? words.lessonsBest(room.round) : words.roundsBest),
      h("ul.podium", { "aria-label": words.podium }, ...steps),
    )
  );
}

/** @type {(place: number) => VNode} */
const medal = (place) => h("b", { class: `medal medal-${place}` }, `${place}`);
