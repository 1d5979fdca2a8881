//! Where games, duels and rooms are kept. The store owns their versions, their expiry and their watchers.

mod address;
mod aliases;
mod backend;
mod durable;
mod footprint;
pub mod format;
mod lifetimes;
mod memory;
mod record;
#[cfg(feature = "redis")]
mod redis;
mod rooms;
#[cfg(feature = "app")]
mod scan;
#[cfg(feature = "sqlite")]
mod sqlite;
mod watchers;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use uuid::Uuid;

pub use address::Address;
pub use aliases::{alias_id, keyed_hash};
use backend::Backend;
use durable::{Durable, in_time};
pub use lifetimes::DURABLE_RESULTS;
use lifetimes::Lifetimes;
use memory::Memory;
pub use record::{Alias, Change, Kind, Meta, State, Versioned};
use record::{Record, Updated};
use rooms::Snapshots;
pub use rooms::{LoadedPart, Snapshot, WhichMembers};
#[cfg(feature = "app")]
pub use scan::{Stored, scan};
#[cfg(feature = "sqlite")]
pub use sqlite::{back_up, restore};
pub use watchers::Topic;

use crate::clock::Clock;
use crate::locks::KeyedLocks;

/// The format of a store as a whole: its tables or keys, and the newest records that it may hold.
/// Opening an older store raises it to this, which keeps older servers from starting on it.
const STORE_FORMAT: u32 = 4;

pub const TIDY_EVERY: Duration = Duration::from_millis(250);
const OPEN_TIMEOUT: Duration = Duration::from_secs(60);

/// Wakes when a record may have changed or gone. It says nothing more: read the record to find out.
pub type Wakeups = tokio::sync::watch::Receiver<()>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    #[error("--max-games is reached")]
    AtLimit {
        /// By then some record has expired, unless it was changed meanwhile.
        wait: Duration,
    },
    #[error("the store has run out of space")]
    OutOfSpace,
    #[error("{0}")]
    Unavailable(String),
    /// It is there, but locked or still loading.
    #[error("{0}")]
    NotYet(String),
    #[error(transparent)]
    Unreadable(#[from] format::Unreadable),
}

pub struct Settings {
    pub address: Address,
    pub ttl: Option<Duration>,
    pub max_games: u64,
    /// The most writes that SQLite commits together.
    pub commit_group: usize,
    pub clock: Clock,
}

impl Settings {
    fn lifetimes(&self) -> Lifetimes {
        Lifetimes::new(self.ttl, &self.address)
    }
}

pub struct Store {
    pub address: Address,
    pub clock: Clock,
    pub reads: AtomicU64,
    storage: Storage,
    lifetimes: Lifetimes,
    /// With the last failure that each has met.
    locks: KeyedLocks<LockKey, Option<(Instant, StoreError)>>,
    snapshots: Snapshots,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum LockKey {
    /// Writes to one record take turns, or each would make all the others start again.
    Writers(Topic),
    /// Readers of a whole room take turns, so that one can read for those behind it.
    Readers(Uuid),
}

enum Storage {
    Memory(Memory),
    Durable(Box<dyn Durable>),
}

impl Store {
    /// Opens the store, or says in one line why not. `on_wait` hears once if it has to wait.
    pub async fn open(settings: &Settings, on_wait: impl FnOnce(String)) -> Result<Self, String> {
        let (address, started, mut on_wait) = (&settings.address, Instant::now(), Some(on_wait));
        let storage = loop {
            match Storage::open(settings).await {
                Err(StoreError::NotYet(cause)) if started.elapsed() < OPEN_TIMEOUT => {
                    if let Some(tell) = on_wait.take() {
                        tell(format!(
                            "waiting up to {OPEN_TIMEOUT:?} for the store ({address}): {cause}"
                        ));
                    }
                    tokio::time::sleep(TIDY_EVERY).await;
                }
                opened => {
                    break opened
                        .map_err(|cause| format!("cannot use the store ({address}): {cause}"))?;
                }
            }
        };
        Ok(Self {
            address: address.clone(),
            clock: settings.clock.clone(),
            reads: AtomicU64::new(0),
            storage,
            lifetimes: settings.lifetimes(),
            locks: KeyedLocks::default(),
            snapshots: rooms::no_snapshots(),
        })
    }

    pub fn is_durable(&self) -> bool {
        self.address != Address::Memory
    }

    /// The secret key that was made with the store, which all its servers share.
    pub async fn fresh_key(&self) -> Result<Arc<str>, StoreError> {
        in_time(self.backend().fresh_key()).await
    }

    /// The same key as last seen, at no cost.
    pub fn key(&self) -> Arc<str> {
        self.backend().key()
    }

    /// Adds a record under `id`, unless there is one that has not expired: then `None`.
    pub async fn insert(&self, id: Uuid, state: State) -> Result<Option<Meta>, StoreError> {
        let now = self.clock.now();
        let record = Record::new(state, now, self.lifetimes);
        let meta = record.meta;
        let inserted = match &self.storage {
            Storage::Memory(memory) => memory.insert(id, record, now)?,
            Storage::Durable(backend) => {
                in_time(durable::insert(self, &**backend, id, &record)).await?
            }
        };
        Ok(inserted.then_some(meta))
    }

