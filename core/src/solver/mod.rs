//! The computer as codebreaker. It sees rules and scores, never a secret.

mod analysis;
mod author;
mod best;
mod book;
mod budget;
mod census;
mod constraint;
mod deduction;
mod evasion;
pub mod kernel;
mod limits;
mod marked;
mod mix;
pub mod pace;
mod position;
mod puzzle;
mod rank;
mod regret;
mod sampled;
mod search;
mod sieve;
mod split;
mod symmetry;
pub mod tally;
#[cfg(test)]
mod tests;
mod weigh;

pub use analysis::{Review, analyse, count};
pub use author::write_book;

use budget::{Budget, Exhausted};
pub use deduction::Position;
pub use evasion::evade;
pub use puzzle::clues;
use rank::Aim;
pub use weigh::Split;

use crate::game::{Code, CodeError, MAX_GUESSES, Rules, Score, Strategy, Turn};
use crate::text::grouped;

/// The most codes that the solver lists, and so can prove anything about. Past it, it samples.
const MAX_LISTED: u64 = 65_536;
/// The most codes on a board where every count is exact.
const MAX_COUNTED: u64 = 1 << 24;
const SIFTING_STEPS: u64 = 30_000_000;
const CONSTRAINT_STEPS: u64 = 450_000_000;

/// How good a guess is known to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    /// Proved to take the fewest guesses on average from here, ignoring `max_guesses`.
    Optimal,
    /// Chosen to be good, without a proof.
    Heuristic,
    /// It merely fits the scores.
    Consistent,
}

impl Quality {
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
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

    /// How many codes fit the scores, which on a board of more than 16,777,216 may not be known.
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
pub enum SolveError {
    /// There are more turns than any game has.
    #[error("There are more than 100 guesses, the limit for any game. Send at most 100.")]
    TooManyTurns,
    /// The guess of `turn` is not a code under the rules.
    #[error("Turn {turn}: {cause}")]
    BadGuess { turn: usize, cause: CodeError },
    /// No two codes of `length` pegs give the `score` of `turn`. `suspects` is as in `Contradiction`.
    #[error("Turn {turn} scores {score}, which cannot occur with {length} pegs. Check that score.")]
    ImpossibleScore { turn: usize, score: Score, length: usize, suspects: Option<Vec<usize>> },
    /// `turn` is the first at which no code fits the scores, which is seldom where the slip was.
    /// `suspects` has each turn without which all the others would fit, unless the budget ran out.
    #[error(
        "No code fits the scores up to turn {turn}. Check that turn's score, and those before it."
    )]
    Contradiction { turn: usize, suspects: Option<Vec<usize>> },
    /// The search ran out of its budget.
    #[error(
        "The search ran out of its budget before it found a code that fits. Check the scores, or add another guess."
    )]
    TooComplex,
    /// The task works on boards of up to `most` codes, and this one has more `codes`.
    #[error(
        "This works on boards of up to {} codes, and these rules have {}. Use fewer pegs or colors.", grouped(*most), grouped(*codes)
    )]
    TooLarge { codes: u64, most: u64 },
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
/// # use bulpgia_core as bulpgia;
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
    rules.board_size() <= MAX_LISTED
}

pub fn require_countable(rules: &Rules) -> Result<(), SolveError> {
    let too_large = SolveError::TooLarge { codes: rules.board_size(), most: MAX_COUNTED };
    census::is_countable(rules).then_some(()).ok_or(too_large)
}

fn allowance(rules: &Rules) -> u64 {
    if is_listable(rules) {
        best::allowance(rules)
    } else if census::is_countable(rules) {
        SIFTING_STEPS
    } else {
        CONSTRAINT_STEPS
    }
}

fn solve_within(
    rules: &Rules,
    turns: &[Turn],
    strategy: Strategy,
    budget: &mut Budget,
) -> Result<Advice, SolveError> {
    check(rules, turns, budget)?;
    let (advice, first) = if is_listable(rules) {
        advise_listed(rules, turns, strategy, budget)?
    } else {
        advise_sampled(rules, turns, strategy, budget)?
    };
    let must_win = turns.len() + 1 >= rules.max_guesses();
    let can_win =
        || rules.check_secret(advice.guess).is_ok() && rules.feedback().fits(turns, advice.guess);
    Ok(if must_win && !can_win() {
        Advice { guess: first, quality: Quality::Consistent, ..advice }
    } else {
        advice
    })
}

/// The advice, and a code that fits.
fn advise_listed(
    rules: &Rules,
    turns: &[Turn],
    strategy: Strategy,
    budget: &mut Budget,
) -> Result<(Advice, Code), SolveError> {
    let position = position::SearchState::new(rules, turns)?;
    let first = position.candidates[0].code;
    let (guess, quality) = match strategy {
        Strategy::Best => best::choose(rules, turns, &position, budget),
        Strategy::Minimax => {
            (best::rank_once(rules, turns, &position, Aim::SmallestLargestPart), Quality::Heuristic)
        }
        Strategy::Simple => (first, Quality::Consistent),
    };
    Ok((Advice { guess, candidate_count: Some(position.candidates.len() as u64), quality }, first))
}

fn advise_sampled(
    rules: &Rules,
    turns: &[Turn],
    strategy: Strategy,
    budget: &mut Budget,
) -> Result<(Advice, Code), SolveError> {
    let census::Sample { count, codes, first } =
        census::sample(rules, turns, sampled::SAMPLE, budget)?;
    let ranked = |aim| (sampled::choose(rules, turns, &codes, aim), Quality::Heuristic);
    let (guess, quality) = match strategy {
        Strategy::Simple => (first, Quality::Consistent),
        Strategy::Best if matches!(count, Some(..=2)) => (first, Quality::Optimal),
        Strategy::Best => ranked(Aim::LeastUncertainty),
        Strategy::Minimax => ranked(Aim::SmallestLargestPart),
    };
    Ok((Advice { guess, candidate_count: count, quality }, first))
}

/// Whether each turn, seen alone, could have been played and scored.
fn check(rules: &Rules, turns: &[Turn], budget: &mut Budget) -> Result<(), SolveError> {
    if turns.len() > MAX_GUESSES {
        return Err(SolveError::TooManyTurns);
    }
    for (played, turn) in turns.iter().zip(1..) {
        rules.check_guess(played.guess()).map_err(|cause| SolveError::BadGuess { turn, cause })?;
    }
    let length = rules.length();
    let Some(index) =
        turns.iter().position(|turn| !rules.feedback().can_give(turn.score(), length))
    else {
        return Ok(());
    };
    // An earlier turn may be the first at which nothing fits.
    Err(match census::contradiction(rules, turns, index + 1, budget) {
        earlier @ SolveError::Contradiction { turn, .. } if turn <= index => earlier,
        later => {
            let suspects = if let SolveError::Contradiction { suspects, .. } = later {
                suspects
            } else {
                None
            };
            SolveError::ImpossibleScore {
                turn: index + 1,
                score: turns[index].score(),
                length,
                suspects,
            }
        }
    })
}
