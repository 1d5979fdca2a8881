use serde::Serialize;
use utoipa::ToSchema;

use super::{Names, TurnView};
use crate::game::{Game, Move, Rules};
use crate::solver::{Advice, Quality, Review};

/// `optimal` is proved to take the fewest guesses on average from here, among legal guesses and
/// ignoring `max_guesses`. `heuristic` is good without a proof. `consistent` merely fits.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = Quality)]
enum QualityName {
    Optimal,
    Heuristic,
    Consistent,
}

/// What to guess next.
#[derive(Serialize, ToSchema)]
#[schema(as = Advice, examples(json!({"guess": ["red", "red", "blue", "green"], "candidate_count": 1296, "quality": "optimal"})))]
pub struct AdviceView<'a> {
    /// Always legal. With one guess left, it is one that can win.
    #[schema(value_type = Vec<String>)]
    guess: Names<'a>,
    /// How many codes fit the scores. On a board of more than 16,777,216 codes it can be null.
    #[schema(required)]
    candidate_count: Option<u64>,
    quality: QualityName,
}

/// A game, turn by turn.
#[derive(Serialize, ToSchema)]
#[schema(as = Analysis)]
pub struct AnalysisView<'a> {
    /// Each turn, in order.
    turns: Vec<ReviewView<'a>>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = AnalysedTurn, examples(json!({
    "turn": 1, "guess": ["red", "red", "blue", "blue"], "bul": 1, "pgia": 0, "consistent": true,
    "candidates_before": 1296, "candidates_after": 256, "bits_expected": 2.8851, "bits_gained": 2.3399,
    "best_guess": ["red", "red", "blue", "green"], "best_bits_expected": 3.0437, "regret": 0.0594
})))]
struct ReviewView<'a> {
    #[serde(flatten)]
    turn: TurnView<'a>,
    /// Whether the guess fitted the earlier scores, and any clues.
    consistent: bool,
    /// Codes still possible before this guess.
    candidates_before: u64,
    /// Codes still possible after it.
    candidates_after: u64,
    /// The entropy of this guess's scores.
    bits_expected: f64,
    /// log2 of before over after. What is above the expected was luck.
    bits_gained: f64,
    /// What `/solve` would have played. Null if the request's budget ran out, or without `advice`.
    #[schema(value_type = Option<Vec<String>>, required)]
    best_guess: Option<Names<'a>>,
    /// The entropy of the scores of `best_guess`, and null when that is.
    #[schema(required)]
    best_bits_expected: Option<f64>,
    /// How many more guesses this one costs on average than the best, with best play after it. Null
    /// without `advice`, and where that is not proved. It is always proved with at most two codes left,
    /// and on classic with `counts` outside hard mode.
    #[schema(required)]
    regret: Option<f64>,
}

impl<'a> AdviceView<'a> {
    pub fn of(rules: &'a Rules, advice: Advice) -> Self {
        let quality = match advice.quality() {
            Quality::Optimal => QualityName::Optimal,
            Quality::Heuristic => QualityName::Heuristic,
            Quality::Consistent => QualityName::Consistent,
        };
        Self {
            guess: Names(rules.palette(), advice.guess()),
            candidate_count: advice.candidate_count(),
            quality,
        }
    }
}

impl<'a> AnalysisView<'a> {
    pub fn of(game: &'a Game, reviews: &[Review]) -> Self {
        Self::with(game.rules(), reviews, |played| TurnView::in_game(game, played))
    }

    pub fn of_turns(rules: &'a Rules, reviews: &[Review]) -> Self {
        Self::with(rules, reviews, |played| TurnView::of(rules.palette(), played))
    }

    fn with(rules: &'a Rules, reviews: &[Review], turn: impl Fn(Move) -> TurnView<'a>) -> Self {
        let view = |(review, number): (&Review, usize)| {
            let played = Move { number, turn: review.turn, at: None, replayed: true };
            ReviewView {
                turn: turn(played),
                consistent: review.consistent,
                candidates_before: review.candidates_before,
                candidates_after: review.candidates_after,
                bits_expected: review.bits_expected,
                bits_gained: review.bits_gained(),
                best_guess: review.best.map(|(guess, _)| Names(rules.palette(), guess)),
                best_bits_expected: review.best.map(|(_, bits)| bits),
                regret: review.regret,
            }
        };
        Self { turns: reviews.iter().zip(1..).map(view).collect() }
    }
}
