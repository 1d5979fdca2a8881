// A duel, for a player or for someone watching.

import { refusedAs, serverNow } from "./api.js";
import { Board, lastTurnSpoken } from "./board.js";
import { Composer } from "./composer.js";
import { askForCode, confirmFirst } from "./dialogs.js";
import { announce, button, el, fill } from "./dom.js";
import { act, askRematch, followDuel, joinDuel, readDuel } from "./duel-link.js";
import { isolated, words } from "./language.js";
import { go, linkTo, redraw } from "./navigation.js";
import { notice } from "./notice.js";
import { card, copyBox, legend, tags } from "./panels.js";

/** @import { Code, Duel, Player, Stage } from "./types.js" */

/**
 * @param {Stage} stage
 * @param {string} id
 */
export async function showDuel({ root, signal }, id) {
  let duel = await readDuel(id);
  const { rules, seat } = duel;
  // Events never carry a secret before the end, so the player's own is kept from this first read.
  const ownSecret = playerAt(duel, seat)?.secret;
  const news = notice();
  const composer = new Composer(rules, words.guess, guess, signal);
  const sides = (seat === 1 ? [1, 0] : [0, 1]).map((at) => ({
    at,
    title: el("h3"),
    board: new Board(rules, at === seat ? composer.row : undefined),
  }));
  const headline = el("h2", { tabindex: -1 });
  const clock = el("b", {
    class: "clock",
    role: "timer",
    dir: "ltr",
    "aria-label": words.timeLeft,
  });
  const controls = el("div", { class: "actions" });
  const details = el("div", { class: "stack" });
  const boards = el(
    "div",
    { class: "screen even" },
    ...sides.map(({ at, title, board }) =>
      card(title, board.element, at === seat && composer.dock),
    ),
  );
  const heading = el(
    "div",
    { class: "heading" },
    el("div", { class: "headline" }, headline, clock),
    controls,
    tags(words.modes.duel[0], rules),
  );
  fill(root, el("div", { class: "stack" }, card(heading, news.element, details), boards));
  draw();

  let lastHeard = 0;
  followDuel(id, signal, hear, redraw);
  const ticking = setInterval(drawClock, 250);
  signal.addEventListener("abort", () => clearInterval(ticking));

  /** @param {Code} code */
  async function guess(code) {
    try {
      const reply = await act(id, "guesses", { guess: code, turn: duel.round });
      composer.set();
      update(reply.duel);
    } catch (error) {
      if (refusedAs(error, "duel_not_found")) redraw();
      throw error;
    }
  }

  /** @param {"resign" | "cancel"} how */
  function leave(how) {
    return news.attempt(async () => update(await act(id, how)));
  }

  /**
   * The stream has the last word, since after a failover a version can recur. An event is old only
   * if it moves on, but not as far as a reply has.
   * @param {Duel} next
   */
  function hear(next) {
    const isOld = lastHeard > 0 && lastHeard < next.version && next.version < duel.version;
    lastHeard = next.version;
    if (!isOld) show(next);
  }

  /** @param {Duel} next */
  function update(next) {
    if (next.version > duel.version) show(next);
  }

  /** @param {Duel} next */
  function show(next) {
    const headlineBefore = headline.textContent;
    const moved = next.players.filter(
      (player) => player.guesses.length > (playerAt(duel, player.seat)?.guesses.length ?? 0),
    );
    duel = next;
    draw();
    if (moved.length === 0 && headline.textContent === headlineBefore) return;
    announce(
      [
        ...moved.map((player) => `${nameOf(player, seat)}. ${lastTurnSpoken(player.guesses)}`),
        headline.textContent,
      ].join(" "),
    );
  }

  function draw() {
    const over = duel.status === "finished";
    headline.textContent = headlineOf(duel, seat);
    headline.className = over && seat !== undefined && duel.winner_seat === seat ? "won" : "";
    fill(controls, ...controlsNow());
    fill(details, ...detailsOf(duel, seat));
    boards.hidden = duel.round === 0;
    composer.enabled = playerAt(duel, seat)?.to_move ?? false;
    composer.dock.hidden = over;
    composer.dock.inert = !composer.enabled;
    for (const { at, title, board } of sides) {
      const player = playerAt(duel, at);
      fill(
        title,
        player && el("bdi", {}, nameOf(player, seat)),
        at !== seat && player?.to_move && el("small", {}, words.thinking),
      );
      const secret = playerAt(duel, 1 - at)?.secret ?? (1 - at === seat ? ownSecret : undefined);
      board.show({
        turns: player?.guesses ?? [],
        secret,
        open: at === seat && composer.enabled,
        over,
      });
    }
    drawClock();
  }

  function drawClock() {
    const seconds = Math.max(0, Math.ceil((Date.parse(duel.deadline ?? "") - serverNow()) / 1000));
    clock.hidden = duel.deadline === null;
    clock.textContent = clock.hidden
      ? ""
      : `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
    clock.classList.toggle("urgent", seconds <= 10);
  }

  function controlsNow() {
    const primary = { class: "primary" };
    if (duel.status === "waiting" && !playerAt(duel, seat)) {
      const join = () =>
        askForCode(rules, { withName: seat === undefined, orRandom: true }, (entry) =>
          joinDuel(id, entry).then(redraw),
        );
      return [button(words.join, join, primary)];
    }
    if (seat === undefined)
      return [
        duel.rematch_id && button(words.watchRematch, () => go(`duel/${duel.rematch_id}`), primary),
      ];
    if (duel.status === "waiting") return [button(words.cancelDuel, () => leave("cancel"))];
    if (duel.status === "playing")
      return [
        button(words.giveUp, () =>
          confirmFirst(words.giveUpAsk, words.giveUp, () => leave("resign")),
        ),
      ];
    const rematch = () =>
      askForCode(rules, { orRandom: true }, async ({ secret }) =>
        go(`duel/${await askRematch(id, secret)}`),
      );
    return [
      duel.reason !== "cancelled" &&
        button(duel.rematch_id ? words.acceptRematch : words.rematch, rematch, primary),
    ];
  }
}

/**
 * @param {Duel} duel
 * @param {number | null | undefined} seat
 */
function playerAt(duel, seat) {
  return duel.players.find((player) => player.seat === seat);
}

/**
 * @param {Player} player
 * @param {number | undefined} ownSeat
 */
function nameOf(player, ownSeat) {
  if (player.seat === ownSeat) return words.you;
  return player.computer ? words.computer : player.name || words.player(player.seat + 1);
}

/**
 * @param {Duel} duel
 * @param {number | undefined} seat
 */
function headlineOf(duel, seat) {
  const [own, winner] = [playerAt(duel, seat), playerAt(duel, duel.winner_seat)];
  if (duel.status === "waiting") return own ? words.waitingToJoin : words.invited;
  if (duel.status === "playing")
    return own ? (own.to_move ? words.yourMove : words.theirMove) : words.watching;
  if (duel.reason === "cancelled") return words.reasons.cancelled;
  if (!winner) return words.draw;
  if (!own) return words.wins(isolated(nameOf(winner, seat)));
  return winner === own ? words.youWin : words.youLose;
}

/**
 * @param {Duel} duel
 * @param {number | undefined} seat
 */
function detailsOf(duel, seat) {
  if (duel.status === "playing")
    return [el("p", {}, words.round(duel.round, duel.rules.max_guesses))];
  if (duel.reason) return [duel.reason !== "cancelled" && el("p", {}, words.reasons[duel.reason])];
  if (playerAt(duel, seat)) return [copyBox(words.inviteLink, linkTo(`duel/${duel.id}`))];
  const clock =
    duel.seconds_per_guess !== null && el("p", {}, `${words.clock}: ${duel.seconds_per_guess}`);
  return [el("h3", {}, el("bdi", {}, nameOf(duel.players[0], seat))), clock, legend()];
}
