// You think of a code and the computer guesses. The server keeps nothing: each guess is `/solve`.

import { post, refusedAs } from "./api.js";
import { Board } from "./board.js";
import { announce, button, choice, el, fill } from "./dom.js";
import { words } from "./language.js";
import { go } from "./navigation.js";
import { notice } from "./notice.js";
import { card, legend, tags } from "./panels.js";
import { codePegs, scoreMarks, spoken } from "./pegs.js";
import { load, save } from "./storage.js";

/** @import { Advice, Rules, Stage, Turn } from "./types.js" */

/** @param {Rules} rules */
export function startReverse(rules) {
  save("reverse", { rules, turns: [] });
  go("reverse");
}

/** @param {Stage} stage */
export async function showReverse({ root }) {
  const saved = load("reverse", /** @type {{rules: Rules, turns: Turn[]} | null} */ (null));
  if (!saved) return go("new", { replace: true });
  const { rules, turns } = saved;
  /** @type {Advice | undefined} */
  let advice;
  /** @type {number | undefined} The index of the turn whose score is being changed. */
  let mending;
  let stuck = false;

  const news = notice();
  const counts = Array.from(
    { length: rules.length + 1 },
    (_, count) => /** @type {[string, string]} */ ([`${count}`, `${count}`]),
  );
  const [bul, pgia] = [choice(words.bul, "chips", counts), choice(words.pgia, "chips", counts)];
  const asked = el("span", { class: "asked" });
  const board = new Board(rules, asked);
  const headline = el("h2");
  const scoring = el("div", { class: "stack" }, bul.element, pgia.element);
  const proceed = button("", next, { class: "primary" });
  const heading = el("div", { class: "heading" }, headline, tags(words.modes.reverse[0], rules));
  const help = card(el("h2", {}, words.howTo), el("p", {}, words.reverseText), legend());
  const dock = el("div", { class: "dock" }, news.element, scoring, proceed);
  fill(
    root,
    el(
      "div",
      { class: "screen" },
      card(heading, board.element, dock),
      el("div", { class: "side" }, help),
    ),
  );
  await think();

  function next() {
    const score = { bul: Number(bul.value), pgia: Number(pgia.value) };
    if (mending !== undefined) turns[mending] = { ...turns[mending], ...score };
    else if (advice) turns.push({ guess: advice.guess, ...score });
    else if (!stuck) return startReverse(rules);
    // A score mended into a win makes the later turns moot.
    turns.length = turns.findIndex((turn) => turn.bul === rules.length) + 1 || turns.length;
    save("reverse", { rules, turns });
    return think();
  }

  async function think() {
    [advice, mending, stuck] = [undefined, undefined, true];
    await news.attempt(async () => {
      try {
        /** @type {Advice} */
        const answer = await post("solve", { rules, guesses: turns });
        stuck = false;
        if (cracked() || turns.length >= rules.max_guesses) return;
        advice = answer;
        if (answer.candidate_count !== null) news.say(words.codesLeft(answer.candidate_count));
        announce(`${words.turn(turns.length + 1)}: ${spoken(answer.guess)}`);
      } catch (error) {
        if (refusedAs(error, "contradiction")) mending = (error.problem.turn ?? 1) - 1;
        throw error;
      }
    });
    draw();
  }

  function cracked() {
    return turns.at(-1)?.bul === rules.length;
  }

  /**
   * @param {Turn} turn
   * @param {number} index
   */
  function scoreButton(turn, index) {
    const mend = () => {
      mending = index;
      draw();
      proceed.focus();
    };
    return button(scoreMarks(rules, turn), mend, {
      class: "mend",
      "aria-label": words.changeScore(index + 1, words.score(turn.bul, turn.pgia)),
    });
  }

  function draw() {
    const over = !advice && !stuck;
    const shown = mending === undefined ? undefined : turns[mending];
    headline.textContent = over
      ? cracked()
        ? words.computerWon(turns.length)
        : words.computerLost
      : words.thinkOfCode;
    if (over) announce(headline.textContent);
    fill(asked, advice && codePegs(rules, advice.guess));
    const secret = over && cracked() ? turns.at(-1)?.guess : undefined;
    board.show({
      turns,
      secret,
      open: Boolean(advice) && !shown,
      over: true,
      faulty: mending,
      score: scoreButton,
    });
    [bul.value, pgia.value] = [`${shown?.bul ?? 0}`, `${shown?.pgia ?? 0}`];
    scoring.hidden = !shown && !advice;
    proceed.textContent = shown
      ? words.mendScore
      : advice
        ? words.confirmScore
        : stuck
          ? words.tryAgain
          : words.playAgain;
  }
}
