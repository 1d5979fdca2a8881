//! Lets whoever runs a search look in on it every so often, to pause it or to unwind out of it.
//!
//! It lives in the thread, since budgets are made all over the solver, and some work has none.

use std::cell::{Cell, RefCell};

/// About a tenth of a millisecond.
const STEPS_BETWEEN_CHECKS: u64 = 50_000;

thread_local! {
    static STEPS_TO_CHECK: Cell<u64> = const { Cell::new(u64::MAX) };
    static CHECK: RefCell<Option<Box<dyn FnMut()>>> = const { RefCell::new(None) };
}

/// Runs `work`, and `check` now and then within it. The answer is the same as without.
pub fn with_checks<T>(check: impl FnMut() + 'static, work: impl FnOnce() -> T) -> T {
    struct Installed;
    impl Drop for Installed {
        fn drop(&mut self) {
            CHECK.set(None);
        }
    }
    CHECK.set(Some(Box::new(check)));
    STEPS_TO_CHECK.set(STEPS_BETWEEN_CHECKS);
    let _installed = Installed;
    work()
}

/// Notes some work. No lock may be held, and no shared value be half made.
#[inline]
pub fn tick(steps: u64) {
    match STEPS_TO_CHECK.get().checked_sub(steps) {
        Some(left) => STEPS_TO_CHECK.set(left),
        None => check(),
    }
}

#[cold]
fn check() {
    STEPS_TO_CHECK.set(STEPS_BETWEEN_CHECKS);
    CHECK.with_borrow_mut(|check| check.as_mut().map(|check| check()));
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;
    use crate::game::{Feedback, Preset, Rules, Strategy, Turn};

    #[test]
    fn every_kind_of_search_is_checked_and_answers_the_same() {
        let boards = [(4, 6), (5, 8), (8, 8), (10, 16)];
        let feedbacks = [Feedback::Counts, Feedback::Marks, Feedback::Bul];
        for ((length, colors), feedback) in boards.iter().flat_map(|&b| feedbacks.map(|f| (b, f))) {
            let rules = Rules::builder(Preset::Classic).length(length).color_count(colors);
            let rules = rules.feedback(feedback).build().unwrap();
            let code = |color| rules.parse(&vec![color; length].join(" ")).unwrap();
            let score = feedback.score(code("blue"), code("red"));
            let turns = [Turn::new(code("red"), score)];
            let solve = || crate::solver::solve(&rules, &turns, Strategy::Best);
            let checks = Rc::new(Cell::new(0));
            let counted = Rc::clone(&checks);
            assert_eq!(with_checks(move || counted.set(counted.get() + 1), solve), solve());
            assert!(checks.get() > 0 && Rc::strong_count(&checks) == 1, "{rules:?}");
        }
    }
}
