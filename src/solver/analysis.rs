//! Looks back at a game, turn by turn.

use super::budget::Budget;
use super::{SolveError, allowance, position, require_listable, solve_within, split};
use crate::game::{Code, Rules, Strategy, Turn};

/// For all of one game's best guesses together.
const ANALYSIS_STEPS: u64 = 400_000_000;
/// What an answer may take besides its search: listing the position, and the last-resort ranking.
const STEPS_PER_CODE: u64 = 300;

#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    pub turn: Turn,
    pub consistent: bool,
    pub candidates_before: usize,
    pub candidates_after: usize,
    pub bits_expected: f64,
    /// What `solve` would have played, and the bits expected of that. `None` once the budget is spent.
    pub best: Option<(Code, f64)>,
}

impl Review {
    pub fn bits_gained(&self) -> f64 {
        (self.candidates_before as f64 / self.candidates_after as f64).log2()
    }
}

pub fn analyse(rules: &Rules, turns: &[Turn]) -> Result<Vec<Review>, SolveError> {
    require_listable(rules)?;
    let feedback = rules.feedback();
    let mut budget = Budget::of(ANALYSIS_STEPS);
    let mut codes = position::candidates(rules, &[])?;
    let mut reviews = Vec::with_capacity(turns.len());
    for (played, &turn) in turns.iter().enumerate() {
        let earlier = &turns[..played];
        // A search on part of its allowance could answer otherwise than `solve`, so none is started.
        let affordable = budget.spend(STEPS_PER_CODE * codes.len() as u64).is_ok()
            && budget.left() >= allowance(rules);
        let advise = || {
            budget
                .lend(allowance(rules), |share| solve_within(rules, earlier, Strategy::Best, share))
        };
        let best = affordable.then(advise).transpose()?;
        let best = best
            .map(|advice| (advice.guess(), split::bits_expected(feedback, advice.guess(), &codes)));
        let (candidates_before, bits_expected) =
            (codes.len(), split::bits_expected(feedback, turn.guess(), &codes));
        codes.retain(|&code| feedback.allows(&turn, code));
        let consistent = feedback.fits(earlier, turn.guess());
        reviews.push(Review {
            turn,
            consistent,
            candidates_before,
            candidates_after: codes.len(),
            bits_expected,
            best,
        });
    }
    Ok(reviews)
}
