//! The default store: records in this process, under many small locks.

mod capacity;
mod rooms;

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use async_trait::async_trait;
use capacity::Capacity;
use hashbrown::HashTable;
use parking_lot::Mutex;
use uuid::Uuid;

use super::backend::Backend;
use super::lifetimes::Lifetimes;
use super::record::{Change, Kind, Record, Updated};
use super::watchers::Watchers;
use super::{Settings, StoreError, footprint};
use crate::clock::Clock;
use crate::game::Moment;

/// Enough that sweeping or growing one shard of a million games takes microseconds.
const SHARDS: usize = 1024;

pub struct Memory {
    key: Arc<str>,
    shards: Box<[Shard]>,
    rooms: Mutex<rooms::Rooms>,
    watchers: Watchers,
    capacity: Capacity,
    clock: Clock,
}

#[repr(align(64))]
struct Shard {
    /// Boxed, because a hash table is often half empty, and an empty bucket should be small.
    slots: Mutex<HashTable<Box<Slot>>>,
    /// Nothing here expires earlier, so a sweep can pass by. Written under the lock.
    next_expiry: AtomicI64,
}

struct Slot {
    id: Uuid,
    record: Record,
}

impl Memory {
    pub fn new(settings: &Settings, key: Arc<str>) -> Self {
        let shard = |_| Shard { slots: Mutex::default(), next_expiry: AtomicI64::new(i64::MAX) };
        Self {
            key,
            shards: (0..SHARDS).map(shard).collect(),
            rooms: Mutex::default(),
            watchers: Watchers::default(),
            capacity: Capacity::new(settings.max_games),
            clock: settings.clock.clone(),
        }
    }

    pub fn insert(&self, id: Uuid, record: Record, now: Moment) -> Result<bool, StoreError> {
        let shard = self.shard(id);
        self.sweep_shard(shard, now);
        while !self.capacity.take_places(1) {
            if shard.slots.lock().find(hash(id), |slot| slot.id == id).is_some() {
                return Ok(false);
            }
            if !self.sweep_anything(now) {
                return Err(self.at_limit(now));
            }
        }
        let mut slots = shard.slots.lock();
        if slots.find(hash(id), |slot| slot.id == id).is_some() {
            self.capacity.places.resize(1, 0);
            return Ok(false);
        }
        self.capacity.bytes.resize(0, footprint::of_record(&record.state));
        shard.next_expiry.fetch_min(record.meta.expires_at.millis(), Relaxed);
        slots.insert_unique(hash(id), Box::new(Slot { id, record }), |slot| hash(slot.id));
        Ok(true)
    }

    pub fn update<K: Kind, T, E>(
        &self,
        id: Uuid,
        now: Moment,
        lifetimes: Lifetimes,
        mut change: impl Change<K, T, E>,
    ) -> Updated<T, E> {
        let mut slots = self.shard(id).slots.lock();
        let Some(slot) = slots.find_mut(hash(id), |slot| slot.id == id) else { return Ok(None) };
        let bytes = footprint::of_record(&slot.record.state);
        let (changed, result) = slot.record.apply(now, lifetimes, &mut change);
        if changed {
            self.capacity.bytes.resize(bytes, footprint::of_record(&slot.record.state));
            self.watchers.wake((id, None));
        }
        result
    }

    fn sweep_anything(&self, now: Moment) -> bool {
        self.sweep_room(now) || self.shards.iter().any(|shard| self.sweep_shard(shard, now) > 0)
    }

    fn sweep_shard(&self, shard: &Shard, now: Moment) -> usize {
        if !shard.is_due(now) {
            return 0;
        }
        let mut slots = shard.slots.lock();
        let expired: Vec<_> = slots.extract_if(|slot| slot.record.has_expired(now)).collect();
        shard.next_expiry.store(first_expiry(&slots).map_or(i64::MAX, Moment::millis), Relaxed);
        expired.iter().for_each(|slot| self.forget(slot));
        drop(slots);
        expired.len()
    }

    /// With the time until some record expires.
    fn at_limit(&self, now: Moment) -> StoreError {
        let shard = self.shards.iter().min_by_key(|shard| shard.next_expiry.load(Relaxed));
        let of_records = shard.and_then(|shard| first_expiry(&shard.slots.lock()));
        let first = of_records.into_iter().chain(self.rooms.lock().first_expiry()).min();
        StoreError::AtLimit { wait: now.until(first.unwrap_or(Moment::NEVER)) }
    }

    pub fn is_short_of_bytes(&self) -> bool {
        self.capacity.bytes.is_past_half()
    }

    fn forget(&self, slot: &Slot) {
        self.capacity.places.resize(1, 0);
        self.capacity.bytes.resize(footprint::of_record(&slot.record.state), 0);
    }

    fn shard(&self, id: Uuid) -> &Shard {
        &self.shards[id.as_u64_pair().1 as usize % SHARDS]
    }
}

#[async_trait]
impl Backend for Memory {
    async fn remove(&self, id: Uuid) -> Result<(), StoreError> {
        if let Ok(entry) = self.shard(id).slots.lock().find_entry(hash(id), |slot| slot.id == id) {
            self.forget(&entry.remove().0);
            self.watchers.wake((id, None));
        }
        Ok(())
    }

    async fn held(&self) -> Result<u64, StoreError> {
        Ok(self.capacity.places.used())
    }

    async fn is_crowded(&self) -> Result<bool, StoreError> {
        Ok(self.capacity.places.is_past_half() || self.is_short_of_bytes())
    }

    /// It lets requests run between shards.
    async fn tidy(&self) -> Result<(), StoreError> {
        let now = self.clock.now();
        self.watchers.forget_unwatched();
        while self.sweep_room(now) {
            tokio::task::coop::consume_budget().await;
        }
        for shard in self.shards.iter().filter(|shard| shard.is_due(now)) {
            self.sweep_shard(shard, now);
            tokio::task::yield_now().await;
        }
        Ok(())
    }

    fn key(&self) -> Arc<str> {
        Arc::clone(&self.key)
    }
}

impl Shard {
    fn is_due(&self, now: Moment) -> bool {
        self.next_expiry.load(Relaxed) <= now.millis()
    }
}

fn first_expiry(slots: &HashTable<Box<Slot>>) -> Option<Moment> {
    slots.iter().map(|slot| slot.record.meta.expires_at).min()
}

/// Stored ids are random and drawn here, so their own bits are a hash that nobody can flood.
fn hash(id: Uuid) -> u64 {
    // The low half covers the four bits that are the same in every UUID.
    let (high, low) = id.as_u64_pair();
    high ^ low >> 16
}
