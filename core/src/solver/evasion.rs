use std::cmp::Reverse;

use rand::{Rng, RngExt};

use super::budget::Budget;
use super::weigh::Split;
use super::{SolveError, census};
use crate::game::{Code, Rules, Turn};

/// A secret that fits `turns` and gives `guess` the score that leaves the most codes: on a tie the
/// fewest bul, then the fewest pgia. The rules must be countable.
pub fn evade(
    rules: &Rules,
    turns: &[Turn],
    guess: Code,
    rng: &mut impl Rng,
) -> Result<Code, SolveError> {
    let split = census::sifting(rules, turns, &mut Budget::unlimited(), |sieve, budget| {
        Split::of_sifted(rules.feedback(), guess, sieve, budget)
    });
    let vaguest =
        split.and_then(|split| split.parts().min_by_key(|&(score, size)| (Reverse(size), score)));
    let secret = vaguest.and_then(|(score, size)| {
        let turns = [turns, &[Turn::new(guess, score)]].concat();
        census::first_codes(rules, &turns, rng.random_range(0..size), 1).pop()
    });
    secret.ok_or(SolveError::TooComplex)
}
