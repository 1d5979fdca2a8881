// A game for one: the board while it is played, and the summary after.

import { history, inHand, lastTurnSpoken, played, toCome } from "./board.js";
import { narrowingChart } from "./chart.js";
import { palette, playNotice, slots } from "./composer.js";
import { button, h } from "./dom.js";
import { modeName } from "./library.js";
import { explain, spoken, words } from "./locale.js";
import { card, copyBox, headline, howToPlay, notice, tags } from "./panels.js";
import { statistics } from "./statistics.js";

/** @import { FrameActions } from "../control/frame.js" */
/** @import { GameActions } from "../control/game.js" */
/** @import { State } from "../state/app.js" */
/** @import { GameScreen } from "../state/game.js" */
/** @import { Game } from "../types.js" */
/** @import { Child, Description } from "./dom.js" */

/** @type {(game: Game) => string} */
function headlineOf({ status, guesses, guesses_left }) {
  return status === "playing"
    ? words.guessesLeft(guesses_left)
    : status === "won"
      ? words.won(guesses.length)
      : words.lost;
}

/** @type {(screen: GameScreen) => string} For screen readers. */
export function gameSpoken({ game, play }) {
  const hint = play.notice && "advice" in play.notice && spoken(play.notice.advice.guess);
  const code = game.secret ? words.codeWas(spoken(game.secret)) : "";
  return hint || `${lastTurnSpoken(game.rules, game.guesses)} ${headlineOf(game)} ${code}`;
}

/** @type {(screen: GameScreen, actions: GameActions, state: State, frame: FrameActions) => Description} */
export function gameView(screen, actions, state, frame) {
  const { game, play, isCutOff } = screen;
  const { rules, guesses: turns, secret, clues } = game;
  const [isOver, toBeat] = [game.status !== "playing", state.entries[game.id]?.toBeat];
  const heading = h(
    "div",
    { class: "heading" },
    headline(headlineOf(game), game.status, isOver),
    !isOver &&
      h(
        "div",
        { class: "actions" },
        button(words.hint, actions.hint),
        button(words.giveUp, actions.giveUp),
      ),
    tags(
      `${modeName(game.mode)} ${game.daily ?? ""}`,
      rules,
      toBeat !== undefined && words.toBeat(toBeat),
    ),
  );
  const board = history(
    !isOver,
    played(rules, { turns, secret, clues, play, label: secret ? words.theCode : words.hiddenCode }),
  );
  if (isOver) {
    const results = card(
      h("h2", {}, words.statistics),
      statistics(state, game.status === "won" ? turns.length : undefined),
    );
    const side = h(
      "div",
      { class: "side" },
      turns.length > 0 && analysis(screen, actions),
      results,
    );
    return h(
      "div",
      { class: "screen" },
      card(heading, board, afterGame(screen, actions, state, frame)),
      side,
    );
  }
  const used = turns.length + Number(play.isBusy && Boolean(play.sent));
  const isOffered = state.isNewHere && turns.length === 0;
  return h(
    "div",
    { class: "screen in-play" },
    card(
      heading,
      board,
      inHand(rules, used < rules.max_guesses ? `${used + 1}` : "", slots(rules, play, actions)),
      toCome(rules, used + 1),
      isOffered && button(words.newHere, frame.openHelp, { class: "offer" }),
      playNotice(play, isCutOff),
      palette(rules, actions, words.guess, !play.isBusy),
    ),
    h("div", { class: "side", tabindex: 0 }, card(h("h2", {}, words.howTo), ...howToPlay(rules))),
  );
}

/** @type {typeof gameView} */
function afterGame({ game, play, link }, actions, state, frame) {
  const score = game.status === "won" ? `/${game.guesses.length}` : "";
  const isOwnError = play.notice && "problem" in play.notice;
  return h(
    "div",
    { class: "stack" },
    isOwnError || play.isBusy ? playNotice(play) : notice(""),
    button(words.playAgain, actions.playAgain, { class: "primary" }),
    copyBox(words.shareResult, game.share ?? "", state, frame),
    game.secret && copyBox(words.beatLink, `${link}beat/${game.id}${score}`, state, frame),
  );
}

/** @type {(screen: GameScreen, actions: GameActions) => Child} */
function analysis({ game, analysis }, { analyse }) {
  const title = h("h2", {}, words.narrowing);
  if (!analysis) return card(title, h("p", {}, words.loading));
  if ("turns" in analysis) return card(title, narrowingChart(game.rules, analysis.turns));
  const { problem } = analysis;
  return (
    problem.code !== "too_complex" &&
    card(title, notice(explain(problem), true), button(words.tryAgain, analyse))
  );
}
