//! The `best` strategy: a book, else a proof, else the widest look-ahead that the budget allows.

use super::budget::Budget;
use super::position::{Narrowing, SearchState, skips_guesses};
use super::rank::{Aim, minimax};
use super::search::{EVERY_GUESS, Search};
use super::split::collisions;
use super::{Quality, book, sampled};
use crate::game::{Code, Feedback, Rules, Turn};

const RANKING_STEPS: u64 = 60_000_000;
const LOOK_AHEAD_WIDTHS: [usize; 4] = [1, 2, 4, 12];
/// Over the guesses, for the narrowest look-ahead.
const FEWEST_PASSES: u64 = 7;
/// A proof takes at least (codes × the steps of a pass)² over this. It is fitted to the quickest
/// proofs that the benchmark's games meet.
const PROOF_SCALE: u128 = 500_000_000;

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
    position: &SearchState,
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
    let mut due = FEWEST_PASSES * pass_steps(position).unwrap_or(0);
    let plans = LOOK_AHEAD_WIDTHS.iter().map_while(|&width| {
        let before = Some(budget.left()).filter(|&left| left >= due)?;
        let plan = Search::new(position, width, budget).run().ok()?;
        // A wider one takes longer still.
        due = (before - budget.left()) * 3 / 2;
        Some(plan)
    });
    let guess = match plans.min_by_key(|plan| plan.cost) {
        Some(plan) => plan.guess,
        None => rank_once(rules, turns, position, Aim::LeastUncertainty),
    };
    (guess, Quality::Heuristic)
}

/// The best guess by `aim` alone: among all, or among a sample where that would take too long.
pub fn rank_once(rules: &Rules, turns: &[Turn], position: &SearchState, aim: Aim) -> Code {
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
pub fn prove(position: &SearchState, budget: &mut Budget) -> Option<Code> {
    if is_hopeless(position, budget) {
        // Where a proof was near, the look-ahead gets no more than after one that failed. More
        // would take long and gain little.
        if !is_far_too_large(position, budget) {
            *budget = Budget::of(0);
        }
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

/// Whether a proof would only use up the budget.
pub fn is_hopeless(position: &SearchState, budget: &Budget) -> bool {
    let codes = position.candidates.len();
    let least_steps = |pass| (codes as u128 * u128::from(pass)).pow(2) / PROOF_SCALE;
    is_far_too_large(position, budget)
        || pass_steps(position).is_some_and(|pass| least_steps(pass) > budget.left().into())
}

/// No proof is shorter than a few passes over the guesses.
fn is_far_too_large(position: &SearchState, budget: &Budget) -> bool {
    let (codes, guesses) = (position.candidates.len(), &position.guesses);
    codes > guesses.score_count() && 10 * guesses.partition_steps(codes) > budget.left()
}

/// The steps of one pass over the useful guesses, where that foretells how long a search takes. It
/// does not in hard mode, with few codes for each score, on a small board, or before the first guess.
fn pass_steps(position: &SearchState) -> Option<u64> {
    let (codes, guesses) = (position.candidates.len(), &position.guesses);
    let is_usual = position.narrowing == Narrowing::None
        && position.feedback() == Feedback::Counts
        && codes > 5 * guesses.score_count()
        && guesses.codes().len() > 1296.max(codes);
    is_usual.then(|| position.useful_guesses().partition_steps(codes))
}
