//! How one guess splits a set of codes by score.

use smallvec::SmallVec;

use crate::game::{Code, Feedback, Turn};

/// How many of `codes` give each outcome to `guess`, in the outcomes' order, without the empty ones.
#[cfg(test)]
pub fn sizes(feedback: Feedback, guess: Code, codes: &[Code]) -> Vec<usize> {
    let mut sizes = vec![0; feedback.outcome_limit(guess.pegs().len())];
    for &code in codes {
        sizes[usize::from(feedback.outcome(code, guess))] += 1;
    }
    sizes.retain(|&size| size > 0);
    sizes
}

/// The codes that each score of `guess` leaves, in the outcomes' order.
pub fn parts(feedback: Feedback, guess: Code, codes: &[Code]) -> Vec<(Turn, Vec<Code>)> {
    let mut sorted: Vec<_> =
        codes.iter().map(|&code| (feedback.outcome(code, guess), code)).collect();
    sorted.sort_by_key(|&(outcome, _)| outcome);
    let runs = sorted.chunk_by(|a, b| a.0 == b.0);
    runs.map(|run| (feedback.turn(run[0].1, guess), run.iter().map(|&(_, code)| code).collect()))
        .collect()
}

/// How many of `codes` give `guess` a score that an earlier one gave, counted no further than two.
pub fn collisions(feedback: Feedback, guess: Code, codes: impl Iterator<Item = Code>) -> u32 {
    let words = feedback.outcome_limit(guess.pegs().len()).div_ceil(64);
    let (mut seen, mut collisions) = (SmallVec::<[u64; 4]>::from_elem(0, words), 0);
    for code in codes {
        let outcome = usize::from(feedback.outcome(code, guess));
        let (word, bit) = (&mut seen[outcome / 64], 1 << (outcome % 64));
        collisions += u32::from(*word & bit != 0);
        *word |= bit;
        if collisions == 2 {
            break;
        }
    }
    collisions
}
