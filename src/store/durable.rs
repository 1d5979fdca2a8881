//! What SQLite and Redis share: read a record, change it here, and write it back if nobody else has.

use std::time::Duration;

use async_trait::async_trait;
use futures_util::FutureExt;
use uuid::Uuid;

use super::backend::Backend;
use super::record::{Change, Kind, Record, Updated};
use super::{Store, StoreError, format};
use crate::game::Moment;

/// For one whole operation. A write that misses it can still land.
pub const DEADLINE: Duration = Duration::from_secs(2);

/// A record as it was read.
#[derive(PartialEq)]
pub struct Loaded {
    pub encoded: Vec<u8>,
    /// Names the write that made it, for a backend that compares by that.
    pub write_id: Vec<u8>,
}

/// A record to write, provided that `previous` is still there, or with `None` that nothing is.
pub struct Swap {
    pub previous: Option<Loaded>,
    pub encoded: Vec<u8>,
}

#[async_trait]
pub trait Durable: Backend {
    async fn load(&self, id: Uuid) -> Result<Option<Loaded>, StoreError>;
    /// The record as this process last wrote it, if that is at hand. It may be out of date.
    fn take_cached(&self, _id: Uuid) -> Option<Loaded> {
        None
    }
    /// Applies `swap` and wakes the record's watchers, or returns false.
    async fn write(&self, id: Uuid, swap: Swap, expires_at: Moment) -> Result<bool, StoreError>;
}

impl Loaded {
    /// For a backend that compares the record itself.
    pub fn plain(encoded: Vec<u8>) -> Self {
        Self { encoded, write_id: Vec::new() }
    }
}

/// Not an `async fn`, whose future would hold `work` twice.
pub fn in_time<T>(
    work: impl Future<Output = Result<T, StoreError>>,
) -> impl Future<Output = Result<T, StoreError>> {
    let late = |_| Err(StoreError::Unavailable(format!("no answer within {DEADLINE:?}")));
    tokio::time::timeout(DEADLINE, work).map(move |done| done.unwrap_or_else(late))
}

/// Each lost race is another writer's win, so the store as a whole always moves on. What follows
/// from a `cached` record stands only if its swap succeeds.
pub async fn update<K: Kind, T, E>(
    store: &Store,
    backend: &dyn Durable,
    id: Uuid,
    mut cached: Option<Loaded>,
    mut change: impl Change<K, T, E>,
) -> Result<Updated<T, E>, StoreError> {
    loop {
        let (loaded, is_current) = match cached.take() {
            Some(cached) => (Some(cached), false),
            None => (backend.load(id).await?, true),
        };
        let Some(loaded) = loaded else { return Ok(Ok(None)) };
        let mut record = decode(store, &loaded)?;
        let (changed, result) = record.apply(store.clock.now(), store.lifetimes, &mut change);
        let holds =
            if changed { write(backend, id, Some(loaded), &record).await? } else { is_current };
        if holds {
            return Ok(result);
        }
    }
}

/// A store may keep a record for a while after it has expired.
pub async fn insert(
    store: &Store,
    backend: &dyn Durable,
    id: Uuid,
    record: &Record,
) -> Result<bool, StoreError> {
    if write(backend, id, None, record).await? {
        return Ok(true);
    }
    let Some(other) = backend.load(id).await? else { return Ok(false) };
    let has_expired = decode(store, &other)?.has_expired(record.meta.created_at);
    Ok(has_expired && write(backend, id, Some(other), record).await?)
}

fn decode(store: &Store, loaded: &Loaded) -> Result<Record, StoreError> {
    let mut record = format::decode(&loaded.encoded)?;
    record.meta.expires_at = store.lifetimes.extended(&record);
    Ok(record)
}

async fn write(
    backend: &dyn Durable,
    id: Uuid,
    previous: Option<Loaded>,
    record: &Record,
) -> Result<bool, StoreError> {
    let swap = Swap { previous, encoded: format::encode(record) };
    backend.write(id, swap, record.meta.expires_at).await
}
