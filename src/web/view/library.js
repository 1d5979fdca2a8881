// My games.

import { isUnfinished, listed } from "../state/library.js";
import { h } from "./dom.js";
import { language, words } from "./locale.js";
import { statistics } from "./statistics.js";

/** @import { State } from "../state/app.js" */
/** @import { Entry } from "../state/library.js" */
/** @import { Child } from "./dom.js" */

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

/** @type {(state: State, close: () => void) => Child[]} */
export function library(state, close) {
  const all = listed(state.entries);
  const finished = all.filter((entry) => !isUnfinished(entry)).slice(0, MOST_FINISHED_SHOWN);
  /** @type {(title: string, entries: Entry[]) => Child} */
  const group = (title, entries) =>
    entries.length > 0 &&
    h(
      "section",
      {},
      h("h3", {}, title),
      h(
        "ul",
        { class: "games", "aria-label": title },
        ...entries.map((entry) => line(entry, close)),
      ),
    );
  return [
    group(words.unfinished, all.filter(isUnfinished)),
    h("section", {}, h("h3", {}, words.statistics), statistics(state)),
    group(words.finished, finished),
  ];
}

/** @type {(entry: Entry, close: () => void) => Child} */
function line({ id, kind, mode, board, status, turns, isYourTurn, isSent, touchedAt }, close) {
  const facts = [
    board && words.board(...board),
    turns && words.guessCount(turns),
    touchedAt > EARLIEST_TIME && new Date(touchedAt).toLocaleDateString(language),
  ];
  const standing = isYourTurn ? words.yourTurn : isSent ? words.sentStatuses[status] : undefined;
  const content = [
    h(
      "span",
      {},
      h("b", {}, isSent ? words.sentChallenge : modeName(mode ?? kind)),
      h("small", {}, facts.filter(Boolean).join(" · ")),
    ),
    h("span", { class: isYourTurn ? "badge urgent" : "badge" }, standing ?? words.statuses[status]),
  ];
  return h("li", { key: id }, h("a", { href: `#/${kind}/${id}`, onclick: close }, ...content));
}
