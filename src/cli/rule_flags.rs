//! The rules as flags, for `play` and `strategy`.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::game::{Preset, Rules, RulesError, Strategy};

#[derive(Args, Debug)]
#[command(next_help_heading = "Rules")]
pub struct RuleFlags {
    /// The rules to start from
    #[arg(long, default_value = "classic", value_parser = one_of(Preset::ALL, Preset::name))]
    pub preset: Preset,
    /// Pegs in a code, 1 to 10
    #[arg(long, value_name = "N")]
    length: Option<usize>,
    /// How many colors, 2 to 16, or their names with commas between
    #[arg(long, value_name = "N|NAMES")]
    colors: Option<String>,
    /// Guesses allowed, 1 to 100
    #[arg(long, value_name = "N")]
    max_guesses: Option<usize>,
    /// Whether a color may occur twice, in the secret and in guesses
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    repeats: Option<bool>,
    /// Overrides --repeats for guesses alone
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    guess_repeats: Option<bool>,
    /// Every guess must fit all earlier scores
    #[arg(long)]
    hard: bool,
}

impl RuleFlags {
    pub fn rules(&self) -> Result<Rules, RulesError> {
        let mut builder = Rules::builder(self.preset).hard(self.hard);
        if let Some(length) = self.length {
            builder = builder.length(length);
        }
        if let Some(colors) = &self.colors {
            builder = match colors.parse() {
                Ok(count) => builder.color_count(count),
                Err(_) => {
                    builder.color_names(&colors.split(',').map(str::trim).collect::<Vec<_>>())
                }
            };
        }
        if let Some(max_guesses) = self.max_guesses {
            builder = builder.max_guesses(max_guesses);
        }
        if let Some(repeats) = self.repeats {
            builder = builder.repeats(repeats);
        }
        if let Some(guess_repeats) = self.guess_repeats {
            builder = builder.guess_repeats(guess_repeats);
        }
        builder.build()
    }
}

pub fn strategy_parser() -> impl TypedValueParser<Value = Strategy> {
    one_of(Strategy::ALL, Strategy::name)
}

/// Parses the name of one of `all`, without tying a public type to clap.
fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    all: [T; N],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.map(name)).try_map(move |text| {
        all.into_iter().find(|&value| name(value) == text).ok_or("no such name")
    })
}
