//! Records in one SQLite file. A write is answered only once it is on disk.

mod backup;
mod changes;
mod file;
mod restore;
mod rooms;
#[cfg(feature = "app")]
mod scan;
mod space;
mod sweep;
mod worker;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use async_trait::async_trait;
pub use backup::back_up;
pub use restore::restore;
use rusqlite::{Connection, OptionalExtension, ToSql, TransactionBehavior, params};
#[cfg(feature = "app")]
pub(super) use scan::scan;
use space::Space;
use sweep::Sweep;
use uuid::Uuid;
use worker::Worker;

use super::backend::Backend;
use super::durable::{Durable, Loaded, Swap};
use super::lifetimes::Lifetimes;
use super::watchers::Watchers;
use super::{Settings, StoreError};
use crate::cache::{self, Cache};
use crate::clock::Clock;
use crate::game::Moment;

/// Records dropped in one transaction: few enough that moves are not kept waiting.
const SWEEP_BATCH: u32 = 100;
/// Where room is short, even a deletion may be too much for the log.
const CRAMPED_SWEEP_BATCH: u32 = 10;
/// A long sweep rests this many times as long as it works, so that play has most of the writer.
const SWEEP_REST: u32 = 6;
const SWEEP_PER_TIDY: Duration = Duration::from_secs(1);
/// More than the largest record, so that a store which takes this takes any move.
const BALLAST_BYTES: u32 = 32 << 10;
const READ_GROUP: usize = 64;
const LATEST_BYTES: u64 = 16 << 20;
/// The id, the links and the table's share.
const LATEST_ENTRY_BYTES: usize = 104;

const INSERT: &str = "INSERT OR IGNORE INTO records VALUES (?, ?, CAST(? AS TEXT))";
const SWAP: &str =
    "UPDATE records SET record = CAST(? AS TEXT) WHERE id = ? AND CAST(record AS BLOB) = ?";

pub struct Sqlite {
    /// A connection of its own, so that reads do not wait for a commit.
    reader: Worker,
    writer: Worker,
    /// The records that this process wrote last, so that the next move need not read one. Another
    /// process may have changed it since, so a copy is only ever the basis of a swap.
    latest: Cache<Uuid, Vec<u8>>,
    key: Arc<str>,
    lifetimes: Lifetimes,
    max_games: i64,
    /// As of the writer's last transaction.
    last_held: Arc<AtomicI64>,
    clock: Clock,
    watchers: Arc<Watchers>,
    space: Arc<Space>,
}

impl Sqlite {
    pub fn open(path: &Path, settings: &Settings, new_key: &str) -> Result<Self, StoreError> {
        file::create_private(path)?;
        // SQLite follows a symbolic link, and keeps its log beside the file that it leads to.
        let path = &path.canonicalize()?;
        let (connection, key) = file::prepare(path, new_key)?;
        space::stay_within_file_limit(&connection)?;
        let (watchers, space) = (Arc::<Watchers>::default(), Arc::new(Space::of(path)));
        let mut cursor = changes::Cursor::at_end(&connection)?;
        let last_held = Arc::new(AtomicI64::new(held(&connection)?));
        let afterwards = {
            let last_held = Arc::clone(&last_held);
            let (watchers, space) = (Arc::clone(&watchers), Arc::clone(&space));
            move |connection: &Connection, ran_short| {
                if ran_short {
                    space.ran_short(connection);
                }
                // What cannot be read now is read after the next transaction.
                cursor.announce(connection, &watchers).ok();
                held(connection).map(|held| last_held.store(held, Relaxed)).ok();
            }
        };
        let (writing, reading) = (TransactionBehavior::Immediate, TransactionBehavior::Deferred);
        Ok(Self {
            writer: Worker::start(
                "sqlite-writer",
                connection,
                writing,
                settings.commit_group,
                afterwards,
            )?,
            reader: Worker::start(
                "sqlite-reader",
                file::connect(path)?,
                reading,
                READ_GROUP,
                |_, _| (),
            )?,
            latest: cache::new(LATEST_BYTES, |_, record| LATEST_ENTRY_BYTES + record.len()),
            key: key.into(),
            lifetimes: settings.lifetimes(),
            max_games: settings.max_games.try_into().unwrap_or(i64::MAX),
            last_held,
            clock: settings.clock.clone(),
            watchers,
            space,
        })
    }

    fn sweep(&self) -> Sweep {
        Sweep { now: self.clock.now(), lifetimes: self.lifetimes }
    }

