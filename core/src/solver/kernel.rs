//! Scores 64 guesses at a time, and counts how each would split a set of candidates.
//!
//! The lanes hold guesses rather than candidates: most sets that a search meets are far smaller
//! than a vector, and a count for each lane needs no scatter.

use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use super::{marked, pace};
use crate::game::{Code, Feedback, MAX_LENGTH, Score, Turn};

pub const LANES: usize = 64;
/// The most candidates that a lane of bytes can count.
const CHUNK: usize = u8::MAX as usize;
/// Scores counted in one pass, few enough for their counters to stay in registers.
const GROUP: usize = 5;
/// In a packed score the high half counts bul, and the low half bul and pgia together.
const BUL: u8 = 16;

/// For one score, how many candidates give it to each guess of a block.
pub type Sizes = [u16; LANES];

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([u8; LANES]);

/// A code prepared for scoring against whole blocks.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub code: Code,
    /// How often each peg's color occurs to its left. A guess with more of it answers that peg.
    earlier: [u8; MAX_LENGTH],
}

impl From<Code> for Candidate {
    fn from(code: Code) -> Self {
        let (pegs, mut earlier) = (code.pegs(), [0; MAX_LENGTH]);
        for (place, peg) in pegs.iter().enumerate() {
            earlier[place] = pegs[..place].iter().filter(|other| *other == peg).count() as u8;
        }
        Self { code, earlier }
    }
}

/// A list of codes, also laid out by column: for each block of 64, a row for each place with the
/// colors there, then a row for each color with its counts.
pub struct Columns {
    codes: Arc<Vec<Code>>,
    rows: Arc<Vec<Row>>,
    length: usize,
    colors: usize,
    feedback: Feedback,
    /// Every score that can occur, packed, the winning one first.
    scores: Vec<u8>,
}

impl Columns {
    pub fn new(codes: Vec<Code>, length: usize, colors: usize, feedback: Feedback) -> Self {
        let height = length + colors;
        let mut rows = vec![Row([0; LANES]); codes.len().div_ceil(LANES) * height];
        for (block, codes) in rows.chunks_mut(height).zip(codes.chunks(LANES)) {
            for (lane, code) in codes.iter().enumerate() {
                for (place, &peg) in code.pegs().iter().enumerate() {
                    block[place].0[lane] = peg;
                    block[length + usize::from(peg)].0[lane] += 1;
                }
            }
        }
        Self {
            codes: codes.into(),
            rows: rows.into(),
            length,
            colors,
            feedback,
            scores: Vec::new(),
        }
        .under(feedback)
    }

    /// The same codes, for another feedback.
    pub fn under(&self, feedback: Feedback) -> Self {
        let scores =
            scores(feedback, self.length).map(|score| pack(score) & mask(feedback)).collect();
        Self { codes: self.codes.clone(), rows: self.rows.clone(), feedback, scores, ..*self }
    }

    /// Other codes of the same board.
    pub fn with_codes(&self, codes: Vec<Code>) -> Self {
        Self::new(codes, self.length, self.colors, self.feedback)
    }

    pub fn codes(&self) -> &[Code] {
        &self.codes
    }

    pub fn colors(&self) -> usize {
        self.colors
    }

    pub fn feedback(&self) -> Feedback {
        self.feedback
    }

    pub fn score_count(&self) -> usize {
        match self.feedback {
            Feedback::Marks => self.feedback.outcome_limit(self.length),
            Feedback::Counts | Feedback::Bul => self.scores.len(),
        }
    }

    /// The steps that [`partition`](Self::partition) takes, with a simple ranking.
    pub fn partition_steps(&self, candidates: usize) -> u64 {
        if self.feedback == Feedback::Marks {
            let per_guess = candidates * (2 * self.length + 2) + 20;
            return (self.codes.len() * per_guess + self.score_count() / 8) as u64 + 200;
        }
        let per_block =
            candidates * (2 * self.length + self.scores.len()) * 2 / 7 + 5 * self.scores.len();
        (self.codes.len().div_ceil(LANES) * per_block) as u64 + 200
    }

    /// The codes that fit every turn, in order.
    pub fn fitting(&self, turns: &[Turn]) -> Vec<Code> {
        if self.feedback == Feedback::Marks {
            return self
                .codes
                .iter()
                .copied()
                .filter(|&code| self.feedback.fits(turns, code))
                .collect();
        }
        let tests: Vec<_> = turns
            .iter()
            .map(|turn| (Candidate::from(turn.guess()), pack(turn.score()) & mask(self.feedback)))
            .collect();
        dispatch!(Level::new(), simd => self.fitting_with(simd, &tests))
    }

    /// Calls `visit` for each block with its first index, its codes, and for each score the candidates
    /// that give it, the winning one first. Lanes past the codes hold noise. Mark `visit` `#[inline(always)]`,
    /// so that it is compiled for the same vector instructions.
    pub fn partition(&self, candidates: &[Candidate], visit: impl FnMut(usize, &[Code], &[Sizes])) {
        if self.feedback == Feedback::Marks {
            return marked::partition(self.feedback, &self.codes, candidates, &mut { visit });
        }
        dispatch!(Level::new(), simd => self.partition_with(simd, candidates, visit));
    }

