use super::notation::{self, Written};
use super::{Code, CodeError, Feedback, MAX_LENGTH, Palette};

pub const MAX_GUESSES: usize = 100;

/// A named set of rules. Each allows 12 guesses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Preset {
    /// 4 pegs of 6 colors.
    #[default]
    Classic,
    /// Classic without repeats.
    Easy,
    /// 5 pegs of 8 colors.
    Super,
    /// 4 of the digits 0 to 9, without repeats.
    Digits,
}

impl Preset {
    pub(crate) const ALL: [Self; 4] = [Self::Classic, Self::Easy, Self::Super, Self::Digits];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Easy => "easy",
            Self::Super => "super",
            Self::Digits => "digits",
        }
    }

    /// The rules of this preset.
    pub fn rules(self) -> Rules {
        let (length, palette, repeats) = match self {
            Self::Classic => (4, Palette::Colors(6), true),
            Self::Easy => (4, Palette::Colors(6), false),
            Self::Super => (5, Palette::Colors(8), true),
            Self::Digits => (4, Palette::Digits(10), false),
        };
        Rules { palette, length, max_guesses: 12, repeats, guess_repeats: repeats, hard: false }
    }
}

/// Rules that can be played and won. The default is [`Preset::Classic`].
///
/// ```
/// use bulpgia::{Preset, Rules};
///
/// let rules = Rules::builder(Preset::Digits).length(3).max_guesses(7).build()?;
/// assert_eq!(rules.code_count(), 10 * 9 * 8);
/// assert!(Rules::builder(Preset::Easy).length(7).build().is_err());
/// # Ok::<(), bulpgia::RulesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    palette: Palette,
    length: u8,
    max_guesses: u8,
    repeats: bool,
    guess_repeats: bool,
    hard: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Preset::Classic.rules()
    }
}

impl Rules {
    /// Starts from `preset`, to change some of it.
    pub fn builder(preset: Preset) -> RulesBuilder {
        let rules = preset.rules();
        RulesBuilder {
            length: rules.length(),
            max_guesses: rules.max_guesses(),
            repeats: rules.repeats,
            guess_repeats: rules.guess_repeats,
            hard: rules.hard,
            palette: Ok(rules.palette),
        }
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

    /// Whether every guess must fit all earlier scores.
    pub fn hard(&self) -> bool {
        self.hard
    }

    /// How many secrets there are.
    pub fn code_count(&self) -> u64 {
        self.count_codes(self.repeats)
    }

    /// Reads a guess as people type it: names, prefixes, Hebrew or emoji.
    ///
    /// ```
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

    pub(crate) fn feedback(&self) -> Feedback {
        Feedback::Counts
    }

    pub(crate) fn palette(&self) -> &Palette {
        &self.palette
    }

    pub(crate) fn count_codes(&self, repeats: bool) -> u64 {
        let colors = self.palette.size() as u64;
        (0..self.length.into()).map(|used| if repeats { colors } else { colors - used }).product()
    }

    pub(crate) fn read_guess(&self, written: &Written<'_>) -> Result<Code, CodeError> {
        self.check_guess(notation::read(written, &self.palette, self.length())?)
    }

    pub(crate) fn read_secret(&self, written: &Written<'_>) -> Result<Code, CodeError> {
        self.check_secret(notation::read(written, &self.palette, self.length())?)
    }

    pub(crate) fn check_guess(&self, code: Code) -> Result<Code, CodeError> {
        self.check(code, self.guess_repeats)
    }

    pub(crate) fn check_secret(&self, code: Code) -> Result<Code, CodeError> {
        self.check(code, self.repeats)
    }

    fn check(&self, code: Code, repeats: bool) -> Result<Code, CodeError> {
        let pegs = code.pegs();
        if pegs.len() != self.length() {
            return Err(CodeError::WrongLength { expected: self.length(), found: pegs.len() });
        }
        if let Some(position) = pegs.iter().position(|peg| !self.palette.colors().contains(peg)) {
            let colors = self.colors().map(String::from).collect();
            return Err(CodeError::UnknownColor {
                position,
                value: pegs[position].to_string(),
                colors,
            });
        }
        if !repeats && let Some(position) = code.first_repeat() {
            let value = self.palette.name(pegs[position]).to_owned();
            return Err(CodeError::RepeatedColor { position, value });
        }
        Ok(code)
    }
}

/// Changes to a preset, checked together by [`build`](Self::build). A later call overrides an earlier one.
#[derive(Clone, Debug)]
#[must_use]
pub struct RulesBuilder {
    palette: Result<Palette, RulesError>,
    length: usize,
    max_guesses: usize,
    repeats: bool,
    guess_repeats: bool,
    hard: bool,
}

impl RulesBuilder {
    /// Pegs in a code, 1 to 10.
    pub fn length(self, length: usize) -> Self {
        Self { length, ..self }
    }

    /// Takes 2 to 16 colors from the front of the palette.
    pub fn color_count(self, count: usize) -> Self {
        Self { palette: self.palette.and_then(|palette| palette.first(count)), ..self }
    }

    /// 2 to 16 names of up to 32 bytes, without separators, distinct ignoring case.
    pub fn color_names(self, names: &[impl AsRef<str>]) -> Self {
        Self { palette: Palette::named(names), ..self }
    }

    /// Guesses that a player gets, 1 to 100.
    pub fn max_guesses(self, max_guesses: usize) -> Self {
        Self { max_guesses, ..self }
    }

    /// Whether a color may occur twice, in the secret and in guesses.
    pub fn repeats(self, repeats: bool) -> Self {
        Self { repeats, guess_repeats: repeats, ..self }
    }

    /// Overrides [`repeats`](Self::repeats) for guesses alone.
    pub fn guess_repeats(self, guess_repeats: bool) -> Self {
        Self { guess_repeats, ..self }
    }

    /// Whether every guess must fit all earlier scores.
    pub fn hard(self, hard: bool) -> Self {
        Self { hard, ..self }
    }

    /// The rules, if they can be played and won.
    pub fn build(self) -> Result<Rules, RulesError> {
        let Self { palette, length, max_guesses, repeats, guess_repeats, hard } = self;
        let palette = palette?;
        if !(1..=MAX_LENGTH).contains(&length) {
            return Err(RulesError::new("length", "length must be from 1 to 10."));
        }
        if !(1..=MAX_GUESSES).contains(&max_guesses) {
            return Err(RulesError::new("max_guesses", "max_guesses must be from 1 to 100."));
        }
        if !repeats && length > palette.size() {
            let colors = palette.size();
            let message = format!(
                "{colors} colors cannot fill {length} pegs without repeats. Add colors, shorten the code or allow repeats."
            );
            return Err(RulesError::new("length", message));
        }
        if repeats && !guess_repeats {
            let message = "A secret with repeats could never be guessed. Allow guess_repeats, or turn repeats off.";
            return Err(RulesError::new("guess_repeats", message));
        }
        let (length, max_guesses) = (length as u8, max_guesses as u8);
        Ok(Rules { palette, length, max_guesses, repeats, guess_repeats, hard })
    }
}

/// Why rules cannot be played or won.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct RulesError {
    field: &'static str,
    message: String,
}

impl RulesError {
    pub(crate) fn new(field: &'static str, message: impl Into<String>) -> Self {
        Self { field, message: message.into() }
    }

    /// The rule to change, as the HTTP API names it.
    pub fn field(&self) -> &str {
        self.field
    }
}
