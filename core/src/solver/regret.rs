//! What a guess costs beyond the best one, with best play after each.

use hashbrown::HashMap;

use super::budget::Budget;
use super::position::{SearchState, skips_guesses};
use super::search::{EVERY_GUESS, Search};
use super::{Quality, best, book, is_listable, split};
use crate::game::{Code, Feedback, Rules, Turn};

/// For all the turns of one game.
const REGRET_STEPS: u64 = 150_000_000;

struct Prover<'a> {
    rules: &'a Rules,
    budget: Budget,
    /// The cost of each set of codes. In hard mode the turns count too, so nothing is kept.
    known: HashMap<Vec<Code>, u32>,
}

/// In guesses, for each of `turns` from index `first` on. `None` where it is not proved.
pub fn regrets(rules: &Rules, turns: &[Turn], first: usize) -> Vec<Option<f64>> {
    // Every position of the classic board is proved in milliseconds, so it needs no bound.
    let is_classic =
        (rules.length(), rules.palette().size(), rules.feedback()) == (4, 6, Feedback::Counts);
    let budget =
        if is_classic && !rules.hard() { Budget::unlimited() } else { Budget::of(REGRET_STEPS) };
    let mut prover = Prover { rules, budget, known: HashMap::new() };
    let mut is_provable = is_listable(rules) && !skips_guesses(rules);
    // From the end, where proofs are cheapest, until one fails.
    let from_the_end = (first..turns.len()).rev().map(|played| {
        if played == 0
            && let Some(excess) = book::excess_of(rules, turns[0].guess())
        {
            return Some(f64::from(excess) / rules.code_count() as f64);
        }
        let regret =
            is_provable.then(|| prover.regret(&turns[..played], turns[played].guess())).flatten();
        is_provable = regret.is_some();
        regret
    });
    let mut regrets: Vec<_> = from_the_end.collect();
    regrets.reverse();
    regrets
}

/// With one or two `codes` left it needs no search, so it is known on any board.
pub fn among_two(rules: &Rules, codes: &[Code], guess: Code) -> f64 {
    let parts = split::parts(rules.feedback(), guess, codes);
    let later = parts.iter().filter(|(turn, _)| !turn.wins()).map(|(_, part)| 2 * part.len() - 1);
    (codes.len() + later.sum::<usize>() - (2 * codes.len() - 1)) as f64 / codes.len() as f64
}

impl Prover<'_> {
    fn regret(&mut self, turns: &[Turn], guess: Code) -> Option<f64> {
        let codes: Vec<_> = SearchState::new(self.rules, turns).ok()?.codes().collect();
        let least = self.least_cost(turns, &codes)?;
        // A guess that hard mode forbids can cost less than the best that it allows.
        let excess = self.cost_of(guess, turns, &codes)?.checked_sub(least)?;
        Some(f64::from(excess) / codes.len() as f64)
    }

    fn cost_of(&mut self, guess: Code, turns: &[Turn], codes: &[Code]) -> Option<u32> {
        let parts = split::parts(self.rules.feedback(), guess, codes).into_iter();
        let later = parts
            .filter(|(turn, _)| !turn.wins())
            .map(|(turn, part)| self.least_cost(&[turns, &[turn]].concat(), &part));
        Some(codes.len() as u32 + later.sum::<Option<u32>>()?)
    }

    fn least_cost(&mut self, turns: &[Turn], codes: &[Code]) -> Option<u32> {
        if codes.len() <= 2 {
            return Some(2 * codes.len() as u32 - 1);
        }
        if let Some(&cost) = self.known.get(codes) {
            return Some(cost);
        }
        let cost = match book::look_up(self.rules, turns) {
            Some((guess, Quality::Optimal)) => self.cost_of(guess, turns, codes)?,
            _ => {
                self.budget.spend(self.rules.code_count() * (2 + turns.len() as u64)).ok()?;
                let position = SearchState::new(self.rules, turns)
                    .ok()
                    .filter(|position| !best::is_hopeless(position, &self.budget))?;
                Search::new(&position, EVERY_GUESS, &mut self.budget)
                    .giving_up_early()
                    .run()
                    .ok()?
                    .cost
            }
        };
        self.known.extend((!self.rules.hard()).then(|| (codes.to_vec(), cost)));
        Some(cost)
    }
}
