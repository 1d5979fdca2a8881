// The page's one state. Everything in this folder is plain data and pure functions.

/** @import { Color, Problem, Rules } from "../types.js" */
/** @import { DuelScreen } from "./duel.js" */
/** @import { GameScreen } from "./game.js" */
/** @import { Entry, Statistics } from "./library.js" */
/** @import { Play } from "./play.js" */
/** @import { ReverseScreen } from "./reverse.js" */
/** @import { SetupDialog } from "./setup.js" */

/**
 * @typedef {GameScreen | DuelScreen | ReverseScreen | {kind: "loading"}
 *   | {kind: "failed", problem: Problem}} Screen
 * @typedef {{kind: "code", rules: Rules, name?: string, orRandom: boolean, play: Play}} CodeDialog
 * @typedef {{kind: "confirm", question: "giveUp" | "repeat"}} ConfirmDialog
 * @typedef {SetupDialog | CodeDialog | ConfirmDialog | {kind: "challenge", link: string}
 *   | {kind: "library"} | {kind: "help"}} Dialog
 * @typedef {{language: "en" | "he", theme: string, colors: Color[], isNewHere: boolean,
 *   entries: Record<string, Entry>, earlierStatistics?: Statistics, copied?: string,
 *   screen: Screen, dialog?: Dialog}} State
 */

/**
 * A dialog ends with its screen.
 * @param {State} state
 * @param {Screen} screen
 * @returns {State}
 */
export function showing(state, screen) {
  return { ...state, screen, dialog: undefined, copied: undefined };
}

/**
 * Whether a state that was asked for, or last heard, at version `known` is older than what a reply
 * has brought since. Anything below `known` is not old but a failover, and has the last word.
 * @param {number} version
 * @param {number} known
 * @param {number} shown
 */
export function isOutrun(version, known, shown) {
  return known <= version && version < shown;
}
