//! The solver's latest answers, so that a reload or a retry costs no second search.

use std::hash::Hash;

use uuid::Uuid;

use super::Client;
use crate::cache::{self, Cache};
use crate::game::{Rules, Turn};
use crate::solver::SolveError;

const RECENT_BYTES: u64 = 4 << 20;
/// More than an entry takes, and than each turn adds to its question and its answer.
const ENTRY_BYTES: usize = 384;
const TURN_BYTES: usize = 128;
/// The same for a color of one's own.
const COLOR_BYTES: usize = 512;

/// Whom an answer is remembered for. If others could get it, they could try each score in turn, and
/// see from the speed of the reply which one was asked about.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Asker {
    /// Whoever has the id of this game or duel.
    Record(Uuid),
    Client(Client),
}

/// A search gets nothing but its question, so the question is a whole key for its answer.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Question<Task> {
    pub asker: Asker,
    pub rules: Rules,
    pub turns: Vec<Turn>,
    pub task: Task,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Analysis {
    Full { clues: Vec<Turn> },
    CountsOnly,
}

pub type Recent<Task, Answer> = Cache<Question<Task>, Result<Answer, SolveError>>;

pub fn new<Task: Clone + Eq + Hash, Answer: Clone>() -> Recent<Task, Answer> {
    cache::new(RECENT_BYTES, |Question { turns, rules, .. }, _| {
        ENTRY_BYTES + TURN_BYTES * turns.len() + COLOR_BYTES * rules.palette().own_colors()
    })
}
