//! Checks single values of a request.

use std::ops::RangeInclusive;

use super::decode::DecodeError;
use crate::api::{Problem, WrittenCode};
use crate::game::notation::Written;

/// The seconds that any clock may have: up to a week.
pub const LONGEST_CLOCK: RangeInclusive<u32> = 1..=7 * 24 * 60 * 60;

pub fn within(
    sent: Option<i32>,
    range: RangeInclusive<u32>,
    field: &str,
) -> Result<Option<u32>, Problem> {
    let (least, most) = (*range.start() as usize, *range.end() as usize);
    let checked = |sent| u32::try_from(sent).ok().filter(|number| range.contains(number));
    let detail = || format!("'{field}' must be from {least} to {most}, or left out.");
    sent.map(|sent| {
        checked(sent).ok_or_else(|| Problem::out_of_range(field, least..=most, detail()))
    })
    .transpose()
}

pub fn read_code(code: WrittenCode, field: &str) -> Result<Written, Problem> {
    let forms = r#"a list of colors, or text such as "red blue green pink""#;
    code.into_written().map_err(|item| match item {
        Some(index) => {
            DecodeError::WrongType("a color's name", &["string"]).at(&format!("{field}[{index}]"))
        }
        None => DecodeError::WrongType(forms, &["array", "string"]).at(field),
    })
}

pub fn read_optional_code(
    code: Option<WrittenCode>,
    field: &str,
) -> Result<Option<Written>, Problem> {
    code.map(|code| read_code(code, field)).transpose()
}
