// A game for one: the board, with the palette while it is played and the result after.

import { actions, state } from "../control/store.js";
import { isNewHere } from "../state/app.js";
import { dailyAt } from "../state/daily.js";
import { ofKind } from "../state/library.js";
import { ownStanding, roomEntry } from "../state/room.js";
import { history, inHand, lastTurnSpoken, played, table, toCome } from "./board.js";
import { focusHand, palette, playNotice, slots } from "./composer.js";
import { dailyLink, isDailyDue } from "./daily.js";
import { button, h } from "./dom.js";
import { reminder } from "./help.js";
import { iconButton } from "./icons.js";
import { spoken, words } from "./locale.js";
import { card, clock, confetti, headline, tags } from "./panels.js";
import { roomTags, standingLine, standings } from "./standings.js";
import { kindOf, resultCard } from "./summary.js";
import { allowsHints } from "./thinking.js";

/** @import { GameScreen, VNode, WatchedGame } from "../types.js" */

/** @type {(game: WatchedGame) => string} */
export function headlineOf({ status, guesses, guesses_left }) {
  if (status === "playing") return words.guessesLeft(guesses_left);
  return status === "won" ? words.won(guesses.length) : words.lost;
}

/** @type {(screen: GameScreen) => string} For screen readers. */
export function gameSpoken({ game, play }) {
  const hint = play.notice && "advice" in play.notice && spoken(play.notice.advice.guess);
  const code = game.secret ? words.codeWas(spoken(game.secret)) : "";
  return hint || `${lastTurnSpoken(game.rules, game.guesses)} ${headlineOf(game)} ${code}`;
}

/** @type {(screen: GameScreen) => VNode} */
export function gameView(screen) {
  const { game, play, room, notes } = screen;
  const { rules, guesses: turns, secret, clues } = game;
  const isOver = game.status !== "playing";
  const toBeat = ofKind(state.entries[game.id], "game")?.toBeat;
  const title = headline(headlineOf(game), game.status);
  const daily = dailyAt(state.entries, state.entries[game.id], state.now);
  const practice = daily?.isPractice && words.groups.practice;
  const facts = room
    ? roomTags(room)
    : tags(kindOf(game), rules, practice, toBeat !== undefined && words.toBeat(toBeat));
  const rows = history(
    played(rules, {
      turns,
      secret,
      clues,
      play,
      onCopy: isOver ? undefined : actions.game.copyRow,
      label: secret ? words.theCode : clues ? words.oneCodeFits : words.hiddenCode,
    }),
  );
  if (isOver) {
    const isJustWon = game.status === "won" && turns.length > screen.turnsOnArrival;
    return table(rules, isJustWon ? "over celebrating" : "over", {
      board: [rows, isJustWon && confetti(), toCome(rules, turns.length)],
      controls: [card(title, facts, ...resultCard(screen))],
    });
  }
  const used = turns.length + Number(play.isBusy && Boolean(play.sent));
  const isPuzzle = Boolean(daily && clues);
  const offersDaily =
    (!daily || daily.isPast) && turns.length === screen.turnsOnArrival && isDailyDue(isPuzzle);
  const more = iconButton("pencil", words.helpInThinking, actions.game.openThinking, { class: "" });
  // Until their first guess, a newcomer's first board has only what that needs.
  const isBare = isNewHere(state) && game.mode === "random" && !clues;
  const number = used < rules.max_guesses ? `${used + 1}` : "";
  return table(rules, "in-play", {
    heading: [
      h("div.headline", title, room?.status === "playing" && clock(room.deadline)),
      h(
        "div.actions",
        !isBare &&
          allowsHints(screen) &&
          button(words.hint, () => [focusHand(), actions.game.hint()]),
        !isBare && button(words.giveUp, actions.game.giveUp),
      ),
      facts,
    ],
    board: [
      rows,
      inHand(number, slots(rules, play, actions.game, notes.pins)),
      toCome(rules, used + 1),
    ],
    controls: [
      room
        ? standingLine(room, ownStanding(room, roomEntry(state, room)), actions.game.toRoom)
        : h(
            "div.actions.offers",
            isNewHere(state) && button(words.newHere, actions.frame.openHelp),
            offersDaily && dailyLink(isPuzzle, daily?.isPractice),
          ),
      playNotice(play),
      palette(rules, actions.game, words.guess, !play.isBusy, {
        crossed: notes.crossed,
        more: !isBare && more,
      }),
    ],
    side: room
      ? card(h("h2", words.standings), standings(room, roomEntry(state, room)?.player))
      : reminder(screen),
  });
}
