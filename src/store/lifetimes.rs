//! How long records last after their last change. An expiry only ever moves later.

use std::time::Duration;

use super::Address;
use super::record::{Alias, Record, State};
use crate::game::Moment;
use crate::game::duel::Seat;
use crate::game::room::Room;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
pub const WEEK: Duration = DAY.saturating_mul(7);
/// Results outlast a school year, and the same date a year later.
pub const DURABLE_RESULTS: Duration = DAY.saturating_mul(400);

#[derive(Clone, Copy, Debug)]
pub struct Lifetimes {
    /// Of what somebody has guessed in, and of a caller's key.
    pub longest: Duration,
    unplayed: Duration,
    /// Whether they also count for what was stored with shorter ones. Redis has dropped that by itself.
    are_retroactive: bool,
}

impl Lifetimes {
    pub fn new(ttl: Option<Duration>, address: &Address) -> Self {
        let longest = if *address == Address::Memory { WEEK } else { DURABLE_RESULTS };
        Self {
            longest: ttl.unwrap_or(longest),
            unplayed: ttl.unwrap_or(WEEK),
            are_retroactive: matches!(address, Address::Sqlite(_)),
        }
    }

    pub fn expiry_of(self, state: &State, changed_at: Moment) -> Moment {
        let has_guessed =
            |seat: &Seat| seat.player().is_some_and(|player| !player.board.turns().is_empty());
        match state {
            State::Game(game) => self.after(changed_at, !game.turns().is_empty()),
            State::Duel(duel) => self.after(changed_at, duel.seats.iter().any(has_guessed)),
            State::Alias(Alias { until, .. }) => until.unwrap_or(changed_at.after(self.longest)),
        }
    }

    pub fn expiry_of_room(self, room: &Room, changed_at: Moment) -> Moment {
        self.after(room.deadline().unwrap_or(changed_at).max(changed_at), room.is_played)
    }

    /// When a record that was just read expires.
    pub fn extended(self, Record { meta, state }: &Record) -> Moment {
        self.later(meta.expires_at, self.expiry_of(state, meta.changed_at))
    }

    /// The same for a room, whose `stored` expiry is kept beside its head.
    pub fn extended_room(self, room: &Room, changed_at: Moment, stored: Moment) -> Moment {
        self.later(stored, self.expiry_of_room(room, changed_at))
    }

    fn later(self, stored: Moment, by_these: Moment) -> Moment {
        if self.are_retroactive { stored.max(by_these) } else { stored }
    }

    fn after(self, moment: Moment, is_played: bool) -> Moment {
        moment.after(if is_played { self.longest } else { self.unplayed })
    }
}
