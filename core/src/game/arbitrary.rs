//! Inputs for property tests. The server's crate compiles this file too.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::game::{Code, Feedback, Preset, Rules, secret};

/// The same cases on every run, and no files left behind.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1296),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Any board, with and without each kind of repeats, a leading zero and hard mode, and with any feedback.
pub fn any_rules() -> impl Strategy<Value = Rules> + Clone {
    (1..=10usize, 2..=16usize, any::<[bool; 5]>(), prop::sample::select(&Feedback::ALL)).prop_map(
        |(length, colors, [digits, repeats, guess_repeats, leading_zero, hard], feedback)| {
            let repeats = repeats || length > colors;
            let board = Rules::builder(if digits { Preset::Digits } else { Preset::Classic })
                .length(length)
                .color_count(colors);
            board
                .repeats(repeats)
                .guess_repeats(repeats || guess_repeats)
                .leading_zero(leading_zero)
                .hard(hard)
                .feedback(feedback)
                .build()
                .unwrap()
        },
    )
}

pub fn pick(rules: &Rules, number: u64) -> Code {
    secret::numbered(rules, number % rules.code_count())
}
