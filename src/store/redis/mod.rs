//! Records in Valkey or Redis, standalone or as a cluster: one expiring key each.

mod census;
mod discovery;
mod fitness;
mod link;
mod listener;
mod rooms;
#[cfg(feature = "app")]
mod scan;
mod write;

use std::sync::{Arc, Once};
use std::time::Duration;

use async_trait::async_trait;
use census::Census;
use link::Link;
use parking_lot::Mutex;
use redis::{Cmd, cmd};
#[cfg(feature = "app")]
pub(super) use scan::scan;
use uuid::Uuid;
use write::{Write, ttl_until};

use super::address::RedisAddress;
use super::backend::Backend;
use super::durable::{Durable, Loaded, Swap, in_time};
use super::watchers::Watchers;
use super::{STORE_FORMAT, Settings, StoreError, too_new};
use crate::clock::Clock;
use crate::game::Moment;

const META_KEY: &str = "bulpgia:meta";
const CHANNEL: &str = "bulpgia:changes";

const REMOVE: &str =
    "#!lua flags=allow-oom\nredis.call('DEL', KEYS[1]) redis.call('PUBLISH', ARGV[1], ARGV[2])";
const META: &str = include_str!("meta.lua");

pub struct Redis {
    link: Link,
    key: Mutex<Arc<str>>,
    /// For the log, once that has begun.
    warning: Mutex<Option<String>>,
    max_games: u64,
    longest_lifetime: Duration,
    clock: Clock,
    census: Census,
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
            longest_lifetime: settings.lifetimes().longest,
            clock: settings.clock.clone(),
            census: Census::default(),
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

    async fn delete(&self, key: String, id: Uuid) -> Result<(), StoreError> {
        self.link.query(cmd("EVAL").arg((REMOVE, 1, key, CHANNEL, id.to_string()))).await
    }

    /// Sends a `write` that takes so many more `places` of `--max-games`, and may make a `new_key`.
    async fn add(
        &self,
        places: u16,
        write: impl Future<Output = Result<bool, StoreError>>,
        new_key: Option<&str>,
    ) -> Result<bool, StoreError> {
        let fits = |held| held + u64::from(places) <= self.max_games;
        let has_places =
            places == 0 || fits(self.recent_count().await?) || fits(self.count().await?);
        // Redis does not tell when its next key expires.
        let at_limit = StoreError::AtLimit { wait: self.longest_lifetime };
        let written = if has_places { write.await } else { Err(at_limit) };
        match (&written, new_key) {
            (Ok(true), _) => self.census.add(places),
            // What exists already needs no place.
            (Err(StoreError::AtLimit { .. } | StoreError::OutOfSpace), Some(key))
                if self.link.query(cmd("EXISTS").arg(key)).await? =>
            {
                return Ok(false);
            }
            _ => {}
        }
        written
    }
}

#[async_trait]
impl Durable for Redis {
    async fn load(&self, id: Uuid) -> Result<Option<Loaded>, StoreError> {
        let value: Option<Vec<u8>> =
            self.link.query(Cmd::with_capacity(2, 48).arg("GET").arg(key(id))).await?;
        Ok(value.map(write::loaded))
    }

    async fn write(&self, id: Uuid, swap: Swap, expires_at: Moment) -> Result<bool, StoreError> {
        let (key, is_new) = (key(id), swap.previous.is_none());
        let mut write =
            Write::of_record(&key, is_new, (id, None), ttl_until(expires_at, &self.clock));
        write.swap("", swap.previous.as_ref(), &swap.encoded);
        self.add(is_new.into(), write.send(&self.link), is_new.then_some(&key)).await
    }
}

#[async_trait]
impl Backend for Redis {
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
        in_time(self.fresh_key()).await.map(drop)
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

    async fn held(&self) -> Result<u64, StoreError> {
        self.count().await
    }

    async fn is_crowded(&self) -> Result<bool, StoreError> {
        Ok(self.recent_count().await? > self.max_games / 2)
    }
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
