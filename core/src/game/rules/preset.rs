use super::Rules;
use crate::game::{Feedback, Palette};

/// A named set of rules. Each allows 12 guesses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    #[doc(hidden)]
    pub const ALL: [Self; 4] = [Self::Classic, Self::Easy, Self::Super, Self::Digits];

    #[doc(hidden)]
    pub fn name(self) -> &'static str {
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
        Rules {
            palette,
            length,
            max_guesses: 12,
            repeats,
            guess_repeats: repeats,
            leading_zero: true,
            hard: false,
            feedback: Feedback::Counts,
        }
    }
}
