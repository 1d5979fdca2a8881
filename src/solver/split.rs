//! How one guess splits a set of codes by score.

use crate::game::{Code, MAX_LENGTH, Score, Turn};

const SIDE: usize = MAX_LENGTH + 1;

/// How many of `codes` give each score to `guess`: by bul, then pgia, without the empty ones.
pub fn sizes(guess: Code, codes: &[Code]) -> Vec<(Score, usize)> {
    let mut sizes = [[0; SIDE]; SIDE];
    for &code in codes {
        let score = Score::of(code, guess);
        sizes[usize::from(score.bul())][usize::from(score.pgia())] += 1;
    }
    let scores = (0..SIDE).flat_map(|bul| (0..SIDE).map(move |pgia| (bul, pgia)));
    let sized = scores.map(|(bul, pgia)| (Score::new(bul as u8, pgia as u8), sizes[bul][pgia]));
    sized.filter(|&(_, size)| size > 0).collect()
}

/// The codes that each score of `guess` leaves.
pub fn parts(guess: Code, codes: &[Code]) -> Vec<(Turn, Vec<Code>)> {
    let turns = sizes(guess, codes).into_iter().map(|(score, _)| Turn::new(guess, score));
    turns
        .map(|turn| (turn, codes.iter().copied().filter(|&code| turn.allows(code)).collect()))
        .collect()
}

/// How many of `codes` give `guess` a score that an earlier one gave, counted no further than two.
pub fn collisions(guess: Code, codes: impl Iterator<Item = Code>) -> u32 {
    let (mut seen, mut collisions) = (0u128, 0);
    for code in codes {
        let score = Score::of(code, guess);
        let bit = 1 << (usize::from(score.bul()) * SIDE + usize::from(score.pgia()));
        collisions += u32::from(seen & bit != 0);
        seen |= bit;
        if collisions == 2 {
            break;
        }
    }
    collisions
}

/// The entropy of the score that `guess` gets from one of `codes`, in bits.
pub fn bits_expected(guess: Code, codes: &[Code]) -> f64 {
    let total = codes.len() as f64;
    sizes(guess, codes)
        .iter()
        .map(|&(_, size)| size as f64 / total * (total / size as f64).log2())
        .sum()
}
