// Plays one game by the server's solver, through a client that is generated from openapi.yaml:
// npm ci && npm run client && node target/client/play.js [URL]

import { client } from "./api/client.gen.js";
import { createGame, gameEvents, guess, solve, type GuessResult } from "./api/index.js";

client.setConfig({ baseUrl: process.argv[2] ?? "http://localhost:8080" });
const throwOnError = true;

const { data: game } = await createGame({ body: { preset: "super" }, throwOnError });
const path = { id: game.id };

async function play() {
  // What the API gives out it takes back, and the types agree.
  const guesses: GuessResult[] = [];
  while ((guesses.at(-1) ?? game).status === "playing") {
    const { data: advice } = await solve({ body: { rules: game.rules, guesses }, throwOnError });
    const body = { guess: advice.guess, turn: guesses.length + 1 };
    const { data: result } = await guess({ path, body, throwOnError });
    console.log(`${result.guess.join(" ")}: ${result.bul} bul, ${result.pgia} pgia`);
    guesses.push(result);
  }
}

/** Each event is the whole game, and the stream ends with it. */
async function follow() {
  let last = game;
  for await (const state of (await gameEvents({ path })).stream) last = state || last;
  return last;
}

const [end] = await Promise.all([follow(), play()]);
console.log(`The stream says: ${end.status}, with ${end.secret?.join(" ")}.`);
process.exitCode = end.status === "won" ? 0 : 1;
