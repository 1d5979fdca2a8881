//! The rules of play. Nothing here does I/O or reads a clock: time and randomness are arguments.

#[cfg(test)]
pub mod arbitrary;
mod board;
mod code;
mod color;
pub mod duel;
mod feedback;
mod moment;
pub mod notation;
mod palette;
pub mod room;
mod rules;
mod score;
pub mod secret;
mod share;
mod solo;
mod strategy;
#[cfg(test)]
mod tests;
mod token;
pub mod wording;

pub use board::{Board, GuessError, Move, Prepared, Submission, Submitted, Turn};
pub use code::{Code, CodeError, MAX_COLORS, MAX_LENGTH};
pub use color::{COLORS, Color};
pub use feedback::{Feedback, Outcome};
pub use moment::Moment;
pub use palette::{MAX_NAME_CHARS, Palette};
pub use rules::{MAX_GUESSES, PartialRules, Preset, Rules, RulesBuilder, RulesError, RulesFault};
pub use score::{Mark, Score};
pub use share::share_text;
pub use solo::{Ending, Game, Mode, Status};
pub use strategy::Strategy;
pub use token::TokenHash;
