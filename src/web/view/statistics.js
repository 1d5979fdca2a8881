// This browser's results.

import { dailyStreaks, localDay } from "../state/daily.js";
import { statisticsOf } from "../state/library.js";
import { h } from "./dom.js";
import { words } from "./locale.js";
import { bar } from "./panels.js";

/**
 * @param {import("../state/app.js").State} state
 * @param {"daily" | "practice" | "duels"} group
 * @param {number} [latest] The number of guesses whose bar stands out.
 */
export function statistics({ entries, totals, now }, group, latest) {
  const { played, streak, bestStreak, wins } = {
    ...statisticsOf(entries, group, group === "practice" ? totals : []),
    ...(group === "daily" && dailyStreaks(entries, localDay(now))),
  };
  const counts = Object.values(wins);
  const won = counts.reduce((sum, count) => sum + count, 0);
  const figures = [
    [words.played, played],
    [words.winRate, `${Math.round((100 * won) / (played || 1))}%`],
    [words.streak, streak],
    [words.bestStreak, bestStreak],
  ];
  const shown = [...new Set([1, 2, 3, 4, 5, 6, ...Object.keys(wins).map(Number)])];
  const rows = shown.map((guesses) => {
    const count = wins[guesses] ?? 0;
    const track = h(
      "span",
      { class: "track" },
      bar(count / Math.max(1, ...counts), guesses === latest ? "bar" : "bar muted"),
    );
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, `${guesses}`),
      h("td", { class: "wide" }, track),
      h("td", {}, `${count}`),
    );
  });
  return h(
    "div",
    { class: "statistics" },
    h(
      "dl",
      {},
      ...figures.map(([name, value]) =>
        h("div", {}, h("dt", {}, `${name}`), h("dd", {}, `${value}`)),
      ),
    ),
    group !== "duels" &&
      won > 0 &&
      h("table", {}, h("caption", {}, words.winsByGuesses), h("tbody", {}, ...rows)),
  );
}
