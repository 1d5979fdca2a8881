//! What a person says of themselves: a name, and a token of their own.

use std::ops::RangeInclusive;

use super::{Bearer, Text};
use crate::game::notation::is_invisible;
use crate::http::problem::{ErrorReason, Problem};

const MAX_NAME_CHARS: usize = 64;
const TOKEN_CHARS: RangeInclusive<usize> = 16..=128;

/// A name that would show as a blank is none.
pub fn read_name(sent: Option<Text>, field: &str) -> Result<Option<String>, Problem> {
    let chars = sent.as_ref().map_or(0, |name| name.0.chars().count());
    if chars > MAX_NAME_CHARS {
        let detail = format!("'{field}' is longer than 64 characters. Shorten it.");
        let problem = Problem::invalid(field, ErrorReason::WrongSize, detail);
        return Err(problem.within(0..=MAX_NAME_CHARS).actual(chars));
    }
    Ok(sent.map(|name| name.0).filter(|name| !name.chars().all(is_blank)))
}

/// Besides spaces and invisible marks: the empty Braille cell, and the rest of what Unicode calls ignorable.
fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || c.is_control()
        || is_invisible(c)
        || matches!(c, '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}' | '\u{2800}')
        || matches!(c, '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}' | '\u{206a}'..='\u{206f}')
        || matches!(c, '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e0fff}')
}

/// The token that was sent, or else a new one.
pub fn read_token(sent: Option<String>) -> Result<Bearer, Problem> {
    let token = sent.unwrap_or_else(|| format!("{:032x}", rand::random::<u128>()));
    let reason = if !token.bytes().all(|byte| byte.is_ascii_graphic()) {
        ErrorReason::BadCharacter
    } else if !TOKEN_CHARS.contains(&token.len()) {
        ErrorReason::WrongSize
    } else {
        return Ok(Bearer::of(token));
    };
    let detail = "'token' must be 16 to 128 ASCII characters without spaces, since it travels in a header. Or leave it out.";
    Err(Problem::invalid("token", reason, detail).within(TOKEN_CHARS))
}
