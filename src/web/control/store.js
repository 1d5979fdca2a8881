// Holds the state, and lends a screen or a dialog its part of it for as long as that lasts.
// The files in this folder join the state to the edge. They draw nothing.

import { noteDialog } from "../edge/navigation.js";
import { showing } from "../state/app.js";

/** @import { Dialog, Screen, State } from "../state/app.js" */

/**
 * @template Part
 * @typedef {{signal: AbortSignal, get: () => Part, set: (change: (part: Part) => Part) => void}} Stage
 */

/** @type {State} */
export let state;
/** What the screen and the dialog on show can do. Each view knows the type of its own. */
export const actions = { screen: /** @type {any} */ ({}), dialog: /** @type {any} */ ({}) };

let draw = () => {};
let dialogLife = new AbortController();

/** @type {(first: State, onChange: () => void) => void} */
export function start(first, onChange) {
  [state, draw] = [first, onChange];
}

/** @param {(state: State) => State} change */
export function update(change) {
  state = change(state);
  draw();
}

/**
 * Shows `screen`, unless it was left while it loaded.
 * @template {Screen} S
 * @template A
 * @param {AbortSignal} signal
 * @param {S} screen
 * @param {(stage: Stage<S>) => A} control Gives its actions.
 * @returns {A | undefined}
 */
export function showScreen(signal, screen, control) {
  if (signal.aborted) return undefined;
  actions.screen = control(stageFor("screen", screen, signal));
  const { dialog } = state;
  // A dialog that was opened while this screen loaded belongs to it.
  update((old) => ({ ...showing(old, screen), dialog }));
  return actions.screen;
}

/**
 * @template {Dialog} D
 * @template A
 * @param {D} dialog
 * @param {(stage: Stage<D>) => A} [control] Gives its actions.
 * @returns {A}
 */
export function openDialog(dialog, control) {
  dialogLife.abort();
  dialogLife = new AbortController();
  noteDialog(true);
  actions.dialog = control?.(stageFor("dialog", dialog, dialogLife.signal));
  update((old) => ({ ...old, dialog }));
  return actions.dialog;
}

export function closeDialog() {
  dialogLife.abort();
  noteDialog(false);
  if (state.dialog) update((old) => ({ ...old, dialog: undefined }));
}

/** @type {<Part>(name: "screen" | "dialog", part: Part, signal: AbortSignal) => Stage<Part>} */
function stageFor(name, part, signal) {
  return {
    signal,
    get: () => part,
    set(change) {
      if (signal.aborted) return;
      part = change(part);
      update((old) => ({ ...old, [name]: part }));
    },
  };
}
