// This browser's results.

import { el } from "./dom.js";
import { words } from "./language.js";
import { bar } from "./panels.js";
import { load, notes, save } from "./storage.js";

/** @import { Game } from "./types.js" */

const counted = notes("counted");

function current() {
  return load("statistics", {
    played: 0,
    streak: 0,
    bestStreak: 0,
    wins: /** @type {Record<number, number>} */ ({}),
  });
}

/** @param {Game} game A game that ended in this browser. */
export function countResult(game) {
  if (counted.get(game.id)) return;
  counted.set(game.id, game.status);
  const { played, bestStreak, wins, streak: before } = current();
  const streak = game.status === "won" ? before + 1 : 0;
  if (game.status === "won") wins[game.guesses.length] = (wins[game.guesses.length] ?? 0) + 1;
  save("statistics", {
    played: played + 1,
    streak,
    bestStreak: Math.max(streak, bestStreak),
    wins,
  });
}

/** @param {number} [latest] The number of guesses whose bar stands out. */
export function statistics(latest) {
  const { played, streak, bestStreak, wins } = current();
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
    const track = el(
      "span",
      { class: "track" },
      bar(count / Math.max(1, ...counts), guesses === latest ? "bar" : "bar muted"),
    );
    return el(
      "tr",
      {},
      el("th", { scope: "row" }, `${guesses}`),
      el("td", { class: "wide" }, track),
      el("td", {}, `${count}`),
    );
  });
  return el(
    "div",
    { class: "statistics" },
    el(
      "dl",
      {},
      ...figures.map(([name, value]) =>
        el("div", {}, el("dt", {}, `${name}`), el("dd", {}, `${value}`)),
      ),
    ),
    el("table", {}, el("caption", {}, words.winsByGuesses), el("tbody", {}, ...rows)),
  );
}
