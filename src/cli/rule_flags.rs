//! The rules as flags, for `play`, `assist` and `strategy`.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::game::{Feedback, PartialRules, Preset, Rules, RulesError, Strategy};

#[derive(Args, Debug)]
#[command(next_help_heading = "Rules")]
pub struct RuleFlags {
    /// The rules to start from
    #[arg(long, default_value = "classic", value_parser = one_of(Preset::ALL, Preset::name))]
    preset: Preset,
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
    /// The code never starts with the first color, as in Bulls and Cows with numbers
    #[arg(long)]
    no_leading_zero: bool,
    /// Every guess must fit all earlier scores
    #[arg(long)]
    hard: bool,
    /// What each guess is told
    #[arg(long, value_name = "KIND", value_parser = one_of(Feedback::ALL, Feedback::name))]
    feedback: Option<Feedback>,
}

impl RuleFlags {
    /// The flags that were given, as they would be typed.
    pub fn spelled_out(&self) -> String {
        let flags = [
            Some(format!("--preset {}", self.preset.name())),
            self.length.map(|length| format!("--length {length}")),
            self.colors
                .as_ref()
                .map(|colors| format!("--colors {}", crate::text::escape_controls(colors))),
            self.max_guesses.map(|guesses| format!("--max-guesses {guesses}")),
            self.repeats.map(|repeats| format!("--repeats {repeats}")),
            self.guess_repeats.map(|repeats| format!("--guess-repeats {repeats}")),
            self.no_leading_zero.then(|| "--no-leading-zero".into()),
            self.hard.then(|| "--hard".into()),
            self.feedback.map(|feedback| format!("--feedback {}", feedback.name())),
        ];
        flags.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    pub fn rules(&self) -> Result<Rules, RulesError> {
        self.layer().build()
    }

    pub fn layer(&self) -> PartialRules {
        let color_count = self.colors.as_ref().and_then(|colors| colors.parse().ok());
        let names = |colors: &String| colors.split(',').map(|name| name.trim().into()).collect();
        PartialRules {
            preset: Some(self.preset),
            length: self.length,
            color_names: self.colors.as_ref().filter(|_| color_count.is_none()).map(names),
            color_count,
            max_guesses: self.max_guesses,
            repeats: self.repeats,
            guess_repeats: self.guess_repeats,
            leading_zero: Some(!self.no_leading_zero),
            hard: Some(self.hard),
            feedback: self.feedback,
        }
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
