//! Writes the opening books.

use rayon::prelude::*;

use super::budget::Budget;
use super::position::Position;
use super::search::{EVERY_GUESS, Search};
use super::{Quality, SolveError, best, book, split};
use crate::game::{Code, Preset, Rules, Turn};

/// A position stays out of the book if this many steps prove it: a few milliseconds.
const QUICK: u64 = 3_000_000;
/// The steps to spend on a proof before settling for a look-ahead, where not all can be proved.
const PATIENT: u64 = 500_000_000;
const SUPER_WIDTH: usize = 12;
const SUPER_OPENING: [u8; 5] = [0, 0, 1, 1, 2];

/// The text of a preset's book. `progress` hears how many more secrets are dealt with.
pub fn write_book(preset: Preset, progress: &(impl Fn(u64) + Sync)) -> Result<String, SolveError> {
    let author = Author { rules: preset.rules(), provable: preset != Preset::Super, progress };
    let heading =
        format!("# Written by `bulpgia strategy --preset {} --write-book FILE`.\n", preset.name());
    Ok(heading + &author.lines(&[])?)
}

struct Author<'a, P> {
    rules: Rules,
    /// Whether the whole game is within reach of the exact search.
    provable: bool,
    progress: &'a P,
}

impl<P: Fn(u64) + Sync> Author<'_, P> {
    /// The lines for the position after `turns` and for all that follow from it.
    fn lines(&self, turns: &[Turn]) -> Result<String, SolveError> {
        let position = Position::new(&self.rules, turns)?;
        let codes: Vec<Code> = position.candidates.iter().map(|candidate| candidate.code).collect();
        if best::prove(&position, &mut Budget::of(QUICK)).is_some() {
            (self.progress)(codes.len() as u64);
            return Ok(String::new());
        }
        let (guess, quality) = self.choose(&position, turns.is_empty())?;
        let parts = split::parts(guess, &codes).into_par_iter().with_max_len(1);
        let rest = parts.map(|(turn, _)| self.lines(&[turns, &[turn]].concat()));
        Ok(book::line(turns, guess, quality) + &rest.collect::<Result<String, _>>()?)
    }

    fn choose(&self, position: &Position, opening: bool) -> Result<(Code, Quality), SolveError> {
        if let [only] = position.distinct_guesses().codes() {
            return Ok((*only, Quality::Optimal));
        }
        let search = |width| {
            Search::new(position, width, &mut Budget::unlimited()).run().map(|plan| plan.guess)
        };
        if self.provable {
            return Ok((search(EVERY_GUESS)?, Quality::Optimal));
        }
        if opening && let Some(guess) = Code::new(&SUPER_OPENING) {
            return Ok((guess, Quality::Heuristic));
        }
        Ok(match best::prove(position, &mut Budget::of(PATIENT)) {
            Some(guess) => (guess, Quality::Optimal),
            None => (search(SUPER_WIDTH)?, Quality::Heuristic),
        })
    }
}
