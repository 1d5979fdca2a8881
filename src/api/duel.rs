//! Duels.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Rules, Strategy, Turn, WrittenCode};

/// Rules, and the first player.
#[derive(Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "Host", "secret": ["red", "red", "blue", "pink"], "seconds_per_guess": 60}), json!({"computer": "best"})))]
pub struct NewDuel {
    #[schema(max_length = 64)]
    pub name: Option<String>,
    /// The code that the other player has to break. Without it, a random one.
    pub secret: Option<WrittenCode>,
    /// A token of your own making. Without it, the server makes one.
    #[schema(pattern = "^[!-~]{16,128}$")]
    pub token: Option<String>,
    /// A secret of your own. Later requests with it get the same duel, with 200.
    #[schema(pattern = "^[!-~]{16,128}$")]
    pub key: Option<String>,
    /// The time for round 1, from when the second seat is filled. Without it, round 1 waits.
    #[schema(minimum = 1, maximum = 604800)]
    pub seconds_first_round: Option<i32>,
    /// The time for each round from round 2. Whoever is late loses.
    #[schema(minimum = 1, maximum = 604800)]
    pub seconds_per_guess: Option<i32>,
    /// The computer takes the other seat, and plays this strategy.
    pub computer: Option<Strategy>,
}

/// The second player.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "Guest"})))]
pub struct NewPlayer {
    #[schema(max_length = 64)]
    pub name: Option<String>,
    /// The code that the other player has to break. Without it, a random one.
    pub secret: Option<WrittenCode>,
    /// A token of your own making. A join that is repeated with it gets the same seat.
    #[schema(pattern = "^[!-~]{16,128}$")]
    pub token: Option<String>,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"secret": ["yellow", "green", "green", "blue"]})))]
pub struct RematchRequest {
    /// Your code for the rematch. Without it, a random one.
    pub secret: Option<WrittenCode>,
}

/// Where a duel stands.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum DuelStatus {
    Waiting,
    Playing,
    Finished,
}

/// Why a duel ended.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum DuelReason {
    Cracked,
    OutOfGuesses,
    Resigned,
    Timeout,
    Cancelled,
    #[serde(other, skip_serializing)]
    Unknown,
}

/// Two players breaking each other's codes.
#[derive(Serialize, Deserialize, ToSchema)]
#[schema(examples(json!({
    "id": "0b9d6c1e-52f4-4e0a-8c37-a1f6d4e9b728", "version": 3, "status": "playing",
    "rules": {
        "length": 4, "colors": ["red", "blue", "green", "purple", "pink", "yellow"],
        "max_guesses": 12, "repeats": true, "guess_repeats": true, "leading_zero": true, "hard": false, "feedback": "counts"
    },
    "open": false, "round": 1, "seconds_first_round": null, "seconds_per_guess": 60, "deadline": null, "winner_seat": null, "resigned_seat": null, "reason": null, "rematch_id": null,
    "created_at": "2026-03-01T10:00:00Z", "expires_at": "2026-03-08T10:00:05Z",
    "players": [
        {"seat": 0, "name": "Host", "computer": null, "to_move": false,
         "guesses": [{"turn": 1, "guess": ["red", "red", "blue", "blue"], "bul": 1, "pgia": 1}]},
        {"seat": 1, "name": "Guest", "computer": null, "to_move": true, "guesses": []}
    ]
})))]
pub struct Duel {
    /// The invitation. Whoever has it can watch, and take an open seat.
    pub id: Uuid,
    /// Grows with each change.
    pub version: u64,
    pub status: DuelStatus,
    /// Whether anyone may take the empty seat. In a rematch it is reserved.
    pub open: bool,
    pub rules: Rules,
    /// From 1, or 0 before the start.
    pub round: usize,
    /// The time for round 1, from when the second seat is filled.
    #[schema(required)]
    pub seconds_first_round: Option<u32>,
    /// The time for each later round.
    #[schema(required)]
    pub seconds_per_guess: Option<u32>,
    /// When this round's guesses are due.
    #[schema(required)]
    pub deadline: Option<Timestamp>,
    /// Null in a draw, and until the end.
    #[schema(required)]
    pub winner_seat: Option<usize>,
    /// Who gave up or cancelled, if anyone did. A duel can be `cracked` and resigned in one round.
    #[schema(required)]
    pub resigned_seat: Option<usize>,
    #[schema(required)]
    pub reason: Option<DuelReason>,
    /// The duel that follows, once either player has asked for it.
    #[schema(required)]
    pub rematch_id: Option<Uuid>,
    pub created_at: Timestamp,
    #[schema(required)]
    pub expires_at: Option<Timestamp>,
    /// Those who have sat down, by seat. A rematch may be opened from seat 1.
    pub players: Vec<Player>,
    /// With a token: that player's seat.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub seat: Option<usize>,
}

/// One side of a duel.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct Player {
    pub seat: usize,
    #[schema(required)]
    pub name: Option<String>,
    /// The name of its strategy, if the computer has this seat.
    #[schema(required)]
    pub computer: Option<Strategy>,
    /// Whether the round waits for this player. It never waits for the computer.
    pub to_move: bool,
    /// This player's guesses at the other's code.
    pub guesses: Vec<Turn>,
    /// This player's own code: shown with their token, and to all once the duel is finished, unless
    /// it was cancelled.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub secret: Option<Vec<String>>,
}

/// A seat in a duel.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct Seat {
    pub seat: usize,
    /// Send it as `Authorization: Bearer TOKEN`. The server keeps only its hash.
    pub token: String,
    pub duel: Duel,
}

/// A scored guess, and the duel as it is now.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct DuelGuessResult {
    #[serde(flatten)]
    pub turn: Turn,
    pub duel: Duel,
}
