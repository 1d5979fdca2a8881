//! Makes a typed request from a tree, or a problem that says which field is wrong, and how.
//!
//! `serde_json` would word each fault in English at once, and a problem has to carry it as data. This is
//! also the one place that is lenient: it takes `"5"` for a number, `7` for text and `on` for true.

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Deserializer, IntoDeserializer, Visitor};
use serde_json::Value;
use serde_path_to_error::Segment;

use super::tree::{MAY_BE_FALSE, Tree};
use crate::api::{ErrorCode, ErrorReason, Problem, whole_number};
use crate::text::{quoted, shorten};

#[derive(Debug, thiserror::Error)]
#[error("the body does not fit the request")]
pub enum DecodeError {
    UnknownField {
        allowed: Vec<&'static str>,
    },
    UnknownName {
        allowed: &'static [&'static str],
    },
    Duplicate(&'static str),
    Missing(&'static str),
    /// What is wanted, in words and as JSON types.
    WrongType(&'static str, &'static [&'static str]),
    Other(String),
}

/// `other_fields` were taken out of `tree` already, and are listed beside those of `T` as allowed.
pub fn decode<T: DeserializeOwned>(
    tree: Tree,
    other_fields: &[&'static str],
) -> Result<T, Problem> {
    serde_path_to_error::deserialize(tree).map_err(|error| {
        let (path, is_at_the_top) = (error.path().to_string(), error.path().iter().len() == 1);
        let turn = error.path().iter().nth(1).and_then(|segment| match segment {
            Segment::Seq { index } if path.starts_with("guesses") => Some(index + 1),
            _ => None,
        });
        let mut cause = error.into_inner();
        if let (DecodeError::UnknownField { allowed }, true) = (&mut cause, is_at_the_top) {
            *allowed = [other_fields, allowed].concat();
        }
        turn.into_iter().fold(cause.at(if path == "." { "" } else { &path }), Problem::turn)
    })
}

/// The names of a request's fields. Serde tells them only when it refuses another.
pub fn field_names<T: DeserializeOwned>() -> Vec<&'static str> {
    match T::deserialize(Tree::Object(vec![(String::new(), Tree::text(""))])) {
        Err(DecodeError::UnknownField { allowed }) => allowed,
        _ => unreachable!("every request denies unknown fields"),
    }
}

impl DecodeError {
    /// An empty `path` is the whole body.
    pub fn at(self, path: &str) -> Problem {
        let about = |path: &str, reason, fault: &str| match path {
            "" => {
                Problem::new(ErrorCode::InvalidRequest, format!("The body {fault}.")).reason(reason)
            }
            _ => Problem::invalid(path, reason, format!("{} {fault}.", quoted(path))),
        };
        let inside = |field: &str| {
            if path.is_empty() { field.to_owned() } else { format!("{path}.{field}") }
        };
        match self {
            Self::UnknownField { allowed } => {
                let advice = match allowed[..] {
                    [] => "It takes no fields.".to_owned(),
                    [_] | [_, _] => format!("Use {}.", allowed.join(" or ")),
                    _ => format!("Use one of {}.", allowed.join(", ")),
                };
                let detail = format!("{} is not a field of this request. {advice}", quoted(path));
                Problem::invalid(path, ErrorReason::UnknownField, detail).allowing(&allowed)
            }
            Self::UnknownName { allowed } => {
                let fault = format!("must be one of {}", allowed.join(", "));
                about(path, ErrorReason::NotAllowed, &fault).allowing(allowed)
            }
            Self::Duplicate(field) => {
                about(&inside(field), ErrorReason::Duplicate, "is given twice. Send it once")
            }
            Self::Missing(field) => {
                let example = match field {
                    "guess" | "secret" => r#""red red blue blue""#,
                    "marks" => r#"["bul","miss","pgia","miss"]"#,
                    "name" => r#""Dana""#,
                    _ => "1",
                };
                let fault = format!(r#"is missing. Send it as in {{"{field}":{example}}}"#);
                about(&inside(field), ErrorReason::Missing, &fault)
            }
            Self::WrongType(wanted, types) => {
                about(path, ErrorReason::WrongType, &format!("must be {wanted}")).allowing(types)
            }
            Self::Other(cause) => about(
                path,
                ErrorReason::BadFormat,
                &format!("cannot be read: {}", shorten(&cause, 80)),
            ),
        }
    }
}

impl de::Error for DecodeError {
    fn custom<T: std::fmt::Display>(cause: T) -> Self {
        Self::Other(cause.to_string())
    }

    fn unknown_field(_: &str, allowed: &'static [&'static str]) -> Self {
        Self::UnknownField { allowed: allowed.into() }
    }

    fn duplicate_field(field: &'static str) -> Self {
        Self::Duplicate(field)
    }

    fn missing_field(field: &'static str) -> Self {
        Self::Missing(field)
    }
}

/// `true`, or in quotes, as spreadsheets give it, or `on`, as a form's checkbox does.
pub fn as_bool(value: &Value) -> Option<bool> {
    let spelled = || value.as_str()?.trim().to_ascii_lowercase().replace("on", "true").parse().ok();
    value.as_bool().or_else(spelled)
}

/// A number that is too large becomes the largest, so that whoever checks its range can name the limits.
pub fn as_integer(value: &Value) -> Option<i32> {
    let number: f64 = match value {
        Value::String(text) => text.trim().parse::<i64>().ok()? as f64,
        other => other.as_f64().filter(|number| number.fract() == 0.0)?,
    };
    Some(number as i32)
}

pub fn as_text(value: Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text),
        other => Some(whole_number(other.as_number()?)?.to_string()),
    }
}

impl Tree {
    fn into_leaf(self) -> Value {
        if let Self::Leaf(value) = self { value } else { Value::Null }
    }
}

impl<'de> Deserializer<'de> for Tree {
    type Error = DecodeError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DecodeError> {
        match self {
            Self::Leaf(value) => value.deserialize_any(visitor).map_err(de::Error::custom),
            Self::List(items) => visitor.visit_seq(SeqDeserializer::new(items.into_iter())),
            Self::Object(fields) => visitor.visit_map(MapDeserializer::new(fields.into_iter())),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DecodeError> {
        let wrong = DecodeError::WrongType("true or false", &["boolean"]);
        visitor.visit_bool(as_bool(&self.into_leaf()).ok_or(wrong)?)
    }

    fn deserialize_i32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DecodeError> {
        let wrong = DecodeError::WrongType("a whole number", &["integer"]);
        visitor.visit_i32(as_integer(&self.into_leaf()).ok_or(wrong)?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DecodeError> {
        let wrong = DecodeError::WrongType("a string", &["string"]);
        visitor.visit_string(as_text(self.into_leaf()).ok_or(wrong)?)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DecodeError> {
        let Self::List(_) = self else { return Err(DecodeError::WrongType("a list", &["array"])) };
        self.deserialize_any(visitor)
    }

    /// A null has been dropped already, by the struct that it is in.
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DecodeError> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, DecodeError> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        allowed: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, DecodeError> {
        let sent = as_text(self.into_leaf()).unwrap_or_default();
        let name = allowed.iter().find(|name| name.eq_ignore_ascii_case(sent.trim()));
        visitor.visit_enum(name.ok_or(DecodeError::UnknownName { allowed })?.into_deserializer())
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, DecodeError> {
        let Self::Object(mut fields) = self else {
            return Err(DecodeError::WrongType("a JSON object", &["object"]));
        };
        fields.retain(|(name, value)| {
            let is_off = MAY_BE_FALSE.contains(&&**name) && value.is(false);
            if known.contains(&&**name) {
                !is_off && !value.is(())
            } else {
                !(name == "name" && value.is(""))
            }
        });
        Self::Object(fields).deserialize_any(visitor)
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i64 u8 u16 u32 u64 f32 f64 char str bytes byte_buf unit unit_struct tuple tuple_struct
        map identifier ignored_any
    }
}

impl IntoDeserializer<'_, DecodeError> for Tree {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
