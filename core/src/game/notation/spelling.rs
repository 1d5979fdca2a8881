//! Which color a single word means.

use std::sync::LazyLock;

use super::chars::fold;
use crate::game::{COLORS, CodeError, Color, Palette};
use crate::text::excerpt;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lookup {
    Whole(u8),
    Prefix(u8),
    /// The colors that the word starts, one bit each.
    Ambiguous(u16),
    Unknown,
}

/// The color that `word` means as the peg at `position`.
pub fn read_color(word: &str, position: usize, palette: &Palette) -> Result<u8, CodeError> {
    match palette.color_named(word).map_or_else(|| look_up(&fold(word), palette), Lookup::Whole) {
        Lookup::Whole(color) | Lookup::Prefix(color) => Ok(color),
        failed => Err(unreadable(word, position, failed, palette)),
    }
}

pub fn unreadable(word: &str, position: usize, lookup: Lookup, palette: &Palette) -> CodeError {
    let (value, in_prose) = (excerpt(word), false);
    if let Lookup::Ambiguous(set) = lookup {
        let matches = palette.names_in(set);
        return CodeError::AmbiguousColor { position, value, matches, in_prose };
    }
    let colors = palette.names().map(String::from).collect();
    if !palette.is_numeric() && word.parse::<u64>().is_ok() {
        return CodeError::NumberForColor { position, value, colors, in_prose };
    }
    let near = palette.names_in(misspelt(&fold(&value), palette));
    CodeError::UnknownColor { position, value, colors, near, in_prose }
}

/// The colors that a folded word is one slip of the finger away from.
fn misspelt(word: &str, palette: &Palette) -> u16 {
    let is_long = |word: &str| word.chars().count() >= 3;
    let is_near = |name| is_long(word) && is_long(name) && strsim::osa_distance(word, name) == 1;
    spellings(palette)
        .filter(|&(name, _)| is_near(name))
        .fold(0, |set, (_, color)| set | 1 << color)
}

/// Looks a folded word up among the palette's own names, then their Hebrew names and emoji, and then
/// their synonyms.
pub fn look_up(word: &str, palette: &Palette) -> Lookup {
    let known = |lookup: Lookup| (lookup != Lookup::Unknown).then_some(lookup);
    // Hebrew joins its "and" to the next word.
    let after_and = || Some(word.strip_prefix('ו')?.trim_start_matches(['-', '־']));
    known(best_match(word, own_names(palette)))
        .or_else(|| known(best_match(word, aliases(palette))))
        .or_else(|| {
            synonym(word, palette).or_else(|| synonym(after_and()?, palette)).map(Lookup::Whole)
        })
        .unwrap_or(Lookup::Unknown)
}

/// Every way to write a whole color that may also be cut short, folded.
pub fn spellings(palette: &Palette) -> impl Iterator<Item = (&str, u8)> {
    own_names(palette).chain(aliases(palette))
}

/// Every word that names a color, though perhaps none of this game's.
pub fn color_words() -> impl Iterator<Item = &'static str> {
    GROUPS.iter().flatten().copied()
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

/// The color of `palette` that `word` is a whole name for.
fn synonym(word: &str, palette: &Palette) -> Option<u8> {
    let named = |name: &&str| own_names(palette).find(|(own, _)| own == name).map(|own| own.1);
    let related = |names: &Vec<&str>| {
        let groups = GROUPS.iter().filter(|group| group.iter().any(|name| names.contains(name)));
        Some(groups.flatten().copied().collect())
    };
    // Two steps, since `gray` leads to `silver`, and that to `אפור`.
    let mut ever_wider = std::iter::successors(Some(vec![word]), related).take(3);
    ever_wider.find_map(|names| names.iter().find_map(named))
}
