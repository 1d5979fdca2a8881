use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

/// A point in time, in milliseconds since 1970: half the size of a `Timestamp`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "i64")]
pub struct Moment(i64);

impl From<i64> for Moment {
    fn from(millis: i64) -> Self {
        Self::from_millis(millis)
    }
}

impl Moment {
    /// The last day of the year 9998, which every date library can hold. It stands for "never".
    pub const NEVER: Self = Self(253_370_678_400_000);

    pub fn from_millis(millis: i64) -> Self {
        Self(millis.clamp(0, Self::NEVER.0))
    }

    pub fn millis(self) -> i64 {
        self.0
    }

    pub fn after(self, span: Duration) -> Self {
        Self::from_millis(self.0.saturating_add(span.as_millis().try_into().unwrap_or(i64::MAX)))
    }

    /// How long from now until `later`, or zero if it has passed.
    pub fn until(self, later: Self) -> Duration {
        Duration::from_millis((later.0 - self.0).try_into().unwrap_or(0))
    }

    pub fn timestamp(self) -> Timestamp {
        Timestamp::from_millisecond(self.0).unwrap_or(Timestamp::MAX)
    }

    /// `None` for [`Self::NEVER`].
    pub fn finite(self) -> Option<Self> {
        (self != Self::NEVER).then_some(self)
    }
}
