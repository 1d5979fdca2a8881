//! Looks back at a game, turn by turn.

use super::budget::Budget;
use super::regret::{among_two, regrets};
use super::weigh::Split;
use super::{SolveError, allowance, census, check, require_countable, solve_within};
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

    /// A turn that ruled nothing out would only slow every later count.
    fn if_telling(&self) -> Option<Turn> {
        (self.candidates_after < self.candidates_before).then_some(self.turn)
    }
}

/// Reviews `turns`, which were played with `clues` known.
pub fn analyse(rules: &Rules, clues: &[Turn], turns: &[Turn]) -> Result<Vec<Review>, SolveError> {
    let mut budget = Budget::of(ANALYSIS_STEPS);
    let mut reviews = count_within(rules, clues, turns, &mut budget)?;
    let (all, mut telling) = ([clues, turns].concat(), clues.to_vec());
    let proved = regrets(rules, &all, clues.len());
    for (played, (review, regret)) in reviews.iter_mut().zip(proved).enumerate() {
        let (guess, codes) = (review.turn.guess(), review.candidates_before);
        review.regret = regret.or_else(|| {
            (codes <= 2)
                .then(|| among_two(rules, &census::first_codes(rules, &telling, 0, 2), guess))
        });
        // A search on part of its allowance could answer otherwise than `solve`, so none is started.
        let is_affordable = budget.spend(STEPS_PER_CODE * codes.min(super::MAX_LISTED)).is_ok()
            && budget.left() >= allowance(rules);
        if is_affordable {
            let known = if clues.is_empty() { &turns[..played] } else { clues };
            let solve = |share: &mut Budget| solve_within(rules, known, Strategy::Best, share);
            let best = budget.lend(allowance(rules), solve)?.guess();
            review.best = Some((best, weigh(rules, &telling, best, &mut budget)?.bits_expected()));
        }
        telling.extend(review.if_telling());
    }
    Ok(reviews)
}

/// The same without `best` and `regret`, which take nearly all of the time.
pub fn count(rules: &Rules, turns: &[Turn]) -> Result<Vec<Review>, SolveError> {
    count_within(rules, &[], turns, &mut Budget::of(ANALYSIS_STEPS))
}

fn count_within(
    rules: &Rules,
    clues: &[Turn],
    turns: &[Turn],
    budget: &mut Budget,
) -> Result<Vec<Review>, SolveError> {
    require_countable(rules)?;
    check(rules, turns, budget)?;
    let (all, mut telling) = ([clues, turns].concat(), clues.to_vec());
    let mut reviews = Vec::with_capacity(turns.len());
    for (known, &turn) in (clues.len()..).zip(turns) {
        let split = weigh(rules, &telling, turn.guess(), budget)?;
        let review = Review {
            turn,
            consistent: rules.feedback().fits(&all[..known], turn.guess()),
            candidates_before: split.total(),
            candidates_after: split.size_of(turn.score()),
            bits_expected: split.bits_expected(),
            best: None,
            regret: None,
        };
        if review.candidates_after == 0 {
            return Err(census::contradiction(rules, &all, known + 1, budget));
        }
        telling.extend(review.if_telling());
        reviews.push(review);
    }
    Ok(reviews)
}

fn weigh(
    rules: &Rules,
    turns: &[Turn],
    guess: Code,
    budget: &mut Budget,
) -> Result<Split, SolveError> {
    let split = census::sifting(rules, turns, budget, |sieve, budget| {
        Split::of_sifted(rules.feedback(), guess, sieve, budget)
    });
    split.ok_or(SolveError::TooComplex)
}
