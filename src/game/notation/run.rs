//! Splits a word of shortest prefixes run together, such as `rbgpi` or `0123`.

use super::spelling::{Lookup, look_up, spellings, unreadable};
use crate::game::{CodeError, Palette};
use crate::text::excerpt;

/// No code is longer, however its colors are named. The bound keeps the work small.
const MAX_BYTES: usize = 2048;

/// How the start of the word, up to some byte, splits.
#[derive(Clone, Copy, Default)]
struct Reach {
    /// In how many ways, counted no further than two.
    ways: u8,
    pegs: usize,
    last_color: u8,
    last_start: usize,
    /// The colors that could end here, one bit each.
    endings: u16,
}

pub struct Splitter<'a> {
    palette: &'a Palette,
    prefixes: Vec<(&'a str, u8)>,
}

impl<'a> Splitter<'a> {
    pub fn new(palette: &'a Palette) -> Self {
        Self { palette, prefixes: shortest_prefixes(palette) }
    }

    pub fn split(&self, word: &str) -> Result<Vec<u8>, CodeError> {
        let Some(reach) = self.reach(word) else {
            return Err(unreadable(word, 0, Lookup::Unknown, self.palette));
        };
        match reach[word.len()].ways {
            0 => {
                let furthest = reach.iter().rposition(|reach| reach.ways > 0).unwrap_or(0);
                Err(stuck(word, furthest, reach[furthest].pegs, self.palette))
            }
            1 => Ok(trace(&reach)),
            _ => {
                let back = std::iter::successors(Some(word.len()), |&at| {
                    (at > 0).then(|| reach[at].last_start)
                });
                let set = back.map(|at| reach[at].endings).max_by_key(|set| set.count_ones());
                let matches = self.palette.names_in(set.unwrap_or(0));
                Err(CodeError::AmbiguousSplit { value: excerpt(word), matches })
            }
        }
    }

    /// How many pegs `word` has, if it splits in any way.
    pub fn pegs_in(&self, word: &str) -> Option<usize> {
        self.reach(word)?.pop().filter(|end| end.ways > 0).map(|end| end.pegs)
    }

    /// One for each byte of `word`, and one for its end.
    fn reach(&self, word: &str) -> Option<Vec<Reach>> {
        if word.len() > MAX_BYTES {
            return None;
        }
        let mut reach = vec![Reach::default(); word.len() + 1];
        reach[0].ways = 1;
        for (start, _) in word.char_indices() {
            let Reach { ways, pegs, .. } = reach[start];
            if ways == 0 {
                continue;
            }
            let starts_here = |(prefix, _): &&(&str, u8)| word[start..].starts_with(prefix);
            for &(prefix, color) in self.prefixes.iter().filter(starts_here) {
                let end = &mut reach[start + prefix.len()];
                *end = Reach {
                    ways: (end.ways + ways).min(2),
                    pegs: pegs + 1,
                    last_color: color,
                    last_start: start,
                    endings: end.endings | 1 << color,
                };
            }
        }
        Some(reach)
    }
}

/// For each spelling, its shortest start that means its color alone.
fn shortest_prefixes(palette: &Palette) -> Vec<(&str, u8)> {
    let shortest = spellings(palette).filter_map(|(spelling, color)| {
        let means_color = |prefix: &&str| {
            matches!(look_up(prefix, palette), Lookup::Whole(found) | Lookup::Prefix(found) if found == color)
        };
        Some((starts(spelling).find(means_color)?, color))
    });
    let mut prefixes: Vec<_> = shortest.collect();
    prefixes.sort_unstable();
    prefixes.dedup();
    prefixes
}

fn starts(word: &str) -> impl Iterator<Item = &str> {
    word.char_indices().map(|(at, c)| &word[..at + c.len_utf8()])
}

fn trace(reach: &[Reach]) -> Vec<u8> {
    let mut at = reach.len() - 1;
    let mut pegs = vec![0; reach[at].pegs];
    for peg in pegs.iter_mut().rev() {
        *peg = reach[at].last_color;
        at = reach[at].last_start;
    }
    pegs
}

/// Why no peg starts at byte `at`: what is there starts several colors, or none.
fn stuck(word: &str, at: usize, position: usize, palette: &Palette) -> CodeError {
    let rest = &word[at..];
    let lookups = starts(rest).map(|start| (start, look_up(start, palette)));
    match lookups.take_while(|(_, lookup)| matches!(lookup, Lookup::Ambiguous(_))).last() {
        Some((start, ambiguous)) => unreadable(start, position, ambiguous, palette),
        // One stray letter is worth pointing at. With more, the word was never a run.
        None if rest.chars().nth(1).is_some() && !palette.is_numeric() => {
            unreadable(word, 0, Lookup::Unknown, palette)
        }
        None => unreadable(starts(rest).next().unwrap_or(rest), position, Lookup::Unknown, palette),
    }
}
