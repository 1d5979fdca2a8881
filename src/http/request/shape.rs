//! The kinds of JSON value that a field can ask for.

use crate::game::notation::json::{CODE_FORMS, COLOR_FORMS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Boolean,
    Text,
    List,
    Object,
    Whole,
    Code,
    Color,
    Colors,
}

impl Shape {
    /// Serde lets a visitor say what it expects only in words. These are those of our visitors.
    pub fn worded(words: &str) -> Option<Self> {
        use Shape::*;
        [Boolean, Text, Object, Whole, Code, Color, Colors]
            .into_iter()
            .find(|shape| shape.words() == words)
    }

    pub fn refusal<E: serde::de::Error>(self) -> E {
        E::invalid_type(serde::de::Unexpected::Other("another value"), &self.words())
    }

    pub fn json_types(self) -> &'static [&'static str] {
        match self {
            Self::Boolean => &["boolean"],
            Self::Text | Self::Color => &["string"],
            Self::List => &["array"],
            Self::Object => &["object"],
            Self::Whole => &["integer"],
            Self::Code => &["array", "string"],
            Self::Colors => &["integer", "array"],
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Boolean => "true or false",
            Self::Text => "a string",
            Self::List => "a list",
            Self::Object => "a JSON object",
            Self::Whole => "a whole number",
            Self::Code => CODE_FORMS,
            Self::Color => COLOR_FORMS,
            Self::Colors => "a count, or names in a list or between commas",
        }
    }
}
