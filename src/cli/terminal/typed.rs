//! A typed line as a code.

use crate::api::{GuessRequest, WrittenCode};
use crate::game::notation::Written;

/// The code in `line` if it is JSON as the API takes it, and else its text.
pub fn written(line: &str) -> Written {
    let json = match line.bytes().next() {
        Some(b'{') => serde_json::from_str(line).ok().map(|GuessRequest { guess, .. }| guess),
        Some(b'[' | b'"') => serde_json::from_str::<WrittenCode>(line).ok(),
        _ => None,
    };
    json.and_then(|code| code.into_written().ok()).unwrap_or_else(|| line.into())
}
