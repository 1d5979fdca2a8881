//! Reads a text: as a whole if it is a code, and else only where its answer stands.

use std::collections::BTreeSet;

use super::chars::{fold, is_comma};
use super::run::Splitter;
use super::spelling::{Lookup, color_words, look_up, read_color, spellings};
use super::words::Decoration;
use super::{answer, collect};
use crate::game::{Code, CodeError, MAX_LENGTH, Palette};
use crate::text::excerpt;

const AND: [&str; 3] = ["and", "then", "ו"];
const OR: [&str; 2] = ["or", "או"];
/// How often a text may repeat its answer after giving it. Each repeat takes a whole reading.
const MOST_REPEATS: usize = 32;

struct Reader<'a> {
    palette: &'a Palette,
    length: usize,
    decoration: Decoration,
}

pub fn read(text: &str, palette: &Palette, length: usize) -> Result<Code, CodeError> {
    let reader = Reader { palette, length, decoration: Decoration::of(palette) };
    let text = reader.decoration.plain_text(text);
    reader.code(&text).or_else(|_| reader.answer_in(&answer::without_thoughts(&text)))
}

/// A lone word is one color, or shortest prefixes run together.
pub fn read_lone_word(word: &str, palette: &Palette, length: usize) -> Result<Code, CodeError> {
    let folded = fold(word);
    let split = || Splitter::new(palette).split(&folded);
    let pegs = match look_up(&folded, palette) {
        Lookup::Whole(color) => vec![color],
        Lookup::Prefix(_) | Lookup::Ambiguous(_) if length == 1 => {
            vec![read_color(word, 0, palette)?]
        }
        Lookup::Prefix(color) => split().unwrap_or_else(|_| vec![color]),
        Lookup::Ambiguous(_) | Lookup::Unknown => split()?,
    };
    collect(pegs.into_iter(), length, |_, color| Ok(color))
}

impl Reader<'_> {
    fn answer_in(&self, text: &str) -> Result<Code, CodeError> {
        let Some(answer) = answer::find(text) else {
            let read = self.code(text);
            return read
                .map_err(|cause| if self.is_prose(text) { cause.in_prose() } else { cause });
        };
        let code = self.code(answer.span)?;
        if self.has_another_code(answer.afterwards, code) {
            return Err(CodeError::TwoCodes { length: self.length });
        }
        Ok(code)
    }

    /// Whether `text` is more than a code with a slip in it, so that advice on labels would help.
    fn is_prose(&self, text: &str) -> bool {
        let words: Vec<_> = self.decoration.prose_words(text).take(self.length + 2).collect();
        let is_far_from_any_color = |word: &&str| {
            let read = read_color(word, 0, self.palette);
            matches!(read, Err(CodeError::UnknownColor { near, .. }) if near.is_empty())
        };
        match words.len() {
            0 => true,
            1 => false,
            count => count > self.length + 1 || words.iter().any(is_far_from_any_color),
        }
    }

    /// All of `text` as one code.
    fn code(&self, text: &str) -> Result<Code, CodeError> {
        let (mut words, palette) = (self.decoration.words(text), self.palette);
        if let [word] = words[..] {
            return read_lone_word(word, palette, self.length);
        }
        let has_commas_throughout = text.matches(is_comma).count() + 1 >= words.len();
        let is_whole = |word: &str| matches!(look_up(&fold(word), palette), Lookup::Whole(_));
        let mut doubt = None;
        for position in (1..words.len().saturating_sub(1).min(2 * MAX_LENGTH)).rev() {
            let word = fold(words[position]);
            let is_and = AND.contains(&&*word);
            let is_between_names =
                || is_whole(words[position - 1]) && is_whole(words[position + 1]);
            match (is_and || OR.contains(&&*word)).then(|| look_up(&word, palette)) {
                Some(Lookup::Unknown) if is_and => _ = words.remove(position),
                // `or` starts orange, and `ו` starts pink, but between whole names they are no pegs.
                Some(Lookup::Prefix(color)) if is_between_names() && !has_commas_throughout => {
                    let (value, color) =
                        (excerpt(words.remove(position)), palette.name(color).into());
                    let cause = CodeError::ColorOrAnd { position, value, color };
                    doubt = Some(if is_and { cause } else { return Err(cause) });
                }
                _ => {}
            }
        }
        let code =
            collect(words.into_iter(), self.length, |at, word| read_color(word, at, palette));
        code.map_err(|cause| doubt.unwrap_or(cause))
    }

    /// Whether anything in `text` looks like a code other than `answer`, legal or not.
    fn has_another_code(&self, text: &str, answer: Code) -> bool {
        let words = self.decoration.prose_words(text).map(fold);
        let words: Vec<_> = words.filter(|word| !AND.contains(&&**word) || word == "ו").collect();
        if words.is_empty() {
            return false;
        }
        let own: BTreeSet<_> = spellings(self.palette).map(|(spelling, _)| spelling).collect();
        let (others, runs) = (BTreeSet::from_iter(color_words()), Splitter::new(self.palette));
        let is_color = |word: &str| {
            let starts_own = own.range(word..).next().is_some_and(|name| name.starts_with(word));
            starts_own || others.contains(word.strip_prefix('ו').unwrap_or(word))
        };
        let rows = words.split(|word| !is_color(word)).filter(|row| row.len() >= self.length);
        let is_run = |word: &str| word.len() >= self.length && runs.is_run_of(word, self.length);
        let lone_words = words.chunks(1).filter(|word| is_run(&word[0]));
        let mut codes = rows.chain(lone_words).map(|row| self.code(&row.join(" ")));
        codes.by_ref().take(MOST_REPEATS).any(|code| code != Ok(answer)) || codes.next().is_some()
    }
}
