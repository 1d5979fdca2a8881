use std::fmt;

use crate::text::{counted, escape_controls, quoted};

pub const MAX_LENGTH: usize = 10;
pub const MAX_COLORS: usize = 16;

/// A row of pegs, each the index of a color in the rules' palette. Codes sort in palette order.
///
/// ```
/// # use bulpgia_core as bulpgia;
/// use bulpgia::{Code, Rules};
///
/// let code = Rules::default().parse("red blue green pink")?;
/// assert_eq!(code.pegs(), [0, 1, 2, 4]);
/// assert_eq!(Code::new(&[0, 1, 2, 4]), Some(code));
/// # Ok::<(), bulpgia::CodeError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code {
    pegs: [u8; MAX_LENGTH],
    length: u8,
}

impl Code {
    /// The code with these pegs, or `None` unless there are 1 to 10 of them, each below 16.
    pub fn new(pegs: &[u8]) -> Option<Self> {
        let in_range = pegs.iter().all(|&peg| usize::from(peg) < MAX_COLORS);
        (in_range && (1..=MAX_LENGTH).contains(&pegs.len()))
            .then(|| Self::from_fn(pegs.len(), |place| pegs[place]))
    }

    /// The color index of each peg, from the left.
    pub fn pegs(&self) -> &[u8] {
        &self.pegs[..usize::from(self.length)]
    }

    pub(crate) fn from_fn(length: usize, mut peg_at: impl FnMut(usize) -> u8) -> Self {
        let mut pegs = [0; MAX_LENGTH];
        for (place, peg) in pegs[..length].iter_mut().enumerate() {
            *peg = peg_at(place);
        }
        Self { pegs, length: length as u8 }
    }

    /// The pegs and then zeros, for loops that know the length already.
    pub(crate) fn padded_pegs(&self) -> &[u8; MAX_LENGTH] {
        &self.pegs
    }

    /// The set of its colors, one bit each.
    pub(crate) fn color_set(&self) -> u16 {
        self.pegs().iter().fold(0, |set, peg| set | 1 << peg)
    }

    /// The first place whose color already occurred.
    pub(crate) fn first_repeat(&self) -> Option<usize> {
        let pegs = self.pegs();
        (1..pegs.len()).find(|&place| pegs[..place].contains(&pegs[place]))
    }

    /// One hex digit a peg: the form in stored records and opening books.
    #[doc(hidden)]
    pub fn to_hex(self) -> String {
        self.pegs().iter().filter_map(|&peg| char::from_digit(peg.into(), 16)).collect()
    }

    #[doc(hidden)]
    pub fn from_hex(hex: &str) -> Option<Self> {
        let pegs: Option<Vec<u8>> = hex.chars().map(|c| Some(c.to_digit(16)? as u8)).collect();
        Self::new(&pegs?)
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Code({})", self.to_hex())
    }
}

/// Why something is not a code under some rules. Positions count from 0. `in_prose` says that it is a
/// longer text, in which no label or tag marks an answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    /// It has `found` pegs, where the rules ask for `expected`.
    #[error("A code has {}, and this one has {found}.{}", counted(*expected, "peg"), on_labels(*in_prose))]
    WrongLength { expected: usize, found: usize, in_prose: bool },
    /// Another code of `length` pegs follows the answer that a label gave.
    #[error(
        "Another code follows the answer, so which is meant? End with the answer, or put it in <guess></guess>."
    )]
    TwoCodes { length: usize },
    /// It is the number `value`, too short to be a code unless it lost leading zeros.
    #[error(
        "A code has {expected} digits, and a number cannot start with 0. If you meant {value:0>expected$}, send it as text: \"{value:0>expected$}\"."
    )]
    ShortNumber { expected: usize, value: String },
    /// `value`, at `position`, is none of the `colors`. It may be a slip for one of those `near` it.
    #[error("{} is not a color here.{} Use {}, with spaces between them.{}", quoted(value), suggestion(near), escape_controls(&colors.join(", ")), on_labels(*in_prose))]
    UnknownColor {
        position: usize,
        value: String,
        colors: Vec<String>,
        near: Vec<String>,
        in_prose: bool,
    },
    /// `value`, at `position`, could be any of `matches`.
    #[error("{} could be {}. Write more of the name.{}", quoted(value), escape_controls(&matches.join(" or ")), on_labels(*in_prose))]
    AmbiguousColor { position: usize, value: String, matches: Vec<String>, in_prose: bool },
    /// `value`, at `position`, starts the name of `color`, but among whole names it may mean "and" or "or".
    #[error(
        "{} could be {}, or a word between two colors. Write each color's whole name.",
        quoted(value),
        escape_controls(color)
    )]
    ColorOrAnd { position: usize, value: String, color: String },
    /// The word `value` splits into colors in several ways, in which one peg could be any of `matches`.
    #[error("{} splits into colors in more than one way. Put spaces between them.", quoted(value))]
    AmbiguousSplit { value: String, matches: Vec<String> },
    /// `value`, at `position`, is a number, and the `colors` are not digits.
    #[error("{} is a number, and colors could be counted from 0 or from 1. Use their names: {}.{}", quoted(value), escape_controls(&colors.join(", ")), on_labels(*in_prose))]
    NumberForColor { position: usize, value: String, colors: Vec<String>, in_prose: bool },
    /// The color `value` occurs again at `position`, which the rules forbid.
    #[error(
        "{} occurs more than once, and these rules allow no repeats. Use each color once.",
        quoted(value)
    )]
    RepeatedColor { position: usize, value: String },
    /// It is a secret that starts with `value`, the palette's first color, which the rules forbid.
    #[error("Under these rules the code cannot start with {}. Choose another.", quoted(value))]
    StartsWithZero { value: String },
}

impl CodeError {
    pub(crate) fn in_prose(mut self) -> Self {
        if let Self::WrongLength { in_prose, .. }
        | Self::UnknownColor { in_prose, .. }
        | Self::AmbiguousColor { in_prose, .. }
        | Self::NumberForColor { in_prose, .. } = &mut self
        {
            *in_prose = true;
        }
        self
    }
}

fn on_labels(in_prose: bool) -> &'static str {
    if in_prose { " In a longer text, write 'Guess: CODE' or <guess>CODE</guess>." } else { "" }
}

fn suggestion(near: &[String]) -> String {
    if near.is_empty() {
        String::new()
    } else {
        format!(" Did you mean {}?", escape_controls(&near.join(" or ")))
    }
}
