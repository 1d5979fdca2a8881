// Calls the public API, at paths relative to the page.

/** @import { Problem } from "./types.js" */

const PATIENCE_MS = 10_000;
const RETRY_PAUSES_MS = [300, 1000, 2500];
const PASSING = ["offline", "busy", "store_unavailable"];

let clockOffsetMs = 0;

export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.code);
    this.problem = problem;
  }
}

/**
 * @param {unknown} error
 * @param {...string} codes
 * @returns {error is Refusal}
 */
export function refusedAs(error, ...codes) {
  return error instanceof Refusal && codes.includes(error.problem.code);
}

/** The server's time, to within a second or two however wrong this device's clock is. */
export function serverNow() {
  return Date.now() + clockOffsetMs;
}

/**
 * @param {string} path
 * @param {string} [token]
 * @returns {Promise<any>}
 */
export function get(path, token) {
  return withRetries(path, { headers: authorization(token) });
}

/**
 * Sending twice does no harm here: guesses carry their turn, joins their token, and a second new
 * game or duel is only left unused.
 * @param {string} path
 * @param {object} [body]
 * @param {string} [token]
 * @returns {Promise<any>}
 */
export function post(path, body = {}, token) {
  const headers = { "Content-Type": "application/json", ...authorization(token) };
  return withRetries(path, { method: "POST", headers, body: JSON.stringify(body) });
}

/**
 * @param {string | undefined} token
 * @returns {Record<string, string>}
 */
function authorization(token) {
  return token ? { Authorization: `Bearer ${token}` } : {};
}

/**
 * @param {string} path
 * @param {RequestInit} request
 */
async function withRetries(path, request) {
  for (const pause of RETRY_PAUSES_MS) {
    try {
      return await send(path, request);
    } catch (error) {
      if (!refusedAs(error, ...PASSING)) throw error;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
  return send(path, request);
}

/**
 * @param {string} path
 * @param {RequestInit} request
 */
async function send(path, request) {
  let response, body;
  try {
    response = await fetch(path, { ...request, signal: AbortSignal.timeout(PATIENCE_MS) });
    body = await response.json();
  } catch {
    throw new Refusal({ code: "offline" });
  }
  const offset = Date.parse(response.headers.get("Date") ?? "") - Date.now();
  clockOffsetMs = Math.abs(offset) > 2500 ? offset : 0;
  if (!response.ok) throw new Refusal(body);
  return body;
}
