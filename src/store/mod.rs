//! Where games and duels are kept. The store owns their versions, their expiry and their watchers.

mod address;
mod durable;
pub mod format;
mod memory;
mod record;
mod redis;
mod sqlite;
mod watchers;

use std::time::Duration;

use uuid::Uuid;

pub use address::Address;
use durable::{Backend, Entry, in_time};
use memory::Memory;
pub use record::{Change, Kind, Stamp, Stamped, State, Step};
use record::{Record, Updated};

use crate::clock;
use crate::queues::Queues;

/// The format of a store as a whole: its tables or keys, and the newest records that it may hold.
/// Opening an older store raises it to this, which keeps older servers from starting on it.
const STORE_FORMAT: u32 = 2;

/// Wakes when a record may have changed or gone. It says nothing more: read the record to find out.
pub type Wakeups = tokio::sync::watch::Receiver<()>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    #[error("--max-games is reached")]
    AtLimit,
    #[error("the store has run out of space")]
    OutOfSpace,
    #[error("{0}")]
    Unavailable(String),
    #[error(transparent)]
    Unreadable(#[from] format::Unreadable),
}

pub struct Settings {
    pub address: Address,
    pub ttl: Duration,
    pub max_games: u64,
    /// The most writes that SQLite commits together.
    pub commit_group: usize,
}

pub struct Store {
    place: Place,
    ttl: Duration,
    daily_key: String,
    /// Writes to one durable record take turns, or each would make all the others start again.
    writers: Queues<Uuid>,
}

enum Place {
    Memory(Memory),
    Durable(Box<dyn Backend>),
}

impl Store {
    /// Opens the store, or says in one line why not.
    pub async fn open(settings: &Settings) -> Result<Self, String> {
        let new_key = format!("{:032x}{:032x}", rand::random::<u128>(), rand::random::<u128>());
        let opened = match &settings.address {
            Address::Memory => Ok((Place::Memory(Memory::new(settings.max_games)), new_key)),
            Address::Sqlite(path) => {
                sqlite::Sqlite::open(path, settings, &new_key).map(durable_place)
            }
            Address::Redis { urls, cluster } => {
                redis::Redis::open(urls, *cluster, settings, new_key).await.map(durable_place)
            }
        };
        let (place, daily_key) = opened
            .map_err(|cause| format!("cannot use the store ({}): {cause}", settings.address))?;
        Ok(Self { place, ttl: settings.ttl, daily_key, writers: Queues::default() })
    }

    /// The key that was made with the store.
    pub fn daily_key(&self) -> &str {
        &self.daily_key
    }

    /// Adds a record under `id`, unless there is one: then `None`.
    pub async fn insert(&self, id: Uuid, state: State) -> Result<Option<Stamp>, StoreError> {
        let now = clock::now();
        let record = Record::new(state, now, self.ttl);
        let stamp = record.stamp;
        let inserted = match &self.place {
            Place::Memory(memory) => memory.insert(id, record, now)?,
            Place::Durable(backend) => {
                Box::pin(in_time(backend.create(Entry::new(id, &record)))).await?
            }
        };
        Ok(inserted.then_some(stamp))
    }

    /// Runs `change` on the record under `id`, atomically.
    pub async fn update<K: Kind, T: Send, E: From<StoreError> + Send>(
        &self,
        id: Uuid,
        change: impl Change<K, T, E>,
    ) -> Updated<T, E> {
        match &self.place {
            Place::Memory(memory) => memory.update(id, clock::now(), self.ttl, change),
            Place::Durable(backend) => {
                // Boxed, so that the memory store's requests do not carry this future's size.
                Box::pin(in_time(async {
                    let _front = self.writers.front(id).await;
                    durable::update(&**backend, id, self.ttl, change).await
                }))
                .await?
            }
        }
    }

    /// The record under `id`, after what time alone has done to it. It waits for no writer.
    pub async fn read<K: Kind + Clone>(&self, id: Uuid) -> Updated<K, StoreError> {
        let copy = |subject: &mut K, _| Ok(Step::Unchanged(subject.clone()));
        match &self.place {
            Place::Memory(memory) => memory.update(id, clock::now(), self.ttl, copy),
            Place::Durable(backend) => {
                Box::pin(in_time(durable::update(&**backend, id, self.ttl, copy))).await?
            }
        }
    }

    pub async fn remove(&self, id: Uuid) -> Result<(), StoreError> {
        match &self.place {
            Place::Memory(memory) => memory.remove(id),
            Place::Durable(backend) => in_time(backend.remove(id)).await?,
        }
        Ok(())
    }

    pub fn watch(&self, id: Uuid) -> Wakeups {
        match &self.place {
            Place::Memory(memory) => memory.watch(id),
            Place::Durable(backend) => backend.watch(id),
        }
    }

    /// Whether the store takes a write.
    pub async fn probe(&self) -> Result<(), StoreError> {
        match &self.place {
            Place::Memory(_) => Ok(()),
            Place::Durable(backend) => in_time(backend.probe()).await,
        }
    }

    pub fn held(&self) -> u64 {
        match &self.place {
            Place::Memory(memory) => memory.held(),
            Place::Durable(backend) => backend.held(),
        }
    }

    /// Drops what has expired, and does any other housekeeping. Call it several times a second.
    pub async fn tidy(&self) -> Result<(), StoreError> {
        match &self.place {
            Place::Memory(memory) => memory.sweep(clock::now()).await,
            Place::Durable(backend) => backend.tidy().await?,
        }
        Ok(())
    }

    pub async fn close(&self) {
        if let Place::Durable(backend) = &self.place {
            backend.close().await;
        }
    }
}

fn too_new(format: impl std::fmt::Display) -> String {
    format!("it has format {format}, and this release reads up to {STORE_FORMAT}; upgrade bulpgia")
}

fn durable_place((backend, daily_key): (impl Backend + 'static, String)) -> (Place, String) {
    (Place::Durable(Box::new(backend)), daily_key)
}
