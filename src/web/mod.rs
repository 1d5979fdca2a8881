//! The files of the web game and the API viewer, built into the binary.

macro_rules! embed {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!($name))),*] };
}

/// Each file's name and text.
pub static FILES: &[(&str, &str)] = embed!["docs.html", "docs.js", "icon.svg", "index.html"];
