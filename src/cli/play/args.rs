//! The flags of `bulpgia play`.

use clap::{ArgGroup, Args, value_parser};

use crate::cli::rule_flags::{RuleFlags, strategy_parser};
use crate::game::{Strategy, secret};

#[derive(Args, Debug)]
#[command(group = ArgGroup::new("together").args(["duel", "room"]).conflicts_with_all(["seed", "daily", "reverse"]))]
pub struct PlayArgs {
    /// A game, duel, room, seat, host's or watch link, of the page or of the API; or a room's PIN, with --server
    // Read later, because clap would echo a bad one, and an id is as good as a password.
    #[arg(num_args = 1..=2, value_name = "LINK", conflicts_with_all = ["seed", "daily", "puzzle", "reverse", "together", "computer", "seconds", "lobby", "hints", "own_codes", "RuleFlags"])]
    pub link: Vec<String>,
    /// Play against this server, such as http://localhost:8080
    #[arg(long, value_name = "URL")]
    pub server: Option<String>,
    /// For a private --server. It is never sent to a link's host
    // Checked later, because clap would echo a bad one.
    #[arg(long, value_name = "KEY", allow_hyphen_values = true)]
    pub api_key: Option<String>,
    /// Derive the code from this text, so that friends can play the same one
    #[arg(long, value_name = "TEXT", value_parser = seed)]
    pub seed: Option<String>,
    /// Play the server's code of the day, or go back to today's try
    #[arg(long, conflicts_with = "seed")]
    pub daily: bool,
    /// Start with clues that exactly one code fits, and 3 guesses
    #[arg(long, conflicts_with_all = ["reverse", "duel", "hard"])]
    pub puzzle: bool,
    /// You think of a code, and the computer guesses
    #[arg(long, conflicts_with_all = ["seed", "daily"])]
    pub reverse: bool,
    /// How the computer guesses, and hints
    #[arg(long, default_value = "best", value_parser = strategy_parser())]
    pub strategy: Strategy,

    /// Open a duel on --server, and print the link to send
    #[arg(long, help_heading = TOGETHER)]
    pub duel: bool,
    /// Duel the computer, which needs no server
    #[arg(long, help_heading = TOGETHER, value_name = "STRATEGY", requires = "duel", conflicts_with = "room", num_args = 0..=1, default_missing_value = "best", value_parser = strategy_parser())]
    pub computer: Option<Strategy>,
    /// Open a room on --server, and print the link to send
    #[arg(long, help_heading = TOGETHER)]
    pub room: bool,
    /// Nobody plays in the room until you type start
    #[arg(long, help_heading = TOGETHER, requires = "room", conflicts_with = "duel")]
    pub lobby: bool,
    /// Everybody in the room can ask for hints
    #[arg(long, help_heading = TOGETHER, requires = "room", conflicts_with = "duel")]
    pub hints: bool,
    /// Each player in the room breaks a code of their own, so copying does not help
    #[arg(long, help_heading = TOGETHER, requires = "room", conflicts_with_all = ["duel", "puzzle"])]
    pub own_codes: bool,
    /// The time for each round of a duel, or for a whole room
    #[arg(long, help_heading = TOGETHER, value_name = "N", requires_all = ["together", "server"], value_parser = value_parser!(i32).range(1..=604_800))]
    pub seconds: Option<i32>,
    /// What the others see you as
    #[arg(long, help_heading = TOGETHER, value_parser = name)]
    pub name: Option<String>,
    /// Only watch what the link names
    #[arg(long, help_heading = TOGETHER, requires = "link")]
    pub watch: bool,

    #[command(flatten)]
    pub rules: RuleFlags,
}

const TOGETHER: &str = "With others";

fn seed(text: &str) -> Result<String, &'static str> {
    (text.len() <= secret::MAX_SEED_BYTES)
        .then(|| text.to_owned())
        .ok_or("a seed has at most 256 bytes")
}

fn name(text: &str) -> Result<String, &'static str> {
    (text.chars().count() <= 64).then(|| text.to_owned()).ok_or("a name has at most 64 characters")
}
