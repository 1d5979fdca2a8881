use std::cmp::Reverse;

use rand::{Rng, RngExt};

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
    let parts = split::parts(rules.feedback(), guess, &position::candidates(rules, turns)?);
    let vaguest = parts.iter().min_by_key(|(turn, codes)| (Reverse(codes.len()), turn.score()));
    let secret = vaguest.map(|(_, codes)| codes[rng.random_range(0..codes.len())]);
    secret.ok_or(SolveError::Contradiction { turn: turns.len() })
}
