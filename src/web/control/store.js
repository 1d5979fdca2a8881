// Holds the state, and lends a screen or a dialog its part of it for as long as that lasts.
// The files in this folder join the state to the edge. They draw nothing.

import { serverNow } from "../edge/api.js";
import { noteDialog } from "../edge/navigation.js";
import { browser } from "../edge/storage.js";
import { changed } from "../state/app.js";

/** @import { Actions, ActionsOf } from "../actions.js" */
/** @import { Change, Dialog, Screen, State } from "../types.js" */

/**
 * @template Part
 * @typedef {{signal: AbortSignal, get: () => Part, set: (change: Change<Part>) => void}} Stage
 */

/** @type {State} */
export let state;
export const actions = /** @type {Actions} */ ({});

let draw = () => {};
let dialogLife = new AbortController();

/** @type {(first: State, onChange: () => void) => void} */
export function start(first, onChange) {
  [state, draw] = [first, onChange];
}

/** @param {Partial<State>} [facts] With none, only the time moves. */
export function update(facts) {
  state = { ...state, ...facts, now: serverNow() };
  draw();
}

/** @type {<Key extends "language" | "theme" | "name" | "warns" | "colors">(key: Key, value: State[Key]) => void} For later visits too. */
export function remember(key, value) {
  browser.save(key, value);
  update({ [key]: value });
}

/**
 * Shows `screen`, unless it was left while it loaded. `control` gives its actions.
 * @type {<S extends Screen>(signal: AbortSignal, screen: S, control?: (stage: Stage<S>) => ActionsOf<S["kind"]>) => ActionsOf<S["kind"]> | undefined}
 */
export function showScreen(signal, screen, control) {
  if (signal.aborted) return undefined;
  const own = control?.(stageFor("screen", screen, signal));
  Object.assign(actions, { [screen.kind]: own });
  update({ screen, copied: undefined, isCutOff: false });
  return own;
}

/** @type {<D extends Dialog>(dialog: D, control?: (stage: Stage<D>) => ActionsOf<D["kind"]>) => void} */
export function openDialog(dialog, control) {
  dialogLife.abort();
  dialogLife = new AbortController();
  noteDialog(true);
  Object.assign(actions, {
    [dialog.kind]: control?.(stageFor("dialog", dialog, dialogLife.signal)),
  });
  update({ dialog });
}

export async function untilNoDialog() {
  while (state.dialog)
    await new Promise((ended) => dialogLife.signal.addEventListener("abort", ended));
}

export function closeDialog() {
  dialogLife.abort();
  noteDialog(false);
  if (state.dialog) update({ dialog: undefined });
}

/** @type {<Part extends object>(name: "screen" | "dialog", part: Part, signal: AbortSignal) => Stage<Part>} */
function stageFor(name, part, signal) {
  return {
    signal,
    get: () => part,
    set(change) {
      if (signal.aborted) return;
      part = changed(part, change);
      update({ [name]: part });
    },
  };
}
