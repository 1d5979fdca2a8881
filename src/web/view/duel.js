// A duel, for a player or for someone watching.

import { actions, state } from "../control/store.js";
import { deedsIn, hasCracked, playerAt, rematchStage } from "../state/duel.js";
import { ofKind } from "../state/library.js";
import { history, inHand, lastTurnSpoken, played, table, toCome } from "./board.js";
import { palette, playNotice, slots } from "./composer.js";
import { button, h, primary } from "./dom.js";
import { legend } from "./help.js";
import { isolated, words } from "./locale.js";
import { card, clock, confetti, headline, linkBox, tags } from "./panels.js";

/** @import { Child, Duel, DuelEntry, DuelScreen, VNode } from "../types.js" */

/** @type {(duel: Duel) => DuelEntry | undefined} */
const entryOf = ({ id }) => ofKind(state.entries[id], "duel");

/** @type {(screen: DuelScreen, at: number) => string} */
function nameOf({ duel, seat }, at) {
  const { name, computer } = playerAt(duel, at) ?? {};
  if (at === seat) return words.you;
  if (computer) return words.computer;
  if (!name?.trim()) return words.player(at + 1);
  const isTaken = [words.you, words.computer].some(
    (word) => word.toLowerCase() === name.trim().toLowerCase(),
  );
  return isTaken ? `${words.player(at + 1)} (${name})` : name;
}

/** @type {(screen: DuelScreen) => string} */
function headlineOf(screen) {
  const { duel, seat } = screen;
  const own = playerAt(duel, seat);
  if (duel.status === "waiting") {
    if (own) return words.waitingToJoin;
    if (seat !== undefined) return words.seatKept;
    return duel.open ? words.invited : words.notStarted;
  }
  if (duel.status === "playing") {
    if (!own) return words.watching;
    if (own.to_move) return hasCracked(duel, 1 - own.seat) ? words.lastChance : words.yourMove;
    return hasCracked(duel, seat) ? words.crackedFirst : words.theirMove;
  }
  if (duel.reason === "cancelled") return words.cancelled;
  if (duel.winner_seat === null) return words.draw;
  if (!own) return words.wins(isolated(nameOf(screen, duel.winner_seat)));
  return duel.winner_seat === seat ? words.youWin : words.youLose;
}

/** @type {(screen: DuelScreen) => string} */
function endingOf(screen) {
  const { duel, seat } = screen;
  const deeds = deedsIn(duel).map(([at, deed]) =>
    at === seat ? words.ownDeeds[deed] : words.deeds[deed](isolated(nameOf(screen, at))),
  );
  const stage = seat !== undefined && screen.rematch && rematchStage(screen);
  const offer =
    stage === "offer" ? words.rematchWithdrawn : stage === "accept" ? words.rematchOffered : "";
  return [...(duel.reason === "out_of_guesses" ? [words.outOfGuesses] : deeds), offer]
    .join(" ")
    .trim();
}

/** @type {(screen: DuelScreen) => string} For screen readers. */
export function duelSpoken(screen) {
  const { rules, players } = screen.duel;
  const moves = players.map(({ seat, guesses }) =>
    guesses.length > 0 ? `${nameOf(screen, seat)}. ${lastTurnSpoken(rules, guesses)}` : "",
  );
  return [...moves, headlineOf(screen), endingOf(screen)].join(" ");
}

/** @type {(screen: DuelScreen) => VNode} */
export function duelView(screen) {
  const { duel, seat, play } = screen;
  const [{ rules, status, round }, own] = [duel, playerAt(duel, seat)];
  const isWon = seat !== undefined && duel.winner_seat === seat;
  const title = headline(headlineOf(screen), isWon ? "won" : "");
  const inRound = status === "playing" && words.round(round, rules.max_guesses);
  const facts = tags(words.modes.duel[0], rules, inRound);
  const action = h("div.actions", ...controls(screen));
  const [news, isCovered] = [playNotice(play), entryOf(duel)?.isCovered];
  const boards = history(
    ...(seat === 1 ? [1, 0] : [0, 1]).map((at) => round > 0 && side(screen, at, isCovered)),
  );
  if (status !== "playing") {
    const details = status === "waiting" ? invitation(screen) : [h("p", endingOf(screen))];
    const result = card(title, facts, news, ...details, action);
    return round === 0
      ? h("div.narrow", result)
      : table(rules, "duel over", { board: [boards, isWon && confetti()], controls: [result] });
  }
  return table(rules, "duel in-play", {
    heading: [h("div.headline", title, clock(duel.deadline)), action, facts],
    board: [
      boards,
      own && !hasCracked(duel, seat) && inHand(`${round}`, slots(rules, play, actions.duel)),
      toCome(rules, round, 2),
    ],
    controls: [
      news,
      own &&
        !hasCracked(duel, seat) &&
        palette(rules, actions.duel, words.guess, own.to_move && !play.isBusy),
    ],
  });
}

/** @type {(screen: DuelScreen, at: number, isCovered?: boolean) => VNode} The guesses of the player `at`, under the code that they break. */
function side(screen, at, isCovered) {
  const { duel, seat, ownCode, play } = screen;
  const [player, isAtOwnCode] = [playerAt(duel, at), 1 - at === seat];
  const secret = playerAt(duel, 1 - at)?.secret ?? (isAtOwnCode ? ownCode : undefined);
  const label = isAtOwnCode ? words.yourCode : words.codeOf(isolated(nameOf(screen, 1 - at)));
  const title = h(
    "h3",
    h("bdi", nameOf(screen, at)),
    at !== seat && player?.to_move && h("small", words.thinking),
  );
  const board = played(duel.rules, {
    turns: player?.guesses ?? [],
    secret: isCovered && duel.status === "playing" ? undefined : secret,
    label,
    play: at === seat ? play : undefined,
  });
  return h("section", title, board);
}

/** @type {(screen: DuelScreen) => Child[]} */
function controls(screen) {
  const { duel, seat, rematch } = screen;
  const decline = button(words.decline, actions.duel.cancel);
  if (duel.status === "waiting") {
    if (playerAt(duel, seat)) return [button(words.cancelDuel, actions.duel.cancel)];
    const isKept = seat !== undefined;
    return [(duel.open || isKept) && primary(words.join, actions.duel.join), isKept && decline];
  }
  if (duel.status === "playing")
    return [seat !== undefined && button(words.giveUp, actions.duel.giveUp)];
  const stage = rematchStage(screen);
  if (seat === undefined && stage !== "offer")
    return [primary(words.watchRematch, actions.duel.toRematch)];
  if (seat === undefined || duel.reason === "cancelled")
    return [!state.isPrivate && button(words.startNew, actions.frame.openSetup)];
  const action =
    stage === "offer" || stage === "accept" ? actions.duel.rematch : actions.duel.toRematch;
  return [primary(words.rematchStages[stage], action), stage === "accept" && rematch && decline];
}

/** @type {(screen: DuelScreen) => Child[]} */
function invitation(screen) {
  const { duel, seat } = screen;
  const { seconds_per_guess: each, seconds_first_round: first } = duel;
  const clocks = h(
    "p",
    first !== null && `${words.firstRound(first)} `,
    each !== null && words.eachRound(each),
  );
  if (playerAt(duel, seat))
    return [
      entryOf(duel)?.rematchOf && h("p", words.rematchSent),
      linkBox(words.inviteLink, `duel/${duel.id}`),
      clocks,
    ];
  return [
    h("p", words.waitsForYou(isolated(nameOf(screen, duel.players[0].seat)))),
    clocks,
    legend(duel.rules),
  ];
}
