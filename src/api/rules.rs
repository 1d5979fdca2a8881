//! Rules.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::{Feedback, Preset};
use crate::game;

/// The rules that a request may give, at its top or under `rules`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RuleFields {
    pub preset: Option<Preset>,
    /// Pegs in a code.
    #[schema(minimum = 1, maximum = 10)]
    pub length: Option<i32>,
    /// How many colors, from the front of the preset's palette. The server also takes a list of names
    /// here, as under `rules`.
    #[schema(value_type = Option<i32>, minimum = 2, maximum = 16)]
    pub colors: Option<Value>,
    /// Guesses that a player gets.
    #[schema(minimum = 1, maximum = 100)]
    pub max_guesses: Option<i32>,
    /// Whether a color may occur twice, in the secret and in guesses.
    pub repeats: Option<bool>,
    /// Overrides `repeats` for guesses alone.
    pub guess_repeats: Option<bool>,
    /// With false no secret starts with the palette's first color. A guess still may.
    pub leading_zero: Option<bool>,
    /// Whether every guess must fit all earlier scores.
    pub hard: Option<bool>,
    pub feedback: Option<Feedback>,
}

/// Rules in full. They can be sent back as they are, under `rules`.
#[derive(Serialize, Deserialize, ToSchema)]
#[schema(examples(json!({
    "length": 4, "colors": ["red", "blue", "green", "purple", "pink", "yellow"],
    "max_guesses": 12, "repeats": true, "guess_repeats": true, "leading_zero": true, "hard": false,
    "feedback": "counts"
})))]
pub struct Rules {
    pub length: usize,
    pub colors: Vec<String>,
    pub max_guesses: usize,
    pub repeats: bool,
    pub guess_repeats: bool,
    /// Whether the secret may start with the first of `colors`.
    pub leading_zero: bool,
    pub hard: bool,
    pub feedback: Feedback,
}

impl From<&game::Rules> for Rules {
    fn from(rules: &game::Rules) -> Self {
        Self {
            length: rules.length(),
            colors: rules.colors().map(String::from).collect(),
            max_guesses: rules.max_guesses(),
            repeats: rules.repeats(),
            guess_repeats: rules.guess_repeats(),
            leading_zero: rules.leading_zero(),
            hard: rules.hard(),
            feedback: rules.feedback().into(),
        }
    }
}
