use std::cmp::Reverse;

use rand::Rng;
use rand::seq::IndexedRandom;

use super::{SolveError, position, split};
use crate::game::{Code, Rules, Turn};

/// A secret that fits `turns` and gives `guess` the score that leaves the most codes: on a tie the
/// fewest bul, then the fewest pgia. The rules must be listable.
pub fn evade(
    rules: &Rules,
    turns: &[Turn],
    guess: Code,
    rng: &mut impl Rng,
) -> Result<Code, SolveError> {
    let mut codes = position::candidates(rules, turns)?;
    let vaguest =
        split::sizes(guess, &codes).into_iter().min_by_key(|&(score, size)| (Reverse(size), score));
    codes.retain(|&code| vaguest.is_some_and(|(score, _)| Turn::new(guess, score).allows(code)));
    codes.choose(rng).copied().ok_or(SolveError::Contradiction { turn: turns.len() })
}
