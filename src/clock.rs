//! The one place that reads the time of day.

use std::time::{Duration, UNIX_EPOCH};

use crate::game::Moment;

pub fn now() -> Moment {
    Moment::from_millis(0).after(UNIX_EPOCH.elapsed().unwrap_or(Duration::ZERO))
}
