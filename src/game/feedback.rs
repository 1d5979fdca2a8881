//! What a guess is told. All else asks the rules' [`Feedback`], and never scores by itself.

use super::{Code, MAX_LENGTH, Score, Turn};

/// What each guess is told about the secret.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Feedback {
    /// How many bul, and how many pgia.
    #[default]
    Counts,
}

/// A score as an index below [`Feedback::outcome_limit`], for counting codes by their score.
pub type Outcome = u16;

const COUNTS: u16 = MAX_LENGTH as u16 + 1;

impl Feedback {
    pub(crate) fn score(self, secret: Code, guess: Code) -> Score {
        match self {
            Self::Counts => Score::of(secret, guess),
        }
    }

    pub fn turn(self, secret: Code, guess: Code) -> Turn {
        Turn::new(guess, self.score(secret, guess))
    }

    /// Whether `code`, as the secret, would have given `turn` its score.
    pub(crate) fn allows(self, turn: &Turn, code: Code) -> bool {
        self.score(code, turn.guess()) == turn.score()
    }

    /// The index of the first of `turns` that rules `code` out.
    pub(crate) fn first_conflict(self, turns: &[Turn], code: Code) -> Option<usize> {
        turns.iter().position(|turn| !self.allows(turn, code))
    }

    pub(crate) fn fits(self, turns: &[Turn], code: Code) -> bool {
        self.first_conflict(turns, code).is_none()
    }

    /// Whether any two codes of `length` pegs give `score`.
    pub(crate) fn can_give(self, score: Score, length: usize) -> bool {
        let (bul, pgia) = (usize::from(score.bul()), usize::from(score.pgia()));
        match self {
            // A lone misplaced peg has nowhere to go.
            Self::Counts => bul + pgia <= length && !(bul + 1 == length && pgia == 1),
        }
    }

    pub(crate) fn outcome(self, secret: Code, guess: Code) -> Outcome {
        let score = self.score(secret, guess);
        match self {
            Self::Counts => u16::from(score.bul()) * COUNTS + u16::from(score.pgia()),
        }
    }

    pub(crate) fn outcome_limit(self, length: usize) -> usize {
        match self {
            Self::Counts => length * usize::from(COUNTS) + 1,
        }
    }
}
