//! Why well-formed JSON is not the request that a route takes, as data.
//!
//! `serde_json` turns such faults into English at once. So a body that it refused is read again,
//! from a tree, by a deserializer whose errors keep their parts.

use std::fmt;

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{
    self, Deserialize, Deserializer, Expected, IntoDeserializer, MapAccess, SeqAccess, Unexpected,
    Visitor,
};

use super::shape::Shape;
use crate::http::problem::{ErrorCode, ErrorReason, Problem};
use crate::text::{quoted, shorten};

#[derive(Debug, thiserror::Error)]
#[error("the body does not fit the request")]
enum Misfit {
    UnknownField { allowed: &'static [&'static str] },
    UnknownName { allowed: &'static [&'static str] },
    Duplicate { field: &'static str },
    Shape(Shape),
    Other(String),
}

/// Unlike `serde_json::Value`, it keeps a field that is given twice.
enum Json {
    Null,
    Bool(bool),
    Unsigned(u64),
    Signed(i64),
    Float(f64),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

/// Reads well-formed `text` as a `T`, or says which field is wrong, and how.
pub fn diagnose<'a, T: Deserialize<'a>>(text: &str) -> Result<T, Problem> {
    let tree: Json =
        serde_json::from_str(text).map_err(|cause| Misfit::Other(cause.to_string()).at("."))?;
    serde_path_to_error::deserialize(tree).map_err(|error| {
        let path = error.path().to_string();
        error.into_inner().at(&path)
    })
}

impl Misfit {
    fn at(self, path: &str) -> Problem {
        let of_value = |reason: ErrorReason, fault: String| match path {
            "." => {
                Problem::new(ErrorCode::InvalidRequest, format!("The body {fault}.")).reason(reason)
            }
            _ => Problem::invalid(path, reason, format!("{} {fault}.", quoted(path))),
        };
        match self {
            Self::UnknownField { allowed } => {
                let advice = match allowed {
                    [] => "It takes no fields.".to_owned(),
                    [_] | [_, _] => format!("Use {}.", allowed.join(" or ")),
                    _ => format!("Use one of {}.", allowed.join(", ")),
                };
                let detail = format!("{} is not a field of this request. {advice}", quoted(path));
                Problem::invalid(path, ErrorReason::UnknownField, detail).allowing(allowed)
            }
            Self::Duplicate { field } => Problem::invalid(
                field,
                ErrorReason::Duplicate,
                format!("'{field}' is given twice. Send it once."),
            ),
            Self::UnknownName { allowed } => {
                of_value(ErrorReason::NotAllowed, format!("must be one of {}", allowed.join(", ")))
                    .allowing(allowed)
            }
            Self::Shape(shape) => {
                of_value(ErrorReason::WrongType, format!("must be {}", shape.words()))
                    .allowing(shape.json_types())
            }
            Self::Other(cause) => {
                of_value(ErrorReason::BadFormat, format!("cannot be read: {}", shorten(&cause, 80)))
            }
        }
    }
}

impl de::Error for Misfit {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self::Other(cause.to_string())
    }

    fn invalid_type(_: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let words = expected.to_string();
        Shape::worded(&words).map_or(Self::Other(words), Self::Shape)
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn unknown_variant(_: &str, allowed: &'static [&'static str]) -> Self {
        Self::UnknownName { allowed }
    }

    fn unknown_field(_: &str, allowed: &'static [&'static str]) -> Self {
        Self::UnknownField { allowed }
    }

    fn duplicate_field(field: &'static str) -> Self {
        Self::Duplicate { field }
    }
}

/// Declares a method for which serde's own types ask, and which only one variant can answer.
macro_rules! only {
    ($method:ident: $variant:ident, $shape:ident) => {
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
            match self {
                Self::$variant(_) => self.deserialize_any(visitor),
                _ => Err(Misfit::Shape(Shape::$shape)),
            }
        }
    };
}

impl<'de> Deserializer<'de> for Json {
    type Error = Misfit;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        match self {
            Self::Null => visitor.visit_unit(),
            Self::Bool(value) => visitor.visit_bool(value),
            Self::Unsigned(number) => visitor.visit_u64(number),
            Self::Signed(number) => visitor.visit_i64(number),
            Self::Float(number) => visitor.visit_f64(number),
            Self::Text(text) => visitor.visit_string(text),
            Self::List(items) => visitor.visit_seq(SeqDeserializer::new(items.into_iter())),
            Self::Object(fields) => visitor.visit_map(MapDeserializer::new(fields.into_iter())),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        if matches!(self, Self::Null) { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    only!(deserialize_string: Text, Text);
    only!(deserialize_seq: List, List);
    only!(deserialize_map: Object, Object);

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str bytes byte_buf unit unit_struct
        newtype_struct tuple tuple_struct struct enum identifier ignored_any
    }
}

impl IntoDeserializer<'_, Misfit> for Json {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyJson)
    }
}

struct AnyJson;

impl<'de> Visitor<'de> for AnyJson {
    type Value = Json;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Json, E> {
        Ok(Json::Bool(value))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Json, E> {
        Ok(Json::Unsigned(number))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Json, E> {
        Ok(Json::Signed(number))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Json, E> {
        Ok(Json::Float(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Json, E> {
        Ok(Json::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Json, A::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose());
        items.collect::<Result<_, _>>().map(Json::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Json, A::Error> {
        let fields = std::iter::from_fn(|| fields.next_entry().transpose());
        fields.collect::<Result<_, _>>().map(Json::Object)
    }
}
