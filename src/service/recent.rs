//! The solver's latest answers. A class asks the same things, and so does every duel's first round.

use crate::cache::Cache;
use crate::game::{Code, Rules, Score, Turn};
use crate::solver::{self, Board};

pub const RECENT_BYTES: usize = 4 << 20;
/// More than an entry takes, and than each turn adds to its question and its answer.
const ENTRY_BYTES: usize = 384;
const TURN_BYTES: usize = 128;

/// All that an answer depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Question {
    task: Task,
    board: Board,
    max_guesses: usize,
    turns: Box<[(Code, Score)]>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Task {
    Advice { strategy: &'static str },
    Analysis { clues: usize },
    Counts,
}

pub type Recent<T> = Cache<Question, T>;

impl Question {
    pub fn new(task: Task, rules: &Rules, turns: &[Turn]) -> Self {
        let turns = turns.iter().map(|turn| (turn.guess(), turn.score())).collect();
        Self { task, board: solver::board(rules), max_guesses: rules.max_guesses(), turns }
    }

    pub fn bytes(&self) -> usize {
        ENTRY_BYTES + TURN_BYTES * self.turns.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::{Advice, Review, SolveError};

    #[test]
    fn the_weights_are_above_the_sizes() {
        let links_and_buckets = 56;
        let entry = size_of::<(Question, Result<Advice, SolveError>)>() + links_and_buckets;
        assert!(entry <= ENTRY_BYTES && size_of::<(Turn, Review)>() <= TURN_BYTES);
    }
}
