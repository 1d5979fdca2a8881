// This browser's results.

import { state } from "../control/store.js";
import { dailyStreaks, localDay } from "../state/daily.js";
import { statisticsOf } from "../state/library.js";
import { h } from "./dom.js";
import { words } from "./locale.js";
import { bar } from "./panels.js";

/** @import { Child, Statistics } from "../types.js" */
/** @typedef {"daily" | "practice" | "duels"} Group */

/** @type {(group: Group) => Statistics} */
const resultsOf = (group) =>
  statisticsOf(state.entries, group, group === "practice" ? state.totals : []);

/** @type {(group: Group) => Child} */
export function figures(group) {
  const { played, streak, bestStreak, wins } = {
    ...resultsOf(group),
    ...(group === "daily" && dailyStreaks(state.entries, localDay(state.now))),
  };
  const won = Object.values(wins).reduce((sum, count) => sum + count, 0);
  /** @type {(name: string, value: string | number) => Child} */
  const figure = (name, value) => h("div", h("dt", name), h("dd", `${value}`));
  return h(
    "dl.figures",
    figure(words.played, played),
    figure(words.winRate, `${Math.round((100 * won) / (played || 1))}%`),
    figure(words.streak, streak),
    figure(words.bestStreak, bestStreak),
  );
}

/** @type {(group: Group, latest?: number) => Child} The bar of `latest` guesses stands out. */
export function distribution(group, latest) {
  const { wins } = resultsOf(group);
  const most = Math.max(0, ...Object.values(wins));
  const shown = [...new Set([1, 2, 3, 4, 5, 6, ...Object.keys(wins).map(Number)])];
  const rows = shown.map((guesses) => {
    const count = wins[guesses] ?? 0;
    const track = h("span.track", bar(count / most, guesses === latest ? "bar" : "bar muted"));
    const cells = [h("td.wide", track), h("td", `${count}`)];
    return h("tr", h("th", { scope: "row" }, `${guesses}`), ...cells);
  });
  const parts = [h("caption", words.winsByGuesses), h("tbody", ...rows)];
  return group !== "duels" && most > 0 && h("table.statistics", ...parts);
}
