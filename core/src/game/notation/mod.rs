//! Reads codes and scores as people type them. Whether the rules allow them is checked afterwards.
//!
//! Each character is part of the answer, or is decoration that the manual lists, or is the reason for
//! a refusal. What can be read in two ways is not read at all.

mod answer;
mod chars;
pub mod json;
#[cfg(test)]
mod properties;
mod run;
pub mod score;
mod spelling;
#[cfg(test)]
mod tests;
mod text;
mod words;

use std::borrow::Cow;

pub use chars::{DASHES, fold, is_invisible, is_separator, plain};
pub use spelling::color_words;
use spelling::read_color;
use words::Decoration;

use super::{Code, CodeError, MAX_LENGTH, Palette};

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
        Written::Text(text) => text::read(text, palette, length),
        Written::Number(number) => read_number(*number, palette, length),
        Written::List(words) => collect(words.iter(), length, |position, word| match word {
            Word::Text(text) => read_item(text, position, palette),
            Word::Number(number) => {
                read_color(&digits(*number, position, palette)?, position, palette)
            }
        }),
    }
}

fn read_item(text: &str, position: usize, palette: &Palette) -> Result<u8, CodeError> {
    // Programs send names as they got them, and those need no more work.
    if let Some(color) = palette.color_named(text) {
        return Ok(color);
    }
    let text = Decoration::of(palette).plain_text(text);
    read_color(text.trim_matches(is_separator), position, palette)
}

fn read_number(number: u64, palette: &Palette, length: usize) -> Result<Code, CodeError> {
    let value = digits(number, 0, palette)?;
    if value.len() < length && palette.color_named("0").is_some() {
        return Err(CodeError::ShortNumber { expected: length, value });
    }
    text::read_lone_word(&value, palette, length)
}

fn digits(number: u64, position: usize, palette: &Palette) -> Result<String, CodeError> {
    let value = number.to_string();
    if palette.is_numeric() || palette.color_named(&value).is_some() {
        return Ok(value);
    }
    Err(spelling::unreadable(&value, position, spelling::Lookup::Unknown, palette))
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
        return Err(CodeError::WrongLength { expected: length, found, in_prose: false });
    }
    Ok(Code::from_fn(length, |place| pegs[place]))
}
