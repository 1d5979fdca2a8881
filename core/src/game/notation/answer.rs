//! Finds where the answer stands in a longer text. It knows no colors, so it cannot prefer one code.

use std::ops::Range;

use super::chars::{FULL_STOPS, WRAPPERS};

const THOUGHT_TAGS: [&str; 2] = ["think", "thinking"];
const ANSWER_TAGS: [&str; 2] = ["guess", "answer"];
const BOX: &str = r"\boxed{";

// A label is any of the first words, one noun, and any of the Hebrew words that follow a noun.
const BEFORE_NOUN: &str = "so,therefore,here is,here's,here’s,my,the,final,next,אז,לכן,הנה";
const NOUNS: &str = "guess,answer,code,secret,ניחוש,הניחוש,תשובה,התשובה,קוד,הקוד,סוד,הסוד";
const AFTER_NOUN: &str = "שלי,הבא,הבאה,סופי,הסופי,סופית,הסופית";
const IS: &str = "is,הוא,היא";
const MARKDOWN: &str = "*_#>+-•,";

pub struct Answer<'t> {
    pub span: &'t str,
    /// What follows a label's answer. Nothing that follows a tag matters.
    pub afterwards: &'t str,
}

struct Tag {
    bytes: Range<usize>,
    is_closing: bool,
}

/// `text` without what is inside `<think>`, after one that is not closed, or before a stray `</think>`.
pub fn without_thoughts(text: &str) -> String {
    // Where the present stretch outside a thought began.
    let (mut said, mut since) = (String::new(), Some(0));
    for tag in tags(text, &THOUGHT_TAGS) {
        match (since, tag.is_closing) {
            (Some(start), false) => said.extend([&text[start..tag.bytes.start], "\n"]),
            (Some(_), true) => said.clear(),
            (None, _) => {}
        }
        since = tag.is_closing.then_some(tag.bytes.end);
    }
    said + since.map_or("", |start| &text[start..])
}

/// In the last tag or box, or failing those after the last label.
pub fn find(text: &str) -> Option<Answer<'_>> {
    let tag =
        tags(text, &ANSWER_TAGS).filter(|tag| !tag.is_closing).last().map(|tag| tag.bytes.end);
    let boxed = text.rfind(BOX).map(|at| at + BOX.len());
    let Some(start) = tag.max(boxed) else { return after_last_label(text) };
    // A model that is stopped at the closing tag never writes it.
    let rest = &text[start..];
    let span = if tag > boxed {
        &rest[..tags(rest, &ANSWER_TAGS).next().map_or(rest.len(), |tag| tag.bytes.start)]
    } else {
        inside_box(rest)
    };
    Some(Answer { span, afterwards: "" })
}

/// The opening and closing tags with one of these names, in any case and with any attributes.
fn tags(text: &str, names: &[&str]) -> impl Iterator<Item = Tag> {
    text.match_indices('<').filter_map(move |(start, _)| {
        let rest = &text[start + 1..];
        let inside = &rest[..rest.find(['<', '>']).filter(|&at| rest[at..].starts_with('>'))?];
        let (name, attributes) = inside.split_once(char::is_whitespace).unwrap_or((inside, ""));
        let is_known =
            names.iter().any(|known| name.trim_start_matches('/').eq_ignore_ascii_case(known));
        let is_tag = is_known && (attributes.trim().is_empty() || attributes.contains('='));
        let bytes = start..start + inside.len() + "<>".len();
        is_tag.then(|| Tag { bytes, is_closing: name.starts_with('/') })
    })
}

/// Up to the brace that closes a box.
fn inside_box(rest: &str) -> &str {
    let mut depth = 1;
    let closes = |c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    };
    let inside = &rest[..rest.find(closes).unwrap_or(rest.len())];
    inside.trim().strip_prefix(r"\text").unwrap_or(inside)
}

fn after_last_label(text: &str) -> Option<Answer<'_>> {
    let last_line = text.trim_end().rfind('\n').unwrap_or(0);
    let (mut start, mut label_end) = (0, None);
    for sentence in sentences(text) {
        if let Some(rest) = after_label(sentence, start >= last_line) {
            label_end = Some(start + sentence.len() - rest.len());
        }
        start += sentence.len();
    }
    let rest = text[label_end?..].trim_start();
    let length = match rest.strip_prefix("```").and_then(|fenced| fenced.find("```")) {
        Some(inside) => inside + 2 * "```".len(),
        None => sentences(rest).next().map_or(0, str::len),
    };
    let (span, afterwards) = rest.split_at(length);
    Some(Answer { span, afterwards })
}

/// A sentence ends with its line, or at the space after its stop and any quotes that close there.
fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let mut has_stopped = false;
    text.split_inclusive(move |c: char| {
        let ends = matches!(c, '\n' | '\r') || has_stopped && c.is_whitespace();
        let is_closer = || c == '*' || c == '_' || WRAPPERS.contains(c);
        has_stopped = c == '?' || FULL_STOPS.contains(c) || has_stopped && is_closer();
        ends
    })
}

/// The rest of `sentence`, if it starts with a label. One with a number is usually an earlier turn.
fn after_label(sentence: &str, is_on_last_line: bool) -> Option<&str> {
    let rest = after_any(after_one(after_any(sentence, BEFORE_NOUN), NOUNS)?, AFTER_NOUN);
    let rest =
        skip_markdown(rest).trim_start_matches(|c: char| c.is_ascii_digit() && is_on_last_line);
    let rest = match after_one(rest, IS).map(after_emphasis) {
        Some(rest) => rest.strip_prefix(':').unwrap_or(rest),
        None => skip_markdown(rest).strip_prefix(':')?,
    };
    Some(after_emphasis(rest))
}

/// What follows, if `text` starts with one of the whole `words`.
fn after_one<'t>(text: &'t str, words: &str) -> Option<&'t str> {
    let text = skip_markdown(text);
    words.split(',').find_map(|word| {
        let (head, rest) = text.split_at_checked(word.len())?;
        (head.eq_ignore_ascii_case(word) && !rest.starts_with(char::is_alphabetic)).then_some(rest)
    })
}

fn after_any<'t>(text: &'t str, words: &str) -> &'t str {
    std::iter::successors(Some(text), |rest| after_one(rest, words)).last().unwrap_or(text)
}

fn skip_markdown(text: &str) -> &str {
    text.trim_start_matches(|c: char| {
        c.is_whitespace() || MARKDOWN.contains(c) || WRAPPERS.contains(c)
    })
}

fn after_emphasis(text: &str) -> &str {
    text.trim_start_matches(['*', '_'])
}
