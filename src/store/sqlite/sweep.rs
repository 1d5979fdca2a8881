//! Deletes what has expired. A row's `sweep_at` only says when to look: its record may have changed
//! since, or this server may keep records longer than the one that wrote it.

use rusqlite::{Connection, Row, params};

use crate::game::Moment;
use crate::store::StoreError;
use crate::store::format::{decode, decode_room};
use crate::store::lifetimes::{Lifetimes, WEEK};

/// A room takes its members with it, so a batch has this many times fewer.
const ROWS_PER_ROOM: u32 = 10;

#[derive(Clone, Copy)]
pub struct Sweep {
    pub now: Moment,
    pub lifetimes: Lifetimes,
}

struct Expiry {
    row: i64,
    stored: Moment,
    /// By this server's lifetimes.
    extended: Moment,
}

impl Sweep {
    /// Returns how many rows were due.
    pub fn run(self, connection: &Connection, batch: u32) -> rusqlite::Result<usize> {
        let tables = self.first_due(connection, self.now, batch)?;
        let count = tables.iter().map(|(_, rows)| rows.len()).sum();
        for (table, rows) in tables.into_iter().filter(|(_, rows)| !rows.is_empty()) {
            let statement = |text: String| connection.prepare_cached(&text);
            let mut delete = statement(format!("DELETE FROM {table} WHERE rowid = ?"))?;
            let mut put_off =
                statement(format!("UPDATE {table} SET sweep_at = ? WHERE rowid = ?"))?;
            for Expiry { row, stored, extended } in rows {
                if extended <= self.now {
                    delete.execute([row])?;
                } else {
                    // What only a setting keeps is looked at weekly, since the setting can change.
                    let next_look = extended.min(self.now.after(WEEK)).max(stored);
                    put_off.execute([next_look.millis(), row])?;
                }
            }
        }
        Ok(count)
    }

    /// With the time until one of the first few rows expires.
    pub fn at_limit(self, connection: &Connection) -> rusqlite::Result<StoreError> {
        let tables = self.first_due(connection, Moment::NEVER, ROWS_PER_ROOM)?;
        let first = tables.iter().flat_map(|(_, rows)| rows).map(|row| row.extended).min();
        Ok(StoreError::AtLimit { wait: self.now.until(first.unwrap_or(Moment::NEVER)) })
    }

    /// The first rows of each table that are `due` by then. One that cannot be read has expired.
    fn first_due(
        self,
        connection: &Connection,
        due: Moment,
        batch: u32,
    ) -> rusqlite::Result<[(&'static str, Vec<Expiry>); 2]> {
        type Times = rusqlite::Result<Option<(Moment, Moment)>>;
        let select = |table, columns, limit: u32, times: &dyn Fn(&Row<'_>) -> Times| {
            let mut select = connection.prepare_cached(&format!(
                "SELECT rowid, {columns} FROM {table} WHERE sweep_at <= ? ORDER BY sweep_at LIMIT ?"
            ))?;
            let rows = select.query_map(params![due.millis(), limit], |row| {
                let (stored, extended) = times(row)?.unwrap_or((self.now, self.now));
                Ok(Expiry { row: row.get(0)?, stored, extended })
            })?;
            rows.collect::<Result<_, _>>().map(|rows| (table, rows))
        };
        let of_record = |row: &Row<'_>| {
            let record = decode(&row.get::<_, Vec<u8>>(1)?).ok();
            Ok(record.map(|record| (record.meta.expires_at, self.lifetimes.extended(&record))))
        };
        let of_room = |row: &Row<'_>| {
            let room = decode_room(&row.get::<_, Vec<u8>>(1)?).ok();
            let [changed_at, stored] = [row.get(2)?, row.get(3)?].map(Moment::from_millis);
            let extend = |room| self.lifetimes.extended_room(&room, changed_at, stored);
            Ok(Some((stored, room.map_or(stored, extend))))
        };
        let room_columns = "CAST(head AS BLOB), changed_at, expires_at";
        Ok([
            select("records", "CAST(record AS BLOB)", batch, &of_record)?,
            select("rooms", room_columns, batch.div_ceil(ROWS_PER_ROOM), &of_room)?,
        ])
    }
}
