// After a game: one card with how it went, what to do next, and the rest folded away.

import { actions, state } from "../control/store.js";
import { linkTo } from "../state/app.js";
import { CLASSIC, dailyAt, dailyPath, dailyStreaks, shapeOf } from "../state/daily.js";
import { groupOf, ofKind } from "../state/library.js";
import { isChallenge, ownStanding, roomEntry, verdict } from "../state/room.js";
import { hasAnalysis, verdictOn } from "../state/thinking.js";
import { narrowingChart } from "./chart.js";
import { playNotice } from "./composer.js";
import { dailyLink, isDailyDue, untilNext } from "./daily.js";
import { button, form, h, link, primary } from "./dom.js";
import { modeName } from "./library.js";
import { decimal, explain, isolated, language, words } from "./locale.js";
import {
  card,
  copyBox,
  fold,
  headline,
  linkBox,
  nameField,
  notice,
  rulesToTell,
} from "./panels.js";
import { marksOf } from "./pegs.js";
import { nameIn, placing, progressIn, standings } from "./standings.js";
import { distribution, figures } from "./statistics.js";

/** @import { Child, Entry, Game, GameScreen, VNode, WatchedGame } from "../types.js" */

/** @type {Record<string, string>} */
const SQUARE = { bul: "🟩", pgia: "🟨", miss: "⬜" };

/** @type {(game: WatchedGame) => string} */
export function kindOf({ mode, daily, clues }) {
  const name = clues ? (daily ? words.dailyPuzzle : words.modes.puzzle[0]) : modeName(mode);
  return daily ? `${name} ${daily}` : name;
}

/**
 * A chat guesses each line's direction. So a line says its own, and the squares always run left to right.
 * @type {(game: Game, link: string, remark: Child) => string}
 */
function shareText(game, link, remark) {
  const { rules, guesses, status, hints_used: hints } = game;
  const [ltr, own] = ["\u200e", language === "he" ? "\u200f" : "\u200e"];
  const isClassic = rules.length === CLASSIC.length && rules.colors.length === CLASSIC.colors;
  const facts = [
    !isClassic && words.board(rules.length, rules.colors.length),
    ...rulesToTell(rules),
    hints > 0 && words.hintCount(hints),
    remark,
  ];
  const lines = [
    `${words.title} · ${kindOf(game)} · ${status === "won" ? guesses.length : "X"}/${rules.max_guesses}`,
    facts.filter(Boolean).join(" · "),
    ...guesses.map(
      (turn) =>
        ltr +
        marksOf(rules, turn)
          .map((mark) => SQUARE[mark])
          .join("") +
        ltr,
    ),
  ];
  return [...lines.filter(Boolean).map((line) => own + line), link].join("\n");
}

/** @type {(entry: Entry) => VNode} For a game of which only the result is left. */
export function keptResult(entry) {
  const [{ status, turns, mode, kind }, daily] = [entry, dailyAt(state.entries, entry, state.now)];
  const [won, lost] =
    kind === "game" ? [turns && words.won(turns), words.lost] : [words.youWin, words.youLose];
  return h(
    "div.narrow",
    card(
      headline(status === "lost" ? lost : won || words.statuses.won, status),
      h("p", modeName(mode), " ", daily?.day),
      h("p", words.resultKept),
      daily && isDailyDue(false)
        ? dailyLink(false, true)
        : !state.isPrivate && primary(words.startNew, actions.frame.startNew),
    ),
  );
}

/** @type {(screen: GameScreen) => Child} */
export function watchOffer({ watchId }) {
  return watchId
    ? linkBox(words.watchLink, `watch/${watchId}`)
    : button(words.shareForWatching, actions.game.shareForWatching);
}

