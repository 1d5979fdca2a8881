//! Opens the database file: checks that it is ours before writing a byte, then creates or upgrades it.

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};

use super::space::log_of;
use crate::store::{STORE_FORMAT, StoreError, too_new};

/// "BulP", in the header field that SQLite keeps for naming a file's application.
const APPLICATION_ID: i32 = 0x4275_6c50;
/// How long to wait for another process's lock: within the deadline of a request.
const TIMEOUT: Duration = Duration::from_millis(1500);

/// The statements that lead to each format from the one before.
const SCHEMA_STEPS: [&str; STORE_FORMAT as usize] = [
    include_str!("schema/1.sql"),
    include_str!("schema/2.sql"),
    include_str!("schema/3.sql"),
    include_str!("schema/4.sql"),
];

type Opened<T> = Result<T, StoreError>;

/// A connection for writing, and the daily key: `new_key` if the file is new.
pub fn prepare(path: &Path, new_key: &str) -> Opened<(Connection, String)> {
    let (mut connection, _) = inspect(path)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;

    switch_to_wal(&connection)?;
    connection.execute_batch(
        "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA journal_size_limit = 16777216",
    )?;
    // 16 MB of pages, and in memory too what lets a single statement be undone.
    connection.execute_batch("PRAGMA cache_size = -16384; PRAGMA temp_store = MEMORY")?;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let format = format_of(&transaction)?;
    for step in &SCHEMA_STEPS[format..] {
        transaction.execute_batch(step)?;
    }
    if format == 0 {
        transaction.execute("INSERT INTO meta (daily_key) VALUES (?)", [new_key])?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    }
    if format < SCHEMA_STEPS.len() {
        transaction.pragma_update(None, "user_version", STORE_FORMAT)?;
    }
    let daily_key = transaction.query_row("SELECT daily_key FROM meta", [], |row| row.get(0))?;
    transaction.commit()?;
    Ok((connection, daily_key))
}

/// A connection to a store that exists, which leaves its files as they are, and its format.
pub fn open_to_read(path: &Path) -> Opened<(Connection, usize)> {
    match inspect(&path.canonicalize()?)? {
        (_, 0) => Err(StoreError::Unavailable("the file is empty".into())),
        opened => Ok(opened),
    }
}

fn inspect(path: &Path) -> Opened<(Connection, usize)> {
    let connection = connect(path)?;
    // Closing would fold a log that another program left into its file.
    let has_log = log_of(path).exists();
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log)?;
    format_of(&connection).map(|format| (connection, format))
}

pub fn connect(path: &Path) -> Opened<Connection> {
    // An absolute path, so that SQLite cannot take it for a `file:` URI.
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(std::path::absolute(path)?, flags)?;
    connection.set_prepared_statement_cache_capacity(32);
    connection.busy_timeout(TIMEOUT)?;
    Ok(connection)
}

/// The file holds secrets and ids. SQLite gives its log the same permissions.
pub fn create_private(path: &Path) -> std::io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let file = options.create(true).append(true).open(path)?;
    #[cfg(unix)]
    if file.metadata().is_ok_and(|found| found.is_file() && found.len() == 0) {
        file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
    }
    drop(file);
    Ok(())
}

/// Renames `draft`, whose path is absolute, so that a power cut leaves all of it or none.
pub fn put_in_place(draft: &Path, path: &Path) -> std::io::Result<()> {
    File::options().append(true).open(draft)?.sync_all()?;
    std::fs::rename(draft, path)?;
    #[cfg(unix)]
    draft.parent().map(|folder| File::open(folder)?.sync_all()).transpose()?;
    Ok(())
}

/// The format of the database, or 0 if it is empty. Fails if what is in it is not ours to read.
fn format_of(connection: &Connection) -> Opened<usize> {
    let identity = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                    FROM pragma_application_id, pragma_user_version";
    let found: (i32, i64, i64) = connection.query_row(identity, [], |row| row.try_into())?;
    match found {
        (0, 0, 0) => Ok(0),
        (APPLICATION_ID, format, _) if format > STORE_FORMAT.into() => Err(too_new(format)),
        (APPLICATION_ID, format @ 1.., _) => Ok(format as usize),
        _ => {
            Err(StoreError::Unavailable("it is another program's database; give a new path".into()))
        }
    }
}

/// SQLite does not wait for this lock, and two servers may start on a new file together.
fn switch_to_wal(connection: &Connection) -> rusqlite::Result<()> {
    let switch = || connection.pragma_update(None, "journal_mode", "WAL");
    for _ in 0..20 {
        match switch() {
            Err(cause) if cause.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => {
                std::thread::sleep(TIMEOUT / 20)
            }
            done => return done,
        }
    }
    switch()
}
