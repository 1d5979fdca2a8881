//! Bul Pgia (בול פגיעה), also known as Mastermind or Bulls and Cows: its rules, and a solver.
//!
//! ```
//! use bulpgia::{Rules, Score, Strategy, Turn, solve};
//!
//! let rules = Rules::default();
//! let turn = Turn::new(rules.parse("red red blue blue")?, Score::new(1, 0));
//! let advice = solve(&rules, &[turn], Strategy::Best)?;
//! assert_eq!(advice.candidate_count(), Some(256));
//! println!("Try {}.", rules.names(advice.guess())?.join(" "));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The server, the web game and the terminal game are the `bulpgia` binary, which calls [`run`].

mod cli;
mod clock;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod game;
mod http;
mod queues;
mod service;
mod solver;
mod store;
mod text;
mod web;

pub use cli::run;
pub use game::{
    Code, CodeError, Game, GuessError, Preset, Rules, RulesBuilder, RulesError, Score, Status,
    Strategy, Turn,
};
pub use solver::{Advice, Quality, SolveError, solve};
