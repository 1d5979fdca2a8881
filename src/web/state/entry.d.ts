// What this browser keeps of each game, duel and room.

import type { Code, Rules, Turn } from "../types.js";
import type { Notes } from "./thinking.js";

interface Listed {
  id: string;
  status:
    | "unknown"
    | "waiting"
    | "playing"
    | "won"
    | "lost"
    | "draw"
    | "cancelled"
    | "watched"
    | "ended"
    | "gone";
  /** When its status or its turns last changed. For a result, when that was first seen. */
  touchedAt: number;
  /** The path of the server that last showed it. */
  home?: string;
  /** Taken out of My games. A result still counts. */
  isHidden?: boolean;
  /** A challenge that this browser set for someone else. */
  isSent?: boolean;
  mode?: string;
  board?: [pegs: number, colors: number];
  turns?: number;
}

export interface GameEntry extends Listed {
  kind: "game";
  /** Whether its result goes into the statistics: it was open here while in play. */
  counts?: boolean;
  /** Names a code that is not to be started twice, such as `daily/2026-03-01`. */
  dedupeKey?: string;
  /** False for a daily that is practice. */
  isOnItsDay?: boolean;
  /** While it is in play: what starts it again, if the server loses it. */
  saved?: { rules: Rules; guesses: Code[]; hints?: number };
  notes?: Notes;
  /** The room in which friends try to beat this score. */
  beatRoom?: string;
  /** A friend's score, from format 1. */
  toBeat?: number;
}

export interface DuelEntry extends Listed {
  kind: "duel";
  token?: string;
  isYourTurn?: boolean;
  rematchOf?: string;
  opponent?: string;
  /** The player asked that their code stay covered. */
  isCovered?: boolean;
}

export interface RoomEntry extends Listed {
  kind: "room";
  /** The host's. */
  token?: string;
  playerToken?: string;
  player?: number;
  gameId?: string;
  /** The room's version then. */
  joinedAt?: number;
  /** The host took the place away, or handed it to another device. */
  isRemoved?: boolean;
  nextRoom?: string;
  round?: number;
  hasLobby?: boolean;
  title?: string;
  /** How many of the other players have finished. */
  results?: number;
}

export interface ReverseEntry extends Listed {
  kind: "reverse";
  /** All of the game, which no server keeps. `earlier` has the turns before each change, for Undo. */
  reverse?: { rules: Rules; turns: Turn[]; earlier?: Turn[][]; isHelper?: boolean };
}

export type Entry = GameEntry | DuelEntry | RoomEntry | ReverseEntry;
export type Kind = Entry["kind"];
export type EntryOf<K extends Kind> = Extract<Entry, { kind: K }>;
export type Entries = Record<string, Entry>;
export type Statistics = {
  played: number;
  streak: number;
  bestStreak: number;
  wins: Record<number, number>;
};
