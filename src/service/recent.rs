//! The solver's latest answers. A class asks the same things, and so does every duel's first round.

use hashlink::LruCache;
use parking_lot::Mutex;

use crate::game::{Code, Rules, Score, Turn};
use crate::solver::{self, Board};

const MOST_BYTES: usize = 4 << 20;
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
}

pub struct Recent<T>(Mutex<Answers<T>>);

struct Answers<T> {
    by_question: LruCache<Question, T>,
    bytes: usize,
}

impl Question {
    pub fn new(task: Task, rules: &Rules, turns: &[Turn]) -> Self {
        let turns = turns.iter().map(|turn| (turn.guess(), turn.score())).collect();
        Self { task, board: solver::board(rules), max_guesses: rules.max_guesses(), turns }
    }

    fn bytes(&self) -> usize {
        ENTRY_BYTES + TURN_BYTES * self.turns.len()
    }
}

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(Mutex::new(Answers { by_question: LruCache::new_unbounded(), bytes: 0 }))
    }
}

impl<T: Clone> Recent<T> {
    pub fn get(&self, question: &Question) -> Option<T> {
        self.0.lock().by_question.get(question).cloned()
    }

    pub fn keep(&self, question: &Question, answer: &T) {
        let mut answers = self.0.lock();
        if answers.by_question.insert(question.clone(), answer.clone()).is_none() {
            answers.bytes += question.bytes();
        }
        while answers.bytes > MOST_BYTES
            && let Some((oldest, _)) = answers.by_question.remove_lru()
        {
            answers.bytes -= oldest.bytes();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::{Advice, Review, SolveError};

    #[test]
    fn it_forgets_what_was_asked_longest_ago() {
        let question = |clues| Question::new(Task::Analysis { clues }, &Rules::default(), &[]);
        let (recent, room) = (Recent::default(), MOST_BYTES / ENTRY_BYTES);
        for number in 0..2 * room {
            recent.keep(&question(number), &number);
            assert_eq!(recent.get(&question(0)), Some(0));
        }
        assert_eq!(recent.0.lock().by_question.len(), room);
        assert_eq!(recent.get(&question(room)), None);
    }

    #[test]
    fn the_weights_are_above_the_sizes() {
        let links_and_buckets = 48;
        let entry = size_of::<(Question, Result<Advice, SolveError>)>() + links_and_buckets;
        assert!(entry <= ENTRY_BYTES && size_of::<(Turn, Review)>() <= TURN_BYTES);
    }
}
