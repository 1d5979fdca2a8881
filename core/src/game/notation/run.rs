//! Splits a word of shortest prefixes run together, such as `rbgpi` or `0123`.

use std::collections::{BTreeMap, BTreeSet};

use super::spelling::{Lookup, look_up, spellings, unreadable};
use crate::game::{CodeError, Palette};
use crate::text::excerpt;

/// Past this many a word is no attempt at a code. The bound keeps the work small.
const MOST_PEGS: usize = 64;

/// The pegs of a word's start, and the colors that some peg of it could be if it splits in several ways.
#[derive(Clone, Default)]
struct Split {
    pegs: Vec<u8>,
    rivals: u16,
}

pub struct Splitter<'a> {
    palette: &'a Palette,
    /// For each spelling, its shortest start that means its color alone.
    prefixes: BTreeSet<(&'a str, u8)>,
}

impl<'a> Splitter<'a> {
    pub fn new(palette: &'a Palette) -> Self {
        let shortest = spellings(palette).filter_map(|(spelling, color)| {
            let means_color = |start: &&str| {
                [Lookup::Whole(color), Lookup::Prefix(color)].contains(&look_up(start, palette))
            };
            Some((starts(spelling).find(means_color)?, color))
        });
        Self { palette, prefixes: shortest.collect() }
    }

    pub fn split(&self, word: &str) -> Result<Vec<u8>, CodeError> {
        match self.longest_split(word) {
            (end, split) if end < word.len() => {
                Err(stuck(word, end, split.pegs.len(), self.palette))
            }
            (_, Split { pegs, rivals: 0 }) => Ok(pegs),
            (_, Split { rivals, .. }) => {
                let matches = self.palette.names_in(rivals);
                Err(CodeError::AmbiguousSplit { value: excerpt(word), matches })
            }
        }
    }

    /// Whether `word` splits into that many pegs.
    pub fn is_run_of(&self, word: &str, pegs: usize) -> bool {
        let (end, split) = self.longest_split(word);
        (end, split.pegs.len()) == (word.len(), pegs)
    }

    /// The longest start of `word` that splits, by its length in bytes.
    fn longest_split(&self, word: &str) -> (usize, Split) {
        let (mut start, mut split, mut ahead) = (0, Split::default(), BTreeMap::new());
        while split.pegs.len() <= MOST_PEGS {
            let next = self.prefixes.iter().filter(|(prefix, _)| word[start..].starts_with(prefix));
            for &(prefix, color) in next {
                let longer = Split { pegs: [&split.pegs[..], &[color]].concat(), ..split };
                let other = ahead.entry(start + prefix.len()).or_insert_with(|| longer.clone());
                if other.pegs != longer.pegs {
                    other.rivals |= 1 << color | 1 << other.pegs[other.pegs.len() - 1];
                }
            }
            let Some(further) = ahead.pop_first() else { break };
            (start, split) = further;
        }
        (start, split)
    }
}

fn starts(word: &str) -> impl Iterator<Item = &str> {
    word.char_indices().map(|(at, c)| &word[..at + c.len_utf8()])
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
