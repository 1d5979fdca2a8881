//! Reads lines from a pipe, or from a terminal that cannot edit them.

use std::io::{self, BufRead, Read, Write};

/// As for a request's body. A longer line is skipped whole, since its start could hold another code.
const MAX_LINE_BYTES: u64 = 64 * 1024;

/// `None` at the end of input.
pub fn read_line(prompt: Option<&str>) -> Option<String> {
    if let Some(prompt) = prompt {
        let mut output = io::stdout();
        write!(output, "{prompt}").and_then(|()| output.flush()).ok()?;
    }
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    while input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line).ok()? > 0 {
        if (line.len() as u64) < MAX_LINE_BYTES || line.ends_with(b"\n") {
            return Some(String::from_utf8_lossy(&line).into_owned());
        }
        writeln!(io::stderr(), "A line of more than 64 KiB was skipped.").ok();
        input.skip_until(b'\n').ok()?;
        line.clear();
    }
    None
}
