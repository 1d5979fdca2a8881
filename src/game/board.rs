//! One codebreaker's turns: the logic that games and duels share.

use smallvec::SmallVec;

use super::notation::Written;
use super::{Code, CodeError, Rules, Score};

/// Most games end within this many turns, and those are kept inside the game itself.
const USUAL_TURNS: usize = 6;

/// A guess and its score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    guess: Code,
    score: Score,
}

impl Turn {
    /// A turn as somebody reported it.
    pub const fn new(guess: Code, score: Score) -> Self {
        Self { guess, score }
    }

    /// What was guessed.
    pub const fn guess(&self) -> Code {
        self.guess
    }

    /// What it scored.
    pub const fn score(&self) -> Score {
        self.score
    }

    pub(crate) fn wins(&self) -> bool {
        usize::from(self.score.bul()) == self.guess.pegs().len()
    }
}

/// Why a guess was refused. A refused guess costs no turn. Turns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum GuessError {
    /// It is not a code under the rules.
    #[error(transparent)]
    Code(#[from] CodeError),
    /// The game is over.
    #[error("The game is over. Start a new one.")]
    GameOver,
    /// In hard mode: `turn` scored `scored`, and with this code as the secret it `would_score` otherwise.
    #[error(
        "In hard mode a guess must fit every earlier score. Turn {turn} scored {scored}, but against this code it would score {would_score}."
    )]
    #[non_exhaustive]
    HardMode { turn: usize, scored: Score, would_score: Score },
    /// The guess was sent for `turn`, which holds another guess or is not the next, `expected_turn`.
    #[error("Turn {turn} {}. The next turn is {expected_turn}.", if turn < expected_turn { "holds another guess" } else { "is not the next one" })]
    #[non_exhaustive]
    TurnConflict { turn: usize, expected_turn: usize },
}

/// A turn on a board, just played or asked for again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub number: usize,
    pub turn: Turn,
    pub replayed: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Board {
    turns: SmallVec<[Turn; USUAL_TURNS]>,
}

impl Board {
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    pub fn cracked(&self) -> bool {
        self.turns.last().is_some_and(Turn::wins)
    }

    /// The earlier move that a guess sent for turn `number` repeats, or `None` if it is for the next turn.
    pub fn replay(
        &self,
        rules: &Rules,
        guess: &Written<'_>,
        number: Option<usize>,
    ) -> Result<Option<Move>, GuessError> {
        let expected_turn = self.turns.len() + 1;
        let Some(number) = number.filter(|&number| number != expected_turn) else {
            return Ok(None);
        };
        match self.turns.get(number.wrapping_sub(1)) {
            Some(&turn) if turn.guess == rules.read_guess(guess)? => {
                Ok(Some(Move { number, turn, replayed: true }))
            }
            _ => Err(GuessError::TurnConflict { turn: number, expected_turn }),
        }
    }

    /// Whether `guess`, a code under the rules, may be played next.
    pub fn admit(&self, rules: &Rules, guess: Code) -> Result<Code, GuessError> {
        if rules.hard()
            && let Some(index) = rules.feedback().first_conflict(&self.turns, guess)
        {
            let missed = self.turns[index];
            let would_score = rules.feedback().score(guess, missed.guess);
            return Err(GuessError::HardMode {
                turn: index + 1,
                scored: missed.score,
                would_score,
            });
        }
        Ok(guess)
    }

    pub fn play(&mut self, rules: &Rules, secret: Code, guess: Code) -> Move {
        let turn = rules.feedback().turn(secret, guess);
        self.turns.push(turn);
        Move { number: self.turns.len(), turn, replayed: false }
    }

    /// The board after `guesses`, unless play could not have produced them.
    pub fn restore(rules: &Rules, secret: Code, guesses: &[Code]) -> Option<Self> {
        let mut board = Self::default();
        for &guess in guesses {
            if board.cracked() || board.turns.len() == rules.max_guesses() {
                return None;
            }
            board.play(rules, secret, rules.check_guess(guess).ok()?);
        }
        Some(board)
    }
}
