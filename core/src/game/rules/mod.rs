//! The rules of a game. `docs/architecture.md` says how to add one.

mod error;
mod partial;
mod preset;

pub use error::{RulesError, RulesFault};
pub use partial::{PartialRules, RulesBuilder};
pub use preset::Preset;

use super::notation::{self, Written};
use super::{Code, CodeError, Feedback, Palette};

pub const MAX_GUESSES: usize = 100;

/// Rules that can be played and won. The default is [`Preset::Classic`].
///
/// ```
/// # use bulpgia_core as bulpgia;
/// use bulpgia::{Preset, Rules};
///
/// let rules = Rules::builder(Preset::Digits).length(3).max_guesses(7).build()?;
/// assert_eq!(rules.code_count(), 10 * 9 * 8);
/// assert!(Rules::builder(Preset::Easy).length(7).build().is_err());
/// # Ok::<(), bulpgia::RulesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    palette: Palette,
    length: u8,
    max_guesses: u8,
    repeats: bool,
    guess_repeats: bool,
    leading_zero: bool,
    hard: bool,
    feedback: Feedback,
}

impl Default for Rules {
    fn default() -> Self {
        Preset::Classic.rules()
    }
}

impl Rules {
    /// Starts from `preset`, to change some of it.
    pub fn builder(preset: Preset) -> RulesBuilder {
        RulesBuilder(PartialRules { preset: Some(preset), ..PartialRules::default() })
    }

    /// Pegs in a code.
    pub fn length(&self) -> usize {
        self.length.into()
    }

    /// The colors' names, in palette order.
    pub fn colors(&self) -> impl ExactSizeIterator<Item = &str> {
        self.palette.names()
    }

    /// Guesses that a player gets.
    pub fn max_guesses(&self) -> usize {
        self.max_guesses.into()
    }

    /// Whether a color may occur twice in the secret.
    pub fn repeats(&self) -> bool {
        self.repeats
    }

    /// Whether a color may occur twice in a guess.
    pub fn guess_repeats(&self) -> bool {
        self.guess_repeats
    }

    /// Whether the secret may start with the palette's first color. A guess always may.
    pub fn leading_zero(&self) -> bool {
        self.leading_zero
    }

    /// Whether every guess must fit all earlier scores.
    pub fn hard(&self) -> bool {
        self.hard
    }

    /// What each guess is told.
    pub fn feedback(&self) -> Feedback {
        self.feedback
    }

    /// How many secrets there are.
    pub fn code_count(&self) -> u64 {
        self.board_size() - self.codes_skipped()
    }

    /// Reads a guess as people type it: names, prefixes, Hebrew or emoji.
    ///
    /// ```
    /// # use bulpgia_core as bulpgia;
    /// let rules = bulpgia::Rules::default();
    /// assert_eq!(rules.parse("R, b; GR pi")?, rules.parse("אדום כחול ירוק ורוד")?);
    /// assert!(rules.parse("r b g p").is_err()); // purple or pink?
    /// # Ok::<(), bulpgia::CodeError>(())
    /// ```
    pub fn parse(&self, text: &str) -> Result<Code, CodeError> {
        self.read_guess(&Written::from(text))
    }

    /// The names of a code's colors, or why it is not a guess under these rules.
    pub fn names(&self, code: Code) -> Result<Vec<&str>, CodeError> {
        self.check_guess(code)?;
        Ok(code.pegs().iter().map(|&peg| self.palette.name(peg)).collect())
    }
}

/// What the solver and the server need besides.
#[doc(hidden)]
impl Rules {
    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    /// The secrets, with any that `leading_zero` rules out. The solver's limits go by this.
    pub fn board_size(&self) -> u64 {
        self.count_codes(self.repeats)
    }

    /// How many codes are no secrets for their first peg. They come first in palette order.
    pub fn codes_skipped(&self) -> u64 {
        if self.leading_zero { 0 } else { self.board_size() / self.palette.size() as u64 }
    }

    pub fn count_codes(&self, repeats: bool) -> u64 {
        let colors = self.palette.size() as u64;
        (0..self.length.into()).map(|used| if repeats { colors } else { colors - used }).product()
    }

    pub fn read_guess(&self, written: &Written) -> Result<Code, CodeError> {
        self.check_guess(notation::read(written, &self.palette, self.length())?)
    }

    pub fn read_secret(&self, written: &Written) -> Result<Code, CodeError> {
        self.check_secret(notation::read(written, &self.palette, self.length())?)
    }

    pub fn check_guess(&self, code: Code) -> Result<Code, CodeError> {
        self.check(code, self.guess_repeats)
    }

    pub fn check_secret(&self, code: Code) -> Result<Code, CodeError> {
        if self.check(code, self.repeats)?.pegs()[0] == 0 && !self.leading_zero {
            return Err(CodeError::StartsWithZero { value: self.palette.name(0).to_owned() });
        }
        Ok(code)
    }

    fn check(&self, code: Code, repeats: bool) -> Result<Code, CodeError> {
        let pegs = code.pegs();
        if pegs.len() != self.length() {
            return Err(CodeError::WrongLength {
                expected: self.length(),
                found: pegs.len(),
                in_prose: false,
            });
        }
        if let Some(position) = pegs.iter().position(|peg| !self.palette.colors().contains(peg)) {
            let colors = self.colors().map(String::from).collect();
            return Err(CodeError::UnknownColor {
                position,
                value: pegs[position].to_string(),
                colors,
                near: Vec::new(),
                in_prose: false,
            });
        }
        if !repeats && let Some(position) = code.first_repeat() {
            let value = self.palette.name(pegs[position]).to_owned();
            return Err(CodeError::RepeatedColor { position, value });
        }
        Ok(code)
    }
}
