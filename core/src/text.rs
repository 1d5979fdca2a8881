//! Puts people's text into messages, short and inert.

const EXCERPT_CHARS: usize = 32;

/// The start of `text`, so that an error never echoes a whole request.
pub fn excerpt(text: &str) -> String {
    shorten(text, EXCERPT_CHARS)
}

/// At most `chars` characters of `text`, and an ellipsis if it had more.
pub fn shorten(text: &str, chars: usize) -> String {
    match text.char_indices().nth(chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// An excerpt in quotes, for the middle of a sentence.
pub fn quoted(text: &str) -> String {
    format!("'{}'", escape_controls(&excerpt(text)))
}

/// `text` with everything that could steer a terminal or reorder a line written as an escape.
pub fn escape_controls(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// `16,777,216`.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 peg`, `4 pegs`, `2 guesses`.
pub fn counted(count: usize, noun: &str) -> String {
    match count {
        1 => format!("1 {noun}"),
        _ if noun.ends_with('s') => format!("{count} {noun}es"),
        _ => format!("{count} {noun}s"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quote_is_short_and_cannot_steer_a_terminal() {
        assert_eq!(quoted("\x1b[2Jאדום\u{202e}"), r"'\u{1b}[2Jאדום\u{202e}'");
        assert_eq!(quoted(&"א".repeat(999)), format!("'{}…'", "א".repeat(32)));
    }
}
