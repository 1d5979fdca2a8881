//! Wakes watchers from the file's own log of changes, whichever process made them.

use rusqlite::Connection;
use uuid::Uuid;

use crate::store::watchers::{Topic, Watchers};

/// Far more than all processes write between two looks at the log.
const KEPT: i64 = 20_000;

/// The number of the last change that this process has heard of.
pub struct Cursor(i64);

impl Cursor {
    pub fn at_end(connection: &Connection) -> rusqlite::Result<Self> {
        let last = "SELECT coalesce(max(number), 0) FROM changes";
        connection.query_row(last, [], |row| row.get(0).map(Self))
    }

    pub fn announce(
        &mut self,
        connection: &Connection,
        watchers: &Watchers,
    ) -> rusqlite::Result<()> {
        let mut select =
            connection.prepare_cached("SELECT number, id, member FROM changes WHERE number > ?")?;
        let mut rows = select.query([self.0])?;
        while let Some(row) = rows.next()? {
            let number = row.get(0)?;
            if number != self.0 + 1 {
                watchers.wake_all();
            }
            self.0 = number;
            watchers.wake((Uuid::from_bytes(row.get(1)?), row.get(2)?));
        }
        Ok(())
    }
}

pub fn note(connection: &Connection, (id, member): Topic) -> rusqlite::Result<()> {
    let insert = "INSERT INTO changes (id, member) VALUES (?, ?)";
    connection.prepare_cached(insert)?.execute((id.as_bytes(), member)).map(drop)
}

/// The newest change always stays, since the next one takes its number from it.
pub fn trim(connection: &Connection, is_cramped: bool) -> rusqlite::Result<usize> {
    let old = "DELETE FROM changes WHERE number <= (SELECT max(number) FROM changes) - ?";
    connection.prepare_cached(old)?.execute([if is_cramped { 1 } else { KEPT }])
}
