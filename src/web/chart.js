// How each guess narrowed the codes, beside what best play would have guessed.

import { el } from "./dom.js";
import { language, words } from "./language.js";
import { bar } from "./panels.js";
import { codePegs, sizedFor } from "./pegs.js";

/** @import { Review, Rules } from "./types.js" */

/**
 * @param {Rules} rules
 * @param {Review[]} reviews At least one.
 */
export function narrowingChart(rules, reviews) {
  const atStart = reviews[0].candidates_before;
  // One code left is still something, so the scale starts just below it.
  const share = (/** @type {number} */ codes) => Math.log(1.4 * codes) / Math.log(1.4 * atStart);
  const rows = reviews.map((review) => {
    const typical =
      review.best_bits_expected === null
        ? null
        : review.candidates_before / 2 ** review.best_bits_expected;
    const track = el(
      "span",
      { class: "track" },
      bar(share(review.candidates_after)),
      typical !== null && bar(share(typical), "tick"),
    );
    return el(
      "tr",
      {},
      el("th", { scope: "row" }, `${review.turn}`),
      el("td", {}, codePegs(rules, review.guess)),
      el(
        "td",
        { class: "wide" },
        el("div", {}, track, el("b", {}, review.candidates_after.toLocaleString(language))),
      ),
      el("td", {}, review.best_guess ? codePegs(rules, review.best_guess) : "–"),
    );
  });
  const headings = [words.yourGuess, words.codesRemaining, words.bestGuess].map((text) =>
    el("th", { scope: "col" }, text),
  );
  const table = el(
    "table",
    {},
    el("thead", {}, el("tr", {}, el("td"), ...headings)),
    el("tbody", {}, ...rows),
  );
  const caption = el(
    "figcaption",
    {},
    words.atStart(atStart),
    el("span", {}, el("i", { class: "tick" }), words.bestExpected),
  );
  return sizedFor(rules, el("figure", { class: "chart" }, table, caption));
}
