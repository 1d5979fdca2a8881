use serde::{Deserialize, Serialize};

use crate::game::{Code, PartialRules, RuleValues, Rules};

#[derive(Serialize, Deserialize)]
pub struct StoredRules {
    length: usize,
    colors: Vec<String>,
    max_guesses: usize,
    repeats: bool,
    guess_repeats: bool,
    hard: bool,
}

impl StoredRules {
    pub fn of(rules: &Rules) -> Self {
        let RuleValues { length, palette, max_guesses, repeats, guess_repeats, hard } =
            rules.values();
        let colors = palette.names().map(String::from).collect();
        Self { length, colors, max_guesses, repeats, guess_repeats, hard }
    }

    pub fn restore(self) -> Option<Rules> {
        let Self { length, colors, max_guesses, repeats, guess_repeats, hard } = self;
        let rules = PartialRules {
            preset: None,
            length: Some(length),
            color_names: Some(colors),
            color_count: None,
            max_guesses: Some(max_guesses),
            repeats: Some(repeats),
            guess_repeats: Some(guess_repeats),
            hard: Some(hard),
        };
        rules.build().ok()
    }
}

pub fn restore_secret(rules: &Rules, hex: &str) -> Option<Code> {
    rules.check_secret(Code::from_hex(hex)?).ok()
}

pub fn restore_codes(hexes: &[String]) -> Option<Vec<Code>> {
    hexes.iter().map(|hex| Code::from_hex(hex)).collect()
}
