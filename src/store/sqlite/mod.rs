//! Records in one SQLite file. A write is answered only once it is on disk.

mod file;
mod worker;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, AtomicU64, Ordering::Relaxed};

use async_trait::async_trait;
use parking_lot::Mutex;
use rusqlite::{Connection, OptionalExtension, TransactionBehavior, params};
use scopeguard::ScopeGuard;
use uuid::Uuid;
use worker::Worker;

use super::durable::{Backend, Entry, Loaded};
use super::watchers::Watchers;
use super::{Settings, StoreError, Wakeups};
use crate::clock;

/// Records dropped in one transaction: few enough that moves are not kept waiting.
const SWEEP_BATCH: i64 = 500;
const SWEEPS_PER_TIDY: usize = 20;

pub struct Sqlite {
    writer: Worker<Written>,
    /// A connection of its own, so that reads do not wait for a commit.
    reader: Worker<Option<Vec<u8>>>,
    max_games: i64,
    watchers: Watchers,
    /// Records whose write may land with nobody waiting to wake their watchers.
    unannounced: Mutex<Vec<Uuid>>,
    seen: Arc<Seen>,
}

enum Written {
    Rows(usize),
    AtLimit,
}

/// What the last housekeeping found.
#[derive(Default)]
struct Seen {
    held: AtomicU64,
    /// Changes when another process commits.
    data_version: AtomicI64,
}

impl Sqlite {
    pub fn open(path: &Path, settings: &Settings, new_key: &str) -> Result<(Self, String), String> {
        let open = || -> Result<_, Box<dyn std::error::Error>> {
            let (connection, daily_key) = file::prepare(path, new_key)?;
            let store = Self {
                writer: Worker::start(
                    "sqlite-writer",
                    connection,
                    TransactionBehavior::Immediate,
                    settings.commit_group,
                )?,
                reader: Worker::start(
                    "sqlite-reader",
                    file::connect(path)?,
                    TransactionBehavior::Deferred,
                    64,
                )?,
                max_games: settings.max_games.try_into().unwrap_or(i64::MAX),
                watchers: Watchers::default(),
                unannounced: Mutex::default(),
                seen: Arc::default(),
            };
            Ok((store, daily_key))
        };
        open().map_err(|cause| cause.to_string())
    }

    /// Wakes the watchers of `id` once `write` is committed, even if its request is dropped meanwhile.
    async fn announcing<T>(&self, id: Uuid, write: impl Future<Output = T>) -> T {
        let unannounced = scopeguard::guard((), |()| self.unannounced.lock().push(id));
        let written = write.await;
        ScopeGuard::into_inner(unannounced);
        self.watchers.wake(id);
        written
    }

    async fn write(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<usize> + Send + 'static,
    ) -> Result<usize, StoreError> {
        self.writer.run(|connection| work(connection).map(Written::Rows)).await?.rows()
    }
}

#[async_trait]
impl Backend for Sqlite {
    async fn load(&self, id: Uuid) -> Result<Option<Loaded>, StoreError> {
        let encoded = self.reader.run(move |connection| {
            let mut select = connection.prepare_cached(
                "SELECT CAST(record AS BLOB) FROM records WHERE id = ? AND expires_at > ?",
            )?;
            select
                .query_row(params![id.as_bytes(), clock::now().millis()], |row| row.get(0))
                .optional()
        });
        Ok(encoded.await?.map(|encoded| Loaded { encoded, write_id: Vec::new() }))
    }

    async fn create(&self, entry: Entry) -> Result<bool, StoreError> {
        let max_games = self.max_games;
        let written = self.writer.run(move |connection| {
            let id = entry.id.as_bytes();
            if held(connection)? >= max_games
                && sweep(connection).and_then(|_| held(connection))? >= max_games
            {
                let exists = connection
                    .prepare_cached("SELECT 1 FROM records WHERE id = ?")?
                    .exists([id])?;
                return Ok(if exists { Written::Rows(0) } else { Written::AtLimit });
            }
            let mut insert = connection
                .prepare_cached("INSERT OR IGNORE INTO records VALUES (?, ?, CAST(? AS TEXT))")?;
            insert.execute(params![id, entry.expires_at.millis(), entry.encoded]).map(Written::Rows)
        });
        Ok(written.await?.rows()? == 1)
    }

    async fn swap(
        &self,
        previous: Loaded,
        Entry { id, encoded, expires_at }: Entry,
    ) -> Result<bool, StoreError> {
        let rows = self.write(move |connection| {
            let mut update = connection.prepare_cached(
                "UPDATE records SET record = CAST(? AS TEXT), expires_at = ?
                 WHERE id = ? AND expires_at > ? AND CAST(record AS BLOB) = ?",
            )?;
            update.execute(params![
                encoded,
                expires_at.millis(),
                id.as_bytes(),
                clock::now().millis(),
                previous.encoded
            ])
        });
        Ok(self.announcing(id, rows).await? == 1)
    }

    async fn remove(&self, id: Uuid) -> Result<(), StoreError> {
        let rows = self.write(move |connection| {
            connection.execute("DELETE FROM records WHERE id = ?", [id.as_bytes()])
        });
        self.announcing(id, rows).await.map(drop)
    }

    async fn probe(&self) -> Result<(), StoreError> {
        self.write(|connection| connection.execute("UPDATE meta SET probes = probes + 1", []))
            .await
            .map(drop)
    }

    async fn tidy(&self) -> Result<(), StoreError> {
        self.watchers.forget_unwatched();
        // The sweep queues behind those writes, so they are settled when it returns.
        let unannounced = std::mem::take(&mut *self.unannounced.lock());
        let version_before = self.seen.data_version.load(Relaxed);
        for _ in 0..SWEEPS_PER_TIDY {
            let seen = Arc::clone(&self.seen);
            let swept = self.write(move |connection| {
                let swept = sweep(connection)?;
                seen.held.store(held(connection)?.unsigned_abs(), Relaxed);
                seen.data_version.store(
                    connection.pragma_query_value(None, "data_version", |row| row.get(0))?,
                    Relaxed,
                );
                Ok(swept)
            });
            if swept.await? < SWEEP_BATCH as usize {
                break;
            }
        }
        unannounced.into_iter().for_each(|id| self.watchers.wake(id));
        if self.seen.data_version.load(Relaxed) != version_before {
            self.watchers.wake_all();
        }
        Ok(())
    }

    fn held(&self) -> u64 {
        self.seen.held.load(Relaxed)
    }

    fn watch(&self, id: Uuid) -> Wakeups {
        self.watchers.watch(id)
    }

    /// The last connection to close folds the log into the file.
    async fn close(&self) {
        self.reader.close().await;
        self.writer.close().await;
    }
}

impl Written {
    fn rows(self) -> Result<usize, StoreError> {
        match self {
            Self::Rows(rows) => Ok(rows),
            Self::AtLimit => Err(StoreError::AtLimit),
        }
    }
}

fn held(connection: &Connection) -> rusqlite::Result<i64> {
    connection.prepare_cached("SELECT held FROM meta")?.query_row([], |row| row.get(0))
}

fn sweep(connection: &Connection) -> rusqlite::Result<usize> {
    let mut delete = connection.prepare_cached("DELETE FROM records WHERE rowid IN (SELECT rowid FROM records WHERE expires_at <= ? LIMIT ?)")?;
    delete.execute([clock::now().millis(), SWEEP_BATCH])
}
