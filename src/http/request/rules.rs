//! Rules in requests: flat fields override `rules`, which overrides `preset`.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, Deserializer, SeqAccess, Visitor};
use utoipa::openapi::RefOr;
use utoipa::openapi::schema::{ArrayBuilder, ObjectBuilder, OneOfBuilder, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use super::shape::Shape;
use super::values::{WholeVisitor, named};
use super::{Object, Text, Whole};
use crate::game::{Feedback, MAX_COLORS, PartialRules, Preset, Rules};
use crate::http::problem::Problem;

named!(
    PresetName(Preset),
    "`classic` is 4 pegs of 6 colors, `easy` is classic without repeats, `super` is 5 of 8, and `digits` is 4 of 0-9 without repeats."
);

named!(
    FeedbackName(Feedback),
    "What each guess is told. `counts` (the default) is bul and pgia, `marks` adds a mark for each peg, and `bul` is bul alone."
);

pub enum ColorsInput {
    Count(Whole),
    Names(Vec<Text>),
}

/// Declares a request with the rule fields beside its own. Serde's `flatten` would do this, but it
/// cannot refuse unknown fields.
macro_rules! with_rule_fields {
    ($(#[$meta:meta])* $visibility:vis struct $name:ident $(<$lifetime:lifetime>)? { $($own:tt)* }) => {
        #[derive(serde::Deserialize, utoipa::ToSchema)]
        #[serde(deny_unknown_fields)]
        $(#[$meta])*
        $visibility struct $name $(<$lifetime>)? {
            preset: Option<$crate::http::request::PresetName>,
            /// Pegs in a code.
            #[schema(value_type = Option<u8>, minimum = 1, maximum = 10)]
            length: Option<$crate::http::request::Whole>,
            colors: Option<$crate::http::request::ColorsInput>,
            /// Guesses that a player gets.
            #[schema(value_type = Option<u8>, minimum = 1, maximum = 100)]
            max_guesses: Option<$crate::http::request::Whole>,
            /// Whether a color may occur twice, in the secret and in guesses.
            #[schema(value_type = Option<bool>)]
            repeats: Option<$crate::http::request::Flag>,
            /// Overrides `repeats` for guesses alone.
            #[schema(value_type = Option<bool>)]
            guess_repeats: Option<$crate::http::request::Flag>,
            /// With false no secret starts with the palette's first color. A guess still may.
            #[schema(value_type = Option<bool>)]
            leading_zero: Option<$crate::http::request::Flag>,
            /// Whether every guess must fit all earlier scores.
            #[schema(value_type = Option<bool>)]
            hard: Option<$crate::http::request::Flag>,
            feedback: Option<$crate::http::request::FeedbackName>,
            $($own)*
        }

        impl $(<$lifetime>)? $name $(<$lifetime>)? {
            fn flat_rules(&self) -> $crate::game::PartialRules {
                $crate::game::PartialRules {
                    preset: self.preset.map(|name| name.0),
                    length: self.length.map(|length| length.count()),
                    color_names: self.colors.as_ref().and_then(|colors| colors.names()),
                    color_count: self.colors.as_ref().and_then(|colors| colors.count()),
                    max_guesses: self.max_guesses.map(|guesses| guesses.count()),
                    repeats: self.repeats.map(|flag| flag.0),
                    guess_repeats: self.guess_repeats.map(|flag| flag.0),
                    leading_zero: self.leading_zero.map(|flag| flag.0),
                    hard: self.hard.map(|flag| flag.0),
                    feedback: self.feedback.map(|name| name.0),
                }
            }
        }
    };
}
pub(crate) use with_rule_fields;

with_rule_fields! {
    /// Rules as a game gives them out. Flat fields override these, and these override the preset.
    pub struct RuleFields {}
}

impl ColorsInput {
    pub fn count(&self) -> Option<usize> {
        match self {
            Self::Count(count) => Some(count.count()),
            Self::Names(_) => None,
        }
    }

    pub fn names(&self) -> Option<Vec<String>> {
        match self {
            Self::Count(_) => None,
            Self::Names(names) => Some(names.iter().map(|name| name.0.clone()).collect()),
        }
    }
}

/// The rules of a new game or room. A puzzle has fewer guesses unless told otherwise.
pub fn game_rules(layer: PartialRules, is_puzzle: bool) -> Result<Rules, Problem> {
    let rules = if is_puzzle { layer.for_puzzle() } else { layer }.build()?;
    if is_puzzle && rules.hard() {
        let detail = "In hard mode a puzzle would take no guess but its answer. Send one of them.";
        return Err(Problem::conflict("puzzle", "hard", detail));
    }
    Ok(rules)
}

/// Flat fields, over those under `rules`.
pub fn layered(flat: PartialRules, nested: Option<&Object<RuleFields>>) -> PartialRules {
    match nested {
        Some(nested) => flat.over(nested.0.flat_rules()),
        None => flat,
    }
}

impl<'de> Deserialize<'de> for ColorsInput {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct CountOrNames;
        impl<'de> Visitor<'de> for CountOrNames {
            type Value = ColorsInput;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(Shape::Colors.words())
            }

            fn visit_i64<E: de::Error>(self, count: i64) -> Result<ColorsInput, E> {
                WholeVisitor.visit_i64(count).map(ColorsInput::Count)
            }

            fn visit_u64<E: de::Error>(self, count: u64) -> Result<ColorsInput, E> {
                WholeVisitor.visit_u64(count).map(ColorsInput::Count)
            }

            fn visit_f64<E: de::Error>(self, count: f64) -> Result<ColorsInput, E> {
                WholeVisitor.visit_f64(count).map(ColorsInput::Count)
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<ColorsInput, E> {
                if text.contains(',') {
                    let names = text.split(',').map(|name| Text(name.trim().to_owned()));
                    return Ok(ColorsInput::Names(names.collect()));
                }
                let count = WholeVisitor.visit_str::<E>(text).or(Err(Shape::Colors.refusal()))?;
                Ok(ColorsInput::Count(count))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, names: A) -> Result<ColorsInput, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(names)).map(ColorsInput::Names)
            }
        }
        deserializer.deserialize_any(CountOrNames)
    }
}

impl PartialSchema for ColorsInput {
    fn schema() -> RefOr<Schema> {
        let count = ObjectBuilder::new()
            .schema_type(Type::Integer)
            .minimum(Some(2))
            .maximum(Some(MAX_COLORS));
        let name =
            ObjectBuilder::new().schema_type(Type::String).min_length(Some(1)).max_length(Some(32));
        let names = ArrayBuilder::new().items(name).min_items(Some(2)).max_items(Some(MAX_COLORS));
        let description = "A count from the front of the preset's palette, or a list of names: each up to 32 characters, \
            without spaces, commas or semicolons, and distinct ignoring case.";
        OneOfBuilder::new().item(count).item(names).description(Some(description)).into()
    }
}

impl ToSchema for ColorsInput {
    fn name() -> Cow<'static, str> {
        "Colors".into()
    }
}
