//! Keeps a file that runs out of room able to recover, and says what to do where it cannot.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rusqlite::Connection;

/// SQLite folds its log into the file at 16 MB, unless a reader still needs it.
const LONG_LOG_BYTES: u64 = 64 << 20;
const USUAL_LOG_PAGES: u64 = 4000;

pub struct Space {
    log: PathBuf,
    /// Whether a write has failed for room since the readiness check last found some.
    pub is_cramped: AtomicBool,
    is_log_long: AtomicBool,
}

impl Space {
    pub fn of(path: &Path) -> Self {
        Self { log: log_of(path), is_cramped: false.into(), is_log_long: false.into() }
    }

    /// Folding the log into the file lets it start again from its first byte.
    pub fn ran_short(&self, connection: &Connection) {
        if !self.is_cramped.swap(true, Relaxed) {
            tracing::warn!(
                "the SQLite file cannot grow. Expired games free room in it; if they do not, free \
                 some of the disk or raise the limit on file size. No restart is needed."
            );
        }
        connection.execute_batch("PRAGMA wal_checkpoint(PASSIVE)").ok();
    }

    pub fn warn_of_a_long_log(&self) {
        let bytes = std::fs::metadata(&self.log).map_or(0, |log| log.len());
        let is_long = bytes > LONG_LOG_BYTES;
        if !self.is_log_long.swap(is_long, Relaxed) && is_long {
            tracing::warn!(
                "the SQLite log has grown to {} MB, because some program keeps a read open. End it, \
                 and the log shrinks.",
                bytes >> 20
            );
        }
    }
}

pub fn log_of(path: &Path) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push("-wal");
    name.into()
}

/// A database that outgrew the limit on the size of files could never empty its log again, and so
/// never delete a game. Told the limit, SQLite refuses only what needs a new page.
pub fn stay_within_file_limit(connection: &Connection) -> rusqlite::Result<()> {
    #[cfg(unix)]
    let limit = rlimit::Resource::FSIZE.get_soft().unwrap_or(u64::MAX);
    #[cfg(not(unix))]
    let limit = u64::MAX;
    let page: u32 = connection.pragma_query_value(None, "page_size", |row| row.get(0))?;
    let pages = (limit / u64::from(page)).clamp(4, u64::from(u32::MAX - 1));
    connection.pragma_update(None, "max_page_count", pages as i64)?;
    connection.pragma_update(None, "wal_autocheckpoint", (pages / 4).min(USUAL_LOG_PAGES) as i64)
}
