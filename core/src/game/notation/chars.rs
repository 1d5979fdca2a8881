//! Which characters separate words, which are ignored, and which stand for plainer ones.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// The zero of each script's ten digits, which Unicode keeps in a row.
const ZEROS: [u32; 76] = [
    0x30, 0x660, 0x6f0, 0x7c0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66,
    0xde6, 0xe50, 0xed0, 0xf20, 0x1040, 0x1090, 0x17e0, 0x1810, 0x1946, 0x19d0, 0x1a80, 0x1a90,
    0x1b50, 0x1bb0, 0x1c40, 0x1c50, 0xa620, 0xa8d0, 0xa900, 0xa9d0, 0xa9f0, 0xaa50, 0xabf0, 0xff10,
    0x104a0, 0x10d30, 0x10d40, 0x11066, 0x110f0, 0x11136, 0x111d0, 0x112f0, 0x11450, 0x114d0,
    0x11650, 0x116c0, 0x116d0, 0x116da, 0x11730, 0x118e0, 0x11950, 0x11bf0, 0x11c50, 0x11d50,
    0x11da0, 0x11f50, 0x16130, 0x16a60, 0x16ac0, 0x16b50, 0x16d70, 0x1ccf0, 0x1d7ce, 0x1d7d8,
    0x1d7e2, 0x1d7ec, 0x1d7f6, 0x1e140, 0x1e2f0, 0x1e4f0, 0x1e5f1, 0x1e950, 0x1fbf0,
];
/// Folding is slow, and no word that is longer than this names a color or a code.
const MOST_FOLDED: usize = 2048;

/// Brackets and quotes, which may stand anywhere.
pub const WRAPPERS: &str = "()[]{}\"'`‘’‚“”„«»‹›״׳´「」【】";
pub const DASHES: &str = "-‐‑‒–—―−־";
pub const FULL_STOPS: &str = ".!。";

pub fn is_comma(c: char) -> bool {
    matches!(c, ',' | ';' | '،' | '؛' | '，' | '；' | '、')
}

pub fn is_separator(c: char) -> bool {
    c.is_whitespace() || is_comma(c)
}

/// Unicode's default ignorable code points, and the keycap that makes an emoji of a digit.
pub fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
        | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{206f}' | '\u{20e3}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
        | '\u{ffa0}' | '\u{fff0}'..='\u{fff8}' | '\u{1bca0}'..='\u{1bca3}'
        | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e0fff}')
}

/// What `c` stands for: nothing if it is invisible or a Hebrew vowel point, and an ASCII character if
/// it is a digit or a full-width form.
pub fn plain(c: char) -> Option<char> {
    if is_invisible(c) || matches!(c, '\u{591}'..='\u{5bd}' | '\u{5bf}'..='\u{5c7}') {
        return None;
    }
    let script = ZEROS[..ZEROS.partition_point(|&zero| zero <= c.into())].last();
    Some(script.and_then(|zero| char::from_digit(u32::from(c) - zero, 10)).unwrap_or(narrow(c)))
}

/// The form in which words are compared: no case, no invisible marks, accents composed.
pub fn fold(word: &str) -> Cow<'_, str> {
    if word.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        return word.into();
    }
    // The flags of England and Scotland differ only in the invisible tags after this one.
    let is_flag = word.contains('🏴');
    let shows = |&c: &char| !is_invisible(c) || is_flag && ('\u{e0020}'..='\u{e007f}').contains(&c);
    let visible = word.chars().filter(shows).take(MOST_FOLDED).map(narrow);
    // Through upper case, so that a letter with two lower forms (σ and ς) ends as one.
    let cased = visible.flat_map(char::to_lowercase).flat_map(char::to_uppercase);
    cased.flat_map(char::to_lowercase).nfc().collect::<String>().into()
}

/// East Asian keyboards type full-width forms of the Latin letters, digits and signs.
fn narrow(c: char) -> char {
    if ('！'..='～').contains(&c) { char::from((u32::from(c) - 0xfee0) as u8) } else { c }
}
