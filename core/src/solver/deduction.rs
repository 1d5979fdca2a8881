//! What the scores say: how many codes fit, and where each color can be in them.

use std::ops::ControlFlow::Continue;
use std::ops::RangeInclusive;

use super::budget::{Budget, Exhausted};
use super::sieve::Sieve;
use super::weigh::Split;
use super::{CONSTRAINT_STEPS, SolveError, census, check};
use crate::game::{Code, MAX_COLORS, Rules, Turn};

/// The most codes that are counted one by one, on a board too large for the sieve.
const MOST_SEARCHED: usize = 100_000;

/// What some turns say of the secret.
///
/// The counts are exact on every board of up to 16,777,216 codes. On a larger one they are exact or,
/// if the search runs out of its budget, `None`.
///
/// ```
/// # use bulpgia_core as bulpgia;
/// use bulpgia::{Position, Rules, Score, Turn};
///
/// let rules = Rules::default();
/// let turn = Turn::new(rules.parse("red red blue blue")?, Score::new(0, 0));
/// let position = Position::new(&rules, &[turn], 1)?;
/// assert_eq!(position.candidate_count(), Some(256));
/// assert_eq!(position.places().unwrap()[0], [0, 0, 64, 64, 64, 64]);
/// assert_eq!(position.color_counts().unwrap()[2], 0..=4);
/// assert_eq!(position.candidates(), [rules.parse("g g g g")?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    counts: Option<Counts>,
    candidates: Vec<Code>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Counts {
    places: Vec<Vec<u64>>,
    colors: Vec<RangeInclusive<usize>>,
}

/// Adds up codes, or halves of codes.
struct Counter {
    places: Vec<Vec<u64>>,
    /// For each color, the numbers of its pegs that occur, one bit each.
    pegs: [u16; MAX_COLORS],
}

impl Position {
    /// The position after `turns`, with up to `limit` of the codes that fit.
    pub fn new(rules: &Rules, turns: &[Turn], limit: usize) -> Result<Self, SolveError> {
        Self::weighing(rules, turns, limit, None).map(|(position, _)| position)
    }

    /// How many codes fit.
    pub fn candidate_count(&self) -> Option<u64> {
        Some(self.places()?[0].iter().sum())
    }

    /// For each place, and each color in palette order, how many of the codes have it there.
    pub fn places(&self) -> Option<&[Vec<u64>]> {
        Some(&self.counts.as_ref()?.places)
    }

    /// For each color in palette order, the fewest and the most pegs that it can have.
    pub fn color_counts(&self) -> Option<&[RangeInclusive<usize>]> {
        Some(&self.counts.as_ref()?.colors)
    }

    /// The first codes that fit, in palette order. Without a count, any that were found.
    pub fn candidates(&self) -> &[Code] {
        &self.candidates
    }

    /// The position, and how `guess` would split it if it is counted.
    #[doc(hidden)]
    pub fn weighing(
        rules: &Rules,
        turns: &[Turn],
        limit: usize,
        guess: Option<Code>,
    ) -> Result<(Self, Option<Split>), SolveError> {
        let (budget, feedback) = (&mut Budget::of(CONSTRAINT_STEPS), rules.feedback());
        check(rules, turns, budget)?;
        let mut found = census::sifting(rules, turns, budget, |sieve, budget| {
            let counts = Counter::new(rules).sift(sieve, budget)?.finish();
            let split =
                guess.map(|guess| Split::of_sifted(feedback, guess, sieve, budget)).transpose()?;
            Ok((Self { counts, candidates: census::list(sieve, 0, limit, budget)? }, split))
        });
        if found.is_none()
            && let Some(census::Sample { count, mut codes, .. }) =
                census::search(rules, turns, MOST_SEARCHED, budget)?
        {
            let counts = count.and_then(|_| Counter::new(rules).add_all(&codes).finish());
            let split = count.and(guess).map(|guess| Split::of_listed(feedback, guess, &codes));
            codes.truncate(limit);
            return Ok((Self { counts, candidates: codes }, split));
        }
        found
            .take_if(|(position, _)| position.counts.is_some())
            .ok_or_else(|| census::contradiction(rules, turns, turns.len(), budget))
    }
}

impl Counter {
    fn new(rules: &Rules) -> Self {
        Self {
            places: vec![vec![0; rules.palette().size()]; rules.length()],
            pegs: [0; MAX_COLORS],
        }
    }

    fn add_all(mut self, codes: &[Code]) -> Self {
        for code in codes {
            self.place(0, code.pegs(), 1);
            self.note_pegs(code.pegs(), [1; MAX_COLORS]);
        }
        self
    }

