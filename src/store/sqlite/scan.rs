//! Reads every row of a file of any format, a few at a time, so that no read stays open.

use std::path::Path;

use rusqlite::{Connection, Row, params};
use uuid::Uuid;

use super::file;
use crate::game::Moment;
use crate::store::StoreError;
use crate::store::format::Unreadable;
use crate::store::scan::{BATCH, Encoded};

type Batch = rusqlite::Result<Vec<(i64, Uuid, Encoded)>>;

pub fn scan<E: From<StoreError>>(
    path: &Path,
    mut visit: impl FnMut(Uuid, Result<Encoded, Unreadable>) -> Result<(), E>,
) -> Result<(), E> {
    let (connection, format) = file::open_to_read(path)?;
    let tables: &[fn(&Connection, i64) -> Batch] =
        if format == 1 { &[records] } else { &[records, rooms] };
    for batch_after in tables {
        let mut last = 0;
        loop {
            let batch = batch_after(&connection, last).map_err(StoreError::from)?;
            let Some(&(row, ..)) = batch.last() else { break };
            batch.into_iter().try_for_each(|(_, id, encoded)| visit(id, Ok(encoded)))?;
            last = row;
        }
    }
    Ok(())
}

fn records(connection: &Connection, after: i64) -> Batch {
    let select = "SELECT rowid, id, CAST(record AS BLOB) FROM records WHERE rowid > ? ORDER BY rowid LIMIT ?";
    let read = |row: &Row<'_>| {
        Ok((row.get(0)?, Uuid::from_bytes(row.get(1)?), Encoded::Record(row.get(2)?)))
    };
    connection.prepare_cached(select)?.query_map(params![after, BATCH as i64], read)?.collect()
}

/// One at a time, since a room can be large. Its members are read while its row is open, and so at the
/// same moment.
fn rooms(connection: &Connection, after: i64) -> Batch {
    let select = "SELECT rowid, id, CAST(head AS BLOB), changed_at FROM rooms WHERE rowid > ? ORDER BY rowid LIMIT 1";
    let members = "SELECT CAST(record AS BLOB) FROM members WHERE room = ? AND record NOT NULL";
    let read = |row: &Row<'_>| {
        let id: [u8; 16] = row.get(1)?;
        let mut members = connection.prepare_cached(members)?;
        let members = members.query_map([id], |row| row.get(0))?.collect::<Result<_, _>>()?;
        let (head, changed_at) = (row.get(2)?, Moment::from_millis(row.get(3)?));
        Ok((row.get(0)?, Uuid::from_bytes(id), Encoded::Room { head, changed_at, members }))
    };
    connection.prepare_cached(select)?.query_map([after], read)?.collect()
}
