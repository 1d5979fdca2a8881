//! Rules that are given in part. Requests, flags, records and the builder all make rules this way.

use super::{MAX_GUESSES, Preset, Rules, RulesError, RulesFault};
use crate::game::{Feedback, MAX_LENGTH, Palette};

/// One layer of changes to a preset.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PartialRules {
    pub preset: Option<Preset>,
    pub length: Option<usize>,
    pub color_names: Option<Vec<String>>,
    /// How many to take from the front of `color_names`, or else of the preset's palette.
    pub color_count: Option<usize>,
    pub max_guesses: Option<usize>,
    /// For guesses too, unless this layer also has `guess_repeats`.
    pub repeats: Option<bool>,
    pub guess_repeats: Option<bool>,
    pub leading_zero: Option<bool>,
    pub hard: Option<bool>,
    pub feedback: Option<Feedback>,
}

impl PartialRules {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn for_puzzle(self) -> Self {
        Self { max_guesses: self.max_guesses.or(Some(3)), ..self }
    }

    /// This layer, and what it leaves open from `under`.
    pub fn over(self, under: Self) -> Self {
        Self {
            preset: self.preset.or(under.preset),
            length: self.length.or(under.length),
            color_count: self
                .color_count
                .or(under.color_count.filter(|_| self.color_names.is_none())),
            color_names: self.color_names.or(under.color_names),
            max_guesses: self.max_guesses.or(under.max_guesses),
            repeats: self.repeats.or(under.repeats),
            guess_repeats: self.guess_repeats.or(self.repeats).or(under.guess_repeats),
            leading_zero: self.leading_zero.or(under.leading_zero),
            hard: self.hard.or(under.hard),
            feedback: self.feedback.or(under.feedback),
        }
    }

    /// The rules, if they can be played and won.
    pub fn build(self) -> Result<Rules, RulesError> {
        let palette = self.preset.unwrap_or_default().rules().palette;
        self.build_on(palette)
    }

    /// The same, with `palette` in place of the preset's.
    pub fn build_on(self, palette: Palette) -> Result<Rules, RulesError> {
        let base = self.preset.unwrap_or_default().rules();
        let palette = self.color_names.map_or(Ok(palette), |names| Palette::named(&names))?;
        let palette = match self.color_count {
            Some(count) => palette.first(count)?,
            None => palette,
        };
        let rules = Rules {
            palette,
            length: self.length.map_or(Ok(base.length), |n| up_to(MAX_LENGTH, "length", n))?,
            max_guesses: self
                .max_guesses
                .map_or(Ok(base.max_guesses), |n| up_to(MAX_GUESSES, "max_guesses", n))?,
            repeats: self.repeats.unwrap_or(base.repeats),
            guess_repeats: self.guess_repeats.or(self.repeats).unwrap_or(base.guess_repeats),
            leading_zero: self.leading_zero.unwrap_or(base.leading_zero),
            hard: self.hard.unwrap_or(base.hard),
            feedback: self.feedback.unwrap_or(base.feedback),
        };
        winnable(rules)
    }
}

fn up_to(most: usize, field: &'static str, value: usize) -> Result<u8, RulesError> {
    if (1..=most).contains(&value) {
        Ok(value as u8)
    } else {
        Err(RulesError(RulesFault::OutOfRange { field, max: most }))
    }
}

fn winnable(rules: Rules) -> Result<Rules, RulesError> {
    let (length, colors) = (rules.length(), rules.palette.size());
    if !rules.repeats && length > colors {
        return Err(RulesError(RulesFault::TooFewColors { colors, length }));
    }
    if rules.repeats && !rules.guess_repeats {
        return Err(RulesError(RulesFault::Unguessable));
    }
    Ok(rules)
}

/// Changes to a preset, checked together by [`build`](Self::build). A later call overrides an earlier one.
#[derive(Clone, Debug)]
#[must_use]
pub struct RulesBuilder(pub(super) PartialRules);

impl RulesBuilder {
    /// Pegs in a code, 1 to 10.
    pub fn length(self, length: usize) -> Self {
        self.with(|layer| layer.length = Some(length))
    }

    /// Takes 2 to 16 colors from the front of the palette.
    pub fn color_count(self, count: usize) -> Self {
        self.with(|layer| layer.color_count = Some(count))
    }

    /// 2 to 16 names of up to 32 characters, without separators, distinct ignoring case.
    pub fn color_names(self, names: &[impl AsRef<str>]) -> Self {
        let names = names.iter().map(|name| name.as_ref().to_owned());
        self.with(|layer| layer.color_names = Some(names.collect()))
    }

    /// Guesses that a player gets, 1 to 100.
    pub fn max_guesses(self, max_guesses: usize) -> Self {
        self.with(|layer| layer.max_guesses = Some(max_guesses))
    }

    /// Whether a color may occur twice, in the secret and in guesses.
    pub fn repeats(self, repeats: bool) -> Self {
        self.with(|layer| layer.repeats = Some(repeats))
    }

    /// Overrides [`repeats`](Self::repeats) for guesses alone.
    pub fn guess_repeats(self, guess_repeats: bool) -> Self {
        self.with(|layer| layer.guess_repeats = Some(guess_repeats))
    }

    /// With false no secret starts with the palette's first color, as in Bulls and Cows with numbers.
    pub fn leading_zero(self, leading_zero: bool) -> Self {
        self.with(|layer| layer.leading_zero = Some(leading_zero))
    }

    /// Whether every guess must fit all earlier scores.
    pub fn hard(self, hard: bool) -> Self {
        self.with(|layer| layer.hard = Some(hard))
    }

    /// What each guess is told.
    pub fn feedback(self, feedback: Feedback) -> Self {
        self.with(|layer| layer.feedback = Some(feedback))
    }

    /// The rules, if they can be played and won.
    pub fn build(self) -> Result<Rules, RulesError> {
        self.0.build()
    }

    fn with(self, set: impl FnOnce(&mut PartialRules)) -> Self {
        let mut layer = PartialRules::default();
        set(&mut layer);
        Self(layer.over(self.0))
    }
}