    fn blocks(&self) -> impl Iterator<Item = (&[Row], &[Code])> {
        self.rows.chunks_exact(self.length + self.colors).zip(self.codes.chunks(LANES))
    }

    #[inline(always)]
    fn fitting_with<S: Simd>(&self, simd: S, tests: &[(Candidate, u8)]) -> Vec<Code> {
        let mut fitting = Vec::new();
        for (block, codes) in self.blocks() {
            let mut lanes = u64::MAX >> (LANES - codes.len());
            for (guess, wanted) in tests {
                lanes &= score_block(simd, block, guess, self.length, mask(self.feedback))
                    .simd_eq(*wanted)
                    .to_bitmask();
                if lanes == 0 {
                    break;
                }
            }
            while lanes != 0 {
                fitting.push(codes[lanes.trailing_zeros() as usize]);
                lanes &= lanes - 1;
            }
        }
        fitting
    }

    #[inline(always)]
    fn partition_with<S: Simd>(
        &self,
        simd: S,
        candidates: &[Candidate],
        mut visit: impl FnMut(usize, &[Code], &[Sizes]),
    ) {
        let mut scored = vec![Row([0; LANES]); candidates.len().min(CHUNK)];
        let (mut wanted, mask) = (self.scores.clone(), mask(self.feedback));
        wanted.resize(wanted.len().next_multiple_of(GROUP), u8::MAX);
        let mut sizes = vec![[0; LANES]; wanted.len()];
        for (index, (block, codes)) in self.blocks().enumerate() {
            pace::tick(8 * candidates.len() as u64);
            sizes.fill([0; LANES]);
            for chunk in candidates.chunks(CHUNK) {
                let scored = &mut scored[..chunk.len()];
                // A constant length lets the compiler unroll the loop over pegs.
                match self.length {
                    4 => score_chunk(simd, block, chunk, 4, mask, scored),
                    5 => score_chunk(simd, block, chunk, 5, mask, scored),
                    length => score_chunk(simd, block, chunk, length, mask, scored),
                }
                for (wanted, sizes) in wanted.as_chunks().0.iter().zip(sizes.as_chunks_mut().0) {
                    count_group(simd, scored, wanted, sizes);
                }
            }
            visit(index * LANES, codes, &sizes[..self.scores.len()]);
        }
    }
}

/// Every score that can occur on a board, the winning one first.
pub fn scores(feedback: Feedback, length: usize) -> impl Iterator<Item = Score> {
    let most = length as u8;
    let all = (0..=most)
        .rev()
        .flat_map(move |bul| (0..=most - bul).map(move |pgia| Score::new(bul, pgia)));
    all.filter(move |&score| feedback.can_give(score, length))
}

/// The part of a packed score that is told.
fn mask(feedback: Feedback) -> u8 {
    if feedback == Feedback::Bul { !(BUL - 1) } else { u8::MAX }
}

fn pack(score: Score) -> u8 {
    score.bul() * BUL + score.bul() + score.pgia()
}

#[inline(always)]
fn score_block<S: Simd>(
    simd: S,
    block: &[Row],
    other: &Candidate,
    length: usize,
    mask: u8,
) -> u8x64<S> {
    let (places, counts) = block.split_at(length);
    let pegs = &other.code.padded_pegs()[..length];
    let mut score = u8x64::splat(simd, 0);
    for ((place, &peg), &earlier) in places.iter().zip(pegs).zip(&other.earlier) {
        let in_place = u8x64::load_array_ref(simd, &place.0).simd_eq(peg);
        score = in_place.select(score + BUL, score);
        let answered = u8x64::load_array_ref(simd, &counts[usize::from(peg)].0).simd_gt(earlier);
        score = answered.select(score + 1, score);
    }
    score & mask
}

#[inline(always)]
fn score_chunk<S: Simd>(
    simd: S,
    block: &[Row],
    chunk: &[Candidate],
    length: usize,
    mask: u8,
    scored: &mut [Row],
) {
    for (candidate, row) in chunk.iter().zip(scored) {
        score_block(simd, block, candidate, length, mask).store_array(&mut row.0);
    }
}

#[inline(always)]
fn count_group<S: Simd>(simd: S, scored: &[Row], wanted: &[u8; GROUP], sizes: &mut [Sizes; GROUP]) {
    let mut counts = [u8x64::splat(simd, 0); GROUP];
    for row in scored {
        let row = u8x64::load_array_ref(simd, &row.0);
        for (count, &wanted) in counts.iter_mut().zip(wanted) {
            *count = row.simd_eq(wanted).select(*count + 1, *count);
        }
    }
    for (sizes, count) in sizes.iter_mut().zip(counts) {
        for (size, count) in sizes.iter_mut().zip(count.to_array()) {
            *size = size.wrapping_add(count.into());
        }
    }
}
