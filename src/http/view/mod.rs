//! Makes the API's replies from what the service returns.

mod duel;
mod game;
#[cfg(feature = "app")]
mod results;
mod room;
mod solver;
mod text;

pub use duel::*;
pub use game::*;
use jiff::Timestamp;
#[cfg(feature = "app")]
pub use results::results;
pub use room::*;
pub use solver::*;
pub use text::{AsText, TextView};

use crate::api::{self, names};
use crate::game::{Code, Game, Moment, Move, Rules, Turn};

pub fn turn(rules: &Rules, played: Move) -> api::Turn {
    api::Turn {
        turn: played.number,
        guess: names(rules, played.turn.guess()),
        score: played.turn.score().into(),
        at: played.at.map(Moment::timestamp),
        conflict_clue: None,
        by: None,
    }
}

fn turn_in_game(game: &Game, played: Move) -> api::Turn {
    api::Turn {
        conflict_clue: conflict(game.rules(), game.clues(), played.turn.guess()),
        by: game.name_of(played.number).map(String::from),
        ..turn(game.rules(), played)
    }
}

fn turns_in_game(game: &Game) -> Vec<api::Turn> {
    game.board().moves().map(|played| turn_in_game(game, played)).collect()
}

fn to_the_second(moment: Moment) -> Timestamp {
    Moment::from_millis(moment.millis() / 1000 * 1000).timestamp()
}

/// The first of `known` that `guess` does not fit, from 1.
fn conflict(rules: &Rules, known: &[Turn], guess: Code) -> Option<usize> {
    rules.feedback().first_conflict(known, guess).map(|index| index + 1)
}
