//! Fixed pseudo-randomness: the solver must answer alike on every machine.

use crate::game::{Code, Turn};

/// SplitMix64's step: every bit of the result depends on every bit of `seed`.
pub fn mix(seed: u64) -> u64 {
    let mut bits = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// 128 mixed bits. A sum of these names a set, whatever its order.
pub fn fingerprint(number: u64) -> u128 {
    u128::from(mix(number)) << 64 | u128::from(mix(!number))
}

pub fn code_number(code: Code) -> u64 {
    code.pegs().iter().fold(0, |number, &peg| number << 4 | u64::from(peg))
}

/// Distinct for distinct turns, and from every code's number.
pub fn turn_number(turn: &Turn) -> u64 {
    let score = u64::from(turn.score().bul()) << 4 | u64::from(turn.score().pgia());
    let marks = turn.score().marks().fold(0, |marks, mark| 3 * marks + mark as u64);
    // Marks imply the score, so they can take its place.
    let told = if marks > 0 { 512 + marks } else { 256 + score };
    told << 40 | code_number(turn.guess())
}

pub struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn seeded_by(turns: &[Turn]) -> Self {
        Self(turns.iter().fold(0, |seed, turn| mix(seed ^ turn_number(turn))))
    }

    /// Seeded puzzles depend on this sequence, so it never changes.
    pub fn roll(&mut self) -> u64 {
        self.0 = mix(self.0);
        self.0
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (((self.roll() >> 32) * bound as u64) >> 32) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
