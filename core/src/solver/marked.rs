//! The kernel's job for marks, which have up to 3^10 outcomes: too many for a counter in each lane.

use super::kernel::{Candidate, LANES, Sizes};
use super::pace;
use crate::game::{Code, Feedback};

type Visitor<'a> = dyn FnMut(usize, &[Code], &[Sizes]) + 'a;

/// As [`Columns::partition`](super::kernel::Columns::partition). Each guess numbers its outcomes in
/// the order in which it meets them, so there are no more rows than the widest guess has parts.
pub fn partition(
    feedback: Feedback,
    guesses: &[Code],
    candidates: &[Candidate],
    visit: &mut Visitor<'_>,
) {
    let Some(first) = guesses.first() else { return };
    let outcomes = feedback.outcome_limit(first.pegs().len());
    let (mut counts, mut met) = (vec![0u16; outcomes], vec![0; candidates.len() + 1]);
    let mut sizes: Vec<Sizes> = Vec::new();
    for (index, block) in guesses.chunks(LANES).enumerate() {
        pace::tick((8 * LANES * candidates.len()) as u64);
        sizes.clear();
        sizes.push([0; LANES]);
        for (lane, &guess) in block.iter().enumerate() {
            let mut parts = 0;
            for candidate in candidates {
                let outcome = usize::from(feedback.outcome(candidate.code, guess));
                met[parts] = outcome;
                parts += usize::from(counts[outcome] == 0 && outcome + 1 < outcomes);
                counts[outcome] = counts[outcome].saturating_add(1);
            }
            sizes.resize(sizes.len().max(parts + 1), [0; LANES]);
            for (row, &outcome) in sizes.iter_mut().zip([outcomes - 1].iter().chain(&met[..parts]))
            {
                row[lane] = std::mem::take(&mut counts[outcome]);
            }
        }
        visit(index * LANES, block, &sizes);
    }
}
