//! Writes the opening books.

use rayon::prelude::*;

use super::budget::Budget;
use super::position::SearchState;
use super::rank::minimax;
use super::search::{Search, team};
use super::tally::require_provable_size;
use super::{Quality, SolveError, best, book, split};
use crate::game::{Code, Preset, Rules, Turn};

/// A position stays out of the book if this many steps prove it: a few milliseconds.
const QUICK: u64 = 5_000_000;
/// The steps to spend on a proof before settling for a look-ahead, where not all can be proved.
const PATIENT: u64 = 700_000_000;
/// The most codes on a board whose whole game is proved.
const MOST_PROVED: u64 = 5040;
const WIDTH: usize = 12;
const SUPER_WORST: usize = 7;
const SUPER_OPENING: [u8; 5] = [0, 0, 1, 1, 2];

/// The text of a book for `rules`, which `flags` give. `progress` hears how many more secrets are dealt with.
pub fn write_book(
    rules: &Rules,
    flags: &str,
    progress: &(impl Fn(u64) + Sync),
) -> Result<String, SolveError> {
    require_provable_size(rules)?;
    let is_super = |hard| {
        let board = Rules::builder(Preset::Super).hard(hard).build();
        board.is_ok_and(|board| book::board(&board) == book::board(rules))
    };
    let author = Author {
        rules: rules.clone(),
        provable: rules.code_count() <= MOST_PROVED,
        is_super: is_super(false),
        is_hard_super: is_super(true),
        progress,
    };
    let heading = format!("# Written by `bulpgia strategy {flags} --write-book FILE`.\n");
    let openings = if author.provable { opening_costs(rules)? } else { String::new() };
    Ok(heading + &openings + &author.chapter(&[])?.lines)
}

fn opening_costs(rules: &Rules) -> Result<String, SolveError> {
    let start = SearchState::new(rules, &[])?;
    let codes: Vec<Code> = start.codes().collect();
    let line = |guess| {
        let mut cost = codes.len() as u32;
        for (turn, _) in split::parts(rules.feedback(), guess, &codes) {
            if !turn.wins() {
                cost += team::prove(&SearchState::new(rules, &[turn])?, &|_| {})?.cost;
            }
        }
        Ok(book::opening_line(guess, cost))
    };
    start.one_of_each_kind().into_iter().map(line).collect()
}

struct Author<'a, P> {
    rules: Rules,
    /// Whether the whole game is within reach of the exact search.
    provable: bool,
    /// Its opening is chosen, and its worst case bounded.
    is_super: bool,
    /// It has the same opening, and all that follows that can be proved.
    is_hard_super: bool,
    progress: &'a P,
}

struct Chapter {
    lines: String,
    /// The most guesses that any secret takes in all.
    worst: usize,
}

impl<P: Fn(u64) + Sync> Author<'_, P> {
    /// The position after `turns`, and all that follow from it.
    fn chapter(&self, turns: &[Turn]) -> Result<Chapter, SolveError> {
        let position = SearchState::new(&self.rules, turns)?;
        let chapter = match best::prove(&position, &mut Budget::of(QUICK)) {
            Some(guess) => self.play(turns, &position, (guess, Quality::Optimal), false)?,
            None => self.play(turns, &position, self.choose(&position, turns.is_empty())?, true)?,
        };
        if !self.is_super || chapter.worst <= SUPER_WORST {
            return Ok(chapter);
        }
        // A few guesses more in total buy a shorter worst case, at the last position that allows it.
        let cautious =
            self.play(turns, &position, (minimax(&position), Quality::Heuristic), true)?;
        Ok(if cautious.worst <= SUPER_WORST { cautious } else { chapter })
    }

    /// A position is written if it is `slow` to work out, or leads to one that is written.
    fn play(
        &self,
        turns: &[Turn],
        position: &SearchState,
        (guess, quality): (Code, Quality),
        slow: bool,
    ) -> Result<Chapter, SolveError> {
        let codes: Vec<Code> = position.codes().collect();
        let parts = split::parts(self.rules.feedback(), guess, &codes)
            .into_par_iter()
            .with_max_len(1)
            .map(|(turn, _)| {
                if turn.wins() {
                    (self.progress)(1);
                    return Ok(Chapter { lines: String::new(), worst: turns.len() + 1 });
                }
                self.chapter(&[turns, &[turn]].concat())
            });
        let parts = parts.collect::<Result<Vec<_>, SolveError>>()?;
        let mut lines: String = parts.iter().map(|part| part.lines.as_str()).collect();
        if slow || !lines.is_empty() {
            lines.insert_str(0, &book::line(turns, guess, quality));
        }
        Ok(Chapter { lines, worst: parts.iter().map(|part| part.worst).max().unwrap_or(0) })
    }

    fn choose(&self, position: &SearchState, opening: bool) -> Result<(Code, Quality), SolveError> {
        if let [only] = position.distinct_guesses().codes() {
            return Ok((*only, Quality::Optimal));
        }
        if self.provable || self.is_hard_super && !opening {
            return Ok((team::prove(position, &|_| {})?.guess, Quality::Optimal));
        }
        if opening
            && (self.is_super || self.is_hard_super)
            && let Some(guess) = Code::new(&SUPER_OPENING)
        {
            return Ok((guess, Quality::Heuristic));
        }
        Ok(match best::prove(position, &mut Budget::of(PATIENT)) {
            Some(guess) => (guess, Quality::Optimal),
            None => (
                Search::new(position, WIDTH, &mut Budget::unlimited()).run()?.guess,
                Quality::Heuristic,
            ),
        })
    }
}
