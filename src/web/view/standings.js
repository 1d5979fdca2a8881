// Who is where in a room.

import { button, h } from "./dom.js";
import { isolated, words } from "./locale.js";

/** @import { Room, Standing } from "../types.js" */
/** @import { Child, Description } from "./dom.js" */

const MEDALS = ["🥇", "🥈", "🥉"];

/** @type {(standing: Standing) => string} */
export const nameIn = ({ name, player }) => name?.trim() || words.player(player + 1);

/** @type {(standing: Standing) => string} */
export function progressOf({ status, turns, hints_used }) {
  const progress =
    status === "won"
      ? words.crackedIn(turns)
      : status === "lost"
        ? words.notCracked
        : words.guessCount(turns);
  return hints_used > 0 ? `${progress}, ${words.hintCount(hints_used)}` : progress;
}

/** @type {(room: Room, own: number | undefined, control?: (standing: Standing) => Child) => Description} */
export function standings(room, own, control) {
  if (room.players.length === 0) return h("p", {}, words.nobodyYet);
  const lines = room.players.map((standing) =>
    h(
      "li",
      { class: standing.player === own ? "own" : "" },
      h("b", {}, `${standing.rank ?? ""}`),
      h(
        "span",
        {},
        h("bdi", {}, nameIn(standing)),
        room.status !== "waiting" && h("small", {}, progressOf(standing)),
      ),
      control?.(standing),
    ),
  );
  return h("ul", { class: "standings", "aria-label": words.standings }, ...lines);
}

/** @type {(room: Room, open: () => void) => Description} One line, for a phone's board. */
export function leaders(room, open) {
  const first = room.players
    .slice(0, 3)
    .map(
      (standing) => `${isolated(nameIn(standing))} ${standing.rank ? "✓" : ""}${standing.turns}`,
    );
  return button(`${words.standings}: ${first.join(" · ")}`, open, { class: "leaders quiet" });
}

/** @type {(room: Room) => Child} */
export function podium({ players }) {
  const steps = players.flatMap((standing) =>
    standing.rank && standing.rank <= MEDALS.length
      ? [h("li", {}, h("span", {}, MEDALS[standing.rank - 1]), h("bdi", {}, nameIn(standing)))]
      : [],
  );
  return steps.length > 0 && h("ul", { class: "podium", "aria-label": words.podium }, ...steps);
}