    /// Returns whether there may be more to sweep.
    async fn sweep_once(&self) -> Result<bool, StoreError> {
        let is_cramped = self.space.is_cramped.load(Relaxed);
        let batch = if is_cramped { CRAMPED_SWEEP_BATCH } else { SWEEP_BATCH };
        let sweep = self.sweep();
        let swept = self.writer.run(move |connection| {
            if is_cramped {
                space::stay_within_file_limit(connection)?;
            }
            changes::trim(connection, is_cramped)?;
            sweep.run(connection, batch)
        });
        Ok(swept.await? > 0)
    }
}

#[async_trait]
impl Durable for Sqlite {
    async fn load(&self, id: Uuid) -> Result<Option<Loaded>, StoreError> {
        let encoded = self.reader.run(move |connection| {
            let mut select = connection
                .prepare_cached("SELECT CAST(record AS BLOB) FROM records WHERE id = ?")?;
            select.query_row([id.as_bytes()], |row| row.get(0)).optional()
        });
        Ok(encoded.await?.map(Loaded::plain))
    }

    fn take_cached(&self, id: Uuid) -> Option<Loaded> {
        self.latest.remove(&id).map(|(_, record)| Loaded::plain(record))
    }

    async fn write(&self, id: Uuid, swap: Swap, expires_at: Moment) -> Result<bool, StoreError> {
        let (max_games, copy, sweep) = (self.max_games, swap.encoded.clone(), self.sweep());
        let key = id.into_bytes();
        let written = self.writer.run(move |connection| {
            let run = |statement, values: &[&dyn ToSql]| {
                connection.prepare_cached(statement)?.execute(values).map(|rows| rows == 1)
            };
            if let Some(previous) = swap.previous {
                // Noted first: a wake-up too many is harmless.
                changes::note(connection, (id, None))?;
                return run(SWAP, params![swap.encoded, key, previous.encoded]).map(Ok);
            }
            if has_places(connection, 1, max_games, sweep)? {
                return run(INSERT, params![key, expires_at.millis(), swap.encoded]).map(Ok);
            }
            let mut same_id = connection.prepare_cached("SELECT 1 FROM records WHERE id = ?")?;
            Ok(if same_id.exists([key])? { Ok(false) } else { Err(sweep.at_limit(connection)?) })
        });
        let is_written = written.await??;
        if is_written {
            self.latest.insert(id, copy);
        }
        Ok(is_written)
    }
}

#[async_trait]
impl Backend for Sqlite {
    async fn remove(&self, id: Uuid) -> Result<(), StoreError> {
        let removed = self.writer.run(move |connection| {
            changes::note(connection, (id, None))?;
            connection.execute("DELETE FROM records WHERE id = ?", [id.as_bytes()])
        });
        removed.await.map(drop)
    }

    /// A change in place would pass in a file that has no room for a game, so this needs new pages.
    async fn probe(&self) -> Result<(), StoreError> {
        let probed = self.writer.run(|connection| {
            space::stay_within_file_limit(connection)?;
            connection.execute("INSERT INTO ballast VALUES (zeroblob(?))", [BALLAST_BYTES])?;
            connection.execute_batch("DELETE FROM ballast; UPDATE meta SET probes = probes + 1")
        });
        probed.await?;
        self.space.is_cramped.store(false, Relaxed);
        Ok(())
    }

    /// Any transaction of the writer also hears of other processes' changes.
    async fn tidy(&self) -> Result<(), StoreError> {
        self.watchers.forget_unwatched();
        self.space.warn_of_a_long_log();
        let started = Instant::now();
        loop {
            let batch_started = Instant::now();
            if !self.sweep_once().await? || started.elapsed() > SWEEP_PER_TIDY {
                return Ok(());
            }
            tokio::time::sleep((batch_started.elapsed() * SWEEP_REST).min(super::TIDY_EVERY)).await;
        }
    }

    fn key(&self) -> Arc<str> {
        Arc::clone(&self.key)
    }

    async fn held(&self) -> Result<u64, StoreError> {
        Ok(self.reader.run(held).await?.unsigned_abs())
    }

    async fn is_crowded(&self) -> Result<bool, StoreError> {
        Ok(self.last_held.load(Relaxed) > self.max_games / 2)
    }

    /// The last connection to close folds the log into the file.
    async fn close(&self) {
        self.reader.close().await;
        self.writer.close().await;
    }
}

fn has_places(
    connection: &Connection,
    count: u16,
    max_games: i64,
    sweep: Sweep,
) -> rusqlite::Result<bool> {
    let fits = || held(connection).map(|held| held + i64::from(count) <= max_games);
    Ok(count == 0 || fits()? || sweep.run(connection, SWEEP_BATCH).and_then(|_| fits())?)
}

fn held(connection: &Connection) -> rusqlite::Result<i64> {
    connection.prepare_cached("SELECT held FROM meta")?.query_row([], |row| row.get(0))
}
