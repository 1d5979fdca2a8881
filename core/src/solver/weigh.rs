//! How one guess would split the codes that fit, without scoring each of them.

use std::collections::BTreeMap;
use std::ops::ControlFlow::Continue;

use hashbrown::HashMap;

use super::budget::{Budget, Exhausted};
use super::sieve::{Sieve, joined};
use crate::game::{Code, Feedback, Outcome, Score};

/// For each score that can come, how many codes give it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Split(BTreeMap<Outcome, (Score, u64)>);

impl Split {
    pub fn of_listed(feedback: Feedback, guess: Code, codes: &[Code]) -> Self {
        let mut split = Self::default();
        codes.iter().for_each(|&code| split.add(feedback, guess, code, 1));
        split
    }

    /// Halves of codes that look alike to `guess` are of one kind. Codes are counted by the kinds of
    /// their head and tail, and one code of each pair of kinds is scored.
    pub fn of_sifted(
        feedback: Feedback,
        guess: Code,
        sieve: &mut Sieve,
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        budget.spend(30 * sieve.tails.len() as u64)?;
        let (mut kinds, mut examples) = (HashMap::new(), Vec::new());
        let kind_of_tail = sieve.tails.iter().map(|&tail| {
            *kinds.entry(look(guess, sieve.head_length, tail.pegs())).or_insert_with(|| {
                examples.push(tail);
                examples.len() - 1
            })
        });
        let kind_of_tail: Vec<usize> = kind_of_tail.collect();
        let mut rows: HashMap<_, (Vec<u8>, Vec<u32>)> = HashMap::new();
        sieve.walk(budget, |batch, budget| {
            let known = rows.len();
            let (_, row) = rows
                .entry(look(guess, 0, batch.head))
                .or_insert_with(|| (batch.head.into(), vec![0; examples.len()]));
            batch.for_each(|tail| row[kind_of_tail[tail]] += 1);
            // A new row is dear enough that a budget also bounds the memory.
            budget.spend(
                2 * batch.steps()
                    + batch.count()
                    + (20 * (rows.len() - known) * examples.len()) as u64,
            )?;
            Ok(Continue(()))
        })?;
        let mut counts = vec![(guess, 0); feedback.outcome_limit(guess.pegs().len())];
        for (head, row) in rows.values() {
            for (&tail, &count) in examples.iter().zip(row).filter(|(_, count)| **count > 0) {
                let code = joined(head, tail);
                let counted = &mut counts[usize::from(feedback.outcome(code, guess))];
                *counted = (code, counted.1 + u64::from(count));
            }
        }
        let mut split = Self::default();
        for (code, count) in counts.into_iter().filter(|&(_, count)| count > 0) {
            split.add(feedback, guess, code, count);
        }
        Ok(split)
    }

    pub fn parts(&self) -> impl Iterator<Item = (Score, u64)> {
        self.0.values().copied()
    }

    pub fn total(&self) -> u64 {
        self.parts().map(|(_, size)| size).sum()
    }

    pub fn size_of(&self, score: Score) -> u64 {
        self.parts().find(|&(known, _)| known == score).map_or(0, |(_, size)| size)
    }

    pub fn worst_case(&self) -> u64 {
        self.parts().map(|(_, size)| size).max().unwrap_or(0)
    }

    /// The entropy of the score.
    pub fn bits_expected(&self) -> f64 {
        let total = self.total() as f64;
        self.parts().map(|(_, size)| size as f64 / total * (total / size as f64).log2()).sum()
    }

    fn add(&mut self, feedback: Feedback, guess: Code, code: Code, count: u64) {
        let part = self.0.entry(feedback.outcome(code, guess));
        part.or_insert_with(|| (feedback.score(code, guess), 0)).1 += count;
    }
}

/// All that any feedback can see of `pegs` from place `start` on: which of them are in place, and
/// which of the guess's pegs their colors answer.
fn look(guess: Code, start: usize, pegs: &[u8]) -> (u16, u16) {
    let (mut in_place, mut answered) = (0, 0);
    for (place, peg) in (start..).zip(pegs) {
        in_place |= u16::from(guess.pegs()[place] == *peg) << place;
        let mut open = guess.pegs().iter().enumerate().filter(|(at, _)| answered >> at & 1 == 0);
        answered |= open.find(|(_, own)| *own == peg).map_or(0, |(at, _)| 1 << at);
    }
    (in_place, answered)
}
