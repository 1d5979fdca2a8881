//! Counts what `--max-games` limits: the database's keys, and the players of rooms.
//!
//! In a cluster no script can touch both a room and a counter. So a room's size is noted before it
//! changes, and counted from the room itself soon after, whatever became of the change or its server.
//! It is counted again when the room may have expired, which Redis does not announce.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::Instant;

use futures_util::future::try_join_all;
use parking_lot::Mutex;
use redis::{Cmd, cmd};
use uuid::Uuid;

use super::{META_KEY, Redis, rooms};
use crate::store::durable::DEADLINE;
use crate::store::{StoreError, TIDY_EVERY};

/// Rooms, by when to recount them. Its tag puts it in the slot of [`META_KEY`].
const CENSUS_KEY: &str = "bulpgia:{bulpgia:meta}:rooms";
const RECOUNTS_AT_ONCE: usize = 200;
const SCRIPT: (&str, &str, u8, &str, &str) =
    ("EVAL", include_str!("census.lua"), 2, META_KEY, CENSUS_KEY);

#[derive(Default)]
pub struct Census {
    /// Places that this server has taken.
    added: AtomicI64,
    /// The last count, less what had been added before it began.
    others: AtomicI64,
    counted_at: Mutex<Option<Instant>>,
}

impl Census {
    pub fn add(&self, places: u16) {
        self.added.fetch_add(places.into(), Relaxed);
    }

    fn estimate(&self) -> u64 {
        (self.others.load(Relaxed) + self.added.load(Relaxed)).max(0).unsigned_abs()
    }

    /// True for the first to ask once the last count is stale.
    fn claim_count(&self) -> bool {
        let mut counted_at = self.counted_at.lock();
        counted_at.take_if(|at| at.elapsed() > TIDY_EVERY);
        let is_stale = counted_at.is_none();
        counted_at.get_or_insert_with(Instant::now);
        is_stale
    }
}

impl Redis {
    /// It counts only when asked, so that an idle server sends nothing.
    pub(super) async fn recent_count(&self) -> Result<u64, StoreError> {
        if self.census.claim_count() { self.count().await } else { Ok(self.census.estimate()) }
    }

    pub(super) async fn count(&self) -> Result<u64, StoreError> {
        while self.recount_rooms().await? == RECOUNTS_AT_ONCE {}
        let added = self.census.added.load(Relaxed);
        let keys: i64 = self.link.query(&cmd("DBSIZE")).await?;
        let own_keys: i64 = self.link.query(cmd("EXISTS").arg(CENSUS_KEY)).await?;
        let (players,): (Option<i64>,) =
            self.link.query(cmd("HMGET").arg((META_KEY, "players"))).await?;
        let held = (keys - 1 - own_keys + players.unwrap_or(0)).max(0);
        self.census.others.store(held - added, Relaxed);
        Ok(held.unsigned_abs())
    }

    /// Call it before a write that leaves the room with so many `players`.
    pub(super) async fn expect_size(&self, id: Uuid, players: u16) -> Result<(), StoreError> {
        let due = self.clock.now().after(DEADLINE).millis();
        self.link.query(Cmd::new().arg(SCRIPT).arg((id.to_string(), players, due))).await
    }

    /// Returns how many were due.
    async fn recount_rooms(&self) -> Result<usize, StoreError> {
        let now = self.clock.now().millis();
        let mut find = cmd("ZRANGEBYSCORE");
        let due: Vec<String> =
            self.link.query(find.arg((CENSUS_KEY, 0, now, "LIMIT", 0, RECOUNTS_AT_ONCE))).await?;
        let recount = async |id: &String| {
            let mut read = cmd("HMGET");
            let (players, expires_at): (Option<u16>, Option<i64>) =
                self.link.query(read.arg((rooms::key(id), "present", "expires_at"))).await?;
            let expires_at = expires_at.unwrap_or(0);
            let players = players.filter(|_| expires_at > now).unwrap_or(0);
            self.link.query::<()>(Cmd::new().arg(SCRIPT).arg((id, players, expires_at, now))).await
        };
        Ok(try_join_all(due.iter().map(recount)).await?.len())
    }
}
