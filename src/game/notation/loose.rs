//! A second, looser reading of text that the plain one refused. So it never changes what a plain
//! code means, and costs that nothing.

use std::sync::LazyLock;

use super::digits;
use super::spelling::{Lookup, fold, is_separator, look_up};
use crate::game::{COLORS, Palette};

/// Brackets, quotes, and what people put between pegs. ASCII punctuation counts too.
const PUNCTUATION: &str = "‘’‚“”„«»‹›״׳´–—−‐‑־·•→。「」【】…";
const CONJUNCTIONS: [&str; 3] = ["and", "then", "ו"];
const LABELS: [&str; 5] = ["guess", "code", "secret", "ניחוש", "קוד"];

/// More ways to name a color, each after the name that it has here or in a palette of one's own.
const SYNONYMS: [&str; 11] = [
    "gray grey",
    "silver gray grey כסף כסוף",
    "purple violet",
    "pink וורוד",
    "cyan aqua",
    "teal turquoise",
    "black שחור ⚫ ⬛ 🖤",
    "brown חום 🟤 🟫 🤎",
    "gold זהב",
    "magenta fuchsia",
    "beige בז",
];

/// Each holds names and emoji for one color.
static GROUPS: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| {
    let built_in = COLORS.iter().map(|color| [&[color.name, color.hebrew], color.emoji].concat());
    built_in.chain(SYNONYMS.iter().map(|group| group.split(' ').collect())).collect()
});

/// The words of `text`, without its fence, its punctuation, a label before it and any "and".
/// A character that is part of some color's name is not punctuation.
pub fn words(text: &str, palette: &Palette) -> Vec<String> {
    let mut spaced = String::with_capacity(text.len());
    for c in plain(unfenced(text)).chars() {
        match c {
            _ if c.is_alphanumeric() || is_in_a_name(c, palette) => spaced.push(c),
            _ if c.is_ascii_punctuation() || PUNCTUATION.contains(c) => spaced.push(' '),
            // An emoji is a word by itself.
            _ => spaced.extend([' ', c, ' ']),
        }
    }
    let is_color = |word: &str| matches!(look_up(word, palette), Lookup::Whole(_));
    let mut words: Vec<_> = spaced.split(is_separator).filter(|word| !word.is_empty()).collect();
    if words.len() > 1 && LABELS.contains(&words[0]) && !is_color(words[0]) {
        words.remove(0);
    }
    // `ו` is also pink's letter, so it is "and" only among whole names.
    let is_whole = |word: &&str| is_color(word) || synonym(word, palette).is_some();
    let is_conjunction = |word: &&str| CONJUNCTIONS.contains(word) && !is_color(word);
    let rest_are_whole = || words.iter().all(|word| is_conjunction(word) || is_whole(word));
    let drops_vav = words.len() <= 32 && rest_are_whole();
    let last = words.len().saturating_sub(1);
    let is_dropped = |at: usize, word: &&str| {
        (1..last).contains(&at)
            && is_conjunction(word)
            && (drops_vav || look_up(word, palette) == Lookup::Unknown)
    };
    let kept = words.iter().enumerate().filter(|(at, word)| !is_dropped(*at, word));
    kept.map(|(_, &word)| word.to_owned()).collect()
}

pub fn is_in_a_name(c: char, palette: &Palette) -> bool {
    palette.colors().any(|color| palette.folded_name(color).contains(c))
}

/// Whether `word` names a color, though perhaps none of this game's.
pub fn is_color_somewhere(word: &str) -> bool {
    GROUPS.iter().flatten().any(|&name| name == fold(word))
}

/// The one color of `palette` that `word` is another whole name for.
pub fn synonym(word: &str, palette: &Palette) -> Option<u8> {
    let word = plain(word);
    let means = |word: &str| {
        let named = |name: &str| palette.colors().find(|&color| palette.folded_name(color) == name);
        let mut related = vec![word];
        // Twice, since `gray` leads to `silver`, and that to `אפור`.
        for _ in 0..2 {
            if let Some(color) = related.iter().find_map(|name| named(name)) {
                return Some(color);
            }
            let joined =
                GROUPS.iter().filter(|group| group.iter().any(|name| related.contains(name)));
            related = joined.flatten().copied().chain([word]).collect();
        }
        related.iter().find_map(|name| named(name))
    };
    means(&word).or_else(|| means(word.strip_prefix('ו')?))
}

/// Whether the word at `at` is read as a color only because "and" starts its name.
pub fn may_be_and(words: &[&str], at: usize, palette: &Palette) -> bool {
    let is_conjunction = |word: &str| CONJUNCTIONS.contains(&&*fold(word));
    let is_whole = |word: &str| matches!(look_up(&fold(word), palette), Lookup::Whole(_));
    (1..words.len() - 1).contains(&at)
        && is_conjunction(words[at])
        && !is_whole(words[at])
        && is_whole(words[at + 1])
        && words.iter().all(|word| is_conjunction(word) || is_whole(word))
}

/// Folded, with ASCII digits and without Hebrew's vowel points.
fn plain(text: &str) -> String {
    let is_point = |c: &char| ('\u{591}'..='\u{5c7}').contains(c) && *c != '־';
    fold(text).chars().filter(|c| !is_point(c)).map(digits::to_ascii).collect::<String>()
}

/// What is inside a Markdown fence, without the name of its language.
fn unfenced(text: &str) -> &str {
    let fenced = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    let Some(inside) = fenced else { return text };
    match inside.split_once('\n') {
        Some((language, code)) if !language.trim().contains(' ') && !code.trim().is_empty() => code,
        _ => inside,
    }
}
