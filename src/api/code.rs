//! Codes in requests.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::game::notation::Written;
use crate::game::{Code, Rules};

/// A code as replies have it.
pub fn names(rules: &Rules, code: Code) -> Vec<String> {
    code.pegs().iter().map(|&peg| rules.palette().name(peg).to_owned()).collect()
}

/// A code: a color for each peg. A color is its name in any case, a prefix that fits it alone, its
/// Hebrew name or its emoji. The server also takes the code as text, such as `r b g pi`, and finds it in a
/// longer text in `<guess></guess>`, or after a label such as `Guess:`.
#[derive(Serialize, Deserialize, ToSchema)]
#[schema(value_type = Vec<String>, examples(json!(["red", "blue", "green", "pink"])))]
pub struct WrittenCode(pub Value);

impl WrittenCode {
    pub fn of(rules: &Rules, code: Code) -> Self {
        Self(names(rules, code).into())
    }

    /// If it has the wrong type, the error has the index of the item at fault, if that is one.
    pub fn into_written(self) -> Result<Written, Option<usize>> {
        let number = |value: &Value| u64::try_from(whole_number(value.as_number()?)?).ok();
        let color = |(index, item)| match item {
            Value::String(name) => Ok(name),
            other => number(&other).map(|digit| digit.to_string()).ok_or(Some(index)),
        };
        match self.0 {
            Value::String(text) => Ok(Written::Text(text)),
            Value::Array(items) => items
                .into_iter()
                .enumerate()
                .map(color)
                .collect::<Result<_, _>>()
                .map(Written::List),
            other => number(&other).map(Written::Number).ok_or(None),
        }
    }
}

/// Some languages write every number as `1.0`. Past 2^53 its last digits may have been lost.
pub fn whole_number(number: &serde_json::Number) -> Option<i128> {
    let is_exact = |float: &f64| float.fract() == 0.0 && float.abs() < 2_f64.powi(53);
    number.as_i128().or_else(|| Some(number.as_f64().filter(is_exact)? as i128))
}
