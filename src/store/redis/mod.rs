//! Records in Valkey or Redis, standalone or as a cluster: one expiring key each.

mod discovery;
mod envelope;
mod fitness;
mod link;
mod listener;
mod rooms;

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::{Arc, Once};

use async_trait::async_trait;
use link::Link;
use parking_lot::Mutex;
use redis::{Cmd, cmd};
use uuid::Uuid;

use super::address::RedisAddress;
use super::durable::{Backend, Entry, Loaded, in_time};
use super::watchers::Watchers;
use super::{STORE_FORMAT, Settings, StoreError, too_new};
use crate::clock::Clock;
use crate::game::Moment;

const META_KEY: &str = "bulpgia:meta";
const CHANNEL: &str = "bulpgia:changes";

// Sent whole each time: a node that has restarted or just joined knows no script by its hash.
const CREATE: &str = concat!("#!lua\n", include_str!("envelope.lua"), include_str!("write.lua"));
/// A full store takes no new games, but lets those in it go on.
const SWAP: &str =
    concat!("#!lua flags=allow-oom\n", include_str!("envelope.lua"), include_str!("write.lua"));
const REMOVE: &str =
    "#!lua flags=allow-oom\nredis.call('DEL', KEYS[1]) redis.call('PUBLISH', ARGV[1], ARGV[2])";
const META: &str = include_str!("meta.lua");

pub struct Redis {
    link: Link,
    key: Mutex<Arc<str>>,
    /// For the log, once that has begun.
    warning: Mutex<Option<String>>,
    max_games: u64,
    clock: Clock,
    /// Records that this server has added.
    added: AtomicI64,
    /// The last count, less what had been added before it began.
    others: AtomicI64,
    watchers: Arc<Watchers>,
    listening: Once,
}

impl Redis {
    pub async fn open(
        address: &RedisAddress,
        settings: &Settings,
        new_key: String,
    ) -> Result<Self, StoreError> {
        let link = Link::open(address).await?;
        let warning = Mutex::new(fitness::check(&link, &address.topology).await?);
        let store = Self {
            key: Mutex::new(claim(&link, &new_key).await?.into()),
            link,
            warning,
            max_games: settings.max_games,
            clock: settings.clock.clone(),
            added: AtomicI64::new(0),
            others: AtomicI64::new(0),
            watchers: Arc::default(),
            listening: Once::new(),
        };
        store.count().await?;
        Ok(store)
    }

    /// Gives an emptied store this server's key, or takes the key that another gave it first.
    async fn claim_again(&self) -> Result<Arc<str>, StoreError> {
        let key: Arc<str> = claim(&self.link, &self.key()).await?.into();
        *self.key.lock() = Arc::clone(&key);
        Ok(key)
    }

    /// No script can touch a game and a counter in a cluster, so this counts the database's keys.
    async fn count(&self) -> Result<u64, StoreError> {
        let added = self.added.load(Relaxed);
        let players = self.count_players().await?;
        let held = (self.link.query::<i64>(&cmd("DBSIZE")).await? - 1 + players).max(0);
        self.others.store(held - added, Relaxed);
        Ok(held.unsigned_abs())
    }

    async fn write(
        &self,
        script: &str,
        expected: &[u8],
        entry: &Entry,
    ) -> Result<bool, StoreError> {
        let mut command = Cmd::with_capacity(10, script.len() + entry.encoded.len() + 160);
        command
            .arg("EVAL")
            .arg(script)
            .arg(1)
            .arg(key(entry.id))
            .arg(envelope::new_write_id())
            .arg(expected)
            .arg(&entry.encoded[..]);
        command
            .arg(ttl_until(entry.expires_at, &self.clock))
            .arg(CHANNEL)
            .arg(&*entry.id.hyphenated().encode_lower(&mut Uuid::encode_buffer()));
        let (verdict, may_be_repeated) = self.link.query_noting_repeats::<String>(&command).await?;
        // However many writes came between, one that was sent only once cannot have landed unseen.
        if may_be_repeated { envelope::is_written(&verdict) } else { Ok(verdict == "written") }
    }