    /// Runs `change` on the record under `id`, atomically.
    pub async fn update<K: Kind, T: Send, E: From<StoreError> + Send>(
        &self,
        id: Uuid,
        change: impl Change<K, T, E>,
    ) -> Updated<T, E> {
        match &self.storage {
            Storage::Memory(memory) => memory.update(id, self.clock.now(), self.lifetimes, change),
            Storage::Durable(backend) => {
                let updating =
                    || durable::update(self, &**backend, id, backend.take_cached(id), change);
                self.with_lock(LockKey::Writers((id, None)), updating).await?
            }
        }
    }

    /// The record under `id`, after what time alone has done to it. It waits for no writer.
    pub async fn read<K: Kind>(&self, id: Uuid) -> Updated<K, StoreError> {
        self.reads.fetch_add(1, Relaxed);
        let copy = |subject: &mut K, _| Ok(subject.clone());
        match &self.storage {
            Storage::Memory(memory) => memory.update(id, self.clock.now(), self.lifetimes, copy),
            Storage::Durable(backend) => {
                in_time(durable::update(self, &**backend, id, None, copy)).await?
            }
        }
    }

    pub async fn remove(&self, id: Uuid) -> Result<(), StoreError> {
        in_time(self.backend().remove(id)).await
    }

    pub fn watch(&self, topic: Topic) -> Wakeups {
        self.backend().watch_topic(topic)
    }

    /// Whether the store takes a write.
    pub async fn probe(&self) -> Result<(), StoreError> {
        in_time(self.backend().probe()).await
    }

    /// `None` while the store fails.
    pub async fn held(&self) -> Option<u64> {
        in_time(self.backend().held()).await.ok()
    }

    /// Whether it is more than half full.
    pub async fn is_crowded(&self) -> Result<bool, StoreError> {
        in_time(self.backend().is_crowded()).await
    }

    /// Whether it is in memory, and has used more than half of its bytes.
    pub fn is_short_of_bytes(&self) -> bool {
        matches!(&self.storage, Storage::Memory(memory) if memory.is_short_of_bytes())
    }

    /// Call it again after [`TIDY_EVERY`].
    pub async fn tidy(&self) -> Result<(), StoreError> {
        self.drop_expired_snapshots();
        self.backend().tidy().await
    }

    pub async fn close(&self) {
        self.backend().close().await
    }

    fn backend(&self) -> &dyn Backend {
        match &self.storage {
            Storage::Memory(memory) => memory,
            Storage::Durable(backend) => &**backend,
        }
    }

    /// Runs `work` under the lock of `key`. Its timeout starts once it has the lock, so a long wait is not
    /// taken for an outage. If the store is down, all who were waiting get the same error at once.
    async fn with_lock<T, F: Future<Output = Result<T, StoreError>>>(
        &self,
        key: LockKey,
        work: impl FnOnce() -> F,
    ) -> Result<T, StoreError> {
        let arrived = Instant::now();
        let mut lock = self.locks.lock(key).await;
        if let Some((_, cause)) = lock.value.as_ref().filter(|(failed, _)| *failed > arrived) {
            return Err(cause.clone());
        }
        let done = in_time(work()).await;
        if let Err(cause @ (StoreError::Unavailable(_) | StoreError::NotYet(_))) = &done {
            *lock.value = Some((Instant::now(), cause.clone()));
        }
        done
    }
}

impl Storage {
    async fn open(settings: &Settings) -> Result<Self, StoreError> {
        let new_key = new_key();
        Ok(match &settings.address {
            Address::Memory => Self::Memory(Memory::new(settings, new_key.into())),
            #[cfg(feature = "sqlite")]
            Address::Sqlite(path) => {
                Self::Durable(Box::new(sqlite::Sqlite::open(path, settings, &new_key)?))
            }
            #[cfg(feature = "redis")]
            Address::Redis(address) => {
                Self::Durable(Box::new(redis::Redis::open(address, settings, new_key).await?))
            }
            #[cfg(not(all(feature = "sqlite", feature = "redis")))]
            _ => {
                let advice = "this build lacks it; turn on bulpgia's feature sqlite or redis";
                return Err(StoreError::Unavailable(advice.into()));
            }
        })
    }
}

impl From<std::io::Error> for StoreError {
    fn from(cause: std::io::Error) -> Self {
        Self::Unavailable(cause.to_string())
    }
}

pub fn new_key() -> String {
    format!("{:032x}{:032x}", rand::random::<u128>(), rand::random::<u128>())
}

fn too_new(format: impl std::fmt::Display) -> StoreError {
    StoreError::Unavailable(format!(
        "it has format {format}, and this release reads up to {STORE_FORMAT}; upgrade bulpgia"
    ))
}
