// Keeps a game, duel or room up to date.
//
// A browser has six connections for a site, and a stream keeps one. So only the tab that was used
// last holds a stream, and only while it is visible. The others ask now and then.

import { get, isGone } from "./api.js";

const ASK_EVERY_MS = 2000;
const ASK_HIDDEN_EVERY_MS = 5000;
/** A stream speaks on connecting, so one that is silent for this long is being held back by a proxy. */
const FIRST_EVENT_MS = 2000;
const RETRY_HELD_STREAM_MS = 60_000;
/** A stream can die without a word. */
const CHECK_STREAM_EVERY_MS = 20_000;

const tabs = new BroadcastChannel("bulpgia:stream");

/**
 * @template {string} Path
 * @typedef {object} Follower
 * @property {() => number} version That of the state on screen.
 * @property {(state: import("../types.js").At<Path>["reply"], known: number) => void} onState `known` is as in `isOutrun`.
 * @property {(isCutOff: boolean) => void} onLine
 * @property {() => void} onGone
 * @property {() => boolean} [hasStream] False once the server would end a stream at once.
 */

/**
 * @template {string} Path
 * @param {Path} path
 * @param {AbortSignal} signal
 * @param {Follower<Path>} follower
 */
export function follow(path, signal, { version, onState, onLine, onGone, hasStream = () => true }) {
  /** @type {EventSource | undefined} */
  let stream;
  let [mayStream, hasSpoken, heldUntil, timer] = [true, false, 0, 0];

  function listen() {
    if (stream || !mayStream || document.hidden || signal.aborted) return;
    if (!hasStream() || Date.now() < heldUntil) return;
    tabs.postMessage("taken");
    hasSpoken = false;
    let known = version();
    stream = new EventSource(`${path}/events`);
    stream.onmessage = (event) => {
      const state = JSON.parse(event.data);
      if (!hasSpoken) askAfter(CHECK_STREAM_EVERY_MS);
      hasSpoken = true;
      onLine(false);
      onState(state, known);
      known = state.version;
    };
    stream.onerror = () => {
      hangUp();
      askAfter(250);
    };
    askAfter(FIRST_EVENT_MS);
  }

  function hangUp() {
    stream?.close();
    stream = undefined;
  }

  /** @param {number} pause */
  function askAfter(pause) {
    clearTimeout(timer);
    if (!signal.aborted) timer = setTimeout(ask, pause);
  }

  async function ask() {
    if (stream && !hasSpoken && navigator.onLine) {
      heldUntil = Date.now() + RETRY_HELD_STREAM_MS;
      hangUp();
    }
    const known = version();
    try {
      const state = await get(path, { signal, once: true });
      onLine(false);
      onState(state, known);
      // After a pause, or a server that refuses only streams would be asked without end.
      setTimeout(listen, ASK_EVERY_MS / 2);
    } catch (error) {
      if (signal.aborted) return;
      if (isGone(error)) return onGone();
      hangUp();
      onLine(true);
    }
    askAfter(stream ? CHECK_STREAM_EVERY_MS : document.hidden ? ASK_HIDDEN_EVERY_MS : ASK_EVERY_MS);
  }

  /** @param {boolean} isInUse */
  function note(isInUse) {
    mayStream = isInUse;
    if (isInUse) listen();
    else hangUp();
    if (!stream) askAfter(ASK_EVERY_MS);
  }

  tabs.addEventListener("message", () => stream && note(false), { signal });
  document.addEventListener("visibilitychange", () => note(!document.hidden), { signal });
  for (const use of ["focus", "pointerdown", "keydown"]) {
    addEventListener(use, () => mayStream || note(true), { signal });
  }
  for (const change of ["online", "offline"])
    addEventListener(change, () => askAfter(0), { signal });
  signal.addEventListener("abort", () => note(false));
  note(!document.hidden);
}