    async fn delete(&self, key: String, id: Uuid) -> Result<(), StoreError> {
        self.link.query(cmd("EVAL").arg((REMOVE, 1, key, CHANNEL, id.to_string()))).await
    }

    async fn has_places(&self, count: u8) -> Result<bool, StoreError> {
        let fits = |held| held + u64::from(count) <= self.max_games;
        Ok(count == 0 || fits(self.held()) || fits(self.count().await?))
    }
}

#[async_trait]
impl Backend for Redis {
    async fn load(&self, id: Uuid) -> Result<Option<Loaded>, StoreError> {
        let value: Option<Vec<u8>> =
            self.link.query(Cmd::with_capacity(2, 48).arg("GET").arg(key(id))).await?;
        Ok(value.map(envelope::open).transpose()?)
    }

    async fn create(&self, entry: Entry) -> Result<bool, StoreError> {
        let created = if !self.has_places(1).await? {
            Err(StoreError::AtLimit)
        } else {
            let written = self.write(CREATE, b"", &entry).await;
            self.added.fetch_add(matches!(written, Ok(true)).into(), Relaxed);
            written
        };
        match created {
            Err(StoreError::AtLimit | StoreError::OutOfSpace)
                if self.load(entry.id).await?.is_some() =>
            {
                Ok(false)
            }
            created => created,
        }
    }

    async fn swap(&self, previous: Loaded, entry: Entry) -> Result<bool, StoreError> {
        self.write(SWAP, &previous.write_id, &entry).await
    }

    async fn remove(&self, id: Uuid) -> Result<(), StoreError> {
        self.delete(key(id), id).await
    }

    async fn probe(&self) -> Result<(), StoreError> {
        self.claim_again().await.map(drop)
    }

    async fn tidy(&self) -> Result<(), StoreError> {
        if let Some(warning) = self.warning.lock().take() {
            tracing::warn!("{warning}");
        }
        self.watchers.forget_unwatched();
        self.link.reconnect().await?;
        in_time(self.fresh_key()).await?;
        in_time(self.count()).await.map(drop)
    }

    fn key(&self) -> Arc<str> {
        self.key.lock().clone()
    }

    async fn fresh_key(&self) -> Result<Arc<str>, StoreError> {
        let (stored,): (Option<String>,) =
            self.link.query(cmd("HMGET").arg(META_KEY).arg("daily_key")).await?;
        let known = self.key();
        if stored.as_deref() == Some(&known) { Ok(known) } else { self.claim_again().await }
    }

    fn held(&self) -> u64 {
        (self.others.load(Relaxed) + self.added.load(Relaxed)).max(0).unsigned_abs()
    }
}

/// In milliseconds, or empty for never.
fn ttl_until(expiry: Moment, clock: &Clock) -> String {
    let left = expiry.finite().map(|expiry| clock.now().until(expiry).as_millis().max(1));
    left.map_or(String::new(), |left| left.to_string())
}

fn key(id: Uuid) -> String {
    ["bulpgia:", id.hyphenated().encode_lower(&mut Uuid::encode_buffer())].concat()
}

/// The store's daily key: `new_key` if the store is new. Fails on a newer or foreign store.
async fn claim(link: &Link, new_key: &str) -> Result<String, StoreError> {
    let (format, daily_key): (String, String) = link
        .query(cmd("EVAL").arg(META).arg(1).arg(META_KEY).arg(STORE_FORMAT).arg(new_key))
        .await?;
    let refusal = match format.parse::<u32>() {
        Ok(STORE_FORMAT) if !daily_key.is_empty() => return Ok(daily_key),
        Ok(format) if format > STORE_FORMAT => return Err(too_new(format)),
        _ => format!("its key {META_KEY} is another program's; use another database"),
    };
    Err(StoreError::Unavailable(refusal))
}
