//! Judges a block of guesses by the sizes of the parts that they make. All in integers, because
//! floating-point ties would fall differently from one machine to the next.

use std::sync::LazyLock;

use super::kernel::{Candidate, Columns, LANES, Sizes};
use super::position::SearchState;
use super::split::collisions;
use crate::game::Code;

pub const MOST_WEIGHED: usize = 4096;
/// Past this many candidates, one that tells all apart is not looked for on its own.
const FEW_ENOUGH_TO_TRY: usize = 128;

/// A lower bound on the guesses that `size` secrets take in all, if no guess has more than
/// `fanout` scores that do not win: one falls at once, `fanout` on the second guess, and so on.
pub fn floor_by_size(size: usize, fanout: u16) -> u32 {
    let beyond = capacities(fanout).map(|capacity| size.saturating_sub(capacity.into()));
    (size + beyond.iter().sum::<usize>()) as u32
}

/// The most secrets that can fall within one, two and three guesses.
#[inline(always)]
fn capacities(fanout: u16) -> [u16; 3] {
    [1, 1 + fanout, (1 + fanout).saturating_add(fanout.saturating_mul(fanout))]
}

/// For each guess, its floor less `2n - 1`, the least that any guess at `n` candidates can cost.
#[inline(always)]
pub fn excess(sizes: &[Sizes], fanout: u16) -> Sizes {
    let [one, two, three] = capacities(fanout);
    let mut excess = [0u16; LANES];
    for (excess, &wins) in excess.iter_mut().zip(&sizes[0]) {
        *excess = u16::from(wins == 0);
    }
    for sizes in &sizes[1..] {
        for (excess, &size) in excess.iter_mut().zip(sizes) {
            let deeper = size.saturating_sub(two).saturating_add(size.saturating_sub(three));
            *excess = excess.saturating_add(size.saturating_sub(one)).saturating_add(deeper);
        }
    }
    excess
}

/// For each guess, how many of its scores can occur and do not win.
#[inline(always)]
pub fn fanouts(sizes: &[Sizes]) -> Sizes {
    let mut fanouts = [0u16; LANES];
    for sizes in &sizes[1..] {
        for (fanout, &size) in fanouts.iter_mut().zip(sizes) {
            *fanout = fanout.wrapping_add(size.min(1));
        }
    }
    fanouts
}

/// For each guess, the uncertainty that it leaves: the sum of `size × log2(size)` over its parts,
/// drawn straight between powers of two, and a little more if it cannot win.
#[inline(always)]
pub fn uncertainty(sizes: &[Sizes], candidates: usize) -> [u32; LANES] {
    let mut left = [0u32; LANES];
    for (left, &wins) in left.iter_mut().zip(&sizes[0]) {
        *left = 2 * u32::from(wins == 0);
    }
    for knee in
        std::iter::once(0).chain(0..candidates.ilog2().min(15) + 1).map(|power| 1u16 << power)
    {
        let mut beyond = [0u16; LANES];
        for sizes in &sizes[1..] {
            for (beyond, &size) in beyond.iter_mut().zip(sizes) {
                *beyond = beyond.wrapping_add(size.saturating_sub(knee));
            }
        }
        for (left, beyond) in left.iter_mut().zip(beyond) {
            *left = left.wrapping_add(beyond.into());
        }
    }
    left
}

/// What one guess, seen alone, is to be good at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    LeastUncertainty,
    /// The same, measured finely. For a sample, where good guesses differ by hundredths of a bit.
    LeastEntropy,
    SmallestLargestPart,
}

impl Aim {
    /// The best of `guesses`, after its rank: the lower the better. On a tie a guess that can win,
    /// then the first in order.
    pub fn lowest(self, guesses: &Columns, candidates: &[Candidate]) -> (u32, Code) {
        let mut best = (u32::MAX, candidates[0].code);
        guesses.partition(
            candidates,
            #[inline(always)]
            |_, codes, sizes| {
                let ranks = match self {
                    Self::LeastUncertainty => uncertainty(sizes, candidates.len()),
                    Self::LeastEntropy => entropy(sizes),
                    Self::SmallestLargestPart => largest_part(sizes),
                };
                if ranks.iter().fold(u32::MAX, |lowest, &rank| lowest.min(rank)) < best.0 {
                    best = ranks.into_iter().zip(codes.iter().copied()).fold(best, Ord::min);
                }
            },
        );
        best
    }
}

/// As [`uncertainty`], in 256ths, for parts of up to [`MOST_WEIGHED`].
fn entropy(sizes: &[Sizes]) -> [u32; LANES] {
    static WEIGHTS: LazyLock<Vec<u32>> = LazyLock::new(|| {
        (0..=MOST_WEIGHED as u32).map(|size| size * log2_in_256ths(size.max(1))).collect()
    });
    let (weights, mut left) = (&WEIGHTS[..], sizes[0].map(|wins| 640 * u32::from(wins == 0)));
    for sizes in &sizes[1..] {
        for (left, &size) in left.iter_mut().zip(sizes) {
            *left += weights[usize::from(size).min(MOST_WEIGHED)];
        }
    }
    left
}

/// Squaring doubles a logarithm, so each time gives one more bit of it.
fn log2_in_256ths(number: u32) -> u32 {
    let (mut log, mut rest) = (number.ilog2(), u64::from(number) << 30 >> number.ilog2());
    for _ in 0..8 {
        rest = (rest * rest) >> 30;
        let bit = rest >> 31;
        (log, rest) = (2 * log + bit as u32, rest >> bit);
    }
    log
}

#[inline(always)]
fn largest_part(sizes: &[Sizes]) -> [u32; LANES] {
    let mut largest = [0u16; LANES];
    for sizes in sizes {
        for (largest, &size) in largest.iter_mut().zip(sizes) {
            *largest = size.max(*largest);
        }
    }
    std::array::from_fn(|lane| 2 * u32::from(largest[lane]) + u32::from(sizes[0][lane] == 0))
}

/// Knuth's rule: the smallest largest part; on a tie a guess that can win, then the first in order.
pub fn minimax(position: &SearchState) -> Code {
    if position.candidates.len() <= position.guesses.score_count().min(FEW_ENOUGH_TO_TRY)
        && let Some(perfect) = position
            .codes()
            .find(|&guess| collisions(position.feedback(), guess, position.codes()) == 0)
    {
        return perfect;
    }
    Aim::SmallestLargestPart.lowest(&position.distinct_guesses(), &position.candidates).1
}
