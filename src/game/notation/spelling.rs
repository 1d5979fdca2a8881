//! Which color a single word means.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use crate::game::{Color, Palette};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lookup {
    Whole(u8),
    Prefix(u8),
    /// The colors that the word starts, one bit each.
    Ambiguous(u16),
    Unknown,
}

pub fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '،' | '؛' | '，' | '；' | '、')
}

/// Marks that keyboards and chat apps insert: direction marks, joiners, variation selectors, keycaps.
pub fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}' | '\u{20e3}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
        | '\u{e0100}'..='\u{e01ef}')
}

/// The form in which words are compared: no case, no invisible marks, accents composed.
pub fn fold(word: &str) -> Cow<'_, str> {
    fold_up_to(word, usize::MAX)
}

/// For a word that is to name a color or a code. Folding is slow, and past this length it names none.
pub fn fold_word(word: &str) -> Cow<'_, str> {
    fold_up_to(word, 2048)
}

fn fold_up_to(word: &str, chars: usize) -> Cow<'_, str> {
    if word.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        return word.into();
    }
    let visible = word.chars().filter(|&c| !is_invisible(c)).take(chars).map(narrow);
    // Through upper case, so that a letter with two lower forms (σ and ς) ends as one.
    let cased = visible.flat_map(char::to_lowercase).flat_map(char::to_uppercase);
    cased.flat_map(char::to_lowercase).nfc().collect::<String>().into()
}

/// East Asian keyboards type full-width forms of the Latin letters and digits.
fn narrow(c: char) -> char {
    if ('！'..='～').contains(&c) { char::from((u32::from(c) - 0xfee0) as u8) } else { c }
}

/// Looks a folded word up among the palette's own names, then among their other spellings.
pub fn look_up(word: &str, palette: &Palette) -> Lookup {
    match best_match(word, own_names(palette)) {
        Lookup::Unknown => best_match(word, aliases(palette)),
        found => found,
    }
}

/// Every way to write a whole color, folded.
pub fn spellings(palette: &Palette) -> impl Iterator<Item = (&str, u8)> {
    own_names(palette).chain(aliases(palette))
}

fn own_names(palette: &Palette) -> impl Iterator<Item = (&str, u8)> {
    palette.colors().map(|color| (palette.folded_name(color), color))
}

/// The Hebrew names and emoji of the colors that have built-in names.
fn aliases(palette: &Palette) -> impl Iterator<Item = (&str, u8)> {
    let built_in =
        own_names(palette).filter_map(|(name, color)| Some((Color::named(name)?, color)));
    built_in.flat_map(|(known, color)| {
        let spellings = std::iter::once(&known.hebrew).chain(known.emoji);
        spellings.map(move |&spelling| (spelling, color))
    })
}

fn best_match<'a>(word: &str, spellings: impl Iterator<Item = (&'a str, u8)>) -> Lookup {
    let mut started = 0u16;
    for (spelling, color) in spellings {
        if spelling == word {
            return Lookup::Whole(color);
        }
        if !word.is_empty() && spelling.starts_with(word) {
            started |= 1 << color;
        }
    }
    match started.count_ones() {
        0 => Lookup::Unknown,
        1 => Lookup::Prefix(started.trailing_zeros() as u8),
        _ => Lookup::Ambiguous(started),
    }
}
