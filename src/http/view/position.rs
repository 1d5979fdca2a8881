use serde::Serialize;
use utoipa::ToSchema;

use super::{Names, conflict};
use crate::game::{Rules, Turn};
use crate::service::Weighed;
use crate::solver::Split;

/// What the scores say. On a board of more than 16,777,216 codes the counts can be null.
#[derive(Serialize, ToSchema)]
#[schema(as = Position)]
pub struct PositionView<'a> {
    /// How many codes fit the scores.
    #[schema(required)]
    candidate_count: Option<u64>,
    /// For each place, and each color in palette order, how many of those codes have it there.
    #[schema(value_type = Option<Vec<Vec<u64>>>, required)]
    places: Option<&'a [Vec<u64>]>,
    /// Every color, in palette order.
    #[schema(required)]
    color_counts: Option<Vec<ColorCountView<'a>>>,
    /// The first `limit` codes that fit, in palette order. Without a count, any that were found.
    #[schema(value_type = Vec<Vec<String>>)]
    candidates: Vec<Names<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    guess: Option<WeighedView>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = ColorCount)]
struct ColorCountView<'a> {
    /// Its name.
    color: &'a str,
    /// The fewest pegs that it can have.
    min: usize,
    /// The most.
    max: usize,
}

/// The guess that was sent to be weighed.
#[derive(Serialize, ToSchema)]
#[schema(as = WeighedGuess)]
struct WeighedView {
    /// Whether it fits every score.
    consistent: bool,
    /// The first turn that it does not fit.
    #[schema(required)]
    conflict_turn: Option<usize>,
    /// In a puzzle: the first clue that it does not fit, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    conflict_clue: Option<usize>,
    /// The entropy of its scores.
    #[schema(required)]
    bits_expected: Option<f64>,
    /// The most codes that any of its scores would leave.
    #[schema(required)]
    worst_case: Option<u64>,
}

impl<'a> PositionView<'a> {
    pub fn of(
        rules: &'a Rules,
        clues: &[Turn],
        turns: &[Turn],
        Weighed { position, guess, split }: &'a Weighed,
    ) -> Self {
        let color_counts = position.color_counts().map(|counts| {
            let colors = rules.colors().zip(counts);
            colors
                .map(|(color, pegs)| ColorCountView { color, min: *pegs.start(), max: *pegs.end() })
                .collect()
        });
        let guess = guess.map(|guess| {
            let [conflict_clue, conflict_turn] =
                [clues, turns].map(|known| conflict(rules, known, guess));
            WeighedView {
                consistent: conflict_clue.or(conflict_turn).is_none(),
                conflict_turn,
                conflict_clue,
                bits_expected: split.as_ref().map(Split::bits_expected),
                worst_case: split.as_ref().map(Split::worst_case),
            }
        });
        Self {
            candidate_count: position.candidate_count(),
            places: position.places(),
            color_counts,
            candidates: position
                .candidates()
                .iter()
                .map(|&code| Names(rules.palette(), code))
                .collect(),
            guess,
        }
    }
}
