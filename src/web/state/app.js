// The page's one state. Everything in this folder is plain data and pure functions.

/** @import { Code, Color, DuelScreen, Entries, Entry, GameScreen, Play, Problem, ReverseScreen, Room, RoomScreen, Rules, SetupDialog, Statistics, Turn, WatchedGame, Words } from "../types.js" */

/**
 * @typedef {GameScreen | DuelScreen | ReverseScreen | RoomScreen | JoinScreen | WatchScreen | {kind: "loading"}
 *   | {kind: "result", entry: Entry} | {kind: "failed", problem: Problem}} Screen
 * @typedef {{kind: "join", typed: string, play: Play}} JoinScreen
 * @typedef {{kind: "code", rules: Rules, withName?: boolean, orRandom: boolean, isCovered?: boolean, play: Play}} CodeDialog
 * @typedef {{kind: "watch", game: WatchedGame}} WatchScreen
 * @typedef {{kind: "confirm", question: keyof Words["questions"],
 *   conflict?: {isClue: boolean, number: number}, player?: number}} ConfirmDialog
 * @typedef {{kind: "board", player: number, turns?: Turn[], secret?: Code}} BoardDialog
 * @typedef {{kind: "link", player?: number, path?: string, qr?: string}} LinkDialog
 * @typedef {{kind: "player", player: number, name: string, play: Play}} PlayerDialog
 * @typedef {{kind: "library", imported?: number | "badFile"}} LibraryDialog
 * @typedef {{kind: "daily", month: string}} DailyDialog
 * @typedef {SetupDialog | CodeDialog | ConfirmDialog | BoardDialog | PlayerDialog | LinkDialog | LibraryDialog
 *   | DailyDialog | {kind: "thinking"} | {kind: "help"}} Dialog
 * @typedef {{language: "en" | "he", theme: string, name: string, colors: Color[], sawHelp: boolean,
 *   entries: Entries, totals: Statistics[], copied?: string, isCutOff?: boolean,
 *   now: number, warns: boolean, isPrivate: boolean, page: string, calling?: Room,
 *   screen: Screen, dialog?: Dialog}} State `page` is the address for others: the public one, if there
 *   is one. `calling` is a round in which this browser has a game to play.
 */

/** @type {(state: State) => boolean} */
export const isNewHere = ({ sawHelp, entries }) =>
  !sawHelp && Object.values(entries).every(({ turns }) => turns === 0);

/** @type {(screen: Screen) => Rules | undefined} */
export function rulesOn(screen) {
  if ("game" in screen) return screen.game.rules;
  if (screen.kind === "duel") return screen.duel.rules;
  if (screen.kind === "room") return screen.room.rules;
  return screen.kind === "reverse" ? screen.rules : undefined;
}

/** @type {(state: State, path: string) => string} */
export const linkTo = ({ page }, path) => `${page}#/${path}`;

/**
 * True if `version` is stale: it was asked for at version `known`, and a newer one is `shown` by now.
 * After a failover the version can drop below `known`. Such a state is accepted.
 * @param {number} version
 * @param {number} known
 * @param {number} shown
 */
export function isOutrun(version, known, shown) {
  return known <= version && version < shown;
}

/**
 * @template T
 * @typedef {Partial<T> | ((old: T) => T)} Change Fields to set, or a function that gives the new whole.
 */

/** @type {<T extends object>(old: T, change: Change<T>) => T} */
export const changed = (old, change) =>
  typeof change === "function" ? change(old) : { ...old, ...change };
