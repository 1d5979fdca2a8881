// Reads what earlier releases kept in the browser, or exported.

import { dailyPath, shapeOf } from "./daily.js";
import { boardOf, newEntry } from "./library.js";

/** @import { Choices, Entry, EntryOf, Kind } from "../types.js" */

/** @type {(entry: Entry & {once?: string}) => Entry} Format 2 had another name for it. */
export const withDedupeKey = ({ once, ...entry }) =>
  once && entry.kind === "game" ? { ...entry, dedupeKey: once } : entry;

/**
 * Its statistics were only totals. So they stay as they are, and the games in them do not count again.
 * @type {(load: (key: string) => any) => Entry[]}
 */
export function firstReleaseEntries(load) {
  /** @type {Map<string, Entry>} */
  const entries = new Map();
  /** @type {<K extends Kind>(id: string, kind: K, facts: Partial<EntryOf<K>>) => void} No times were kept, but an order was. */
  const note = (id, kind, facts) => {
    entries.set(id, { ...(entries.get(id) ?? newEntry(id, kind, entries.size)), ...facts });
  };
  /** @type {(key: string) => [string, string][]} */
  const pairs = (key) => (Array.isArray(load(key)) ? load(key).filter(Array.isArray) : []);

  for (const [dedupeKey, id] of pairs("started")) {
    const isOwnCode = pairs("counted").some(([played]) => played === dedupeKey);
    note(id, "game", { dedupeKey: codeNamed(`${dedupeKey}`), ...(isOwnCode && { counts: false }) });
  }
  for (const [id, guesses] of pairs("scores-to-beat"))
    note(id, "game", { toBeat: Number(guesses) });
  for (const [id, token] of pairs("tokens")) note(id, "duel", { token });
  const unfinished = /^game\/(.+)/.exec(load("unfinished"))?.[1];
  if (unfinished) note(unfinished, "game", { counts: true, touchedAt: entries.size });
  for (const [id, status] of pairs("counted")) {
    note(id, "game", { status: status === "won" ? "won" : "lost", counts: false });
  }
  const reverse = load("reverse");
  if (Array.isArray(reverse?.rules?.colors) && Array.isArray(reverse.turns)) {
    const { rules, turns } = reverse;
    const status = turns.at(-1)?.bul === rules.length ? "lost" : "playing";
    note("earlier", "reverse", {
      status,
      reverse,
      mode: "reverse",
      board: boardOf(rules),
      turns: turns.length,
    });
  }
  return [...entries.values()];
}

/** @type {(dedupeKey: string) => string} A daily was named by its date and all its rules. */
function codeNamed(dedupeKey) {
  try {
    return dailyPath(dedupeKey.slice(0, 10), shapeOf(JSON.parse(dedupeKey.slice(10))));
  } catch {
    return dedupeKey;
  }
}

/** Up to format 3 a board was copied into the fields of Custom. @type {Record<string, string>} */
const COPIED = {
  easy: "4,6,12,false,false",
  super: "5,8,12,true,true",
  digits: "4,10,12,false,false",
  digitsToNine: "4,9,12,false,false",
};

/** @type {(choices: Choices & {isCustom?: boolean}) => Partial<Choices>} */
export function withOwnCustom({
  isCustom,
  length,
  colorCount,
  maxGuesses,
  repeats,
  guessRepeats,
  ...rest
}) {
  const board = { length, colorCount, maxGuesses, repeats, guessRepeats };
  const isCopy = `${Object.values(board)}` === (COPIED[rest.preset] ?? "4,6,12,true,true");
  if (!(isCustom ?? (!isCopy || rest.names))) return rest;
  const digits = rest.preset === "digits" ? "fromZero" : "fromOne";
  return {
    ...rest,
    ...board,
    preset: "custom",
    palette: /^digits/.test(rest.preset) ? digits : "colors",
  };
}
