//! Looks back at a game, turn by turn.

use super::budget::Budget;
use super::regret::regrets;
use super::weigh::Split;
use super::{SolveError, allowance, census, require_countable, solve_within};
use crate::game::{Code, Rules, Strategy, Turn};

/// For all of one game's best guesses together.
const ANALYSIS_STEPS: u64 = 400_000_000;
/// What an answer may take besides its search: listing the position, and the last-resort ranking.
const STEPS_PER_CODE: u64 = 300;

#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    pub turn: Turn,
    pub consistent: bool,
    pub candidates_before: u64,
    pub candidates_after: u64,
    pub bits_expected: f64,
    /// What `solve` would have played, and the bits expected of that. `None` once the budget is spent.
    pub best: Option<(Code, f64)>,
    /// How many more guesses it costs on average than the best, where that is proved.
    pub regret: Option<f64>,
}

impl Review {
    pub fn bits_gained(&self) -> f64 {
        (self.candidates_before as f64 / self.candidates_after as f64).log2()
    }
}

/// Reviews `turns`, which were played with `clues` known.
pub fn analyse(rules: &Rules, clues: &[Turn], turns: &[Turn]) -> Result<Vec<Review>, SolveError> {
    require_countable(rules)?;
    let (mut budget, all) = (Budget::of(ANALYSIS_STEPS), [clues, turns].concat());
    // A turn that ruled nothing out would only slow every later count.
    let mut telling = clues.to_vec();
    let mut reviews = Vec::with_capacity(turns.len());
    for ((played, &turn), regret) in turns.iter().enumerate().zip(regrets(rules, &all, clues.len()))
    {
        let earlier = &all[..clues.len() + played];
        let weigh = |guess, budget: &mut Budget| {
            let split = census::sifting(rules, &telling, budget, |sieve, budget| {
                Split::of_sifted(rules.feedback(), guess, sieve, budget)
            });
            split.ok_or(SolveError::TooComplex)
        };
        let split = weigh(turn.guess(), &mut budget)?;
        let (candidates_before, candidates_after) = (split.total(), split.size_of(turn.score()));
        // A search on part of its allowance could answer otherwise than `solve`, so none is started.
        let is_affordable =
            budget.spend(STEPS_PER_CODE * candidates_before.min(super::MAX_LISTED)).is_ok()
                && budget.left() >= allowance(rules);
        let mut best = None;
        if is_affordable {
            let known = if clues.is_empty() { earlier } else { clues };
            let advice = budget.lend(allowance(rules), |share| {
                solve_within(rules, known, Strategy::Best, share)
            })?;
            best = Some((advice.guess(), weigh(advice.guess(), &mut budget)?.bits_expected()));
        }
        let consistent = rules.feedback().fits(earlier, turn.guess());
        let bits_expected = split.bits_expected();
        reviews.push(Review {
            turn,
            consistent,
            candidates_before,
            candidates_after,
            bits_expected,
            best,
            regret,
        });
        telling.extend((candidates_after < candidates_before).then_some(turn));
    }
    Ok(reviews)
}
