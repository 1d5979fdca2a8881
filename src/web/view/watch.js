// Someone else's game.

import { state } from "../control/store.js";
import { history, played, table, toCome } from "./board.js";
import { headlineOf } from "./game.js";
import { words } from "./locale.js";
import { headline, notice, tags } from "./panels.js";
import { kindOf } from "./summary.js";

/** @import { VNode, WatchScreen } from "../types.js" */

/** @type {(screen: WatchScreen) => VNode} */
export function watchView({ game }) {
  const { rules, guesses: turns, secret, clues } = game;
  const label = secret ? words.theCode : words.hiddenCode;
  return table(rules, "in-play", {
    heading: [headline(headlineOf(game), game.status), tags(words.watching, rules, kindOf(game))],
    board: [history(played(rules, { turns, secret, clues, label })), toCome(rules, turns.length)],
    controls: [notice(state.isCutOff ? words.reconnecting : "", true)],
  });
}
