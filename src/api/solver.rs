//! What the solver is asked, and what it says.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Mark, Strategy, Turn, WrittenCode};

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
    pub marks: Option<Vec<Mark>>,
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
    pub strategy: Option<Strategy>,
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

/// `optimal` is proved to take the fewest guesses on average from here, among legal guesses and
/// ignoring `max_guesses`. `heuristic` is good without a proof. `consistent` merely fits.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Quality {
    Optimal,
    Heuristic,
    Consistent,
    #[serde(other, skip_serializing)]
    Unknown,
}

/// What to guess next.
#[derive(Serialize, Deserialize, ToSchema)]
#[schema(examples(json!({"guess": ["red", "red", "blue", "green"], "candidate_count": 1296, "quality": "optimal"})))]
pub struct Advice {
    /// Always legal. With one guess left, it is one that can win.
    pub guess: Vec<String>,
    /// How many codes fit the scores. On a board of more than 16,777,216 codes it can be null.
    #[schema(required)]
    pub candidate_count: Option<u64>,
    pub quality: Quality,
}

/// A game, turn by turn.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct Analysis {
    /// Each turn, in order.
    pub turns: Vec<AnalysedTurn>,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[schema(examples(json!({
    "turn": 1, "guess": ["red", "red", "blue", "blue"], "bul": 1, "pgia": 0, "consistent": true,
    "candidates_before": 1296, "candidates_after": 256, "bits_expected": 2.8851, "bits_gained": 2.3399,
    "best_guess": ["red", "red", "blue", "green"], "best_bits_expected": 3.0437, "regret": 0.0594
})))]
pub struct AnalysedTurn {
    #[serde(flatten)]
    pub turn: Turn,
    /// Whether the guess fitted the earlier scores, and any clues.
    pub consistent: bool,
    /// Codes still possible before this guess.
    pub candidates_before: u64,
    /// Codes still possible after it.
    pub candidates_after: u64,
    /// The entropy of this guess's scores.
    pub bits_expected: f64,
    /// log2 of before over after. What is above the expected was luck.
    pub bits_gained: f64,
    /// What `/solve` would have played. Null if the request's budget ran out, or without `advice`.
    #[schema(required)]
    pub best_guess: Option<Vec<String>>,
    /// The entropy of the scores of `best_guess`, and null when that is.
    #[schema(required)]
    pub best_bits_expected: Option<f64>,
    /// How many more guesses this one costs on average than the best, with best play after it. Null
    /// without `advice`, and where that is not proved. It is always proved with at most two codes left,
    /// and on classic with `counts` outside hard mode.
    #[schema(required)]
    pub regret: Option<f64>,
}

/// What the scores say. On a board of more than 16,777,216 codes the counts can be null.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct Position {
    /// How many codes fit the scores.
    #[schema(required)]
    pub candidate_count: Option<u64>,
    /// For each place, and each color in palette order, how many of those codes have it there.
    #[schema(required)]
    pub places: Option<Vec<Vec<u64>>>,
    /// Every color, in palette order.
    #[schema(required)]
    pub color_counts: Option<Vec<ColorCount>>,
    /// The first `limit` codes that fit, in palette order. Without a count, any that were found.
    pub candidates: Vec<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub guess: Option<WeighedGuess>,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub struct ColorCount {
    /// Its name.
    pub color: String,
    /// The fewest pegs that it can have.
    pub min: usize,
    /// The most.
    pub max: usize,
}

/// The guess that was sent to be weighed.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct WeighedGuess {
    /// Whether it fits every score.
    pub consistent: bool,
    /// The first turn that it does not fit.
    #[schema(required)]
    pub conflict_turn: Option<usize>,
    /// In a puzzle: the first clue that it does not fit, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub conflict_clue: Option<usize>,
    /// The entropy of its scores.
    #[schema(required)]
    pub bits_expected: Option<f64>,
    /// The most codes that any of its scores would leave.
    #[schema(required)]
    pub worst_case: Option<u64>,
}
