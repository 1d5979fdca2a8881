//! Takes the decoration off a code. Any other sign stays in its word, which then names no color.

use std::borrow::Cow;

use super::chars::{DASHES, FULL_STOPS, WRAPPERS, is_separator, plain};
use crate::game::Palette;

/// Signs that may stand between pegs, if the same one stands between all of them. So may a dash.
const JOINERS: &str = "./|+·•→";
/// Signs that may stand against a word. Alone they could be a peg that was left open.
const EMPHASIS: &str = "*_$<>";
const DIGIT_NAMES: [&str; 10] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

/// Knows which characters are in some color's name, since those are never decoration.
pub struct Decoration {
    in_names: Vec<char>,
}

impl Decoration {
    pub fn of(palette: &Palette) -> Self {
        let names = palette.colors().flat_map(|at| [palette.name(at), palette.folded_name(at)]);
        let mut in_names: Vec<_> =
            names.flat_map(str::chars).filter(|c| !c.is_ascii_alphanumeric()).collect();
        in_names.sort_unstable();
        Self { in_names }
    }

    /// `text` in plain characters, and with a name for each of a chat's emoji codes.
    pub fn plain_text<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let plain = |c: char| if c.is_ascii() || self.is_in_a_name(c) { Some(c) } else { plain(c) };
        let text: Cow<'_, str> =
            if text.is_ascii() { text.into() } else { text.chars().filter_map(plain).collect() };
        if text.contains(':') && !self.is_in_a_name(':') {
            spell_out_emoji(&text).into()
        } else {
            text
        }
    }

    /// The words of a code: one for each peg, or one for all if they are run together.
    pub fn words<'t>(&self, text: &'t str) -> Vec<&'t str> {
        let is_gap = |c| is_separator(c) || self.is(c, WRAPPERS);
        let text = without_fence(text).trim_end_matches(|c| is_gap(c) || self.is(c, FULL_STOPS));
        let parts = self.joined_parts(text).unwrap_or_else(|| text.split(is_gap).collect());
        let words = parts.into_iter().map(|part| self.bare(part)).filter(|word| !word.is_empty());
        words.flat_map(|word| self.pictures_apart(word)).collect()
    }

    /// The words of any text, without any of its punctuation.
    pub fn prose_words<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> {
        let is_gap = |c: char| !(c.is_alphanumeric() || is_picture(c) || self.is_in_a_name(c));
        text.split(is_gap).flat_map(|word| self.pictures_apart(word))
    }

    /// The parts of `5-0-2-7` or `r -> b -> g -> y`. `None` unless each is one word.
    fn joined_parts<'t>(&self, text: &'t str) -> Option<Vec<&'t str>> {
        let (at, sign) =
            text.char_indices().find(|&(_, c)| self.is(c, JOINERS) || self.is(c, DASHES))?;
        let joiner = &text[at..at + sign.len_utf8() + usize::from(text[at..].starts_with("->"))];
        let one_word = |part: &'t str| {
            let word = part.trim_matches(|c: char| c.is_whitespace() || self.is(c, WRAPPERS));
            (!word.is_empty() && !word.contains(is_separator)).then_some(word)
        };
        text.split(joiner).map(one_word).collect()
    }

    /// `word` without its emphasis. Bold may also stand alone, as in `**[r b g y]**`.
    fn bare<'t>(&self, word: &'t str) -> &'t str {
        let bare = word.trim_matches(|c| self.is(c, EMPHASIS));
        let is_bold = word == "**" && bare.is_empty();
        match bare.trim_end_matches(|c| self.is(c, FULL_STOPS) && word.ends_with("**")) {
            "" if !is_bold => word,
            bare => bare,
        }
    }

    /// A row of emoji needs no spaces.
    fn pictures_apart<'t>(&self, word: &'t str) -> impl Iterator<Item = &'t str> + use<'t> {
        let is_row = word.chars().all(|c| is_picture(c) && !self.is_in_a_name(c));
        word.split_inclusive(move |_| is_row)
    }

    fn is(&self, c: char, signs: &str) -> bool {
        !c.is_ascii_alphanumeric() && signs.contains(c) && !self.is_in_a_name(c)
    }

    fn is_in_a_name(&self, c: char) -> bool {
        self.in_names.binary_search(&c).is_ok()
    }
}

/// The blocks that hold the emoji of colors.
fn is_picture(c: char) -> bool {
    matches!(c, '\u{2600}'..='\u{2bff}' | '\u{1f300}'..='\u{1faff}')
}

/// What is inside a Markdown fence, without the name of its language.
fn without_fence(text: &str) -> &str {
    let fenced = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    let Some(inside) = fenced else { return text };
    match inside.split_once('\n') {
        Some((language, code)) if !language.trim().contains(' ') && !code.trim().is_empty() => code,
        _ => inside,
    }
}

/// Slack and Discord send `:large_blue_circle:` for 🔵.
fn spell_out_emoji(mut rest: &str) -> String {
    let mut text = String::with_capacity(rest.len());
    while let Some((before, after)) = rest.split_once(':') {
        let emoji = after.split_once(':').and_then(|(code, tail)| Some((emoji_name(code)?, tail)));
        text.push_str(before);
        match emoji {
            Some((name, _)) => text.extend([" ", name, " "]),
            None => text.push(':'),
        }
        rest = emoji.map_or(after, |(_, tail)| tail);
    }
    text + rest
}

fn emoji_name(code: &str) -> Option<&str> {
    let shapes = ["_circle", "_large_square", "_square", "_heart"];
    match (code, DIGIT_NAMES.iter().position(|&name| name == code)) {
        (_, Some(digit)) => Some(&"0123456789"[digit..=digit]),
        ("heart", _) => Some("red"),
        ("light_blue_heart", _) => Some("cyan"),
        _ => shapes.iter().find_map(|shape| code.trim_start_matches("large_").strip_suffix(shape)),
    }
}
