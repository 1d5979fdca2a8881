//! What the solver is asked, and what it says.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{MarkName, StrategyName, WrittenCode};

/// A guess, and what the rules' feedback told it. A game's turn, or the whole reply to a guess, can be
/// sent as it is. Its number is its place in the list.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ScoredGuess {
    pub guess: WrittenCode,
    /// Needed unless there are `marks`.
    #[schema(minimum = 0, maximum = 10)]
    pub bul: Option<i32>,
    /// Needed with the feedback `counts`.
    #[schema(minimum = 0, maximum = 10)]
    pub pgia: Option<i32>,
    /// With the feedback `marks`: one for each peg.
    pub marks: Option<Vec<MarkName>>,
}

impl ScoredGuess {
    /// What a turn or the reply to a guess has besides. It is ignored.
    pub const OTHER_FIELDS: [&str; 10] = [
        "turn",
        "at",
        "conflict_clue",
        "by",
        "status",
        "guesses_left",
        "version",
        "secret",
        "share",
        "duel",
    ];
}

/// Rules, and two codes that are legal under them.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"secret": ["red", "red", "pink", "pink"], "guess": ["red", "red", "red", "pink"]})))]
pub struct ScoreRequest {
    pub secret: WrittenCode,
    pub guess: WrittenCode,
}

/// Rules, and the turns so far. A game's `rules` and `guesses` can be sent as they are.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"guesses": [{"guess": ["red", "red", "blue", "blue"], "bul": 1, "pgia": 0}]})))]
pub struct SolveRequest {
    #[schema(max_items = 100)]
    pub guesses: Option<Vec<ScoredGuess>>,
    pub strategy: Option<StrategyName>,
}

/// Rules, and the turns to grade. A game's `rules` and `guesses` can be sent as they are.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"guesses": [{"guess": ["red", "red", "blue", "blue"], "bul": 1, "pgia": 0}]})))]
pub struct AnalysisRequest {
    #[schema(max_items = 100)]
    pub guesses: Option<Vec<ScoredGuess>>,
    /// With false it only counts, which is far quicker: `best_guess`, `best_bits_expected` and
    /// `regret` are null.
    pub advice: Option<bool>,
}

/// Rules, and the turns so far. A game's `rules` and `guesses` can be sent as they are.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"guesses": [{"guess": ["red", "red", "blue", "blue"], "bul": 0, "pgia": 0}], "limit": 1})))]
pub struct PositionRequest {
    #[schema(max_items = 100)]
    pub guesses: Option<Vec<ScoredGuess>>,
    /// How many of the codes that fit to list. None unless given.
    #[schema(minimum = 0, maximum = 1000)]
    pub limit: Option<i32>,
    /// A guess to weigh.
    pub guess: Option<WrittenCode>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct GamePositionRequest {
    /// How many of the codes that fit to list. None unless given.
    #[schema(minimum = 0, maximum = 1000)]
    pub limit: Option<i32>,
    /// A guess to weigh. It is not played.
    pub guess: Option<WrittenCode>,
}
