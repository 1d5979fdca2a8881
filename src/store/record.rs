//! What a store holds under one id, and how every store applies a change to it.

use std::time::Duration;

use crate::game::duel::Duel;
use crate::game::{Game, Moment};

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub stamp: Stamp,
    pub state: State,
}

#[derive(Clone, Debug, PartialEq)]
pub enum State {
    Game(Game),
    Duel(Box<Duel>),
}

/// What the store knows of a record, whatever is in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub version: u64,
    pub created_at: Moment,
    pub changed_at: Moment,
    pub expires_at: Moment,
}

#[derive(Clone, Debug)]
pub struct Stamped<T> {
    pub value: T,
    pub stamp: Stamp,
}

/// The result of a change, and whether the record has to be written.
pub enum Step<T> {
    Changed(T),
    Unchanged(T),
}

/// A game or a duel. Under an id of the other kind there is nothing to find.
pub trait Kind: Send {
    fn within(state: &mut State) -> Option<&mut Self>;

    /// Applies what time alone has done. Returns whether that is anything.
    fn catch_up(&mut self, _now: Moment) -> bool {
        false
    }
}

/// A change to a game or duel. It must leave it untouched when it fails, and may be run repeatedly.
pub trait Change<K, T, E>: FnMut(&mut K, Moment) -> Result<Step<T>, E> + Send {}

impl<K, T, E, F: FnMut(&mut K, Moment) -> Result<Step<T>, E> + Send> Change<K, T, E> for F {}

/// `Ok(None)` where there is no such game or duel.
pub type Updated<T, E> = Result<Option<Stamped<T>>, E>;

impl Kind for Game {
    fn within(state: &mut State) -> Option<&mut Self> {
        match state {
            State::Game(game) => Some(game),
            State::Duel(_) => None,
        }
    }
}

impl Kind for Duel {
    fn within(state: &mut State) -> Option<&mut Self> {
        match state {
            State::Duel(duel) => Some(duel),
            State::Game(_) => None,
        }
    }

    fn catch_up(&mut self, now: Moment) -> bool {
        self.settle(now)
    }
}

impl<T> Step<T> {
    pub fn new(changed: bool, value: T) -> Self {
        if changed { Self::Changed(value) } else { Self::Unchanged(value) }
    }
}

impl<T> Stamped<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Stamped<U> {
        Stamped { value: convert(self.value), stamp: self.stamp }
    }
}

impl Record {
    pub fn new(state: State, now: Moment, ttl: Duration) -> Self {
        Self {
            stamp: Stamp {
                version: 1,
                created_at: now,
                changed_at: now,
                expires_at: now.after(ttl),
            },
            state,
        }
    }

    pub fn has_expired(&self, now: Moment) -> bool {
        self.stamp.expires_at <= now
    }

    /// Runs `change`, and says whether the record now differs: a refused move can still settle a clock.
    pub fn apply<K: Kind, T, E>(
        &mut self,
        now: Moment,
        ttl: Duration,
        change: &mut impl Change<K, T, E>,
    ) -> (bool, Updated<T, E>) {
        let expired = self.has_expired(now);
        let Some(subject) = K::within(&mut self.state).filter(|_| !expired) else {
            return (false, Ok(None));
        };
        let caught_up = subject.catch_up(now);
        let step = change(subject, now);
        let changed = caught_up || matches!(step, Ok(Step::Changed(_)));
        if changed {
            let version = self.stamp.version.saturating_add(1);
            self.stamp =
                Stamp { version, changed_at: now, expires_at: now.after(ttl), ..self.stamp };
        }
        let stamp = self.stamp;
        (
            changed,
            step.map(|(Step::Changed(value) | Step::Unchanged(value))| {
                Some(Stamped { value, stamp })
            }),
        )
    }
}
