//! The command line.

mod backup;
mod play;
mod rule_flags;
mod serve;
mod strategy;
mod terminal;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::text::inert;

type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Bul Pgia, also known as Mastermind or Bulls and Cows. With no command, it serves.
#[derive(Parser)]
#[command(name = "bulpgia", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::ServeArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the API and the web game
    Serve(serve::ServeArgs),
    /// Play in this terminal
    Play(play::PlayArgs),
    /// Play a strategy against every secret, and print how many guesses it takes
    Strategy(strategy::StrategyArgs),
    /// Copy a SQLite store, also while it is in use
    Backup(backup::BackupArgs),
}

/// Runs the `bulpgia` command with this process's arguments.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     bulpgia::run()
/// }
/// ```
#[allow(clippy::needless_doctest_main, reason = "the example is a whole main")]
pub fn run() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(refusal) if refusal.use_stderr() => return fail(&one_line(&refusal), 2),
        Err(help) => {
            return if help.print().is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE };
        }
    };
    let outcome = match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(args) => serve::run(args),
        Command::Backup(args) => backup::run(&args),
        Command::Play(args) => play::run(&args),
        Command::Strategy(args) => strategy::run(&args),
    };
    match outcome {
        Err(cause) if !is_closed_pipe(&cause) => fail(&format!("error: {cause}"), 1),
        _ => ExitCode::SUCCESS,
    }
}

/// Clap's message and its tip, without the usage that follows them.
fn one_line(refusal: &clap::Error) -> String {
    let text = refusal.to_string();
    let lines = text.lines().take_while(|line| {
        !line.starts_with("Usage:") && !line.starts_with("For more information")
    });
    lines.map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("; ")
        + " (see --help)"
}

/// Whoever read the output has had enough, as `head` does.
fn is_closed_pipe(cause: &Failure) -> bool {
    cause.downcast_ref::<io::Error>().is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

fn fail(line: &str, code: u8) -> ExitCode {
    writeln!(io::stderr(), "{}", inert(line)).ok();
    ExitCode::from(code)
}
