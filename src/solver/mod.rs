//! The computer as codebreaker. It sees rules and scores, never a secret.

mod analysis;
#[cfg(feature = "app")]
mod author;
mod best;
mod book;
mod budget;
mod constraint;
mod evasion;
pub mod kernel;
mod limits;
mod marked;
mod mix;
mod position;
mod rank;
mod search;
mod split;
mod symmetry;
#[cfg(feature = "app")]
pub mod tally;
#[cfg(test)]
mod tests;

pub use analysis::{Review, analyse};
#[cfg(feature = "app")]
pub use author::write_book;
use budget::{Budget, Exhausted};
pub use evasion::evade;
use position::Position;

use crate::game::{Code, CodeError, MAX_GUESSES, Rules, Score, Strategy, Turn};

/// The most codes that the solver lists. On larger boards it only finds one that fits.
pub const MAX_LISTED: u64 = 65_536;
const CONSTRAINT_STEPS: u64 = 450_000_000;

/// How good a guess is known to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quality {
    /// Proved to take the fewest guesses on average from here, ignoring `max_guesses`.
    Optimal,
    /// Chosen to be good, without a proof.
    Heuristic,
    /// It merely fits the scores.
    Consistent,
}

impl Quality {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Heuristic => "heuristic",
            Self::Consistent => "consistent",
        }
    }
}

/// What to guess next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advice {
    guess: Code,
    candidate_count: Option<u64>,
    quality: Quality,
}

impl Advice {
    /// A legal guess. With one guess left, it is one that can win.
    pub fn guess(&self) -> Code {
        self.guess
    }

    /// How many codes fit the scores, or `None` on a board of more than 65,536 codes.
    pub fn candidate_count(&self) -> Option<u64> {
        self.candidate_count
    }

    /// How good the guess is known to be.
    pub fn quality(&self) -> Quality {
        self.quality
    }
}

/// Why there is no advice. Turns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum SolveError {
    /// There are more turns than any game has.
    #[error("There are more than 100 guesses, the limit for any game. Send at most 100.")]
    TooManyTurns,
    /// The guess of `turn` is not a code under the rules.
    #[error("Turn {turn}: {cause}")]
    #[non_exhaustive]
    BadGuess { turn: usize, cause: CodeError },
    /// No two codes of `length` pegs give the `score` of `turn`.
    #[error("Turn {turn} scores {score}, which cannot occur with {length} pegs. Check that score.")]
    #[non_exhaustive]
    ImpossibleScore { turn: usize, score: Score, length: usize },
    /// `turn` is the first at which no code fits the scores.
    #[error(
        "No code fits the scores up to turn {turn}. Check that turn's score, and those before it."
    )]
    #[non_exhaustive]
    Contradiction { turn: usize },
    /// The search ran out of its budget.
    #[error(
        "The search ran out of its budget before it found a code that fits. Check the scores, or add another guess."
    )]
    TooComplex,
    /// The task needs a list of all codes, and there are too many.
    #[error(
        "This works on boards of up to 65,536 codes, and these rules have {codes}. Use fewer pegs or colors."
    )]
    #[non_exhaustive]
    TooLarge { codes: u64 },
}

impl From<Exhausted> for SolveError {
    fn from(_: Exhausted) -> Self {
        Self::TooComplex
    }
}

/// The guess that `strategy` plays after `turns`.
///
/// Within a release the same arguments give the same advice. It mostly takes milliseconds, and at
/// worst about a second.
///
/// ```
/// use bulpgia::{Game, Quality, Rules, Status, Strategy, solve};
///
/// let rules = Rules::default();
/// let mut game = Game::new(rules.clone(), rules.parse("yellow red red pink")?)?;
/// while game.status() == Status::Playing {
///     let advice = solve(&rules, game.turns(), Strategy::Best)?;
///     assert_eq!(advice.quality(), Quality::Optimal);
///     game.guess(advice.guess())?;
/// }
/// assert_eq!(game.status(), Status::Won);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(rules: &Rules, turns: &[Turn], strategy: Strategy) -> Result<Advice, SolveError> {
    solve_within(rules, turns, strategy, &mut Budget::of(allowance(rules)))
}

pub fn is_listable(rules: &Rules) -> bool {
    rules.code_count() <= MAX_LISTED
}

pub fn require_listable(rules: &Rules) -> Result<(), SolveError> {
    is_listable(rules).then_some(()).ok_or(SolveError::TooLarge { codes: rules.code_count() })
}

fn allowance(rules: &Rules) -> u64 {
    if is_listable(rules) { best::allowance(rules) } else { CONSTRAINT_STEPS }
}

fn solve_within(
    rules: &Rules,
    turns: &[Turn],
    strategy: Strategy,
    budget: &mut Budget,
) -> Result<Advice, SolveError> {
    check(rules, turns)?;
    let length = rules.length();
    if let Some(index) =
        turns.iter().position(|turn| !rules.feedback().can_give(turn.score(), length))
    {
        // An earlier turn may be the first at which nothing fits.
        return Err(match solve_within(rules, &turns[..index], Strategy::Simple, budget) {
            Err(earlier @ SolveError::Contradiction { .. }) => earlier,
            _ => {
                SolveError::ImpossibleScore { turn: index + 1, score: turns[index].score(), length }
            }
        });
    }
    if !is_listable(rules) {
        let guess = constraint::fitting_code(rules, turns, budget)?;
        return Ok(Advice { guess, candidate_count: None, quality: Quality::Consistent });
    }
    let position = Position::new(rules, turns)?;
    let (mut guess, mut quality) = match strategy {
        Strategy::Best => best::choose(rules, turns, &position, budget),
        Strategy::Minimax => (rank::minimax(&position), Quality::Heuristic),
        Strategy::Simple => (position.candidates[0].code, Quality::Consistent),
    };
    if turns.len() + 1 >= rules.max_guesses() && !position.is_candidate(guess) {
        (guess, quality) = (position.candidates[0].code, Quality::Consistent);
    }
    Ok(Advice { guess, candidate_count: Some(position.candidates.len() as u64), quality })
}

fn check(rules: &Rules, turns: &[Turn]) -> Result<(), SolveError> {
    if turns.len() > MAX_GUESSES {
        return Err(SolveError::TooManyTurns);
    }
    for (played, turn) in turns.iter().zip(1..) {
        rules.check_guess(played.guess()).map_err(|cause| SolveError::BadGuess { turn, cause })?;
    }
    Ok(())
}
