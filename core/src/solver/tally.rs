//! Plays a strategy against many secrets, through `solve` as any caller would.

use rayon::prelude::*;

use super::position::{SearchState, skips_guesses};
pub use super::search::team::Progress;
use super::search::{Plan, team};
use super::{MAX_LISTED, SolveError, is_listable, solve, split};
use crate::game::{Code, Rules, Strategy, Turn, secret};

/// How many secrets fell to the first guess, the second, and so on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally(pub Vec<u64>);

impl Tally {
    pub fn secrets(&self) -> u64 {
        self.0.iter().sum()
    }

    pub fn total(&self) -> u64 {
        self.0.iter().zip(1..).map(|(secrets, guesses)| secrets * guesses).sum()
    }

    pub fn worst(&self) -> usize {
        self.0.len()
    }

    fn one_after(guesses: usize) -> Self {
        Self((1..=guesses).map(|turn| u64::from(turn == guesses)).collect())
    }

    fn plus(mut self, other: Self) -> Self {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(other.0).for_each(|(mine, theirs)| *mine += theirs);
        self
    }
}

pub fn every_secret(rules: &Rules) -> Vec<Code> {
    (0..rules.code_count()).map(|index| secret::numbered(rules, index)).collect()
}

/// The same `count` secrets each time, spread evenly at random.
pub fn sample_secrets(rules: &Rules, count: u64) -> Vec<Code> {
    (0..count).map(|index| secret::seeded(rules, &format!("sample {index}"))).collect()
}

/// Plays on until each secret falls, past `max_guesses` too. `progress` hears of each that does.
pub fn play(
    rules: &Rules,
    strategy: Strategy,
    secrets: &[Code],
    progress: &(impl Fn(u64) + Sync),
) -> Result<Tally, SolveError> {
    play_from(rules, strategy, &[], secrets, progress)
}

/// The opening and total of optimal play, by exact search alone and however long it takes.
pub fn optimum(rules: &Rules, progress: &(dyn Fn(Progress) + Sync)) -> Result<Plan, SolveError> {
    require_provable_size(rules)?;
    Ok(team::prove(&SearchState::new(rules, &[])?, progress)?)
}

/// How many first guesses differ by more than symmetry.
pub fn openings(rules: &Rules) -> Result<usize, SolveError> {
    require_provable_size(rules)?;
    Ok(SearchState::new(rules, &[])?.one_of_each_kind().len())
}

/// A proof has to list every code and every guess.
pub fn require_provable_size(rules: &Rules) -> Result<(), SolveError> {
    if !is_listable(rules) || skips_guesses(rules) {
        return Err(SolveError::TooLarge {
            codes: rules.count_codes(rules.guess_repeats()),
            most: MAX_LISTED,
        });
    }
    Ok(())
}

/// Secrets that have scored alike so far get the same guess, so each position is solved once.
fn play_from(
    rules: &Rules,
    strategy: Strategy,
    turns: &[Turn],
    secrets: &[Code],
    progress: &(impl Fn(u64) + Sync),
) -> Result<Tally, SolveError> {
    let guess = solve(rules, turns, strategy)?.guess();
    let tallies =
        split::parts(rules.feedback(), guess, secrets).into_par_iter().map(|(turn, secrets)| {
            if !turn.wins() {
                return play_from(rules, strategy, &[turns, &[turn]].concat(), &secrets, progress);
            }
            progress(secrets.len() as u64);
            Ok(secrets
                .iter()
                .fold(Tally::default(), |tally, _| tally.plus(Tally::one_after(turns.len() + 1))))
        });
    tallies.try_reduce(Tally::default, |a, b| Ok(a.plus(b)))
}
