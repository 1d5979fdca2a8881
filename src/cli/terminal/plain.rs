//! Reads lines from a pipe, or from a terminal that cannot edit them.

use std::io::{self, BufRead, Read, Write};

/// No code is longer. The rest of such a line is dropped.
const MAX_LINE_BYTES: u64 = 4096;

/// `None` at the end of input.
pub fn read_line(prompt: Option<&str>) -> Option<String> {
    if let Some(prompt) = prompt {
        let mut output = io::stdout();
        write!(output, "{prompt}").and_then(|()| output.flush()).ok()?;
    }
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    input
        .by_ref()
        .take(MAX_LINE_BYTES)
        .read_until(b'\n', &mut line)
        .ok()
        .filter(|&read| read > 0)?;
    if line.len() as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    Some(String::from_utf8_lossy(&line).into_owned())
}
