// The shapes of the API's replies, as far as this page reads them. See /docs.

/**
 * @typedef {string[]} Code
 * @typedef {{length: number, colors: string[], max_guesses: number, repeats: boolean,
 *   guess_repeats: boolean, hard: boolean}} Rules
 * @typedef {{guess: Code, bul: number, pgia: number}} Turn
 * @typedef {{id: string, version: number, status: "playing" | "won" | "lost",
 *   mode: "random" | "chosen" | "seeded" | "daily" | "copied" | "evasive", daily?: string,
 *   rules: Rules, guesses: Turn[], guesses_left: number, hints_used: number, resigned?: boolean,
 *   secret?: Code, share?: string}} Game
 * @typedef {{guess: Code, candidate_count: number | null, quality: string}} Advice
 * @typedef {Turn & {turn: number, consistent: boolean, candidates_before: number,
 *   candidates_after: number, best_guess: Code | null, best_bits_expected: number | null}} Review
 * @typedef {{seat: number, name: string | null, computer: string | null, to_move: boolean,
 *   guesses: Turn[], secret?: Code}} Player
 * @typedef {{id: string, version: number, status: "waiting" | "playing" | "finished", rules: Rules,
 *   round: number, seconds_per_guess: number | null, deadline: string | null,
 *   winner_seat: number | null, rematch_id: string | null, players: Player[], seat?: number,
 *   reason: "cracked" | "out_of_guesses" | "resigned" | "timeout" | "cancelled" | null}} Duel
 * @typedef {{seat: number, token: string, duel: Duel}} Seat
 * @typedef {{name: string, hebrew: string, hex: string, symbol: string}} Color
 * @typedef {{code: string, field?: string, value?: string, turn?: number}} Problem
 */

/**
 * Where a screen draws, and the signal that it has been left.
 * @typedef {{root: HTMLElement, signal: AbortSignal}} Stage
 */

export {};
