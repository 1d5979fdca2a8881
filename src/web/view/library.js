// My games.

import { actions, state } from "../control/store.js";
import { isDaily, localDay } from "../state/daily.js";
import { isUnfinished, isYourTurn, listed, ofKind } from "../state/library.js";
import { button, h } from "./dom.js";
import { iconButton } from "./icons.js";
import { isolated, words } from "./locale.js";
import { notice } from "./panels.js";
import { distribution, figures } from "./statistics.js";

/** @import { Child, Entry, LibraryDialog } from "../types.js" */

const MOST_FINISHED_SHOWN = 50;
/** Entries that were carried over have an order in place of a time. */
const EARLIEST_TIME = Date.UTC(2020, 0);

/** @type {(mode?: string) => string} */
export function modeName(mode = "random") {
  const names = {
    ...words.modes,
    chosen: words.modes.challenge,
    copied: [words.copiedMode],
    room: [words.roomMode],
  };
  return (Reflect.get(names, mode) ?? words.modes.solo)[0];
}

/** @type {(dialog: LibraryDialog) => Child[]} */
export function library({ imported }) {
  const { exportResults, importResults } = actions.library;
  // A player in a room that is in play is listed by their game.
  const all = listed(state.entries).filter(
    (entry) =>
      !entry.isHidden &&
      (entry.status !== "gone" || (entry.turns && entry.home)) &&
      (entry.kind !== "room" || entry.token || (entry.gameId && entry.status !== "playing")),
  );
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    if (target.files?.[0]) importResults(target.files[0]);
    target.value = "";
  };
  const finished = all.filter((entry) => !isUnfinished(entry)).slice(0, MOST_FINISHED_SHOWN);
  /** @type {(title: string, entries: Entry[]) => Child} */
  const group = (title, entries) =>
    entries.length > 0 &&
    h("section", h("h3", title), h("ul.games", { "aria-label": title }, ...entries.map(line)));
  return [
    group(words.unfinished, all.filter(isUnfinished)),
    !state.isPrivate && button(words.dailyCalendar, actions.frame.openCalendar),
    .../** @type {const} */ (["daily", "practice", "duels"]).map((name) =>
      h(
        "section",
        { "aria-label": words.groups[name] },
        h("h3", words.groups[name]),
        figures(name),
        distribution(name),
      ),
    ),
    h(
      "div.actions.wrapping",
      button(words.exportResults, exportResults),
      h("label.button", words.importResults, h("input", { type: "file", class: "file", onchange })),
    ),
    imported === "badFile"
      ? notice(words.badFile, true)
      : notice(imported === undefined ? "" : words.imported(imported)),
    group(words.finished, finished),
  ];
}

/** @type {(entry: Entry) => Child} */
function line(entry) {
  const { id, kind, mode, board, status, turns, isSent, touchedAt } = entry;
  const [{ title, nextRoom, round = 1, results } = {}, isDue] = [
    ofKind(entry, "room"),
    isYourTurn(entry),
  ];
  const day = isDaily(entry) && entry.dedupeKey.split("/")[1];
  const facts = [
    title && isolated(title),
    entry.kind === "duel" && entry.opponent && isolated(entry.opponent),
    (nextRoom || round > 1) && words.roundNumber(round),
    results && words.resultCount(results),
    board && words.board(...board),
    turns && words.guessCount(turns),
    day ? isolated(day) : touchedAt > EARLIEST_TIME && isolated(localDay(touchedAt)),
  ];
  const standing = isDue ? words.yourTurn : isSent ? words.sentStatuses[status] : undefined;
  const own = day && mode === "puzzle" ? words.dailyPuzzle : modeName(mode ?? kind);
  const name = isSent ? words.sentChallenge : own;
  const content = [
    h("span", h("b", name), h("small", facts.filter(Boolean).join(" · "))),
    h("span.badge", { class: isDue && "urgent" }, standing ?? words.statuses[status]),
  ];
  return h(
    "li",
    { key: id },
    h(
      "a",
      {
        href: `#/${kind}/${id}${kind === "room" && status === "ended" ? "/standings" : ""}`,
        onclick: actions.frame.closeDialog,
      },
      ...content,
    ),
    iconButton("cross", words.removeFromList(name), () => actions.library.hide(entry)),
  );
}
