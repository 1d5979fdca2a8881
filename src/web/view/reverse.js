// The player thinks of a code, and scores the computer's guesses. Or, in the helper, enters both.

import { actions } from "../control/store.js";
import { askedOf, canOccur, doubted, isCracked, isOver, scored } from "../state/reverse.js";
import { scoreOf } from "../state/scoring.js";
import { history, inHand, played, table, toCome } from "./board.js";
import { composeByKey, focusHand, palette, playNotice, slots } from "./composer.js";
import { button, choice, form, h, primary } from "./dom.js";
import { reminder } from "./help.js";
import { explain, spoken, words } from "./locale.js";
import { headline, notice, tags } from "./panels.js";
import { codePegs, colorsToUse, scoreMarks, scoreSpoken } from "./pegs.js";
import { places } from "./thinking.js";

/** @import { Child, ReverseScreen, Turn, VNode } from "../types.js" */

/** @type {(screen: ReverseScreen) => string} */
function headlineOf(screen) {
  const [isSolved, turns] = [isCracked(screen.rules, screen.turns), screen.turns.length];
  if (screen.play && isOver(screen)) return isSolved ? words.won(turns) : words.lost;
  if (screen.play) return askedOf(screen) ? words.enterScore : words.enterGuess;
  if (!isOver(screen)) return words.thinkOfCode;
  return isSolved ? words.computerWon(turns) : words.computerLost;
}

/** @type {(screen: ReverseScreen) => string} For screen readers. */
export function reverseSpoken(screen) {
  const { advice, turns } = screen;
  return advice && !isOver(screen)
    ? `${words.turn(turns.length + 1)}: ${spoken(advice.guess)}`
    : headlineOf(screen);
}

/** @type {(event: KeyboardEvent, layer: Element, screen: ReverseScreen) => void} */
export function reverseKey(event, layer, screen) {
  const [{ rules }, digit] = [screen, /^\d$/.test(event.key) ? Number(event.key) : NaN];
  if (event.key === "Escape") actions.reverse.mend();
  else if (!askedOf(screen)) composeByKey(event, layer, rules, actions.reverse.row);
  else if (event.key === "Enter" && !document.activeElement?.matches("button, input"))
    actions.reverse.submit();
  else if (digit <= rules.length && rules.feedback !== "marks" && !event.ctrlKey) {
    actions.reverse.type(digit);
    // So that Enter confirms it.
    /** @type {HTMLElement | null} */ (layer.querySelector("form .primary"))?.focus();
  }
}

/** @type {(screen: ReverseScreen) => VNode} */
export function reverseView(screen) {
  const { rules, turns, mending, ownCode, play, problem, advice } = screen;
  const over = isOver(screen) && mending === undefined;
  const asked = askedOf(screen);
  const composing = !over && !asked && (!problem || screen.isRetyping) && play;
  /** @type {(turn: Turn, index: number) => Child} */
  const score = (turn, index) =>
    button(scoreMarks(rules, turn), () => actions.reverse.mend(index), {
      class: "mend",
      "aria-label": words.changeScore(index + 1, scoreSpoken(rules, turn)),
    });
  const secret = over && isCracked(rules, turns) ? turns.at(-1)?.guess : ownCode;
  const label = play ? words.hiddenCode : words.yourCode;
  const hand = asked
    ? codePegs(rules, asked)
    : composing && slots(rules, composing, actions.reverse.row);
  return table(rules, "in-play", {
    heading: [
      headline(headlineOf(screen)),
      h(
        "div.actions",
        composing &&
          advice &&
          button(words.hint, () => [focusHand(), actions.reverse.suggest(advice)]),
        ownCode && !over && button(words.yourCode, actions.reverse.tellCode),
        screen.canUndo && button(words.undo, actions.reverse.undo),
      ),
      tags(words.modes[play ? "helper" : "reverse"][0], rules),
      !play && !over && colorsToUse(rules, words.colorsToUse),
    ],
    board: [
      history(played(rules, { turns, secret, label, faulty: doubted(screen), score })),
      hand && inHand(`${(mending ?? turns.length) + 1}`, hand),
      toCome(rules, turns.length + Number(Boolean(hand) && mending === undefined)),
    ],
    controls: [
      composing && whatIsLeft(screen),
      composing && composing.notice ? playNotice(composing) : news(screen),
      over
        ? primary(words.playAgain, actions.reverse.playAgain)
        : composing
          ? palette(rules, actions.reverse.row, words.toScore, true)
          : scoring(screen, Boolean(asked)),
    ],
    side: reminder(screen),
  });
}

