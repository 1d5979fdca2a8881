//! Each use case, once: what joins the rules, the solver, the store, the clock and the ids.

mod advice;
mod allowances;
mod client;
mod duels;
mod error;
mod follow;
mod followed;
mod games;
mod ids;
mod keys;
mod pins;
mod player_game;
mod recent;
mod rooms;
mod searches;
mod share;

use std::sync::Arc;

pub use advice::Weighed;
pub use allowances::Allowances;
pub use client::{Caller, Client};
pub use duels::{Entrant, Seated};
pub use error::ServiceError;
use follow::Feeds;
pub use followed::Followed;
pub use games::Origin;
pub use keys::{Collection, Created, Key};
pub use player_game::PlayerGame;
use prometheus_client::metrics::counter::Counter;
use recent::{Analysis, Recent};
pub use rooms::{Authority, RoomPlan};
use searches::Searches;
pub use share::RECORDS_A_DAY;
use uuid::Uuid;

use crate::clock::Clock;
use crate::game::{Code, Rules, Strategy, secret};
use crate::locks::KeyedLocks;
use crate::solver::{Advice, Review};
use crate::store::{Change, Kind, Meta, State, Store, Versioned};

pub struct Service {
    store: Store,
    /// In place of the store's own key.
    daily_key: Option<Arc<str>>,
    pub searches: Arc<Searches>,
    advice: Arc<Recent<Strategy, Advice>>,
    analyses: Arc<Recent<Analysis, Vec<Review>>>,
    /// For the guesses in one game or duel that need a search, and for creations under one key.
    locks: KeyedLocks<Uuid>,
    feeds: Feeds,
    pub shares: Allowances,
    pub counters: Counters,
}

/// For `/metrics`.
#[derive(Default)]
pub struct Counters {
    pub games_won: Counter,
    pub games_lost: Counter,
    pub events_rendered: Counter,
    pub rooms_opened: Counter,
    pub room_joins: Counter,
}

/// What an id can name.
pub trait Subject {
    const NOT_FOUND: ServiceError;
}

impl Service {
    pub fn new(store: Store, daily_key: Option<String>, search_threads: usize) -> Self {
        Self {
            daily_key: daily_key.map(Arc::from),
            store,
            searches: Searches::new(search_threads),
            advice: Arc::new(recent::new()),
            analyses: Arc::new(recent::new()),
            locks: KeyedLocks::default(),
            feeds: Feeds::default(),
            shares: share::new_shares(),
            counters: Counters::default(),
        }
    }

    /// How many blocking threads the searches can hold at once.
    pub fn most_threads(search_threads: usize) -> usize {
        searches::LANES.len() * search_threads
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn clock(&self) -> &Clock {
        &self.store.clock
    }

    pub async fn read<S: Subject + Kind>(&self, id: Uuid) -> Result<Versioned<S>, ServiceError> {
        self.store.read(id).await?.ok_or(S::NOT_FOUND)
    }

    /// Only if it is an `S`: a duel's id is public to its watchers, and must not pass for a game's.
    pub async fn delete<S: Subject + Kind>(&self, id: Uuid) -> Result<(), ServiceError> {
        self.read::<S>(id).await?;
        Ok(self.store.remove(id).await?)
    }

    async fn update<S: Subject + Kind, T: Send>(
        &self,
        id: Uuid,
        change: impl Change<S, T, ServiceError>,
    ) -> Result<Versioned<T>, ServiceError> {
        self.store.update(id, change).await?.ok_or(S::NOT_FOUND)
    }

    /// `id` is new and random.
    async fn insert(&self, id: Uuid, state: State) -> Result<Meta, ServiceError> {
        self.store.insert(id, state).await?.ok_or(ServiceError::Busy)
    }
}

fn random_secret(rules: &Rules) -> Code {
    secret::random(rules, &mut rand::rng())
}
