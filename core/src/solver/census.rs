//! The codes that fit some turns, on any board: how many there are, and some or all of them.

use std::ops::ControlFlow::{Break, Continue};

use super::budget::{Budget, Exhausted};
use super::mix::Dice;
use super::sieve::Sieve;
use super::{MAX_COUNTED, SolveError, constraint};
use crate::game::{Code, Rules, Turn};

/// The most rows of pegs, with repeats, that the sieve is tried on.
const MAX_SIFTED: u64 = 1 << 29;
/// For one pass of the sieve, where its result is not promised.
const SIEVE_STEPS: u64 = 90_000_000;
/// Past the sieve: for listing all codes in case they are few, and then for drawing a sample.
const LISTING_STEPS: u64 = 8_000_000;
const DRAWING_STEPS: u64 = 20_000_000;
const MOST_DRAWN: usize = 1024;
const SUSPECT_STEPS: u64 = 100_000_000;

pub struct Sample {
    /// Of all that fit, if that is known.
    pub count: Option<u64>,
    /// At least one, in palette order. If the count is known they are spread evenly.
    pub codes: Vec<Code>,
    /// The very first in palette order, if the count is known.
    pub first: Code,
}

pub fn is_countable(rules: &Rules) -> bool {
    rules.board_size() <= MAX_COUNTED
}

/// Runs `work` on a sieve: to its end on a board that is promised exact counts, and on a somewhat
/// larger one for as long as a budget lasts.
pub fn sifting<T>(
    rules: &Rules,
    turns: &[Turn],
    budget: &mut Budget,
    work: impl FnOnce(&mut Sieve, &mut Budget) -> Result<T, Exhausted>,
) -> Option<T> {
    let run = |budget: &mut Budget| work(&mut Sieve::new(rules, turns, budget)?, budget);
    if is_countable(rules) {
        budget.overdraw(run).ok()
    } else if rules.count_codes(true) <= MAX_SIFTED {
        budget.lend(SIEVE_STEPS, run).ok()
    } else {
        None
    }
}

/// Up to `limit` of the codes that fit, in palette order, after the first `skip`.
pub fn list(
    sieve: &mut Sieve,
    mut skip: u64,
    limit: usize,
    budget: &mut Budget,
) -> Result<Vec<Code>, Exhausted> {
    let mut codes = Vec::new();
    sieve.walk(budget, |batch, budget| {
        budget.spend(batch.steps())?;
        codes.extend((skip..).map_while(|nth| batch.nth(nth)).take(limit - codes.len()));
        skip = skip.saturating_sub(batch.count());
        Ok(if codes.len() == limit { Break(()) } else { Continue(()) })
    })?;
    Ok(codes)
}

/// The first `limit` codes that fit, on a board that can be counted.
pub fn first_codes(rules: &Rules, turns: &[Turn], skip: u64, limit: usize) -> Vec<Code> {
    let listed = sifting(rules, turns, &mut Budget::unlimited(), |sieve, budget| {
        list(sieve, skip, limit, budget)
    });
    listed.unwrap_or_default()
}

/// From `size` to twice as many codes where the sieve can draw them, or all if there are no more.
pub fn sample(
    rules: &Rules,
    turns: &[Turn],
    size: usize,
    budget: &mut Budget,
) -> Result<Sample, SolveError> {
    let mut dice = Dice::seeded_by(turns);
    let sample =
        match sifting(rules, turns, budget, |sieve, budget| sift(sieve, size, &mut dice, budget)) {
            Some(sample) => sample,
            None => search(rules, turns, size, budget)?,
        };
    sample.ok_or_else(|| contradiction(rules, turns, turns.len(), budget))
}

/// Keeps one code in `stride`, and whenever that gives too many, half of those at twice the stride.
fn sift(
    sieve: &mut Sieve,
    size: usize,
    dice: &mut Dice,
    budget: &mut Budget,
) -> Result<Option<Sample>, Exhausted> {
    let (mut codes, mut first, mut count, mut next, mut stride) = (Vec::new(), None, 0, 0, 1);
    sieve.walk(budget, |batch, budget| {
        let end = count + batch.count();
        budget.spend(batch.steps())?;
        while next < end {
            budget.spend(30 + batch.steps() / 2)?;
            codes.extend(batch.nth(next - count));
            first = first.or(codes.first().copied());
            if codes.len() == 2 * size {
                codes = codes.chunks(2).map(|pair| pair[dice.below(2)]).collect();
                stride *= 2;
            }
            // Uneven steps, since even ones would keep meeting the same last pegs.
            next += 1 + dice.below(2 * stride - 1) as u64;
        }
        count = end;
        Ok(Continue(()))
    })?;
    Ok(first.map(|first| Sample { count: Some(count), codes, first }))
}

/// Past the sieve. All codes if they are few, and else those that many fresh searches end at.
pub fn search(
    rules: &Rules,
    turns: &[Turn],
    most: usize,
    budget: &mut Budget,
) -> Result<Option<Sample>, Exhausted> {
    let mut searcher = constraint::searcher(rules, turns);
    let Some(found) = searcher.find(budget)? else { return Ok(None) };
    let (mut codes, are_all) = budget.lend(LISTING_STEPS, |share| searcher.list(most, share));
    if !are_all {
        let drawn: Vec<_> = budget.lend(DRAWING_STEPS, |share| {
            std::iter::from_fn(|| searcher.find(share).ok()?).take(MOST_DRAWN).collect()
        });
        // What one search lists is much alike, so it only eases a shortage.
        let stride =
            codes.len().div_ceil((MOST_DRAWN / 4).saturating_sub(drawn.len()).max(1)).max(1);
        codes = codes.into_iter().step_by(stride).chain(drawn).chain([found]).collect();
    }
    codes.sort_unstable();
    codes.dedup();
    Ok(Some(Sample { count: are_all.then_some(codes.len() as u64), first: codes[0], codes }))
}

/// `None` is a proof that no code fits.
fn any(rules: &Rules, turns: &[Turn], budget: &mut Budget) -> Result<Option<Code>, Exhausted> {
    match sifting(rules, turns, budget, |sieve, budget| list(sieve, 0, 1, budget)) {
        Some(mut codes) => Ok(codes.pop()),
        None => constraint::searcher(rules, turns).find(budget),
    }
}

/// The error for `turns` of which the first `impossible` are known to fit no code.
pub fn contradiction(
    rules: &Rules,
    turns: &[Turn],
    mut impossible: usize,
    budget: &mut Budget,
) -> SolveError {
    let mut possible = 0;
    while possible + 1 < impossible {
        let middle = possible.midpoint(impossible);
        match any(rules, &turns[..middle], budget) {
            Ok(Some(code)) => {
                possible = rules.feedback().first_conflict(turns, code).unwrap_or(middle)
            }
            Ok(None) => impossible = middle,
            Err(Exhausted) => return SolveError::TooComplex,
        }
    }
    SolveError::Contradiction { turn: impossible, suspects: suspects(rules, turns, impossible) }
}

/// Each turn without which all others would fit. None can come after `first_trouble`.
fn suspects(rules: &Rules, turns: &[Turn], first_trouble: usize) -> Option<Vec<usize>> {
    let (mut budget, mut suspects) = (Budget::of(SUSPECT_STEPS), Vec::new());
    for turn in 1..=first_trouble {
        let others = [&turns[..turn - 1], &turns[turn..]].concat();
        (budget.left() > 0).then_some(())?;
        suspects.extend(any(rules, &others, &mut budget).ok()?.map(|_| turn));
    }
    Some(suspects)
}
