//! The page's files as they are sent: without comments or indentation, and deflated if the client takes that.

use std::collections::HashMap;
use std::sync::LazyLock;

use axum::http::HeaderMap;
use axum::http::header::ACCEPT_ENCODING;
use miniz_oxide::deflate::compress_to_vec_zlib;

use crate::web::FILES;

pub struct Packed {
    pub plain: String,
    pub deflated: Vec<u8>,
}

pub static PACKED: LazyLock<HashMap<&str, Packed>> = LazyLock::new(|| {
    let pack = |&(name, text): &(&'static str, &str)| {
        let is_code = name.ends_with(".js") || name.ends_with(".css");
        let plain = if is_code { lean(text) } else { text.to_owned() };
        (name, Packed { deflated: compress_to_vec_zlib(plain.as_bytes(), 9), plain })
    };
    FILES.iter().map(pack).collect()
});

/// Drops only comments that start a line, which needs no parser while no string spans lines. Every
/// line keeps its number, so that a browser's errors still point at the source.
fn lean(source: &str) -> String {
    let (mut lean, mut is_in_comment) = (String::new(), false);
    for line in source.lines().map(str::trim) {
        is_in_comment |= line.starts_with("/*");
        let code = match line.split_once("*/") {
            Some((_, rest)) if is_in_comment => {
                is_in_comment = false;
                rest
            }
            _ if is_in_comment || line.starts_with("//") => "",
            _ => line,
        };
        lean.extend([code, "\n"]);
    }
    lean
}

pub fn takes_deflate(request: &HeaderMap) -> bool {
    let offers = request.get(ACCEPT_ENCODING).and_then(|offers| offers.to_str().ok());
    offers.is_some_and(|offers| offers.split(',').any(|offer| offer.trim() == "deflate"))
}

#[cfg(test)]
mod tests {
    use super::lean;

    #[test]
    fn only_comments_that_start_a_line_go() {
        let source = "// a\n  /**\n   * b\n   */\n  /** c */ (d);\n* { e: '//' } /* f */\n";
        assert_eq!(lean(source), "\n\n\n\n (d);\n* { e: '//' } /* f */\n");
    }
}
