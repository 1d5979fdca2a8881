//! About how many bytes things take in memory, with what the allocator and the tables add.

use super::record::State;
use crate::game::duel::{Duel, Identity, Seat};
use crate::game::{Game, Rules};

/// A record's slot and its share of the table.
const RECORD_BYTES: usize = 272;
const TURN_BYTES: usize = 18;
/// What a text takes beside its characters.
const TEXT_BYTES: usize = 48;

/// It counts all the turns that the rules allow, so that play adds nothing but names.
pub fn of_record(state: &State) -> usize {
    RECORD_BYTES
        + match state {
            State::Game(game) => of_colors(game.rules()) + of_play(game),
            State::Duel(duel) => {
                let seats = duel.seats.iter().map(|seat| of_seat(seat, &duel.rules));
                size_of::<Duel>() + of_colors(&duel.rules) + seats.sum::<usize>()
            }
            State::Alias(_) => 0,
        }
}

/// Each color of one's own is kept as written, and as it is compared.
pub fn of_colors(rules: &Rules) -> usize {
    let own = rules.colors().take(rules.palette().own_colors());
    own.map(|name| 2 * of_text(Some(name))).sum()
}

pub fn of_play(game: &Game) -> usize {
    let names = game.names().iter().map(|name| of_text(name.as_deref()));
    TURN_BYTES * (game.rules().max_guesses() + game.clues().len()) + names.sum::<usize>()
}

fn of_seat(seat: &Seat, rules: &Rules) -> usize {
    let name = match seat.identity() {
        Some(Identity::Person { name, .. }) => name.as_deref(),
        _ => None,
    };
    TURN_BYTES * rules.max_guesses() + of_text(name)
}

fn of_text(text: Option<&str>) -> usize {
    TEXT_BYTES + text.map_or(0, str::len)
}
