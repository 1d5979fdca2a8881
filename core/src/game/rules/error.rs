use crate::text::quoted;

/// Why rules cannot be played or won.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RulesError(#[doc(hidden)] pub RulesFault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesFault {
    #[error("{field} must be from 1 to {max}.")]
    OutOfRange { field: &'static str, max: usize },
    #[error("colors must be a count from 2 to 16, or a list of 2 to 16 names.")]
    ColorCount,
    #[error("colors is {count}, but the list that it overrides has only {listed}.")]
    MoreThanListed { count: usize, listed: usize },
    #[error("The color name {} is longer than 32 characters. Rename it.", quoted(.0))]
    LongName(String),
    #[error("The color name {} has a space, comma or semicolon, and those separate colors. Rename it.", quoted(.0))]
    SeparatorInName(String),
    #[error("The color name {} has a control character. Rename it.", quoted(.0))]
    ControlInName(String),
    #[error("The color name {} has nothing to see. Rename it.", quoted(.0))]
    BlankName(String),
    #[error("The colors {} and {} read the same. Rename one.", quoted(.0), quoted(.1))]
    Twins(String, String),
    #[error(
        "{colors} colors cannot fill {length} pegs without repeats. Add colors, shorten the code or allow repeats."
    )]
    TooFewColors { colors: usize, length: usize },
    #[error(
        "A secret with repeats could never be guessed. Allow guess_repeats, or turn repeats off."
    )]
    Unguessable,
}

impl RulesError {
    /// The rule to change, as the HTTP API names it.
    pub fn field(&self) -> &str {
        match self.0 {
            RulesFault::OutOfRange { field, .. } => field,
            RulesFault::TooFewColors { .. } => "length",
            RulesFault::Unguessable => "guess_repeats",
            _ => "colors",
        }
    }
}
