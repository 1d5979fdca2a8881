// Someone else's game.

import { history, played } from "./board.js";
import { h } from "./dom.js";
import { headlineOf } from "./game.js";
import { words } from "./locale.js";
import { card, headline, notice, tags } from "./panels.js";
import { kindOf } from "./summary.js";

/** @type {(screen: import("../state/app.js").WatchScreen) => import("./dom.js").Description} */
export function watchView({ game, isCutOff }) {
  const { rules, guesses: turns, secret, clues } = game;
  return h(
    "div",
    { class: "screen duel in-play" },
    card(
      h(
        "div",
        { class: "heading" },
        headline(headlineOf(game), game.status, false),
        tags(words.watching, rules, kindOf(game)),
      ),
      history(
        true,
        played(rules, { turns, secret, clues, label: secret ? words.theCode : words.hiddenCode }),
      ),
      notice(isCutOff ? words.reconnecting : "", true),
    ),
  );
}
