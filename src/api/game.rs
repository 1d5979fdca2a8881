//! A game for one player.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Clue, GameStatus, RoomStatus, Rules, Strategy, Turn, WrittenCode};

/// Rules, and at most one of `secret`, `seed`, `daily`, `from` and `evasive`. With none of
/// those the secret is random.
#[derive(Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"preset": "classic"}), json!({"length": 5, "colors": 8, "seed": "our office"})))]
pub struct NewGame {
    /// A person's own code, for a friend to break.
    pub secret: Option<WrittenCode>,
    /// Up to 256 bytes. The same seed and board give the same secret on every server. A blank
    /// one is absent.
    #[schema(max_length = 256)]
    pub seed: Option<String>,
    /// The code of this date, up to tomorrow in UTC. The server also takes `true`, for today.
    #[schema(value_type = Option<String>, examples("2026-03-01"))]
    pub daily: Option<Value>,
    /// A finished game's id, to play its rules and secret afresh. It takes no rules.
    #[schema(format = "uuid")]
    pub from: Option<String>,
    /// No fixed secret: each score is the truthful one that leaves the most codes. For boards
    /// of up to 16,777,216 codes.
    pub evasive: Option<bool>,
    /// Adds `clues` that exactly one code fits, and makes `max_guesses` 3 unless given. For
    /// boards of up to 16,777,216 codes, and not with `hard`, `evasive` or `from`.
    pub puzzle: Option<bool>,
    /// A secret of your own. Later requests with it get the same game, with 200.
    #[schema(pattern = "^[!-~]{16,128}$")]
    pub key: Option<String>,
}

/// A guess. The body may also be the code alone: a JSON list or string, or plain text.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"guess": ["red", "blue", "green", "pink"]})))]
pub struct GuessRequest {
    pub guess: WrittenCode,
    /// The turn that this guess is for, from 1. With it, sending the guess again is safe: the
    /// first answer is repeated and nothing changes.
    #[schema(minimum = 1)]
    pub turn: Option<i32>,
    /// In a game that people share: who guesses. The turn then carries it. Not in a duel.
    #[schema(max_length = 64)]
    pub by: Option<String>,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"strategy": "best"})))]
pub struct HintRequest {
    pub strategy: Option<Strategy>,
}

/// The body of a route that takes no fields.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoFields {}

/// Where the secret came from.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum GameMode {
    Random,
    Chosen,
    Seeded,
    Daily,
    Copied,
    Evasive,
    Room,
    #[serde(other, skip_serializing)]
    Unknown,
}

/// A game. Once it is over it also has `secret`, `finished_at` and `share`. Go by `status`:
/// in a room, a lost game can be without its `secret` until the room finishes.
#[derive(Serialize, Deserialize, ToSchema)]
#[schema(examples(json!({
    "id": "6f1c2a9e-3b7d-4c55-9a41-0d8e5f7b2c13", "version": 2, "status": "playing", "mode": "random",
    "rules": {
        "length": 4, "colors": ["red", "blue", "green", "purple", "pink", "yellow"],
        "max_guesses": 12, "repeats": true, "guess_repeats": true, "leading_zero": true, "hard": false, "feedback": "counts"
    },
    "guesses": [{"turn": 1, "guess": ["red", "red", "blue", "blue"], "bul": 1, "pgia": 1}],
    "guesses_left": 11, "hints_used": 0,
    "created_at": "2026-03-01T10:00:00Z", "expires_at": "2026-03-08T10:00:05Z"
})))]
pub struct Game {
    /// Whoever has it controls the game.
    pub id: Uuid,
    /// The room that it is in.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub room_id: Option<Uuid>,
    #[serde(flatten)]
    pub state: WatchedGame,
}

/// A game without the ids that give control of it, or lead to its room.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct WatchedGame {
    /// Grows with each change.
    pub version: u64,
    pub status: GameStatus,
    pub mode: GameMode,
    /// The date of a daily game.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(format = Date, nullable = false)]
    pub daily: Option<String>,
    /// In a room: where that stands.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub room_status: Option<RoomStatus>,
    /// In a room: when that closes, or null.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deadline: Option<Option<Timestamp>>,
    pub rules: Rules,
    /// In a puzzle: scored guesses that exactly one code fits. A lobby does not show them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub clues: Vec<Clue>,
    pub guesses: Vec<Turn>,
    /// Guesses not used.
    pub guesses_left: usize,
    /// Positions in which a hint was asked for.
    pub hints_used: u8,
    pub created_at: Timestamp,
    /// When it is forgotten, unless it changes before. Null if the server forgets nothing.
    #[schema(required)]
    pub expires_at: Option<Timestamp>,
    /// Present, and true, if the player gave up.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub resigned: Option<bool>,
    /// Present, and true, if its room finished while it was in play.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub closed: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub secret: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub finished_at: Option<Timestamp>,
    /// The result, and a spoiler-free row of emoji for each guess.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub share: Option<String>,
}

/// A scored guess. If it ended the game it also has `share`, and `secret` unless a room still hides that.
#[derive(Serialize, Deserialize, ToSchema)]
#[schema(examples(json!({
    "turn": 1, "guess": ["red", "blue", "green", "pink"], "bul": 1, "pgia": 1,
    "status": "playing", "guesses_left": 11, "version": 2
})))]
pub struct GuessResult {
    #[serde(flatten)]
    pub turn: Turn,
    pub status: GameStatus,
    pub guesses_left: usize,
    pub version: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub secret: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub share: Option<String>,
}

/// What to send to those who may watch.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct WatchLink {
    /// Opaque, and safe in a URL. It is the same each time, and on every server.
    pub watch_id: String,
}
