//! Reads codes and scores as people type them. Whether the rules allow them is checked afterwards.
//!
//! Each character is part of the answer, or is decoration that the manual lists, or is the reason for
//! a refusal. What can be read in two ways is not read at all.

mod answer;
mod chars;
#[cfg(test)]
mod properties;
mod run;
pub mod score;
mod spelling;
#[cfg(test)]
mod tests;
mod text;
mod words;

pub use chars::{DASHES, fold, is_invisible, is_separator, plain};
pub use spelling::color_words;
use spelling::read_color;
use words::Decoration;

use super::{Code, CodeError, MAX_LENGTH, Palette};

/// A code as it was sent, before any rules give it a meaning.
#[derive(Clone, Debug, PartialEq)]
pub enum Written {
    /// Colors between separators, or run together.
    Text(String),
    /// One color an item.
    List(Vec<String>),
    /// One digit a peg.
    Number(u64),
    /// Read already, or never written.
    Code(Code),
}

impl From<&str> for Written {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

/// The code of `length` pegs that `written` spells in `palette`.
pub fn read(written: &Written, palette: &Palette, length: usize) -> Result<Code, CodeError> {
    match written {
        Written::Code(code) => Ok(*code),
        Written::Text(text) => text::read(text, palette, length),
        Written::Number(number) => read_number(*number, palette, length),
        Written::List(items) => {
            collect(items.iter(), length, |at, item| read_item(item, at, palette))
        }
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
    let value = number.to_string();
    if !palette.is_numeric() && palette.color_named(&value).is_none() {
        return Err(spelling::unreadable(&value, 0, spelling::Lookup::Unknown, palette));
    }
    if value.len() < length && palette.color_named("0").is_some() {
        return Err(CodeError::ShortNumber { expected: length, value });
    }
    text::read_lone_word(&value, palette, length)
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
