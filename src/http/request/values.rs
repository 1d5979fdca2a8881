//! Small JSON values, with expectations worded for people.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{
    self, Deserialize, Deserializer, IntoDeserializer, MapAccess, SeqAccess, Unexpected, Visitor,
};

use serde_json::Value;

use super::shape::Shape;
use crate::game::Strategy;
use crate::game::notation::json::whole;
use crate::http::problem::{ErrorReason, Problem};

/// The most seconds on any clock: a week.
pub const LONGEST_CLOCK: u32 = 7 * 24 * 60 * 60;

/// A struct that must be written as an object. Serde alone would also take a list of its fields.
pub struct Object<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Fields<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for Fields<T> {
            type Value = T;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(Shape::Object.words())
            }

            fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<T, A::Error> {
                T::deserialize(MapAccessDeserializer::new(fields))
            }
        }
        deserializer.deserialize_map(Fields(PhantomData)).map(Self)
    }
}

/// Any whole number, `4.0` and `"4"` too. Whoever uses it checks the range, and so can name the limits.
#[derive(Clone, Copy, Debug)]
pub struct Whole(pub i64);

impl Whole {
    /// A negative number comes out too large for any limit.
    pub fn count(self) -> usize {
        self.0.try_into().unwrap_or(usize::MAX)
    }

    pub fn up_to(self, most: u32, field: &str) -> Result<u32, Problem> {
        let number = u32::try_from(self.0).ok().filter(|number| (1..=most).contains(number));
        let detail = || format!("'{field}' must be from 1 to {most}, or left out.");
        number.ok_or_else(|| Problem::out_of_range(field, 1..=most as usize, detail()))
    }
}

pub struct WholeVisitor;

impl Visitor<'_> for WholeVisitor {
    type Value = Whole;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Shape::Whole.words())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Whole, E> {
        Ok(Whole(number))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Whole, E> {
        Ok(Whole(number.try_into().unwrap_or(i64::MAX)))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Whole, E> {
        text.trim().parse().map(Whole).map_err(|_| E::invalid_value(Unexpected::Str(text), &self))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Whole, E> {
        if number.fract() == 0.0 {
            Ok(Whole(number as i64))
        } else {
            Err(E::invalid_value(Unexpected::Float(number), &self))
        }
    }
}

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WholeVisitor)
    }
}

/// `true` or `false`, in quotes too, as spreadsheets give them, or `on`, as a form's checkbox does.
#[derive(Clone, Copy)]
pub struct Flag(pub bool);

impl Flag {
    pub fn is_set(flag: Option<Self>) -> bool {
        flag.is_some_and(|flag| flag.0)
    }
}

impl<'de> Deserialize<'de> for Flag {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let sent = Value::deserialize(deserializer)?;
        let spelled = || match &*sent.as_str()?.trim().to_ascii_lowercase() {
            "on" => Some(true),
            text => text.parse().ok(),
        };
        sent.as_bool().or_else(spelled).map(Self).ok_or_else(|| Shape::Boolean.refusal())
    }
}

/// Text. A whole number is its digits.
#[derive(Clone)]
pub struct Text(pub String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::String(text) => Ok(Self(text)),
            Value::Number(number) if !number.is_f64() => Ok(Self(number.to_string())),
            Value::Number(number) if let Some(number) = number.as_f64().and_then(whole::<i64>) => {
                Ok(Self(number.to_string()))
            }
            _ => Err(Shape::Text.refusal()),
        }
    }
}

/// A field that is an `Option` only so that `null` and absence get the same error.
pub fn required<T>(value: Option<T>, field: &str, example: &str) -> Result<T, Problem> {
    value.ok_or_else(|| {
        Problem::invalid(
            field,
            ErrorReason::Missing,
            format!("'{field}' is missing. Send it as in {example}"),
        )
    })
}

/// Declares the wire form of an enum with `ALL` and `name`: its name, in any letter case.
macro_rules! named {
    ($wrapper:ident($inner:ident), $description:literal) => {
        #[derive(Clone, Copy, Debug)]
        pub struct $wrapper(pub $inner);

        impl<'de> serde::Deserialize<'de> for $wrapper {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let sent = serde_json::Value::deserialize(deserializer)?;
                let is_sent = |known: &$inner| {
                    sent.as_str().is_some_and(|sent| sent.trim().eq_ignore_ascii_case(known.name()))
                };
                static NAMES: std::sync::LazyLock<Vec<&str>> =
                    std::sync::LazyLock::new(|| $inner::ALL.map($inner::name).into());
                let found = $inner::ALL.into_iter().find(is_sent).map(Self);
                found.ok_or_else(|| serde::de::Error::unknown_variant("", &NAMES))
            }
        }

        impl serde::Serialize for $wrapper {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.0.name())
            }
        }

        impl utoipa::PartialSchema for $wrapper {
            fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
                let text = utoipa::openapi::ObjectBuilder::new()
                    .schema_type(utoipa::openapi::Type::String);
                text.description(Some($description))
                    .enum_values(Some($inner::ALL.map($inner::name)))
                    .into()
            }
        }

        impl utoipa::ToSchema for $wrapper {
            fn name() -> std::borrow::Cow<'static, str> {
                stringify!($inner).into()
            }
        }
    };
}
pub(super) use named;

named!(
    StrategyName(Strategy),
    "`best` (the default) takes the fewest guesses on average, `minimax` is Knuth's, and `simple` plays the first code that fits."
);

/// A field for which `false` means absent.
pub struct OrFalse<T>(pub Option<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for OrFalse<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(UnlessFalse(PhantomData)).map(Self)
    }
}

pub fn given<T>(field: Option<OrFalse<T>>) -> Option<T> {
    field.and_then(|field| field.0)
}

/// Passes each value but `false` on to `T`.
struct UnlessFalse<T>(PhantomData<T>);

macro_rules! pass_on {
    ($($method:ident($value:ty)),*) => {$(
        fn $method<E: de::Error>(self, value: $value) -> Result<Option<T>, E> {
            T::deserialize(value.into_deserializer()).map(Some)
        }
    )*};
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for UnlessFalse<T> {
    type Value = Option<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value, or false")
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Option<T>, E> {
        value.then(|| T::deserialize(value.into_deserializer())).transpose()
    }

    pass_on!(visit_str(&str), visit_u64(u64), visit_i64(i64), visit_f64(f64));

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Option<T>, A::Error> {
        T::deserialize(SeqAccessDeserializer::new(items)).map(Some)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Option<T>, A::Error> {
        T::deserialize(MapAccessDeserializer::new(fields)).map(Some)
    }
}
