// After a game: one card with how it went, what to do next, and the rest folded away.

import { linkTo } from "../state/app.js";
import { dailyAt, dailyPath, shapeOf } from "../state/daily.js";
import { groupOf, ofKind } from "../state/library.js";
import { isChallenge, ownStanding, roomEntry, verdict } from "../state/room.js";
import { hasAnalysis, skillAndLuck, verdictOn } from "../state/thinking.js";
import { narrowingChart } from "./chart.js";
import { playNotice } from "./composer.js";
import { dailyLink, isDailyDue, untilNext } from "./daily.js";
import { button, field, form, h } from "./dom.js";
import { modeName } from "./library.js";
import { colorName, decimal, explain, isolated, words } from "./locale.js";
import { card, copyBox, fold, headline, linkBox, notice } from "./panels.js";
import { marksOf } from "./pegs.js";
import { nameIn, placing, progressOf, standings } from "./standings.js";
import { statistics } from "./statistics.js";

/** @import { GameActions } from "../control/game.js" */
/** @import { GameScreen } from "../state/game.js" */
/** @import { Entry, Game, WatchedGame } from "../types.js" */
/** @import { FrameActions } from "../control/frame.js" */
/** @import { State } from "../state/app.js" */
/** @import { Child, Description } from "./dom.js" */
/** @typedef {(screen: GameScreen, actions: GameActions, state: State, frame: FrameActions) => Child} Part */

/** Squares would say that each mark is about the peg in its place. @type {Record<string, string>} */
const ROUND = { bul: "●", pgia: "○", miss: "·" };
/** @type {Record<string, string>} */
const SQUARE = { bul: "🟩", pgia: "🟨", miss: "⬜" };

/** @type {(game: WatchedGame) => string} */
export function kindOf({ mode, daily, clues }) {
  const name = clues ? (daily ? words.dailyPuzzle : words.modes.puzzle[0]) : modeName(mode);
  return daily ? `${name} ${daily}` : name;
}

