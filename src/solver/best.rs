//! The `best` strategy: a book, else a proof, else the widest look-ahead that the budget allows.

use super::budget::Budget;
use super::position::{Position, skips_guesses};
use super::rank::{Aim, minimax};
use super::search::{EVERY_GUESS, Search};
use super::split::collisions;
use super::{Quality, book, sampled};
use crate::game::{Code, Feedback, Rules, Turn};

const RANKING_STEPS: u64 = 60_000_000;
const LOOK_AHEAD_WIDTHS: [usize; 4] = [1, 2, 4, 12];

/// The steps that one answer may take.
pub fn allowance(rules: &Rules) -> u64 {
    match rules.board_size() {
        // Enough to prove every position of the classic game, which mostly takes far less.
        ..=1296 if rules.feedback() == Feedback::Counts => 150_000_000,
        // Steps are slower with the other kinds of feedback.
        ..=1296 => 90_000_000,
        1297..=5040 => 17_000_000,
        _ => 62_000_000,
    }
}

pub fn choose(
    rules: &Rules,
    turns: &[Turn],
    position: &Position,
    budget: &mut Budget,
) -> (Code, Quality) {
    if position.candidates.len() <= 2 {
        return (position.candidates[0].code, Quality::Optimal);
    }
    if let Some(entry) = book::look_up(rules, turns) {
        return entry;
    }
    if let Some(guess) = budget.lend(budget.left() / 3 * 2, |share| prove(position, share)) {
        return (guess, if skips_guesses(rules) { Quality::Heuristic } else { Quality::Optimal });
    }
    let plans = LOOK_AHEAD_WIDTHS
        .iter()
        .map_while(|&width| Search::new(position, width, budget).run().ok());
    let guess = match plans.min_by_key(|plan| plan.cost) {
        Some(plan) => plan.guess,
        None => rank_once(rules, turns, position, Aim::LeastUncertainty),
    };
    (guess, Quality::Heuristic)
}

/// The best guess by `aim` alone: among all, or among a sample where that would take too long.
pub fn rank_once(rules: &Rules, turns: &[Turn], position: &Position, aim: Aim) -> Code {
    let guesses = position.distinct_guesses();
    // With counts, minimax is Knuth's rule exactly on every board that is listed.
    let is_promised = aim == Aim::SmallestLargestPart && rules.feedback() == Feedback::Counts;
    if !is_promised && guesses.partition_steps(position.candidates.len()) > RANKING_STEPS {
        sampled::choose(rules, turns, &position.codes().collect::<Vec<_>>(), aim)
    } else if aim == Aim::SmallestLargestPart {
        minimax(position)
    } else {
        aim.lowest(&guesses, &position.candidates).1
    }
}

/// An optimal guess, if the budget is enough to prove one.
pub fn prove(position: &Position, budget: &mut Budget) -> Option<Code> {
    if is_hopeless(position, budget) {
        return None;
    }
    let plan = Search::new(position, EVERY_GUESS, budget).run().ok()?;
    // A guess that cannot win but tells all candidates apart costs `2n` too, and is never unlucky.
    let codes = position.codes();
    let surer = (plan.cost as usize == 2 * codes.len()).then(|| minimax(position));
    Some(
        surer
            .filter(|&guess| collisions(position.feedback(), guess, codes) == 0)
            .unwrap_or(plan.guess),
    )
}

/// No proof is shorter than a few passes over the guesses, so a hopeless one is not started.
pub fn is_hopeless(position: &Position, budget: &Budget) -> bool {
    position.candidates.len() > position.guesses.score_count()
        && 10 * position.guesses.partition_steps(position.candidates.len()) > budget.left()
}
