//! What is known after some turns, on a board small enough to list.

use std::sync::{Arc, OnceLock};

use super::budget::Budget;
use super::kernel::{Candidate, Columns};
use super::symmetry::Symmetry;
use super::{SolveError, census, is_listable};
use crate::game::secret::nth_code;
use crate::game::{Code, Feedback, MAX_COLORS, MAX_LENGTH, Rules, Turn};

/// Past this many candidates, dropping equivalent guesses first costs less than scoring them.
const WORTH_THINNING: usize = 400;

/// A position as the search needs it, with every candidate and guess listed.
pub struct SearchState {
    /// The codes that fit every score, in palette order. Never empty.
    pub candidates: Vec<Candidate>,
    /// The legal guesses, in palette order.
    pub guesses: Arc<Columns>,
    pub symmetry: Symmetry,
    pub narrowing: Narrowing,
    /// Whether a guess may hold a color twice.
    guess_repeats: bool,
}

/// How a score narrows the guesses that are legal after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Narrowing {
    None,
    /// Hard mode: only the candidates.
    ToCandidates,
    /// Hard mode where some guesses are no secrets: the candidates, and those others that fit.
    ToFitting,
}

/// Which guesses at some candidates are equally good by symmetry.
pub struct Kinds<'a> {
    absent: u16,
    repeats: bool,
    symmetry: &'a Symmetry,
}

impl Kinds<'_> {
    pub fn is_first(&self, guess: Code) -> bool {
        uses_lowest(guess, self.absent, self.repeats) && self.symmetry.is_first(guess)
    }
}

impl SearchState {
    /// The position after `turns`. The rules must be listable.
    pub fn new(rules: &Rules, turns: &[Turn]) -> Result<Self, SolveError> {
        let candidates = candidates(rules, turns)?;
        // Where repeats in guesses would make too many to list, the solver does without them.
        let guess_repeats = rules.guess_repeats() && !skips_guesses(rules);
        let all = all_codes(rules, guess_repeats);
        let are_all_secrets = guess_repeats == rules.repeats() && rules.leading_zero();
        let (narrowing, guesses) = match (rules.hard(), are_all_secrets) {
            (false, _) => (Narrowing::None, all),
            (true, true) => (Narrowing::ToCandidates, Arc::new(all.with_codes(candidates.clone()))),
            (true, false) => (Narrowing::ToFitting, Arc::new(all.with_codes(all.fitting(turns)))),
        };
        let symmetry = turns.iter().fold(Symmetry::new(rules), |symmetry, turn| {
            symmetry.after(turn.guess()).keeping(turn.score())
        });
        let candidates = candidates.into_iter().map(Candidate::from).collect();
        Ok(Self { candidates, guesses, symmetry, narrowing, guess_repeats })
    }

    pub fn feedback(&self) -> Feedback {
        self.guesses.feedback()
    }

    pub fn codes(&self) -> impl ExactSizeIterator<Item = Code> {
        self.candidates.iter().map(|candidate| candidate.code)
    }

    pub fn kinds<'a>(&self, candidates: &[Candidate], symmetry: &'a Symmetry) -> Kinds<'a> {
        Kinds { absent: self.absent_colors(candidates), repeats: self.guess_repeats, symmetry }
    }

    /// The legal guesses that can matter here or in any position that follows.
    pub fn useful_guesses(&self) -> Arc<Columns> {
        let absent = self.absent_colors(&self.candidates);
        if absent.count_ones() < 2 {
            return Arc::clone(&self.guesses);
        }
        let codes = self.guesses.codes().iter().copied();
        Arc::new(self.guesses.with_codes(
            codes.filter(|&guess| uses_lowest(guess, absent, self.guess_repeats)).collect(),
        ))
    }

    /// In hard mode none count, since swapping one for another could make a guess illegal.
    fn absent_colors(&self, candidates: &[Candidate]) -> u16 {
        let present = candidates.iter().fold(0, |set, candidate| set | candidate.code.color_set());
        if self.narrowing == Narrowing::None {
            !present & u16::MAX >> (MAX_COLORS - self.guesses.colors())
        } else {
            0
        }
    }

    /// One guess of each kind.
    pub fn one_of_each_kind(&self) -> Vec<Code> {
        let kinds = self.kinds(&self.candidates, &self.symmetry);
        self.guesses.codes().iter().copied().filter(|&guess| kinds.is_first(guess)).collect()
    }

    /// The legal guesses, without equivalent ones where that saves time.
    pub fn distinct_guesses(&self) -> Arc<Columns> {
        if self.candidates.len() < WORTH_THINNING {
            return Arc::clone(&self.guesses);
        }
        Arc::new(self.guesses.with_codes(self.one_of_each_kind()))
    }
}

/// Whether the rules allow more guesses than the solver looks at, so that it can prove nothing.
pub fn skips_guesses(rules: &Rules) -> bool {
    rules.count_codes(rules.guess_repeats()) > super::MAX_LISTED
}

/// The secrets that fit every turn, in palette order. The rules must be listable.
pub fn candidates(rules: &Rules, turns: &[Turn]) -> Result<Vec<Code>, SolveError> {
    debug_assert!(is_listable(rules));
    let all = all_codes(rules, rules.repeats());
    let mut fitting = all.fitting(turns);
    if !rules.leading_zero() {
        fitting.retain(|code| code.pegs()[0] != 0);
    }
    if fitting.is_empty() {
        return Err(census::contradiction(rules, turns, turns.len(), &mut Budget::unlimited()));
    }
    Ok(fitting)
}

/// Each board is listed once and kept. All listable boards together take about 28 MB.
fn all_codes(rules: &Rules, repeats: bool) -> Arc<Columns> {
    type Listing = OnceLock<Arc<Columns>>;
    static BOARDS: [[[Listing; 2]; MAX_COLORS]; MAX_LENGTH] =
        [const { [const { [const { OnceLock::new() }; 2] }; MAX_COLORS] }; MAX_LENGTH];
    let (length, colors) = (rules.length(), rules.palette().size());
    let listing = BOARDS[length - 1][colors - 1][usize::from(repeats)].get_or_init(|| {
        let codes =
            (0..rules.count_codes(repeats)).map(|index| nth_code(length, colors, repeats, index));
        Arc::new(Columns::new(codes.collect(), length, colors, Feedback::default()))
    });
    if listing.feedback() == rules.feedback() {
        Arc::clone(listing)
    } else {
        Arc::new(listing.under(rules.feedback()))
    }
}

/// Colors in no candidate all score nothing, so a guess need only use the lowest of them.
fn uses_lowest(guess: Code, mut absent: u16, repeats: bool) -> bool {
    for &peg in guess.pegs() {
        if absent >> peg & 1 == 1 {
            if u32::from(peg) != absent.trailing_zeros() {
                return false;
            }
            if !repeats {
                absent &= absent - 1;
            }
        }
    }
    true
}
