//! What a store holds under one id, and how every store applies a change to it.

use uuid::Uuid;

use super::lifetimes::Lifetimes;
use crate::game::duel::Duel;
use crate::game::room::RoomChange;
use crate::game::{Game, Moment};

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub meta: Meta,
    pub state: State,
}

#[derive(Clone, Debug, PartialEq)]
pub enum State {
    Game(Game),
    Duel(Box<Duel>),
    Alias(Alias),
}

/// Leads from a name, such as a caller's key or a PIN, to a game, duel or room. That may be gone.
#[derive(Clone, Debug, PartialEq)]
pub struct Alias {
    pub target: Uuid,
    /// A change to it puts off the alias's expiry.
    pub used_at: Moment,
    /// When it expires, if that is not to follow `--ttl`.
    pub until: Option<Moment>,
}

/// What the store knows of a record, whatever is in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meta {
    pub version: u64,
    pub created_at: Moment,
    pub changed_at: Moment,
    pub expires_at: Moment,
}

#[derive(Clone, Debug)]
pub struct Versioned<T> {
    pub value: T,
    pub meta: Meta,
}

/// What a change works on: a [`Kind`] of record, or a part of a room.
pub trait Changeable: Clone + PartialEq + Send {
    /// Applies what time alone has done. Returns whether that is anything.
    fn catch_up(&mut self, _now: Moment) -> bool {
        false
    }

    /// Catches up, then runs `change` on a copy, so that one which fails leaves nothing behind.
    /// Also returns whether there is anything to store.
    fn apply<T, E>(
        &mut self,
        now: Moment,
        change: &mut impl Change<Self, T, E>,
    ) -> (bool, Result<T, E>) {
        let caught_up = self.catch_up(now);
        let mut copy = self.clone();
        let result = change(&mut copy, now);
        let is_changed = result.is_ok() && copy != *self;
        if is_changed {
            *self = copy;
        }
        (caught_up || is_changed, result)
    }
}

/// A game, a duel or an alias. Under an id of another kind there is nothing to find.
pub trait Kind: Changeable {
    fn within(state: &mut State) -> Option<&mut Self>;
}

/// A closure that the store runs atomically. It runs again if another write came first, so it must have
/// no other effects.
pub trait Change<K, T, E>: FnMut(&mut K, Moment) -> Result<T, E> + Send {}

impl<K, T, E, F: FnMut(&mut K, Moment) -> Result<T, E> + Send> Change<K, T, E> for F {}

/// `Ok(None)` where there is no such game, duel or room.
pub type Updated<T, E> = Result<Option<Versioned<T>>, E>;

impl Changeable for Game {}

impl Changeable for Alias {}

impl Changeable for Duel {
    fn catch_up(&mut self, now: Moment) -> bool {
        self.settle(now)
    }
}

impl Changeable for RoomChange {
    fn catch_up(&mut self, now: Moment) -> bool {
        self.room.settle(now)
    }
}

impl Kind for Game {
    fn within(state: &mut State) -> Option<&mut Self> {
        match state {
            State::Game(game) => Some(game),
            _ => None,
        }
    }
}

impl Kind for Duel {
    fn within(state: &mut State) -> Option<&mut Self> {
        match state {
            State::Duel(duel) => Some(duel),
            _ => None,
        }
    }
}

impl Kind for Alias {
    fn within(state: &mut State) -> Option<&mut Self> {
        match state {
            State::Alias(alias) => Some(alias),
            _ => None,
        }
    }
}

impl<T> Versioned<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Versioned<U> {
        Versioned { value: convert(self.value), meta: self.meta }
    }
}

impl Record {
    pub fn new(state: State, now: Moment, lifetimes: Lifetimes) -> Self {
        Self {
            meta: Meta {
                version: 1,
                created_at: now,
                changed_at: now,
                expires_at: lifetimes.expiry_of(&state, now),
            },
            state,
        }
    }

    pub fn has_expired(&self, now: Moment) -> bool {
        self.meta.expires_at <= now
    }

    /// Runs `change`, and says whether the record now differs: a refused move can still settle a clock.
    pub fn apply<K: Kind, T, E>(
        &mut self,
        now: Moment,
        lifetimes: Lifetimes,
        change: &mut impl Change<K, T, E>,
    ) -> (bool, Updated<T, E>) {
        let expired = self.has_expired(now);
        let Some(subject) = K::within(&mut self.state).filter(|_| !expired) else {
            return (false, Ok(None));
        };
        let (changed, result) = subject.apply(now, change);
        if changed {
            let version = self.meta.version.saturating_add(1);
            self.meta = Meta {
                version,
                changed_at: now,
                expires_at: lifetimes.expiry_of(&self.state, now).max(self.meta.expires_at),
                ..self.meta
            };
        }
        let meta = self.meta;
        (changed, result.map(|value| Some(Versioned { value, meta })))
    }
}
