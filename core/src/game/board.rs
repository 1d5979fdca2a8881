//! One codebreaker's turns: the logic that games and duels share.

use smallvec::SmallVec;

use super::notation::Written;
use super::{Code, CodeError, Moment, Rules, Score};

/// Most games end within this many turns, and those are kept inside the game itself.
const USUAL_TURNS: usize = 6;

/// A guess and its score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    guess: Code,
    score: Score,
}

impl Turn {
    /// A turn as somebody reported it. Of equal pegs that are not bul, any may carry a pgia: it is moved
    /// to the first, where the rules put it.
    pub fn new(guess: Code, score: Score) -> Self {
        Self { guess, score: score.with_pgia_first(guess) }
    }

    pub(super) fn scored(guess: Code, score: Score) -> Self {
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

    #[doc(hidden)]
    pub fn wins(&self) -> bool {
        usize::from(self.score.bul()) == self.guess.pegs().len()
    }
}

/// Why a guess was refused. A refused guess costs no turn. Turns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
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
    HardMode { turn: usize, scored: Score, would_score: Score },
    /// The guess was sent for `turn`, which holds another guess or is not the next, `expected_turn`.
    #[error("Turn {turn} {}. The next turn is {expected_turn}.", if turn < expected_turn { "holds another guess" } else { "is not the next one" })]
    TurnConflict { turn: usize, expected_turn: usize },
}

/// A guess as it was sent.
#[derive(Clone, Debug)]
pub struct Submission {
    pub guess: Written,
    /// The turn that it is for, if the sender says. That makes it safe to send again.
    pub turn: Option<usize>,
    /// When it arrived.
    pub at: Option<Moment>,
    /// Who sent it, where people share a game.
    pub by: Option<String>,
}

impl From<Code> for Submission {
    fn from(code: Code) -> Self {
        Self { guess: Written::Code(code), turn: None, at: None, by: None }
    }
}

/// What became of a guess that was not refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Submitted {
    Played(Move),
    /// It is legal, but nothing has changed: a search must come first, and then the guess again.
    NeedsSearch(Code),
}

/// What a search found: an evasive game's new secret, or the computer's move in a duel. It holds only
/// while the board still has `turns` turns.
#[derive(Clone, Copy, Debug)]
pub struct Prepared {
    pub turns: usize,
    pub code: Code,
}

/// A turn on a board, just played or asked for again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub number: usize,
    pub turn: Turn,
    pub at: Option<Moment>,
    pub replayed: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Board {
    turns: SmallVec<[Turn; USUAL_TURNS]>,
    /// When each turn was played, in seconds since 1970, or 0 where that is not known.
    seconds: SmallVec<[u32; USUAL_TURNS]>,
}

impl Board {
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// Each turn, with its number and time.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        let turns = self.turns.iter().enumerate();
        turns.map(|(index, &turn)| Move {
            number: index + 1,
            turn,
            at: self.time_of(index),
            replayed: true,
        })
    }

    fn time_of(&self, index: usize) -> Option<Moment> {
        let seconds = i64::from(self.seconds[index]);
        (seconds > 0).then(|| Moment::from_millis(seconds * 1000))
    }

    /// The code that was prepared, if this board has not moved since.
    pub fn current(&self, prepared: Option<Prepared>) -> Option<Code> {
        prepared.filter(|prepared| prepared.turns == self.turns.len()).map(|prepared| prepared.code)
    }

    pub fn cracked(&self) -> bool {
        self.turns.last().is_some_and(Turn::wins)
    }

    /// The one way to play a guess: repeats an earlier answer, or checks the guess and scores it.
    /// `may_play` is the owner's verdict on a new turn. Without a `secret` the guess is only checked.
    pub fn submit<E: From<GuessError>>(
        &mut self,
        rules: &Rules,
        submission: &Submission,
        may_play: Result<(), E>,
        secret: Option<Code>,
    ) -> Result<Submitted, E> {
        if let Some(earlier) = self.replay(rules, submission)? {
            return Ok(Submitted::Played(earlier));
        }
        may_play?;
        let guess = self.admit(rules, &submission.guess)?;
        Ok(match secret {
            Some(secret) => Submitted::Played(self.play(rules, secret, guess, submission.at)),
            None => Submitted::NeedsSearch(guess),
        })
    }

    /// The earlier move that `submission` repeats, or `None` if it is for the next turn.
    fn replay(
        &self,
        rules: &Rules,
        Submission { guess, turn: number, .. }: &Submission,
    ) -> Result<Option<Move>, GuessError> {
        let expected_turn = self.turns.len() + 1;
        let Some(number) = number.filter(|&number| number != expected_turn) else {
            return Ok(None);
        };
        match self.turns.get(number.wrapping_sub(1)) {
            Some(&turn) if turn.guess == rules.read_guess(guess)? => {
                Ok(Some(Move { number, turn, at: self.time_of(number - 1), replayed: true }))
            }
            _ => Err(GuessError::TurnConflict { turn: number, expected_turn }),
        }
    }

    /// The code that `guess` spells, if the rules allow it next.
    fn admit(&self, rules: &Rules, guess: &Written) -> Result<Code, GuessError> {
        let guess = rules.read_guess(guess)?;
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

    fn play(&mut self, rules: &Rules, secret: Code, guess: Code, at: Option<Moment>) -> Move {
        let turn = rules.feedback().turn(secret, guess);
        self.turns.push(turn);
        self.seconds.push(at.and_then(|at| (at.millis() / 1000).try_into().ok()).unwrap_or(0));
        let number = self.turns.len();
        Move { number, turn, at: self.time_of(number - 1), replayed: false }
    }

    /// The board after `guesses`, unless play could not have produced them.
    pub fn restore(
        rules: &Rules,
        secret: Code,
        guesses: &[(Code, Option<Moment>)],
    ) -> Option<Self> {
        let mut board = Self::default();
        for &(guess, at) in guesses {
            if board.cracked() || board.turns.len() == rules.max_guesses() {
                return None;
            }
            board.play(rules, secret, rules.check_guess(guess).ok()?, at);
        }
        Some(board)
    }
}
