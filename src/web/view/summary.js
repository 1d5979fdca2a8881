// After a game: the result to share, the links to send, and what the analysis says.

import { dailyPath, shapeOf } from "../state/daily.js";
import { isChallenge, ownStanding, verdict } from "../state/room.js";
import { hasAnalysis, skillAndLuck, verdictOn } from "../state/thinking.js";
import { narrowingChart } from "./chart.js";
import { playNotice } from "./composer.js";
import { dailyLink, isDailyDue, untilNext } from "./daily.js";
import { button, h } from "./dom.js";
import { modeName } from "./library.js";
import { decimal, explain, isolated, words } from "./locale.js";
import { card, copyBox, headline, notice } from "./panels.js";
import { marksOf } from "./pegs.js";
import { nameIn, progressOf } from "./standings.js";

/** @import { GameActions } from "../control/game.js" */
/** @import { GameScreen } from "../state/game.js" */
/** @import { Entry } from "../state/library.js" */
/** @import { Game } from "../types.js" */
/** @import { FrameActions } from "../control/frame.js" */
/** @import { State } from "../state/app.js" */
/** @import { Child, Description } from "./dom.js" */
/** @typedef {(screen: GameScreen, actions: GameActions, state: State, frame: FrameActions) => Child} Part */

/** Squares would say that each mark is about the peg in its place. @type {Record<string, string>} */
const ROUND = { bul: "●", pgia: "○", miss: "·" };
/** @type {Record<string, string>} */
const SQUARE = { bul: "🟩", pgia: "🟨", miss: "⬜" };

/** @type {(game: Game) => string} */
export function kindOf({ mode, daily, clues }) {
  const name = clues ? (daily ? words.dailyPuzzle : words.modes.puzzle[0]) : modeName(mode);
  return daily ? `${name} ${daily}` : name;
}

/** @type {(game: Game, link: string) => string} */
function shareText(game, link) {
  const { rules, guesses, status, hints_used: hints } = game;
  const signs = rules.feedback === "marks" ? SQUARE : ROUND;
  const facts = [
    words.board(rules.length, rules.colors.length),
    words.feedbacks[rules.feedback ?? ""],
    rules.hard && words.hard,
    hints > 0 && words.hintCount(hints),
  ];
  return [
    `${words.title} · ${kindOf(game)} · ${status === "won" ? guesses.length : "X"}/${rules.max_guesses}`,
    facts.filter(Boolean).join(" · "),
    ...guesses.map((turn) =>
      marksOf(rules, turn)
        .map((mark) => signs[mark])
        .join(""),
    ),
    link,
  ].join("\n");
}

/** @type {(entry: Entry, state: State, frame: FrameActions) => Description} For a game of which only the result is left. */
export function keptResult({ status, turns, once, mode }, { isPrivate }, { startNew }) {
  const outcome = status === "lost" ? words.lost : turns ? words.won(turns) : words.statuses.won;
  return h(
    "div",
    { class: "narrow" },
    card(
      headline(outcome, status, true),
      h("p", {}, modeName(mode), " ", once?.split("/")[1]),
      h("p", {}, words.resultKept),
      !isPrivate && button(words.startNew, startNew, { class: "primary" }),
    ),
  );
}

/** @type {Part} */
export function watchOffer({ watchId, link }, { shareForWatching }, state, frame) {
  return watchId
    ? copyBox(words.watchLink, `${link}watch/${watchId}`, state, frame)
    : button(words.shareForWatching, shareForWatching);
}

/** @type {Part} */
export function afterGame(screen, actions, state, frame) {
  const { game, play, link } = screen;
  const beatRoom = state.entries[game.id]?.beatRoom;
  const beatLink = beatRoom && `${link}room/${beatRoom}`;
  const path =
    !state.isPrivate &&
    game.daily &&
    dailyPath(game.daily, shapeOf(game.rules), Boolean(game.clues));
  const isOwnError = play.notice && "problem" in play.notice;
  const challenge = beatLink
    ? copyBox(words.beatLink, beatLink, state, frame)
    : button(words.challengeFriends, actions.challengeFriends);
  return h(
    "div",
    { class: "stack" },
    isOwnError || play.isBusy ? playNotice(play) : notice(""),
    verdictFor(screen, state),
    !game.secret && h("p", {}, words.codeAtTheEnd),
    game.room_id && h("a", { class: "button", href: `#/room/${game.room_id}` }, words.toRoom),
    !state.isPrivate && button(words.playAgain, actions.playAgain, { class: "primary" }),
    h(
      "div",
      { class: "actions wrapping" },
      ...[false, true].map((isPuzzle) => isDailyDue(state, isPuzzle) && dailyLink(isPuzzle)),
    ),
    path && untilNext(state.now),
    path && button(words.dailyCalendar, frame.openCalendar),
    copyBox(
      words.shareResult,
      shareText(game, path ? link + path : beatLink || link.split("#")[0]),
      state,
      frame,
    ),
    !state.isPrivate && !path && !game.room_id && !screen.isKept && challenge,
    !screen.isKept && game.room_status !== "playing" && watchOffer(screen, actions, state, frame),
  );
}

/** @type {(screen: GameScreen, state: State) => Child} Against the first player of a challenge, who in a "beat my score" is its sender. */
function verdictFor({ room }, { entries }) {
  const own = room && isChallenge(room) ? ownStanding(room, entries[room.id]) : undefined;
  const first = room?.players.find(({ player }) => player === 0);
  if (!own || !first || own === first || [own.status, first.status].includes("playing"))
    return undefined;
  const name = isolated(nameIn(first));
  return notice(
    `${words.verdicts[verdict(own, first)](name)} ${name}: ${progressOf(first)}. ${words.you}: ${progressOf(own)}.`,
  );
}

/** @type {(screen: GameScreen, actions: GameActions) => Child} */
export function analysis({ game, analysis, isKept }, { analyse }) {
  if (isKept) return card(h("p", {}, words.resultKept));
  if (!hasAnalysis(game)) return undefined;
  const title = h("h2", {}, words.narrowing);
  if (!analysis) return card(title, h("p", {}, words.loading));
  if ("turns" in analysis) {
    const { skill, luck } = verdictOn(game, analysis.turns);
    const { regret, share } = skillAndLuck(analysis.turns);
    const figure =
      regret === undefined
        ? share !== undefined && words.informative(Math.round(share * 100))
        : words.regretted(decimal(regret));
    return card(
      title,
      h("p", {}, skill && words.skills[skill], " ", words.luck[luck]),
      narrowingChart(game.rules, analysis.turns),
      figure && h("p", {}, figure),
    );
  }
  const { problem } = analysis;
  if (problem.code === "game_not_over") return undefined;
  return card(
    title,
    notice(explain(problem), true),
    problem.code !== "too_complex" && button(words.tryAgain, analyse),
  );
}
