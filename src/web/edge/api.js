// Calls the public API, at paths relative to the page.

/** @import { At, Problem } from "../types.js" */
/**
 * @typedef {object} Options
 * @property {AbortSignal} [signal]
 * @property {string} [token]
 * @property {boolean} [once] Tries no second time.
 * @property {boolean} [searches] The solver may have to answer, so the request gets longer.
 * @property {boolean} [isText]
 */

const TIMEOUT_MS = 10_000;
/** A search may wait 45 s for its turn, and starting again would lose its place. */
const SEARCH_TIMEOUT_MS = 50_000;
const RETRY_PAUSES_MS = [300, 1000, 2500];
export const GONE = ["game_not_found", "duel_not_found", "room_not_found"];
const PASSING = ["offline", "busy", "store_unavailable"];

let [clockOffsetMs, isClockSet] = [0, false];

export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.code);
    this.problem = problem;
  }
}

/** @type {(error: unknown) => Problem} */
export function problemOf(error) {
  if (error instanceof Refusal) return error.problem;
  console.error(error);
  return { code: "internal" };
}

/** @type {(error: unknown, ...codes: string[]) => boolean} */
export const refusedAs = (error, ...codes) =>
  error instanceof Refusal && codes.includes(error.problem.code);

/** @type {(...codes: string[]) => (error: unknown) => Promise<undefined> | undefined} For `catch`. Any other error stands. */
export const ignoring =
  (...codes) =>
  (error) =>
    refusedAs(error, ...codes) ? undefined : Promise.reject(error);

/** @type {(error: unknown) => boolean} */
export const isGone = (error) => refusedAs(error, ...GONE);

/** @type {(error: unknown) => boolean} */
export const isPassing = (error) => refusedAs(error, ...PASSING);

/** The server's time, to within a second or two however wrong this device's clock is. */
export function serverNow() {
  return Date.now() + clockOffsetMs;
}

/** Any reply tells the time. Without a connection, the device's clock must do. */
export const setClock = () => isClockSet || get("about", { once: true }).catch(() => {});

/** @type {<Path extends string>(path: Path, options?: Options) => Promise<At<Path>["reply"]>} */
export const get = (path, options = {}) => withRetries(path, {}, options);

/**
 * Sending twice does no harm here: guesses carry their turn, joins their token, and creations a key.
 * @type {<Path extends string>(path: Path, body: At<Path>["body"] | {[none: string]: never}, options?: Options) => Promise<At<Path>["reply"]>}
 */
export const post = (path, body, options = {}) =>
  withRetries(path, { method: "POST", body: JSON.stringify(body) }, options);

/** @type {(path: string, options: Options) => Promise<unknown>} */
export const remove = (path, options) => withRetries(path, { method: "DELETE" }, options);

/** @type {(path: string, options: Options) => Promise<string>} For a reply that is not JSON. */
export const getText = (path, options) => withRetries(path, {}, { ...options, isText: true });

/** A token or a key. It is made here, so that a lost reply cannot lose it. */
export function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @type {typeof send} */
async function withRetries(path, request, options) {
  for (const pause of options.once ? [] : RETRY_PAUSES_MS) {
    try {
      return await send(path, request, options);
    } catch (error) {
      if (!isPassing(error) || options.signal?.aborted) throw error;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
  return send(path, request, options);
}

/** @type {<Reply>(path: string, request: RequestInit, options: Options) => Promise<Reply>} */
async function send(path, request, { signal, token, searches, isText }) {
  const attempt = new AbortController();
  const timer = setTimeout(() => attempt.abort(), searches ? SEARCH_TIMEOUT_MS : TIMEOUT_MS);
  signal?.addEventListener("abort", () => attempt.abort(), { signal: attempt.signal });
  let response, body;
  try {
    signal?.throwIfAborted();
    response = await fetch(path, {
      ...request,
      // Not in Authorization, which a proxy's own login may be using.
      headers: token ? { "X-Bulpgia-Token": token } : {},
      signal: attempt.signal,
    });
    const isJson = !response.ok || !(isText || response.status === 204);
    body = await (isJson ? response.json() : response.text());
  } catch {
    throw new Refusal({ code: "offline" });
  } finally {
    clearTimeout(timer);
    attempt.abort();
  }
  isClockSet = true;
  const offset = Date.parse(response.headers.get("Date") ?? "") - Date.now();
  clockOffsetMs = Math.abs(offset) > 2500 ? offset : 0;
  if (!response.ok) throw new Refusal(body);
  return body;
}
