// How each guess narrowed the codes, beside what best play would have guessed.

import { h } from "./dom.js";
import { decimal, language, words } from "./locale.js";
import { bar } from "./panels.js";
import { codePegs, sizedFor } from "./pegs.js";

/** @import { AnalysedTurn, Rules } from "../types.js" */

/**
 * @param {Rules} rules
 * @param {AnalysedTurn[]} reviews At least one.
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
    const track = h(
      "span.track",
      bar(share(review.candidates_after)),
      typical !== null && bar(share(typical), "tick"),
    );
    return h(
      "tr",
      h("th", { scope: "row" }, `${review.turn}`),
      h("td", codePegs(rules, review.guess)),
      h("td.wide", h("div", track, h("b", review.candidates_after.toLocaleString(language)))),
      h("td", review.best_guess ? codePegs(rules, review.best_guess) : "–"),
      h("td", { dir: "ltr" }, review.regret === null ? "–" : decimal(review.regret)),
    );
  });
  const headings = [words.yourGuess, words.codesRemaining, words.bestGuess, words.regret].map(
    (text) => h("th", { scope: "col" }, text),
  );
  const table = h("table", h("thead", h("tr", h("td"), ...headings)), h("tbody", ...rows));
  const caption = h(
    "figcaption",
    words.atStart(atStart),
    h("span", h("i.tick"), words.bestExpected),
    words.regretMeans,
  );
  return h("figure", sizedFor(rules, "chart"), table, caption);
}
