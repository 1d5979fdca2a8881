//! Reads codes and scores as people type them. Whether the rules allow them is checked afterwards.

mod digits;
#[cfg(feature = "server")]
pub mod json;
mod loose;
mod passage;
mod run;
pub mod score;
mod spelling;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

pub use loose::is_color_somewhere;
use spelling::{Lookup, fold_word, look_up};
pub use spelling::{fold, is_invisible, is_separator};

use super::{Code, CodeError, MAX_LENGTH, Palette};
use crate::text::excerpt;

/// A code as it was sent, before any rules give it a meaning.
#[derive(Clone, Debug, PartialEq)]
pub enum Written<'a> {
    /// Colors between separators, or run together.
    Text(Cow<'a, str>),
    /// One color an item.
    List(Vec<Word<'a>>),
    /// One digit a peg.
    Number(u64),
    /// Read already, or never written.
    Code(Code),
}

/// One item of a list.
#[derive(Clone, Debug, PartialEq)]
pub enum Word<'a> {
    Text(Cow<'a, str>),
    Number(u64),
}

impl<'a> From<&'a str> for Written<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

/// The code of `length` pegs that `written` spells in `palette`.
pub fn read(written: &Written<'_>, palette: &Palette, length: usize) -> Result<Code, CodeError> {
    match written {
        Written::Code(code) => Ok(*code),
        Written::Text(text) => read_text(text, palette, length),
        Written::Number(number) => read_number(*number, palette, length),
        Written::List(words) => collect(words.iter(), length, |position, word| match word {
            Word::Text(text) => read_color(text, position, palette),
            Word::Number(number) => {
                read_color(&digits(*number, position, palette)?, position, palette)
            }
        }),
    }
}

fn read_text(text: &str, palette: &Palette, length: usize) -> Result<Code, CodeError> {
    let words = text.split(is_separator).filter(|word| !word.chars().all(is_invisible));
    match read_words(words.clone(), palette, length) {
        Ok(code) => refuse_and(text, &words.collect::<Vec<_>>(), code, palette),
        Err(refusal) => {
            let loose = loose::words(text, palette);
            // Where the looser reading changes nothing, the first refusal quotes what was typed.
            let reading = if words.map(fold).eq(loose.iter().map(String::as_str)) {
                Err(refusal)
            } else {
                read_words(loose.iter().map(String::as_str), palette, length)
            };
            reading.or_else(|refusal| passage::read(text, palette, length).unwrap_or(Err(refusal)))
        }
    }
}

fn read_words<'a>(
    words: impl Iterator<Item = &'a str> + Clone,
    palette: &Palette,
    length: usize,
) -> Result<Code, CodeError> {
    let mut ahead = words.clone();
    if let (Some(word), None) = (ahead.next(), ahead.next()) {
        return read_lone_word(word, palette, length);
    }
    collect(words, length, |position, word| read_color(word, position, palette))
}

/// Refuses a `code` in which one of the `words` may have been meant as "and", and not as a peg.
fn refuse_and(
    text: &str,
    words: &[&str],
    code: Code,
    palette: &Palette,
) -> Result<Code, CodeError> {
    // A comma after it shows that it is an item of the list.
    let runs_on = |word: &str| {
        let rest = &text[word.as_ptr().addr() - text.as_ptr().addr() + word.len()..];
        !rest.trim_start().starts_with(is_separator)
    };
    let doubtful =
        (0..words.len()).find(|&at| loose::may_be_and(words, at, palette) && runs_on(words[at]));
    let Some(position) = doubtful else { return Ok(code) };
    let color = palette.name(code.pegs()[position]).to_owned();
    Err(CodeError::ColorOrAnd { position, value: excerpt(words[position]), color })
}

/// A lone word is one color, or shortest prefixes run together.
fn read_lone_word(word: &str, palette: &Palette, length: usize) -> Result<Code, CodeError> {
    let folded = fold_word(word);
    let split = || run::Splitter::new(palette).split(&folded);
    let pegs = match look_up(&folded, palette) {
        Lookup::Whole(color) => vec![color],
        Lookup::Prefix(color) if length == 1 => vec![color],
        Lookup::Prefix(color) => split().unwrap_or_else(|_| vec![color]),
        Lookup::Unknown if let Some(color) = loose::synonym(&folded, palette) => vec![color],
        Lookup::Ambiguous(_) if length == 1 => vec![read_color(word, 0, palette)?],
        Lookup::Ambiguous(_) | Lookup::Unknown => split()?,
    };
    collect(pegs.into_iter(), length, |_, color| Ok(color))
}

fn read_number(number: u64, palette: &Palette, length: usize) -> Result<Code, CodeError> {
    let value = digits(number, 0, palette)?;
    if value.len() < length && palette.names().any(|name| name == "0") {
        return Err(CodeError::ShortNumber { expected: length, value });
    }
    read_lone_word(&value, palette, length)
}

fn digits(number: u64, position: usize, palette: &Palette) -> Result<String, CodeError> {
    let value = number.to_string();
    if palette.is_numeric() || palette.names().any(|name| name == value) {
        return Ok(value);
    }
    let colors = palette.names().map(String::from).collect();
    Err(CodeError::NumberForColor { position, value, colors })
}

fn read_color(word: &str, position: usize, palette: &Palette) -> Result<u8, CodeError> {
    // Programs send names as they got them, and those need no folding.
    if let Some(color) = palette.colors().find(|&color| palette.name(color) == word) {
        return Ok(color);
    }
    let folded = fold_word(word);
    let folded = folded.trim_matches(is_separator);
    match look_up(folded, palette) {
        Lookup::Whole(color) | Lookup::Prefix(color) => Ok(color),
        Lookup::Unknown if let Some(color) = loose::synonym(folded, palette) => Ok(color),
        failed => Err(unreadable(word, position, failed, palette)),
    }
}

fn unreadable(word: &str, position: usize, lookup: Lookup, palette: &Palette) -> CodeError {
    let value = excerpt(word);
    if let Lookup::Ambiguous(set) = lookup {
        return CodeError::AmbiguousColor { position, value, matches: palette.names_in(set) };
    }
    let colors = palette.names().map(String::from).collect();
    if !palette.is_numeric() && word.parse::<u64>().is_ok() {
        return CodeError::NumberForColor { position, value, colors };
    }
    CodeError::UnknownColor { position, value, colors }
}

/// Reads each item as a peg. Items past the longest code are only counted.
fn collect<T>(
    items: impl Iterator<Item = T>,
    length: usize,
    read_peg: impl Fn(usize, T) -> Result<u8, CodeError>,
) -> Result<Code, CodeError> {
    let mut pegs = [0; MAX_LENGTH];
    let mut found = 0;
    for item in items {
        if let Some(peg) = pegs.get_mut(found) {
            *peg = read_peg(found, item)?;
        }
        found += 1;
    }
    if found != length {
        return Err(CodeError::WrongLength { expected: length, found });
    }
    Ok(Code::from_fn(length, |place| pegs[place]))
}