/** @type {(screen: ReverseScreen) => VNode} */
function news(screen) {
  const [{ turns, advice, problem, ownCode, mending }, faulty] = [screen, doubted(screen)];
  const [actual, turn] = [screen.entered.refused, (mending ?? turns.length) + 1];
  if (actual)
    return notice(
      explain({ code: "invalid_request", reason: "impossible_score", turn, actual }),
      true,
    );
  if (ownCode && faulty.length > 0) {
    const index = mending !== undefined && faulty.includes(mending) ? mending : faulty[0];
    const due = scoreOf(ownCode, turns[index].guess, screen.rules.feedback);
    return notice(words.shouldScore(index + 1, scoreSpoken(screen.rules, due)), true);
  }
  if (problem?.code === "contradiction") {
    const doubt =
      faulty.length > 0 ? words.suspects(faulty.map((index) => index + 1)) : words.noSuspect;
    return notice(screen.rules.repeats ? doubt : `${doubt} ${words.mayHaveRepeat}`, true);
  }
  if (problem) return notice(explain(problem), true);
  if (!advice) return notice(words.thinking);
  return notice(
    advice.candidate_count === null || isOver(screen)
      ? ""
      : words.codesLeft(advice.candidate_count),
  );
}

/** @type {(screen: ReverseScreen, isAsked: boolean) => VNode} */
function scoring(screen, isAsked) {
  const { enter, submit, mend, think, tellCode, retype, remove } = actions.reverse;
  const { rules, entered, mending, problem } = screen;
  if (problem && !isAsked) {
    if (problem.turn && screen.play)
      return button(words.mendRow(problem.turn), () => mend(Number(problem.turn) - 1));
    return problem.code === "contradiction"
      ? button(words.tellCode, tellCode)
      : primary(words.tryAgain, think);
  }
  /** @type {[string, string][]} */
  const counts = Array.from({ length: rules.length + 1 }, (_, count) => [`${count}`, `${count}`]);
  const isOff = (/** @type {string} */ pgia) =>
    !canOccur(rules.length, entered.bul ?? 0, Number(pgia));
  const confirm = { class: "primary", "aria-disabled": `${!scored(screen)}` };
  const dock = h(
    "div.dock",
    rules.feedback === "marks"
      ? markButtons(screen)
      : choice(
          { legend: words.marks.bul, value: `${entered.bul}` },
          counts,
          (bul) => isAsked && enter({ bul: Number(bul) }),
        ),
    (rules.feedback ?? "counts") === "counts" &&
      choice(
        { legend: words.marks.pgia, value: `${entered.pgia}`, isOff },
        counts,
        (pgia) => isAsked && enter({ pgia: Number(pgia) }),
      ),
    h(
      "div.actions",
      h("button", confirm, mending === undefined ? words.confirmScore : words.mendScore),
      mending !== undefined && button(words.cancel, () => mend()),
    ),
    screen.play &&
      h(
        "div.actions.wrapping",
        button(words.changePegs, retype),
        mending !== undefined && button(words.removeRow, remove),
      ),
  );
  return form(submit, dock);
}

/** @type {(screen: ReverseScreen) => VNode} */
function markButtons({ rules, entered }) {
  const buttons = Array.from({ length: rules.length }, (_, place) => {
    const kind = entered.marks?.[place];
    return button(kind ? words.marks[kind] : "?", () => actions.reverse.mark(place), {
      "data-repeats": true,
      "aria-label": words.markOf(place + 1, kind ? words.marks[kind] : words.empty),
    });
  });
  return h("div.actions.wrapping", { dir: "ltr" }, ...buttons);
}

/** @type {(screen: ReverseScreen) => Child} The codes themselves once they are few, and else the colors for each place. */
function whatIsLeft({ rules, turns, position }) {
  if (!position || turns.length === 0) return undefined;
  const codes = position.candidates.map((code) => h("li", codePegs(rules, code)));
  return h(
    "div.left",
    { tabindex: 0, role: "group", "aria-label": words.codesRemaining },
    codes.length === position.candidate_count ? h("ul.places", ...codes) : places(rules, position),
  );
}
