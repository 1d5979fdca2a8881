// As much of the API as a walk needs, with a clock, a memory and a line that the test controls.

import { scoreOf } from "../../src/web/state/scoring.js";

export const COLORS = ["red", "blue", "green", "purple", "pink", "yellow"];
export const SECRET = Array(4).fill("yellow");
const RULES = { length: 4, colors: COLORS, max_guesses: 12, repeats: true, feedback: "counts" };

export class Server {
  records = new Map();
  losesReplies = false;

  constructor(now) {
    this.now = now;
  }

  fetch = async (path, { method = "GET", body }) => {
    const reply = structuredClone(
      this.#answer(method, ...path.split("/"), JSON.parse(body ?? "{}")),
    );
    if (this.losesReplies) throw new TypeError("no reply");
    const headers = new Headers({ Date: new Date(this.now).toUTCString() });
    return { ok: !reply.code, headers, json: async () => reply };
  };

  add(fields) {
    const record = { id: crypto.randomUUID(), version: 1, rules: RULES, ...fields };
    this.records.set(record.id, record);
    return record;
  }

  addDuel() {
    const players = [{ seat: 0, name: "Ann", guesses: [] }];
    const rest = { deadline: null, rematch_id: null, reason: null, winner_seat: null };
    return this.add({ status: "waiting", open: true, round: 0, players, ...rest });
  }

  #answer(method, collection, ...rest) {
    const [body, [id, action]] = [rest.pop(), rest];
    if (collection === "about") return { private: false };
    if (collection === "colors") return COLORS.map((name) => ({ name, hex: "#000000" }));
    if (!id) return this.#create(body);
    const record = this.records.get(id);
    if (!record) return { code: `${collection.slice(0, -1)}_not_found` };
    if (action === "analysis") return { code: "too_complex" };
    if (method === "GET") return record;
    record.version += 1;
    if (action === "players") {
      record.players[1] = { seat: 1, guesses: [], to_move: true };
      return { duel: Object.assign(record, { status: "playing", round: 1, seat: 1 }) };
    }
    return action === "resign" ? this.#end(record, "lost") : this.#guess(record, body);
  }

  #create({ key, daily }) {
    const fresh = { status: "playing", guesses: [], guesses_left: 12, hints_used: 0 };
    const known = [...this.records.values()].find((record) => key && record.key === key);
    return known ?? this.add({ ...fresh, key, daily, mode: daily ? "daily" : "random" });
  }

  #guess(game, { guess, turn }) {
    if (turn > game.guesses.length) {
      if (game.status !== "playing") return { code: "game_over" };
      const at = new Date(this.now).toISOString();
      game.guesses.push({ turn, guess, at, ...scoreOf(SECRET, guess) });
      game.guesses_left -= 1;
      if (`${guess}` === `${SECRET}`) this.#end(game, "won");
      if (game.guesses_left === 0) this.#end(game, "lost");
    }
    const { status, guesses_left, version, secret } = game;
    return { ...game.guesses[turn - 1], status, guesses_left, version, secret };
  }

  #end(game, status) {
    if (game.status !== "playing") return game;
    const finished_at = new Date(this.now).toISOString();
    return Object.assign(game, { status, secret: SECRET, finished_at });
  }
}