/** @type {(game: Game, link: string, isPractice?: boolean) => string} */
function shareText(game, link, isPractice) {
  const { rules, guesses, status, hints_used: hints } = game;
  const signs = rules.feedback === "marks" ? SQUARE : ROUND;
  const facts = [
    words.board(rules.length, rules.colors.length),
    words.feedbacks[rules.feedback ?? ""],
    rules.leading_zero === false && words.noZeroTag(colorName(rules.colors[0])),
    rules.hard && words.hard,
    isPractice && words.groups.practice,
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
export function keptResult(entry, state, { startNew }) {
  const [{ status, turns, mode, kind }, daily] = [entry, dailyAt(state.entries, entry, state.now)];
  const [won, lost] =
    kind === "game" ? [turns && words.won(turns), words.lost] : [words.youWin, words.youLose];
  return h(
    "div",
    { class: "narrow" },
    card(
      headline(status === "lost" ? lost : won || words.statuses.won, status, true),
      h("p", {}, modeName(mode), " ", daily?.day),
      h("p", {}, words.resultKept),
      daily && isDailyDue(state, false)
        ? dailyLink(false, true)
        : !state.isPrivate && button(words.startNew, startNew, { class: "primary" }),
    ),
  );
}

/** @type {Part} */
export function watchOffer({ watchId }, { shareForWatching }, state, frame) {
  return watchId
    ? linkBox(words.watchLink, `watch/${watchId}`, state, frame)
    : button(words.shareForWatching, shareForWatching);
}

/** @type {(...context: Parameters<Part>) => Child[]} What stands under the headline. */
export function resultCard(screen, actions, state, frame) {
  const { game, play, room, isKept } = screen;
  const [entry, isPublic] = [ofKind(state.entries[game.id], "game"), !state.isPrivate];
  const daily = dailyAt(state.entries, entry, state.now);
  const beatPath = entry?.beatRoom && `room/${entry.beatRoom}`;
  const path =
    isPublic && game.daily && dailyPath(game.daily, shapeOf(game.rules), Boolean(game.clues));
  const sharedPath = path || beatPath;
  const sharedLink = sharedPath ? linkTo(state, sharedPath) : state.page;
  const text = shareText(game, sharedLink, daily?.isPractice);
  const canChallenge = isPublic && !path && !game.room_id && !isKept && game.guesses.length > 0;
  const group = (entry && groupOf(entry)) ?? "practice";
  const [inWords, inNumbers] = analysis(screen, actions);
  const isOwnError = play.notice && "problem" in play.notice;
  return [
    isOwnError || play.isBusy ? playNotice(play) : notice(""),
    verdictFor(screen, state),
    room && placing(room, ownStanding(room, roomEntry(state, room))),
    inWords,
    path && !isDailyDue(state, false) && untilNext(state.now),
    h(
      "div",
      { class: "actions" },
      game.room_id
        ? button(words.toRoom, actions.toRoom, { class: "primary" })
        : daily?.isPast && isDailyDue(state, false)
          ? dailyLink(false, true)
          : isPublic && button(words.playAgain, actions.playAgain, { class: "primary" }),
      shareButton(text, state, frame),
    ),
    h(
      "div",
      { class: "folds" },
      room && fold(words.standings, standings(room, roomEntry(state, room)?.player)),
      inNumbers,
      fold(
        `${words.statistics}: ${words.groups[group]}`,
        statistics(state, group, game.status === "won" ? game.guesses.length : undefined),
      ),
      fold(
        words.more,
        h(
          "div",
          { class: "actions wrapping" },
          ...[false, true].map((isPuzzle) => isDailyDue(state, isPuzzle) && dailyLink(isPuzzle)),
          path && button(words.dailyCalendar, frame.openCalendar),
        ),
        canChallenge && challengeOffer(screen, actions, state, frame),
        !isKept && game.room_status !== "playing" && watchOffer(screen, actions, state, frame),
        copyBox(words.shareResult, text, state, frame),
      ),
    ),
  ];
}

/** @type {Part} */
function challengeOffer({ game, name }, { typeName, challengeFriends }, state, frame) {
  const room = ofKind(state.entries[game.id], "game")?.beatRoom;
  if (room) {
    const results = h("a", { class: "button", href: `#/room/${room}/standings` }, words.seeResults);
    return h(
      "div",
      { class: "stack" },
      linkBox(words.beatLink, `room/${room}`, state, frame),
      results,
    );
  }
  const naming = { value: name ?? "", maxlength: 64, dir: "auto", autocomplete: "nickname" };
  return form(
    challengeFriends,
    field(words.yourName, naming, ({ value }) => typeName(value)),
    h("button", {}, words.challengeFriends),
  );
}

/** @type {(text: string, state: State, frame: FrameActions) => Description} A phone has a share sheet. Elsewhere it copies, and shows what. */
function shareButton(text, { copied }, { share, copy }) {
  async function press() {
    if (matchMedia("(pointer: coarse)").matches && (await share(text))) return;
    const box = /** @type {HTMLTextAreaElement} */ (document.querySelector(".folds textarea"));
    box.closest("details")?.setAttribute("open", "");
    return copy(box);
  }
  return button(copied === text ? words.copied : words.share, press, { "aria-live": "polite" });
}

/** @type {(screen: GameScreen, state: State) => Child} Against the first player of a challenge, who in a "beat my score" is its sender. */
function verdictFor({ room }, state) {
  const own = room && isChallenge(room) ? ownStanding(room, roomEntry(state, room)) : undefined;
  const first = room?.players.find(({ player }) => player === 0);
  if (!room || !own || !first || own === first || [own.status, first.status].includes("playing"))
    return undefined;
  const name = isolated(nameIn(room, first));
  return notice(
    `${words.verdicts[verdict(own, first)](name)} ${name}: ${progressOf(first, false)}. ${words.you}: ${progressOf(own, false)}.`,
  );
}

/** @type {(screen: GameScreen, actions: GameActions) => [inWords?: Child, inNumbers?: Child]} */
function analysis({ game, analysis, isKept }, { analyse }) {
  if (isKept) return [h("p", {}, words.resultKept)];
  // While a room hides the code, the analysis of a puzzle would show it.
  if (!game.secret) return [h("p", {}, words.codeAtTheEnd)];
  if (!hasAnalysis(game)) return [];
  if (!analysis) return [h("p", { class: "verdict soft" }, words.analysing)];
  if ("turns" in analysis) {
    const { skill, luck } = verdictOn(game, analysis.turns);
    const { regret, share } = skillAndLuck(analysis.turns);
    const figure =
      regret === undefined
        ? share !== undefined && words.informative(Math.round(share * 100))
        : words.regretted(decimal(regret));
    return [
      h("p", { class: "verdict" }, skill && words.skills[skill], " ", words.luck[luck]),
      fold(
        words.narrowing,
        narrowingChart(game.rules, analysis.turns),
        figure && h("p", {}, figure),
      ),
    ];
  }
  const { problem } = analysis;
  if (["game_not_over", "too_complex"].includes(problem.code)) return [];
  return [
    h("div", { class: "stack" }, notice(explain(problem), true), button(words.tryAgain, analyse)),
  ];
}
