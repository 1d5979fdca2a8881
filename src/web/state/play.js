// A codebreaker's side of any game: the row in hand, the guess on its way, and the message.

import { draftOf, emptyDraft, isEmpty, isSame } from "./draft.js";

/** @import { Advice, Code, Draft, Problem, Turn } from "../types.js" */

/**
 * @typedef {{problem: Problem} | {advice: Advice} | {word: Word}} Notice
 * @typedef {"incomplete" | "caughtUp" | "replayed" | "firstCodeStands"} Word
 * @typedef {object} Play
 * @property {Draft} draft
 * @property {boolean} isBusy A request is under way.
 * @property {{code: Code, turn: number, isHeld?: boolean}} [sent] A guess of which it is not known whether it
 *   landed. One that `isHeld` got no answer while the next row was in hand, and is to be sent again.
 * @property {Notice} [notice]
 */

const MAY_HAVE_LANDED = ["offline", "store_unavailable", "turn_conflict", "already_guessed"];

/** @type {(length: number) => Play} */
export const newPlay = (length) => ({ draft: emptyDraft(length), isBusy: false });

/** @type {(play: Play, draft: Draft) => Play} What was said of a row goes when the row changes. */
export function edited(play, draft) {
  return { ...play, draft, notice: isSame(draft.pegs, play.draft.pegs) ? play.notice : undefined };
}

/** @type {(play: Play, code: Code, turn: number) => Play} The next row can be started at once. */
export function sending(play, code, turn) {
  const draft = play.sent?.isHeld ? play.draft : emptyDraft(play.draft.pegs.length);
  return { draft, isBusy: true, sent: { code, turn } };
}

/** @type {(play: Play, advice: Advice) => Play} */
export function hinted(play, advice) {
  return { ...play, draft: draftOf(advice.guess), isBusy: false, notice: { advice } };
}

/** @type {(play: Play, problem: Problem) => Play} */
export function refused(play, problem) {
  const { sent, ...rest } = interrupted(play);
  return {
    ...rest,
    sent: MAY_HAVE_LANDED.includes(problem.code) ? sent : undefined,
    notice: { problem },
  };
}

/** @type {(play: Play) => Play} An unanswered guess returns to the hand, unless pegs are there. */
export function interrupted({ draft, sent }) {
  if (sent && isEmpty(draft))
    return { draft: draftOf(sent.code), isBusy: false, sent: { ...sent, isHeld: false } };
  return { draft, isBusy: false, sent: sent && { isHeld: true, ...sent } };
}

/** @type {(play: Play) => Play} The server has answered again. */
export function reconnected(play) {
  const wasOffline =
    play.notice && "problem" in play.notice && play.notice.problem.code === "offline";
  return wasOffline ? { ...play, notice: undefined } : play;
}

/**
 * After the board has gone from `before` turns to `turns`.
 * @type {(play: Play, before: number, turns: Turn[]) => Play}
 */
export function caughtUp(play, before, turns) {
  const { sent, draft, isBusy } = play;
  const played = sent && turns[sent.turn - 1];
  if (!played) return turns.length === before ? play : { ...play, notice: undefined };
  if (!isSame(played.guess, sent.code)) {
    return { ...interrupted(play), sent: undefined, notice: { word: "caughtUp" } };
  }
  const wasReturned = !isBusy && isSame(draft.pegs, sent.code);
  return { draft: wasReturned ? emptyDraft(sent.code.length) : draft, isBusy: false };
}

/** @type {(turns: Turn[], code: Code) => boolean} */
export const wasPlayed = (turns, code) => turns.some((turn) => isSame(turn.guess, code));
