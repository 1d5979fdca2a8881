//! A game for one player.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::{StrategyName, WrittenCode};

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
#[schema(examples(json!({"guess": ["red", "blue", "green", "pink"], "turn": 1})))]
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
    pub strategy: Option<StrategyName>,
}

/// The body of a route that takes no fields.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoFields {}
