use std::sync::Arc;

use super::notation::{fold, is_separator};
use super::{COLORS, MAX_COLORS, RulesError, RulesFault};

pub const MAX_NAME_CHARS: usize = 32;
const DIGITS: [&str; MAX_COLORS] =
    ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "a", "b", "c", "d", "e", "f"];

/// The colors of a game. The built-in palettes are only a count, so games share them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Palette {
    Colors(u8),
    Digits(u8),
    Custom(Arc<Vec<CustomColor>>),
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct CustomColor {
    name: Box<str>,
    folded: Box<str>,
}

impl Palette {
    /// The first `count` colors of this palette, or of the built-in one that it starts.
    pub fn first(&self, count: usize) -> Result<Self, RulesError> {
        check_count(count)?;
        match self {
            Self::Colors(_) => Ok(Self::Colors(count as u8)),
            Self::Digits(_) => Ok(Self::Digits(count as u8)),
            Self::Custom(colors) if count > colors.len() => {
                Err(RulesError(RulesFault::MoreThanListed { count, listed: colors.len() }))
            }
            Self::Custom(_) => Self::named(&self.names().take(count).collect::<Vec<_>>()),
        }
    }

    /// A palette of these names. A list that spells out a built-in palette becomes that palette.
    pub fn named(names: &[impl AsRef<str>]) -> Result<Self, RulesError> {
        check_count(names.len())?;
        let names = names.iter().map(AsRef::as_ref);
        for built_in in [Self::Colors(names.len() as u8), Self::Digits(names.len() as u8)] {
            if built_in.names().eq(names.clone()) {
                return Ok(built_in);
            }
        }
        let mut colors: Vec<CustomColor> = Vec::with_capacity(names.len());
        for name in names {
            let color = CustomColor::new(name)?;
            if let Some(twin) = colors.iter().find(|other| other.folded == color.folded) {
                return Err(RulesError(RulesFault::Twins(twin.name.to_string(), name.into())));
            }
            colors.push(color);
        }
        Ok(Self::Custom(Arc::new(colors)))
    }

    /// The palette of a stored game. Its names were accepted once, and stay valid even if they have
    /// come to read the same.
    pub fn stored(names: &[String]) -> Option<Self> {
        check_count(names.len()).ok()?;
        let unchecked = || names.iter().map(|name| CustomColor::unchecked(name)).collect();
        Some(Self::named(names).unwrap_or_else(|_| Self::Custom(Arc::new(unchecked()))))
    }

    pub fn size(&self) -> usize {
        match self {
            Self::Colors(count) | Self::Digits(count) => usize::from(*count),
            Self::Custom(colors) => colors.len(),
        }
    }

    /// How many of its colors are not built in.
    pub fn own_colors(&self) -> usize {
        if let Self::Custom(colors) = self { colors.len() } else { 0 }
    }

    pub fn name(&self, color: u8) -> &str {
        let index = usize::from(color);
        match self {
            Self::Colors(_) => COLORS[index].name,
            Self::Digits(_) => DIGITS[index],
            Self::Custom(colors) => &colors[index].name,
        }
    }

    /// The color with exactly this name.
    pub fn color_named(&self, name: &str) -> Option<u8> {
        self.colors().find(|&color| self.name(color) == name)
    }

    /// The name in the form that typed text is compared with.
    pub fn folded_name(&self, color: u8) -> &str {
        match self {
            Self::Custom(colors) => &colors[usize::from(color)].folded,
            _ => self.name(color),
        }
    }

    pub fn colors(&self) -> std::ops::Range<u8> {
        0..self.size() as u8
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.colors().map(|color| self.name(color))
    }

    /// The names of the colors in `set`, which has a bit for each.
    pub fn names_in(&self, set: u16) -> Vec<String> {
        let members = self.colors().filter(|color| set >> color & 1 == 1);
        members.map(|color| self.name(color).to_owned()).collect()
    }

    /// Whether a number can only mean the color of that name.
    pub fn is_numeric(&self) -> bool {
        matches!(self, Self::Digits(_))
            || self.names().all(|name| name.bytes().all(|byte| byte.is_ascii_digit()))
    }
}

impl CustomColor {
    fn new(name: &str) -> Result<Self, RulesError> {
        let fault = if name.chars().count() > MAX_NAME_CHARS {
            RulesFault::LongName
        } else if name.contains(is_separator) {
            RulesFault::SeparatorInName
        } else if name.contains(char::is_control) {
            RulesFault::ControlInName
        } else if fold(name).is_empty() {
            RulesFault::BlankName
        } else {
            return Ok(Self::unchecked(name));
        };
        Err(RulesError(fault(name.into())))
    }

    fn unchecked(name: &str) -> Self {
        Self { name: name.into(), folded: fold(name).into() }
    }
}

fn check_count(count: usize) -> Result<(), RulesError> {
    (2..=MAX_COLORS).contains(&count).then_some(()).ok_or(RulesError(RulesFault::ColorCount))
}
