//! Tells early that a proof will not finish, from how fast it gets through its first guesses.

use crate::solver::budget::Exhausted;

/// It looks after each such share of the budget.
const LOOKS: u64 = 20;
/// Later guesses are less promising, and so are dropped up to this many times sooner.
const SPEEDUP: u64 = 4;

pub(super) struct Forecast {
    interval: u64,
    steps_left: u64,
    /// `None` until the first look, since the first guesses set the bound and take far the longest.
    guesses_left: Option<u64>,
}

impl Forecast {
    pub fn new(steps_left: u64) -> Self {
        Self { interval: steps_left / LOOKS, steps_left, guesses_left: None }
    }

    pub fn check(&mut self, steps_left: u64, guesses_left: u64) -> Result<(), Exhausted> {
        let spent = self.steps_left - steps_left;
        if spent < self.interval {
            return Ok(());
        }
        self.steps_left = steps_left;
        let Some(before) = self.guesses_left.replace(guesses_left) else { return Ok(()) };
        let needed = (spent / (before - guesses_left).max(1)).saturating_mul(guesses_left);
        (needed / SPEEDUP <= steps_left).then_some(()).ok_or(Exhausted)
    }
}
