//! `bulpgia play` and `bulpgia assist`.

mod assist;
mod connecting;
mod duels;
mod editing;
mod links;
mod piped;
mod rooms;

use tempfile::TempDir;

use crate::support::*;

const ASKS_FOR_CODE: &str = "(Enter alone draws one)";
/// A name that would clear the screen, and set the window's title.
const HOSTILE: &str = "Eve\x1b[2J\x1b]0;x\x07\r\n";

fn home() -> TempDir {
    TempDir::new().unwrap()
}

/// What a run through pipes prints, which must succeed and be plain.
#[track_caller]
fn piped(home: &TempDir, args: &[&str], input: impl AsRef<[u8]>) -> String {
    let output = finish(binary(args).env("HOME", home.path()), input.as_ref());
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(!text.contains('\x1b'), "{text}");
    text
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in its place in:\n{text}")).1
    });
}

/// The first word of each line of each list that `help` printed.
fn helps_in(text: &str) -> Vec<String> {
    let lines: Vec<_> = text.lines().filter(|line| !line.starts_with("  1.")).collect();
    let lists = lines.split(|line| !line.starts_with("  ")).filter(|list| !list.is_empty());
    let verbs = |list: &[&str]| {
        list.iter().filter_map(|line| line.split_whitespace().next()).collect::<Vec<_>>().join(" ")
    };
    lists.map(verbs).filter(|list| list.ends_with("quit")).collect()
}

fn id_in(link: &str) -> Value {
    link.rsplit('/').next().unwrap().into()
}
