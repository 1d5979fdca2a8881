//! Eight digits that lead to a room, for those who cannot follow a link.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use crate::game::notation::is_invisible;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pin(pub u32);

impl Pin {
    /// None starts with a zero, which a spreadsheet or a JSON number would drop.
    pub const ALL: RangeInclusive<u32> = 10_000_000..=99_999_999;
    /// From the making of the latest round.
    pub const LIFETIME: Duration = Duration::from_secs(24 * 60 * 60);
}

impl FromStr for Pin {
    type Err = ();

    /// Spaces and dashes of any kind are ignored.
    fn from_str(text: &str) -> Result<Self, ()> {
        let is_dash = |c| matches!(c, '-' | '\u{5be}' | '\u{2010}'..='\u{2015}' | '\u{2212}');
        let digits: String = text
            .chars()
            .filter(|&c| !c.is_whitespace() && !is_invisible(c) && !is_dash(c))
            .collect();
        let is_pin = digits.len() == 8 && digits.bytes().all(|byte| byte.is_ascii_digit());
        digits.parse().ok().filter(|_| is_pin).map(Self).ok_or(())
    }
}

impl fmt::Display for Pin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:08}", self.0)
    }
}