    fn sift(mut self, sieve: &mut Sieve, budget: &mut Budget) -> Result<Self, Exhausted> {
        // A tail has at most five pegs, so a byte for each color holds the bit of its number.
        let bits =
            |tail: &Code| u128::from_le_bytes(numbers(tail.pegs()).map(|number| 1 << number));
        let mut tails: Vec<(u128, u64)> = sieve.tails.iter().map(|tail| (bits(tail), 0)).collect();
        sieve.walk(budget, |batch, budget| {
            let (mut seen, mut count) = (0, 0);
            batch.for_each(|tail| {
                let (bits, uses) = &mut tails[tail];
                (seen, count, *uses) = (seen | *bits, count + 1, *uses + 1);
            });
            self.place(0, batch.head, count);
            self.note_pegs(batch.head, seen.to_le_bytes());
            budget.spend(40 + batch.steps() + 2 * count).map(Continue)
        })?;
        for (tail, (_, uses)) in sieve.tails.iter().zip(tails) {
            self.place(sieve.head_length, tail.pegs(), uses);
        }
        Ok(self)
    }

    fn place(&mut self, start: usize, pegs: &[u8], codes: u64) {
        for (place, &peg) in self.places[start..].iter_mut().zip(pegs) {
            place[usize::from(peg)] += codes;
        }
    }

    /// `rest` has, for each color, a bit for each number of its pegs that follows `head`.
    fn note_pegs(&mut self, head: &[u8], rest: [u8; MAX_COLORS]) {
        for ((known, in_head), rest) in self.pegs.iter_mut().zip(numbers(head)).zip(rest) {
            *known |= u16::from(rest) << in_head;
        }
    }

    /// `None` if no code was added.
    fn finish(self) -> Option<Counts> {
        let range =
            |&bits: &u16| Some(bits.trailing_zeros() as usize..=bits.checked_ilog2()? as usize);
        let colors = self.pegs[..self.places[0].len()].iter().map(range).collect::<Option<_>>()?;
        Some(Counts { places: self.places, colors })
    }
}

/// How many of `pegs` have each color.
fn numbers(pegs: &[u8]) -> [u8; MAX_COLORS] {
    let mut numbers = [0; MAX_COLORS];
    pegs.iter().for_each(|&peg| numbers[usize::from(peg)] += 1);
    numbers
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::arbitrary::{pick, seeded};
    use crate::game::{Feedback, Preset};
    use crate::solver::tests::{plain_filter, true_and_false_scores};

    proptest! {
        #![proptest_config(ProptestConfig { max_local_rejects: u32::MAX, ..seeded(400) })]

        #[test]
        fn a_position_is_what_a_plain_filter_gives((rules, turns) in true_and_false_scores(), limit in 0..30usize) {
            let codes = plain_filter(&rules, &turns);
            let Ok(position) = Position::new(&rules, &turns, limit) else {
                prop_assert!(codes.is_empty());
                return Ok(());
            };
            prop_assert_eq!(position.candidate_count(), Some(codes.len() as u64));
            prop_assert_eq!(position.candidates(), &codes[..limit.min(codes.len())]);
            for color in rules.palette().colors() {
                let pegs = || codes.iter().map(|code| code.pegs().iter().filter(|&&peg| peg == color).count());
                prop_assert_eq!(&position.color_counts().unwrap()[usize::from(color)], &(pegs().min().unwrap()..=pegs().max().unwrap()));
                for (place, counts) in position.places().unwrap().iter().enumerate() {
                    prop_assert_eq!(counts[usize::from(color)], codes.iter().filter(|code| code.pegs()[place] == color).count() as u64);
                }
            }
            prop_assert_eq!(Counter::new(&rules).add_all(&codes).finish(), position.counts);
        }
    }

    #[test]
    fn the_largest_board_is_counted_once_few_codes_fit() {
        for (feedback, enough) in
            [(Feedback::Counts, 12), (Feedback::Marks, 6), (Feedback::Bul, 70)]
        {
            let rules = Rules::builder(Preset::Classic)
                .length(10)
                .color_count(16)
                .feedback(feedback)
                .build()
                .unwrap();
            let code = |seed| pick(&rules, crate::solver::mix::mix(seed));
            let turns: Vec<_> =
                (1..=enough).map(|seed| feedback.turn(code(0), code(seed))).collect();
            let early = Position::new(&rules, &turns[..1], 5).unwrap();
            assert_eq!((early.candidate_count(), early.candidates().len()), (None, 5));
            assert!(early.candidates().iter().all(|&code| feedback.fits(&turns[..1], code)));
            let late = Position::new(&rules, &turns, 1000).unwrap();
            assert!(late.candidates().contains(&code(0)));
            assert_eq!(late.candidate_count(), Some(late.candidates().len() as u64));
        }
    }
}
