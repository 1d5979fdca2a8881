//! The command line.

mod rule_flags;
mod strategy;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

type Failure = Box<dyn std::error::Error + Send + Sync>;

#[derive(Parser, Debug)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand, Debug)]
enum Command {
    /// Play a strategy against every secret, and print how many guesses it takes
    Strategy(strategy::StrategyArgs),
}

/// Runs the `bulpgia` command with this process's arguments.
pub fn run() -> ExitCode {
    let Command::Strategy(args) = Cli::parse().command;
    match strategy::run(&args) {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("error: {cause}");
            ExitCode::FAILURE
        }
    }
}
