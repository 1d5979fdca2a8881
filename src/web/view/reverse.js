// The player thinks of a code, and scores the computer's guesses.

import { canOccur, doubted, isCracked, isOver, scoreOf, scored } from "../state/reverse.js";
import { history, inHand, played, toCome } from "./board.js";
import { button, choice, h } from "./dom.js";
import { explain, spoken, words } from "./locale.js";
import { card, headline, legend, notice, tags } from "./panels.js";
import { codePegs, scoreMarks } from "./pegs.js";

/** @import { ReverseActions } from "../control/reverse.js" */
/** @import { ReverseScreen } from "../state/reverse.js" */
/** @import { Turn } from "../types.js" */
/** @import { Child, Description } from "./dom.js" */

/** @type {(screen: ReverseScreen) => string} */
function headlineOf(screen) {
  if (!isOver(screen)) return words.thinkOfCode;
  return isCracked(screen.rules, screen.turns)
    ? words.computerWon(screen.turns.length)
    : words.computerLost;
}

/** @type {(screen: ReverseScreen) => string} For screen readers. */
export function reverseSpoken(screen) {
  const { advice, turns } = screen;
  return advice && !isOver(screen)
    ? `${words.turn(turns.length + 1)}: ${spoken(advice.guess)}`
    : headlineOf(screen);
}

/** @type {(screen: ReverseScreen, actions: ReverseActions) => Description} */
export function reverseView(screen, actions) {
  const { rules, turns, advice, mending, ownCode } = screen;
  const over = isOver(screen) && mending === undefined;
  const asked = mending === undefined ? !over && advice?.guess : turns[mending].guess;
  /** @type {(turn: Turn, index: number) => Child} */
  const score = (turn, index) =>
    button(scoreMarks(rules, turn), () => actions.mend(index), {
      class: "mend",
      "aria-label": words.changeScore(index + 1, words.score(turn.bul, turn.pgia)),
    });
  const secret = over && isCracked(rules, turns) ? turns.at(-1)?.guess : ownCode;
  return h(
    "div",
    { class: "screen in-play" },
    card(
      h(
        "div",
        { class: "heading" },
        headline(headlineOf(screen), "", over),
        tags(words.modes.reverse[0], rules),
      ),
      history(
        true,
        played(rules, { turns, secret, label: words.yourCode, faulty: doubted(screen), score }),
      ),
      asked && inHand(rules, `${(mending ?? turns.length) + 1}`, codePegs(rules, asked)),
      toCome(rules, Infinity),
      news(screen),
      over
        ? button(words.playAgain, actions.playAgain, { class: "primary" })
        : scoring(screen, actions, Boolean(asked)),
    ),
    h(
      "div",
      { class: "side" },
      card(h("h2", {}, words.howTo), h("p", {}, words.reverseText), legend()),
    ),
  );
}

/** @type {(screen: ReverseScreen) => Description} */
function news(screen) {
  const [{ turns, advice, problem, ownCode, mending }, faulty] = [screen, doubted(screen)];
  if (ownCode && faulty.length > 0) {
    const index = mending !== undefined && faulty.includes(mending) ? mending : faulty[0];
    const { bul, pgia } = scoreOf(ownCode, turns[index].guess);
    return notice(words.shouldScore(index + 1, words.score(bul, pgia)), true);
  }
  if (problem?.code === "contradiction") {
    return notice(
      faulty.length > 0 ? words.suspects(faulty.map((index) => index + 1)) : words.noSuspect,
      true,
    );
  }
  if (problem) return notice(explain(problem), true);
  if (!advice) return notice(words.thinking);
  return notice(
    advice.candidate_count === null || isOver(screen)
      ? ""
      : words.codesLeft(advice.candidate_count),
  );
}

/** @type {(screen: ReverseScreen, actions: ReverseActions, isAsked: boolean) => Description} */
function scoring(screen, { enter, submit, mend, think, tellCode }, isAsked) {
  const { rules, entered, mending, problem } = screen;
  if (problem && !isAsked) {
    return problem.code === "contradiction"
      ? button(words.tellCode, tellCode)
      : button(words.tryAgain, think, { class: "primary" });
  }
  /** @type {[string, string][]} */
  const counts = Array.from({ length: rules.length + 1 }, (_, count) => [`${count}`, `${count}`]);
  const isOff = (/** @type {string} */ pgia) =>
    !canOccur(rules.length, entered.bul ?? 0, Number(pgia));
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  const confirm = { class: "primary", "aria-disabled": `${!scored(screen)}` };
  return h(
    "form",
    { class: "dock", onsubmit },
    choice(
      { legend: words.marks.bul, style: "chips", value: `${entered.bul}` },
      counts,
      (bul) => isAsked && enter({ bul: Number(bul) }),
    ),
    choice(
      { legend: words.marks.pgia, style: "chips", value: `${entered.pgia}`, isOff },
      counts,
      (pgia) => isAsked && enter({ pgia: Number(pgia) }),
    ),
    h(
      "div",
      { class: "actions" },
      h("button", confirm, mending === undefined ? words.confirmScore : words.mendScore),
      mending !== undefined && button(words.cancel, () => mend()),
    ),
  );
}
