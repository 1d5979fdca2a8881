//! Codes in JSON: a list, a string or a number, borrowed from the text where they can be.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, Error, SeqAccess, Unexpected, Visitor};

use super::{Word, Written};

pub const CODE_FORMS: &str = r#"a list of colors, or text such as "red blue green pink""#;
pub const COLOR_FORMS: &str = "a color's name";

/// Some languages write every number as `1.0`. Past 2^53 its last digits may have been lost.
pub fn whole<T: TryFrom<i64>>(number: f64) -> Option<T> {
    let is_exact = number.fract() == 0.0 && number.abs() < 2_f64.powi(53);
    T::try_from(number as i64).ok().filter(|_| is_exact)
}

/// A typed line: the code in it if it is JSON as the API takes it, and else its text.
pub fn from_line(line: &str) -> Written<'_> {
    #[derive(Deserialize)]
    struct Guess<'a> {
        #[serde(borrow)]
        guess: Written<'a>,
    }
    let json = match line.bytes().next() {
        Some(b'{') => serde_json::from_str(line).ok().map(|Guess { guess }| guess),
        Some(b'[' | b'"') => serde_json::from_str(line).ok(),
        _ => None,
    };
    json.unwrap_or_else(|| line.into())
}

impl<'de: 'a, 'a> Deserialize<'de> for Written<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct AnyForm;
        impl<'de> Visitor<'de> for AnyForm {
            type Value = Written<'de>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(CODE_FORMS)
            }

            fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Self::Value, E> {
                Ok(text.into())
            }

            fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
                Ok(Written::Text(Cow::Owned(text.to_owned())))
            }

            fn visit_u64<E>(self, number: u64) -> Result<Self::Value, E> {
                Ok(Written::Number(number))
            }

            fn visit_f64<E: Error>(self, number: f64) -> Result<Self::Value, E> {
                let wrong = || E::invalid_type(Unexpected::Float(number), &self);
                whole(number).map(Written::Number).ok_or_else(wrong)
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
                let mut words = Vec::new();
                while let Some(word) = items.next_element()? {
                    words.push(word);
                }
                Ok(Written::List(words))
            }
        }
        deserializer.deserialize_any(AnyForm)
    }
}

impl<'de> Deserialize<'de> for Word<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct OneColor;
        impl<'de> Visitor<'de> for OneColor {
            type Value = Word<'de>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(COLOR_FORMS)
            }

            fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Self::Value, E> {
                Ok(Word::Text(text.into()))
            }

            fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
                Ok(Word::Text(text.to_owned().into()))
            }

            fn visit_u64<E>(self, number: u64) -> Result<Self::Value, E> {
                Ok(Word::Number(number))
            }

            fn visit_f64<E: Error>(self, number: f64) -> Result<Self::Value, E> {
                let wrong = || E::invalid_type(Unexpected::Float(number), &self);
                whole(number).map(Word::Number).ok_or_else(wrong)
            }
        }
        deserializer.deserialize_any(OneColor)
    }
}