/** @type {(screen: GameScreen) => Child[]} What stands under the headline. */
export function resultCard(screen) {
  const { game, play, room, isKept } = screen;
  const [entry, isPublic] = [ofKind(state.entries[game.id], "game"), !state.isPrivate];
  const daily = dailyAt(state.entries, entry, state.now);
  const wasPuzzle = Boolean(game.clues);
  const beatPath = entry?.beatRoom && `room/${entry.beatRoom}`;
  const path = isPublic && game.daily && dailyPath(game.daily, shapeOf(game.rules), wasPuzzle);
  const sharedPath = path || beatPath;
  const sharedLink = sharedPath ? linkTo(state, sharedPath) : state.page;
  const group = (entry && groupOf(entry)) ?? "practice";
  const isCounted = group === "daily" && !daily?.isPractice;
  const streak = daily && isCounted ? dailyStreaks(state.entries, daily.day).streak : 0;
  const remark = daily?.isPractice ? words.groups.practice : streak > 1 && `🔥 ${streak}`;
  const text = shareText(game, sharedLink, remark);
  const isNextDay = Boolean(daily?.isPast && isDailyDue(wasPuzzle));
  const share = shareButton(text, !isNextDay && Boolean(daily));
  const again =
    isPublic && button(words.playAgain, actions.game.playAgain, { class: !daily && "primary" });
  const [code, puzzle] = [false, true].map(
    (isPuzzle) => isDailyDue(isPuzzle) && dailyLink(isPuzzle, isNextDay && isPuzzle === wasPuzzle),
  );
  const main = game.room_id
    ? [primary(words.toRoom, actions.game.toRoom), share]
    : isNextDay
      ? [wasPuzzle ? puzzle : code, share]
      : daily
        ? [share, code || puzzle || again]
        : [again, share];
  const bars = distribution(group, game.status === "won" ? game.guesses.length : undefined);
  const canChallenge = isPublic && !path && !game.room_id && !isKept && game.guesses.length > 0;
  const [inWords, inNumbers] = analysis(screen);
  const isOwnError = play.notice && "problem" in play.notice;
  return [
    isOwnError || play.isBusy ? playNotice(play) : notice(""),
    verdictFor(screen),
    room && placing(room, ownStanding(room, roomEntry(state, room))),
    isCounted ? figures(group) : inWords,
    h("div.actions", ...main),
    daily && !code && untilNext(),
    isCounted && bars,
    isCounted && inWords,
    h(
      "div.folds",
      room && fold(words.standings, standings(room, roomEntry(state, room)?.player)),
      inNumbers,
      !isCounted && fold(`${words.statistics}: ${words.groups[group]}`, figures(group), bars),
      fold(
        words.more,
        h(
          "div.actions.wrapping",
          ...[code, puzzle, again].filter((way) => !game.room_id && !main.includes(way)),
          path && button(words.dailyCalendar, actions.frame.openCalendar),
        ),
        canChallenge && challengeOffer(screen),
        !isKept && game.room_status !== "playing" && watchOffer(screen),
        copyBox(words.shareResult, text),
      ),
    ),
  ];
}

/** @type {(screen: GameScreen) => Child} */
function challengeOffer({ game }) {
  const room = ofKind(state.entries[game.id], "game")?.beatRoom;
  if (room) {
    const results = link(words.seeResults, `room/${room}/standings`);
    return h("div.stack", linkBox(words.beatLink, `room/${room}`), results);
  }
  return form(actions.game.challengeFriends, nameField(), h("button", words.challengeFriends));
}

/** @type {(text: string, isMain: boolean) => VNode} A phone has a share sheet. Elsewhere it copies, and shows what. */
function shareButton(text, isMain) {
  const { share, copy } = actions.frame;
  async function press() {
    if (matchMedia("(pointer: coarse)").matches && (await share(text))) return;
    const box = /** @type {HTMLTextAreaElement} */ (document.querySelector(".folds textarea"));
    box.closest("details")?.setAttribute("open", "");
    return copy(box);
  }
  return button(state.copied === text ? words.copied : words.share, press, {
    class: isMain && "primary",
    "aria-live": "polite",
  });
}

/** @type {(screen: GameScreen) => Child} Against the first player of a challenge, who in a "beat my score" is its sender. */
function verdictFor({ room }) {
  const own = room && isChallenge(room) ? ownStanding(room, roomEntry(state, room)) : undefined;
  const first = room?.players.find(({ player }) => player === 0);
  if (!room || !own || !first || own === first || [own.status, first.status].includes("playing"))
    return undefined;
  const name = isolated(nameIn(room, first));
  return notice(
    `${words.verdicts[verdict(own, first)](name)} ${name}: ${progressIn(room, first)}. ${words.you}: ${progressIn(room, own)}.`,
  );
}

/** @type {(screen: GameScreen) => [inWords?: Child, inNumbers?: Child]} */
function analysis({ game, analysis, isKept }) {
  if (isKept) return [h("p", words.resultKept)];
  // While a room hides the code, the analysis of a puzzle would show it.
  if (!game.secret) return [h("p", words.codeAtTheEnd)];
  if (!hasAnalysis(game)) return [];
  if (!analysis) return [h("p.verdict.soft", words.analysing)];
  if ("turns" in analysis) {
    const { skill, luck, regret, share } = verdictOn(game, analysis.turns);
    const figure =
      regret === undefined
        ? share !== undefined && words.informative(Math.round(share * 100))
        : words.regretted(decimal(regret));
    return [
      (skill || luck) &&
        h("p.verdict", skill && words.skills[skill], " ", luck && words.luck[luck]),
      fold(words.narrowing, narrowingChart(game.rules, analysis.turns), figure && h("p", figure)),
    ];
  }
  const { problem } = analysis;
  if (["game_not_over", "too_complex"].includes(problem.code)) return [];
  return [
    h("div.stack", notice(explain(problem), true), button(words.tryAgain, actions.game.analyse)),
  ];
}
