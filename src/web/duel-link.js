// This browser's side of a duel: its seat, its requests, and the live stream.

import { get, post, refusedAs } from "./api.js";
import { notes } from "./storage.js";

/** @import { Code, Duel, Seat } from "./types.js" */

const RECONNECT_AFTER_MS = 2000;
const tokens = notes("tokens");

/**
 * @param {object} request The body of `POST /duels`.
 * @returns {Promise<string>} The duel's id.
 */
export async function startDuel(request) {
  return keep(await post("duels", request));
}

/** @param {Seat} seat */
function keep({ duel, token }) {
  tokens.set(duel.id, token);
  return duel.id;
}

/**
 * The duel as this browser may see it.
 * @param {string} id
 * @returns {Promise<Duel>}
 */
export async function readDuel(id) {
  try {
    return await get(`duels/${id}`, tokens.get(id));
  } catch (error) {
    // A token is left over from a join that somebody else won.
    if (refusedAs(error, "unauthorized")) return get(`duels/${id}`);
    throw error;
  }
}

/**
 * The token is saved before it is sent, so a lost reply cannot lose the seat.
 * @param {string} id
 * @param {{secret?: Code, name?: string}} entry
 */
export async function joinDuel(id, entry) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const token =
    tokens.get(id) ?? Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  tokens.set(id, token);
  keep(await post(`duels/${id}/players`, { ...entry, token }));
}

/**
 * @param {string} id
 * @param {"guesses" | "resign" | "cancel"} action
 * @param {object} [body]
 */
export function act(id, action, body) {
  return post(`duels/${id}/${action}`, body, tokens.get(id));
}

/**
 * @param {string} id
 * @param {Code | undefined} secret
 * @returns {Promise<string>} The rematch's id.
 */
export async function askRematch(id, secret) {
  return keep(await post(`duels/${id}/rematch`, { secret }, tokens.get(id)));
}

/**
 * Calls `onChange` with each new state of the duel, and `onGone` if it expires.
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {(duel: Duel) => void} onChange
 * @param {() => void} onGone
 */
export function followDuel(id, signal, onChange, onGone) {
  if (signal.aborted) return;
  const source = new EventSource(`duels/${id}/events`);
  signal.addEventListener("abort", () => source.close());
  source.onmessage = (event) => {
    /** @type {Duel} */
    const duel = JSON.parse(event.data);
    if (duel.rematch_id || duel.reason === "cancelled") source.close();
    onChange(duel);
  };
  // A browser reconnects after a dropped stream by itself, but gives up after any error reply.
  source.onerror = async () => {
    if (source.readyState !== EventSource.CLOSED) return;
    const gone = await get(`duels/${id}`).then(
      () => false,
      (error) => refusedAs(error, "duel_not_found"),
    );
    if (gone && !signal.aborted) onGone();
    else setTimeout(() => followDuel(id, signal, onChange, onGone), RECONNECT_AFTER_MS);
  };
}
