//! The rules, the notation and the solver of Bul Pgia. Nothing here does I/O or reads a clock.
//!
//! Depend on the crate `bulpgia`, which exports the names at this root. The modules, and whatever is
//! hidden from these pages, are for its server, and may change in any release.

#[doc(hidden)]
pub mod game;
#[doc(hidden)]
pub mod solver;
#[doc(hidden)]
pub mod text;

#[doc(inline)]
pub use game::{
    Code, CodeError, Feedback, Game, GuessError, Mark, Preset, Rules, RulesBuilder, RulesError,
    Score, Status, Strategy, Turn,
};
#[doc(inline)]
pub use solver::{Advice, Position, Quality, SolveError, solve};
