//! `bulpgia play`: the game in a terminal.

mod breaker;
mod maker;
mod remote;

use super::terminal::Terminal;
use clap::Args;
use remote::{RemoteGame, Server};

use super::Failure;
use super::rule_flags::{RuleFlags, strategy_parser};
use crate::game::{Game, Mode, Strategy, secret};
use crate::solver::solve;

#[derive(Args, Debug)]
pub struct PlayArgs {
    /// Play against this server, such as http://localhost:8080
    #[arg(long, value_name = "URL")]
    server: Option<String>,
    /// Derive the code from this text, so that friends can play the same one
    #[arg(long, value_name = "TEXT", value_parser = seed)]
    seed: Option<String>,
    /// Play the server's code of the day
    #[arg(long, requires = "server", conflicts_with = "seed")]
    daily: bool,
    /// You think of a code, and the computer guesses
    #[arg(long, conflicts_with_all = ["seed", "daily"])]
    reverse: bool,
    /// How the computer guesses, and hints
    #[arg(long, default_value = "best", value_parser = strategy_parser())]
    strategy: Strategy,
    #[command(flatten)]
    rules: RuleFlags,
}

pub fn run(args: &PlayArgs) -> Result<(), Failure> {
    let (rules, strategy) = (args.rules.rules()?, args.strategy);
    let terminal = &mut Terminal::new(rules.clone());
    match (args.server.as_deref().map(Server::new), args.reverse) {
        (None, true) => maker::play(terminal, |turns| Ok(solve(&rules, turns, strategy)?.guess())),
        (Some(server), true) => {
            maker::play(terminal, |turns| server.solve(&rules, turns, strategy))
        }
        (None, false) => {
            let (secret, mode) = match &args.seed {
                Some(seed) => (secret::seeded(&rules, seed), Mode::Seeded),
                None => (secret::random(&rules, &mut rand::rng()), Mode::Random),
            };
            breaker::play(terminal, &mut Game::start(rules, secret, mode), strategy)
        }
        (Some(server), false) => {
            let mut game = RemoteGame::start(server, rules, args.seed.as_deref(), args.daily)?;
            breaker::play(terminal, &mut game, strategy)
        }
    }
}

/// Something that did not work, after which play goes on.
#[derive(Debug, thiserror::Error)]
enum Setback {
    #[error("{0}")]
    Refused(String),
    /// No code fits the scores from this turn on.
    #[error("No code fits the scores up to guess {0}.")]
    Contradiction(usize),
    /// The game itself is gone, so play cannot go on after all.
    #[error("{0}")]
    Fatal(String),
}

impl From<crate::SolveError> for Setback {
    fn from(error: crate::SolveError) -> Self {
        match error {
            crate::SolveError::Contradiction { turn, .. }
            | crate::SolveError::ImpossibleScore { turn, .. } => Self::Contradiction(turn),
            other => Self::Refused(other.to_string()),
        }
    }
}

impl From<crate::GuessError> for Setback {
    fn from(error: crate::GuessError) -> Self {
        Self::Refused(error.to_string())
    }
}

fn seed(text: &str) -> Result<String, &'static str> {
    (text.len() <= secret::MAX_SEED_BYTES)
        .then(|| text.to_owned())
        .ok_or("a seed has at most 256 bytes")
}
