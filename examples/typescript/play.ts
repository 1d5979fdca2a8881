// Plays one game by the server's solver, through a client typed by openapi.yaml:
// npm ci && npm run client && node target/client/play.js [URL]

import createClient from "openapi-fetch";

import type { components, paths } from "./api.js";

type Problem = components["schemas"]["Problem"];

const api = createClient<paths>({ baseUrl: process.argv[2] ?? "http://localhost:8080" });

function accepted<T>({ data, error }: { data?: T; error?: Problem }): T {
  if (data === undefined) throw new Error(`${error?.code}: ${error?.detail}`);
  return data;
}

const game = accepted(await api.POST("/games", { body: { preset: "super" } }));
const params = { path: { id: game.id } };
let status = game.status;
for (let turn = 1; status === "playing"; turn++) {
  // What the API gives out it takes back, and the types agree.
  const { rules, guesses } = accepted(await api.GET("/games/{id}", { params }));
  const { guess } = accepted(await api.POST("/solve", { body: { rules, guesses } }));
  const result = accepted(await api.POST("/games/{id}/guesses", { params, body: { guess, turn } }));
  console.log(`${guess.join(" ")}: ${result.bul} bul, ${result.pgia} pgia`);
  status = result.status;
}
console.log(status === "won" ? "Won." : "Lost.");
process.exitCode = status === "won" ? 0 : 1;
