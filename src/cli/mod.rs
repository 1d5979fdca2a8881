//! The command line.

mod assist;
mod backup;
mod client;
mod data;
mod error;
mod export;
mod health;
mod lan;
mod listen;
mod play;
mod rule_flags;
mod serve;
mod sheet;
mod strategy;
mod terminal;
mod variables;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use error::CliError;

use crate::text::escape_controls;

type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Flags that do not go together, where that needs a better line than clap's.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Misuse(&'static str);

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
    /// Play in this terminal, alone or with others
    Play(play::PlayArgs),
    /// Help with a game that is played elsewhere: the codes left, and the best next guess
    Assist(assist::AssistArgs),
    /// Play a strategy against every secret, and print how many guesses it takes
    Strategy(strategy::StrategyArgs),
    /// Write the results in a SQLite or Redis store as JSON Lines, also while it is in use
    Export(export::ExportArgs),
    /// Copy a SQLite store to a new file, also while it is in use
    Backup(backup::BackupArgs),
    /// Put a backup in the place of a SQLite store, which is kept under another name
    Restore(backup::BackupArgs),
    /// Exit with 0 if a server is ready, and with 1 if it is not
    Health(health::HealthArgs),
    /// Print a script that completes this command in a shell
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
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
    let matches = variables::ignoring_empty(Cli::command()).try_get_matches();
    let cli = match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => cli,
        Err(refusal) if refusal.use_stderr() => return fail(&one_line(&refusal), 2),
        Err(help) => {
            return if help.print().is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE };
        }
    };
    let outcome = match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(args) => serve::run(&args),
        Command::Backup(args) => backup::back_up(&args),
        Command::Restore(args) => backup::restore(&args),
        Command::Export(args) => export::run(&args),
        Command::Health(args) => health::run(&args),
        Command::Play(args) => play::run(&args),
        Command::Assist(args) => assist::run(&args),
        Command::Completions { shell } => completions(shell),
        Command::Strategy(args) => strategy::run(&args),
    };
    match outcome {
        Err(cause) if cause.is::<Misuse>() => fail(&format!("error: {cause}"), 2),
        Err(cause) if !is_closed_pipe(&cause) => fail(&format!("error: {cause}"), 1),
        _ => ExitCode::SUCCESS,
    }
}

fn completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    // Not straight to the output, where a closed pipe would be a panic.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "bulpgia", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// Clap's message and its tip, without the usage that follows them.
fn one_line(refusal: &clap::Error) -> String {
    let text = refusal.to_string();
    let lines = text.lines().take_while(|line| {
        !line.starts_with("Usage:") && !line.starts_with("For more information")
    });
    lines
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .collect::<Vec<_>>()
        .join("; ")
        .replace(":;", ":")
        + " (see --help)"
}

/// Whoever read the output has had enough, as `head` does.
fn is_closed_pipe(cause: &Failure) -> bool {
    cause.downcast_ref::<io::Error>().is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

fn fail(line: &str, code: u8) -> ExitCode {
    writeln!(io::stderr(), "{}", escape_controls(line)).ok();
    ExitCode::from(code)
}
