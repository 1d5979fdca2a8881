//! Eight digits that lead to a room, for those who cannot follow a link.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use crate::game::notation::{DASHES, plain};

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

    /// Its digits may be of any script. Spaces and dashes are ignored.
    fn from_str(text: &str) -> Result<Self, ()> {
        let is_gap = |c: &char| c.is_whitespace() || DASHES.contains(*c);
        let digits: String = text.chars().filter_map(plain).filter(|c| !is_gap(c)).collect();
        let is_pin = digits.len() == 8 && digits.bytes().all(|byte| byte.is_ascii_digit());
        digits.parse().ok().filter(|_| is_pin).map(Self).ok_or(())
    }
}

impl fmt::Display for Pin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:08}", self.0)
    }
}
