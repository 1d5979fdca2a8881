// A whole frontend, for any origin. docs/frontends.md explains it.

/**
 * @typedef {{guess: string[], bul: number, pgia: number}} Turn
 * @typedef {{id: string, status: string, rules: {colors: string[]},
 *   guesses: Turn[], guesses_left: number, secret?: string[]}} Game
 */

const API = "http://localhost:8080";

/** @type {(selector: string) => any} */
const find = (selector) => document.querySelector(selector);
/** @type {Game} */
let game;
/** @type {EventSource | undefined} */
let events;

/** @type {(path: string, body: object) => Promise<any>} The body must make it safe to repeat. */
async function post(path, body) {
  for (const seconds of [0, 1, 2, 4]) {
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
    const signal = AbortSignal.timeout(10_000);
    const reply = await fetch(API + path, { method: "POST", body: JSON.stringify(body), signal })
      .then(async (response) => ({ status: response.status, data: await response.json() }))
      .catch(() => undefined);
    if (reply && reply.status < 400) return reply.data;
    if (reply && reply.status < 500) throw new Error(reply.data.detail);
  }
  throw new Error("The server does not answer. Try again.");
}

async function start() {
  // Saved before it is sent, so a retry, a reload and a second tab all get the same game.
  localStorage.gameKey ??= crypto.getRandomValues(new Uint8Array(16)).join("-");
  show(await post("/games", { key: localStorage.gameKey }));
  follow();
}

/** @param {string} code */
async function guess(code) {
  await post(`/games/${game.id}/guesses`, { guess: code, turn: game.guesses.length + 1 });
  // The stream brings the new board. If it is waiting to reconnect, that should be now.
  if (events?.readyState !== EventSource.OPEN) follow();
}

/** Only a tab that is in view holds a connection. */
function follow() {
  events?.close();
  if (document.hidden || !game) return;
  events = new EventSource(`${API}/games/${game.id}/events`);
  events.onmessage = ({ data }) => show(JSON.parse(data));
}

/** @param {Game} seen Names are users' text, so they go in as `textContent`. */
function show(seen) {
  game = seen;
  const rows = game.guesses.map(({ guess, bul, pgia }) => {
    const textContent = `${guess.join(" ")}: ${bul} bul, ${pgia} pgia`;
    return Object.assign(document.createElement("li"), { textContent });
  });
  find("#rules").textContent = `Colors: ${game.rules.colors.join(" ")}`;
  find("#board").replaceChildren(...rows);
  find("#status").textContent =
    game.status === "playing"
      ? `${game.guesses_left} left`
      : `You ${game.status}. The code was ${game.secret?.join(" ")}.`;
}

/** @param {Error} error */
function explain(error) {
  find("#status").textContent = error.message;
}

find("form").onsubmit = (/** @type {Event} */ event) => {
  event.preventDefault();
  guess(find("input").value).then(() => find("form").reset(), explain);
};
find("#new").onclick = () => {
  localStorage.removeItem("gameKey");
  start().catch(explain);
};
document.addEventListener("visibilitychange", follow);
start().catch(explain);
