// A game for one: the board while it is played, and the summary after.

import { get, post, refusedAs } from "./api.js";
import { Board, lastTurnSpoken } from "./board.js";
import { narrowingChart } from "./chart.js";
import { Composer } from "./composer.js";
import { confirmFirst } from "./dialogs.js";
import { announce, button, el, fill } from "./dom.js";
import { words } from "./language.js";
import { go, linkTo, redraw } from "./navigation.js";
import { explain, notice } from "./notice.js";
import { card, copyBox, howToPlay, tags } from "./panels.js";
import { spoken } from "./pegs.js";
import { countResult, statistics } from "./statistics.js";
import { notes, save } from "./storage.js";

/** @import { Advice, Code, Game, Stage } from "./types.js" */

/** The game that this browser started for a daily code or a shared link, by that code or link. */
const started = notes("started");
const scoresToBeat = notes("scores-to-beat");

/**
 * @param {object} request The body of `POST /games`.
 * @param {string} [once] Names a code that should not be started twice.
 * @returns {Promise<string>} The game's id.
 */
export async function startGame(request, once) {
  const earlier = once && started.get(once);
  if (earlier && (await stillExists(earlier))) return earlier;
  const { id } = await post("games", request);
  if (once) started.set(once, id);
  return id;
}

/**
 * Follows a "beat my score" link.
 * @param {string} original
 * @param {string | undefined} guesses
 */
export async function startCopy(original, guesses) {
  const id = await startGame({ from: original }, original);
  if (Number(guesses) > 0) scoresToBeat.set(id, `${Number(guesses)}`);
  return id;
}

/** @param {string} id */
async function stillExists(id) {
  try {
    return Boolean(await get(`games/${id}`));
  } catch (error) {
    if (refusedAs(error, "game_not_found")) return false;
    throw error;
  }
}

/**
 * @param {Stage} stage
 * @param {string} id
 */
export async function showGame({ root, signal }, id) {
  /** @type {Game} */
  let game = await get(`games/${id}`);
  const { rules } = game;
  const composer = new Composer(rules, words.guess, (code) => change(() => guess(code)), signal);
  const board = new Board(rules, composer.row);
  const headline = el("h2", { tabindex: -1 });
  const side = el("div", { class: "side" }, howToPlay());
  const tools = el(
    "div",
    { class: "actions" },
    button(words.hint, () => composer.notice.attempt(() => change(hint))),
    button(words.giveUp, () =>
      confirmFirst(words.giveUpAsk, words.giveUp, () =>
        composer.notice.attempt(() => change(resign)),
      ),
    ),
  );
  const toBeat = scoresToBeat.get(id);
  const heading = el(
    "div",
    { class: "heading" },
    headline,
    tools,
    tags(modeName(game), rules),
    toBeat && el("p", {}, words.toBeat(Number(toBeat))),
  );
  fill(root, el("div", { class: "screen" }, card(heading, board.element, composer.dock), side));
  draw();

  /** @param {Code} code */
  async function guess(code) {
    const { status, guesses_left, secret, share, ...turn } = await post(`games/${id}/guesses`, {
      guess: code,
      turn: game.guesses.length + 1,
    });
    composer.set();
    update({ ...game, status, guesses_left, secret, share, guesses: [...game.guesses, turn] });
  }

  async function hint() {
    /** @type {Advice} */
    const advice = await post(`games/${id}/hints`);
    composer.set(advice.guess);
    const count = advice.candidate_count === null ? "" : words.codesLeft(advice.candidate_count);
    composer.notice.say(
      `${count} ${advice.quality === "optimal" ? words.hintOptimal : words.hintOther}`,
    );
    announce(spoken(advice.guess));
    composer.submitButton.focus();
  }

  async function resign() {
    update(await post(`games/${id}/resign`));
  }

  /**
   * Runs a request, and catches up if the game turns out to have moved on or expired.
   * @param {() => Promise<void>} request
   */
  async function change(request) {
    try {
      await request();
    } catch (error) {
      if (refusedAs(error, "game_not_found")) return redraw();
      if (refusedAs(error, "turn_conflict", "game_over")) update(await get(`games/${id}`));
      throw error;
    }
  }

  /** @param {Game} next */
  function update(next) {
    game = next;
    if (game.status !== "playing") countResult(game);
    draw();
    announce(
      [
        lastTurnSpoken(game.guesses),
        headline.textContent,
        game.secret && words.codeWas(spoken(game.secret)),
      ].join(" "),
    );
    if (game.status !== "playing") headline.focus();
  }

  function draw() {
    const over = game.status !== "playing";
    const headlines = {
      playing: words.guessesLeft(game.guesses_left),
      won: words.won(game.guesses.length),
      lost: words.lost,
    };
    headline.textContent = headlines[game.status];
    headline.className = game.status;
    board.show({ turns: game.guesses, secret: game.secret, open: !over, over });
    composer.enabled = !over;
    save("unfinished", over ? null : `game/${id}`);
    if (over) {
      tools.remove();
      composer.dock.replaceWith(afterGame(game));
      fill(
        side,
        game.guesses.length > 0 && analysis(game),
        card(
          el("h2", {}, words.statistics),
          statistics(game.status === "won" ? game.guesses.length : undefined),
        ),
      );
    }
  }
}

/** @param {Game} game */
function modeName({ mode, daily }) {
  const { solo, challenge, evasive } = words.modes;
  const names = {
    random: solo[0],
    seeded: solo[0],
    chosen: challenge[0],
    evasive: evasive[0],
    copied: words.copiedMode,
    daily: `${words.modes.daily[0]} ${daily}`,
  };
  return names[mode] ?? solo[0];
}

/** @param {Game} game */
function afterGame(game) {
  const news = notice();
  const again = async () =>
    go(`game/${await startGame({ rules: game.rules, evasive: game.mode === "evasive" })}`);
  const link = linkTo(`beat/${game.id}${game.status === "won" ? `/${game.guesses.length}` : ""}`);
  return el(
    "div",
    { class: "stack" },
    news.element,
    button(words.playAgain, () => news.attempt(again), { class: "primary" }),
    copyBox(words.shareResult, game.share ?? ""),
    copyBox(words.beatLink, link),
  );
}

/** @param {Game} game */
function analysis(game) {
  const panel = card(el("h2", {}, words.narrowing));
  get(`games/${game.id}/analysis`).then(
    ({ turns }) => panel.append(narrowingChart(game.rules, turns)),
    (error) =>
      refusedAs(error, "too_complex") ? panel.remove() : panel.append(el("p", {}, explain(error))),
  );
  return panel;
}
