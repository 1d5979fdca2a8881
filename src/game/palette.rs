use std::sync::Arc;

use super::notation::{fold, is_separator};
use super::{COLORS, MAX_COLORS, RulesError};
use crate::text::quoted;

const MAX_NAME_BYTES: usize = 32;
const DIGITS: [&str; MAX_COLORS] =
    ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "a", "b", "c", "d", "e", "f"];

/// The colors of a game. The built-in palettes are only a count, so games share them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Palette {
    Colors(u8),
    Digits(u8),
    Custom(Arc<Vec<CustomColor>>),
}

#[derive(Debug, PartialEq, Eq)]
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
            Self::Custom(colors) if count > colors.len() => Err(refuse(format!(
                "colors is {count}, but the list that it overrides has only {}.",
                colors.len()
            ))),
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
                let (twin, name) = (quoted(&twin.name), quoted(name));
                return Err(refuse(format!(
                    "The colors {twin} and {name} read the same. Rename one."
                )));
            }
            colors.push(color);
        }
        Ok(Self::Custom(Arc::new(colors)))
    }

    pub fn size(&self) -> usize {
        match self {
            Self::Colors(count) | Self::Digits(count) => usize::from(*count),
            Self::Custom(colors) => colors.len(),
        }
    }

    pub fn name(&self, color: u8) -> &str {
        let index = usize::from(color);
        match self {
            Self::Colors(_) => COLORS[index].name,
            Self::Digits(_) => DIGITS[index],
            Self::Custom(colors) => &colors[index].name,
        }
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

    /// Whether a number can only mean the color of that name.
    pub fn is_numeric(&self) -> bool {
        matches!(self, Self::Digits(_))
            || self.names().all(|name| name.bytes().all(|byte| byte.is_ascii_digit()))
    }
}

impl CustomColor {
    fn new(name: &str) -> Result<Self, RulesError> {
        let fault = if name.len() > MAX_NAME_BYTES {
            "is longer than 32 bytes"
        } else if name.contains(is_separator) {
            "has a space, comma or semicolon, and those separate colors"
        } else if name.contains(char::is_control) {
            "has a control character"
        } else if fold(name).is_empty() {
            "has nothing to see"
        } else {
            return Ok(Self { name: name.into(), folded: fold(name).into() });
        };
        Err(refuse(format!("The color name {} {fault}. Rename it.", quoted(name))))
    }
}

fn check_count(count: usize) -> Result<(), RulesError> {
    if (2..=MAX_COLORS).contains(&count) {
        Ok(())
    } else {
        Err(refuse("colors must be a count from 2 to 16, or a list of 2 to 16 names.".into()))
    }
}

fn refuse(message: String) -> RulesError {
    RulesError::new("colors", message)
}
