//! Finds the one code in a longer text: `Final answer: [r, b, g, y]`, `<guess>r b g y</guess>`.
//! It is tried last, so it never changes what a shorter reading means.

use super::spelling::{Lookup, fold, look_up};
use super::{loose, read_words, run};
use crate::game::{Code, CodeError, Palette};

/// Each word costs microseconds here, and guesses have no rate limit.
const MAX_BYTES: usize = 4096;
/// Words that introduce a code with no colon.
const CUES: &str = "guess answer code secret is try boxed ניחוש תשובה קוד הוא היא";

/// `None` unless a label or a tag introduces something like a code.
pub fn read(text: &str, palette: &Palette, length: usize) -> Option<Result<Code, CodeError>> {
    let text = fold(Some(text).filter(|text| text.len() <= MAX_BYTES)?).replace("->", " ");
    let pieces: Vec<_> =
        text.split(|c| matches!(c, ':' | '<' | '>') && !loose::is_in_a_name(c, palette)).collect();
    let reader = Reader { palette, length, runs: run::Splitter::new(palette) };
    let words: Vec<_> = pieces.iter().map(|piece| loose::words(piece, palette)).collect();
    // In `r: b g y y` the label is a fifth peg.
    words.iter().flatten().find(|word| !reader.is_color(word))?;

    let introduced = pieces.iter().enumerate().flat_map(|(at, piece)| {
        let sentences: Vec<_> = sentences(piece).map(|text| loose::words(text, palette)).collect();
        let mut found: Vec<_> = sentences.iter().filter_map(|words| after_cue(words)).collect();
        if at > 0 {
            found.extend(sentences.into_iter().find(|words| !words.is_empty()));
            found.push(words[at].clone());
        }
        found
    });
    // Failing a whole code, the nearest thing to one gives the most useful error.
    let likeness = |words: &Vec<String>| {
        let pegs: usize = words.iter().map(|word| reader.pegs_in(word).len()).sum();
        (pegs == length && [1, length].contains(&words.len()), pegs)
    };
    let chosen = introduced.max_by_key(likeness).filter(|words| 2 * likeness(words).1 > length)?;

    Some(read_words(chosen.iter().map(String::as_str), palette, length).and_then(|code| {
        let mut mentions = words.iter().flat_map(|words| reader.codes_in(words));
        match mentions.find(|pegs| !pegs.iter().copied().eq(code.pegs().iter().copied().map(Some)))
        {
            Some(other) if other.len() == length => {
                Err(CodeError::WrongLength { expected: length, found: 2 * length })
            }
            Some(longer) => Err(CodeError::WrongLength { expected: length, found: longer.len() }),
            None => Ok(code),
        }
    }))
}

fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '!', '?']).flat_map(|line| line.split(". ")).flat_map(|part| part.split(" ("))
}

fn after_cue(words: &[String]) -> Option<Vec<String>> {
    let cue = words.iter().rposition(|word| CUES.split(' ').any(|cue| cue == word))?;
    Some(words[cue + 1..].to_vec())
}

struct Reader<'a> {
    palette: &'a Palette,
    length: usize,
    runs: run::Splitter<'a>,
}

/// `None` is a peg whose word could be several colors.
type Pegs = Vec<Option<u8>>;

impl Reader<'_> {
    fn color(&self, word: &str) -> Option<Option<u8>> {
        match look_up(word, self.palette) {
            Lookup::Whole(color) | Lookup::Prefix(color) => Some(Some(color)),
            Lookup::Ambiguous(_) => Some(None),
            Lookup::Unknown => loose::synonym(word, self.palette).map(Some),
        }
    }

    fn is_color(&self, word: &str) -> bool {
        self.color(word).is_some()
    }

    /// One for a color, several for colors run together, and none for any other word.
    fn pegs_in(&self, word: &str) -> Pegs {
        let run = || self.runs.split(word).unwrap_or_default().into_iter().map(Some).collect();
        self.color(word).map_or_else(run, |color| vec![color])
    }

    /// Each word that is a whole code, and each row of colors that is long enough for one.
    fn codes_in(&self, words: &[String]) -> impl Iterator<Item = Pegs> {
        let rows = words.split(|word| !self.is_color(word)).filter(|row| row.len() >= self.length);
        let rows = rows.map(|row| row.iter().filter_map(|word| self.color(word)).collect());
        let lone = words.iter().map(|word| self.pegs_in(word));
        rows.chain(lone.filter(|pegs| pegs.len() == self.length))
    }
}
