use serde::{Deserialize, Serialize};

use crate::game::{Board, Code, Feedback, Moment, Palette, PartialRules, Rules};

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredRules {
    length: usize,
    colors: StoredPalette,
    max_guesses: usize,
    repeats: bool,
    guess_repeats: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    no_leading_zero: bool,
    hard: bool,
    #[serde(with = "StoredFeedback")]
    feedback: Feedback,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Feedback", rename_all = "snake_case")]
enum StoredFeedback {
    Counts,
    Marks,
    Bul,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredPalette {
    BuiltIn(u8),
    Digits(u8),
    Named(Vec<String>),
}

/// What a stored game without `rules` has. It is written out here, since it may never change.
impl Default for StoredRules {
    fn default() -> Self {
        Self {
            length: 4,
            colors: StoredPalette::BuiltIn(6),
            max_guesses: 12,
            repeats: true,
            guess_repeats: true,
            no_leading_zero: false,
            hard: false,
            feedback: Feedback::Counts,
        }
    }
}

impl StoredRules {
    pub fn of(rules: &Rules) -> Self {
        let colors = match *rules.palette() {
            Palette::Colors(count) => StoredPalette::BuiltIn(count),
            Palette::Digits(count) => StoredPalette::Digits(count),
            Palette::Custom(_) => StoredPalette::Named(rules.colors().map(String::from).collect()),
        };
        Self {
            length: rules.length(),
            colors,
            max_guesses: rules.max_guesses(),
            repeats: rules.repeats(),
            guess_repeats: rules.guess_repeats(),
            no_leading_zero: !rules.leading_zero(),
            hard: rules.hard(),
            feedback: rules.feedback(),
        }
    }

    pub fn restore(self) -> Option<Rules> {
        let palette = match self.colors {
            StoredPalette::BuiltIn(count) => Palette::Colors(count).first(count.into()).ok()?,
            StoredPalette::Digits(count) => Palette::Digits(count).first(count.into()).ok()?,
            StoredPalette::Named(names) => Palette::stored(&names)?,
        };
        let rules = PartialRules {
            length: Some(self.length),
            max_guesses: Some(self.max_guesses),
            repeats: Some(self.repeats),
            guess_repeats: Some(self.guess_repeats),
            leading_zero: Some(!self.no_leading_zero),
            hard: Some(self.hard),
            feedback: Some(self.feedback),
            ..PartialRules::default()
        };
        rules.build_on(palette).ok()
    }
}

pub fn restore_secret(rules: &Rules, hex: &str) -> Option<Code> {
    rules.check_secret(Code::from_hex(hex)?).ok()
}

/// A guess, and the second in which it was played.
pub type StoredGuess = (String, Option<i64>);

pub fn store_guesses(board: &Board) -> Vec<StoredGuess> {
    let seconds = |at: Moment| at.millis() / 1000;
    board.moves().map(|played| (played.turn.guess().to_hex(), played.at.map(seconds))).collect()
}

pub fn restore_guesses(guesses: &[StoredGuess]) -> Option<Vec<(Code, Option<Moment>)>> {
    let moment = |seconds: i64| Moment::from_millis(seconds.saturating_mul(1000));
    guesses.iter().map(|(hex, at)| Some((Code::from_hex(hex)?, at.map(moment)))).collect()
}
