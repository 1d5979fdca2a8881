//! Rules.

use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::{FeedbackName, PresetName};

/// The rules that a request may give, at its top or under `rules`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RuleFields {
    pub preset: Option<PresetName>,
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
    pub feedback: Option<FeedbackName>,
}
