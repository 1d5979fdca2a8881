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
//! | feature | adds |
//! |---|---|
//! | none | The rules and the solver, which do no I/O and build for WebAssembly too. |
//! | `server` | `Server`: the API and the web game as a tower service, on the memory store. |
//! | `sqlite`, `redis` | That, with these stores. |
//! | `app`, the default | Everything, and `run`, which is the `bulpgia` command. |

// Code that only another feature uses is checked for use when everything is built.
#![cfg_attr(not(feature = "app"), allow(dead_code, unused_imports))]

use bulpgia_core::{game, solver, text};

#[cfg(feature = "server")]
mod api;
#[cfg(test)]
#[path = "../core/src/game/arbitrary.rs"]
mod arbitrary;
#[cfg(feature = "server")]
mod cache;
#[cfg(feature = "app")]
mod cli;
#[cfg(feature = "server")]
mod clock;
#[cfg(feature = "server")]
mod http;
#[cfg(feature = "server")]
mod locks;
#[cfg(feature = "server")]
mod server;
#[cfg(feature = "server")]
mod service;
#[cfg(feature = "server")]
mod store;
#[cfg(feature = "redis")]
mod tls;

#[cfg(any(test, fuzzing))]
pub mod fuzzing;

#[cfg(feature = "app")]
#[doc(hidden)]
pub mod internals;

#[doc(inline)]
pub use bulpgia_core::{
    Advice, Code, CodeError, Feedback, Game, GuessError, Mark, Position, Preset, Quality, Rules,
    RulesBuilder, RulesError, Score, SolveError, Status, Strategy, Turn, solve,
};
#[cfg(feature = "app")]
pub use cli::run;
#[cfg(feature = "server")]
pub use server::{HttpService, OpenError, ResponseBody, Server, ServerBuilder};
