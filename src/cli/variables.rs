//! Environment variables. An empty one, as Compose gives for one that is not set, counts as not set.

use clap::{Arg, Command};

pub fn variable(name: &str) -> Option<String> {
    let value = std::env::var_os(name)?.to_string_lossy().trim().to_owned();
    (!value.is_empty()).then_some(value)
}

/// `command`, with no flag reading an empty variable.
pub fn ignoring_empty(command: Command) -> Command {
    let unless_empty = |flag: Arg| match flag.get_env().and_then(|name| name.to_str()) {
        Some(name) if is_empty(name) => flag.env(None),
        _ => flag,
    };
    command.mut_args(unless_empty).mut_subcommands(ignoring_empty)
}

/// For a variable without which the server could lose games, or be open to all.
pub fn refuse_empty(name: &str) -> Result<(), String> {
    if is_empty(name) {
        Err(format!("{name} is empty; give it a value, or unset it"))
    } else {
        Ok(())
    }
}

fn is_empty(name: &str) -> bool {
    std::env::var_os(name).is_some() && variable(name).is_none()
}
