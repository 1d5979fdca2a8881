// The shapes of the API's replies, as far as this page reads them. See /docs.

/**
 * @typedef {string[]} Code
 * @typedef {{length: number, colors: string[], max_guesses: number, repeats: boolean,
 *   guess_repeats: boolean, leading_zero?: boolean, hard: boolean, feedback?: string}} Rules
 * @typedef {{bul: number, pgia: number, marks?: string[]}} Score
 * @typedef {Score & {guess: Code, by?: string}} Turn
 * @typedef {{id: string, version: number, status: "playing" | "won" | "lost", mode: string,
 *   daily?: string, rules: Rules, clues?: Turn[], guesses: Turn[], guesses_left: number,
 *   secret?: Code, share?: string, hints_used: number, room_id?: string, room_status?: string}} Game
 * @typedef {{player: number, name: string | null, status: string, rank: number | null, turns: number,
 *   hints_used: number, seconds_taken: number | null, joined_late: boolean, points: number,
 *   total_points: number, total_rank: number}} Standing
 * @typedef {{id: string, version: number, status: "waiting" | "playing" | "finished", open: boolean,
 *   title: string | null, host_name: string | null, rules: Rules, lobby: boolean, hints: boolean,
 *   reveal: string, host_sees: boolean, deadline: string | null, next_room_id: string | null,
 *   pin: string | null, round: number, previous_room_id: string | null, max_players: number,
 *   secret?: Code, player_count: number, players: Standing[]}} Room
 * @typedef {{candidate_count: number | null, places: number[][] | null, candidates: Code[],
 *   color_counts: {color: string, min: number, max: number}[] | null}} Position
 * @typedef {Turn & Pick<Game, "version" | "status" | "guesses_left" | "secret" | "share">
 *   & {turn: number}} GuessResult
 * @typedef {{guess: Code, candidate_count: number | null, quality: string}} Advice
 * @typedef {Turn & {turn: number, candidates_before: number, candidates_after: number,
 *   bits_expected: number, bits_gained: number, regret: number | null,
 *   best_guess: Code | null, best_bits_expected: number | null}} Review
 * @typedef {{seat: number, name: string | null, computer: string | null, to_move: boolean,
 *   guesses: Turn[], secret?: Code}} Player
 * @typedef {{id: string, version: number, status: "waiting" | "playing" | "finished", open: boolean,
 *   rules: Rules, round: number, seconds_first_round: number | null,
 *   seconds_per_guess: number | null, deadline: string | null, winner_seat: number | null,
 *   resigned_seat: number | null, rematch_id: string | null, players: Player[], seat?: number,
 *   reason: "cracked" | "out_of_guesses" | "resigned" | "timeout" | "cancelled" | null}} Duel
 * @typedef {{seat: number, token: string, duel: Duel}} Seat
 * @typedef {{name: string, hebrew: string, hex: string, symbol: string}} Color
 * @typedef {{code: string, reason?: string, field?: string, value?: string, turn?: number,
 *   suspects?: number[], matches?: string[], allowed?: string[], conflicts_with?: string,
 *   min?: number, max?: number, expected?: number | Score, actual?: number | Score}} Problem
 */

export {};
