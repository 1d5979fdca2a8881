//! A room is a row of `rooms`, and a row of `members` for each player.

use async_trait::async_trait;
use rusqlite::{Connection, OptionalExtension, Row, params};
use uuid::Uuid;

use super::{Sqlite, changes, has_places};
use crate::game::Moment;
use crate::store::durable::Loaded;
use crate::store::rooms::{Head, LoadedRoom, MemberWrite, RoomBackend, RoomWrite, Tally, Who};
use crate::store::watchers::Topic;
use crate::store::{StoreError, Wakeups};

#[async_trait]
impl RoomBackend for Sqlite {
    async fn load_room(&self, id: Uuid, who: Who) -> Result<Option<LoadedRoom>, StoreError> {
        let now = self.clock.now().millis();
        self.reader.run(move |connection| load(connection, id, who, now)).await
    }

    async fn write_room(&self, write: RoomWrite) -> Result<Option<u64>, StoreError> {
        let max_games = self.max_games;
        let now = self.clock.now().millis();
        let written = self.writer.run(move |connection| {
            // First, since making room may sweep this very one.
            let has_places = has_places(connection, write.places(), max_games, now)?;
            let Some((version, playing)) = check(connection, &write, now)? else {
                return Ok(Ok(None));
            };
            if !has_places {
                return Ok(Err(StoreError::AtLimit));
            }
            all_or_nothing(connection, || apply(connection, &write, version, playing))?;
            Ok(Ok(Some(version.unsigned_abs())))
        });
        written.await?
    }

    async fn remove_room(&self, id: Uuid) -> Result<(), StoreError> {
        let removed = self.writer.run(move |connection| {
            changes::note(connection, (id, None))?;
            connection.execute("DELETE FROM rooms WHERE id = ?", [id.as_bytes()])
        });
        removed.await.map(drop)
    }

    fn watch_topic(&self, topic: Topic) -> Wakeups {
        self.watchers.watch(topic)
    }
}

fn load(
    connection: &Connection,
    id: Uuid,
    who: Who,
    now: i64,
) -> rusqlite::Result<Option<LoadedRoom>> {
    let Some((head, tally, _)) = load_head(connection, id, now)? else { return Ok(None) };
    let record = |row: &Row<'_>| row.get::<_, Option<Vec<u8>>>(0);
    let numbered = |first: u16, last: u16| {
        let select =
            "SELECT CAST(record AS BLOB) FROM members WHERE room = ? AND number BETWEEN ? AND ?";
        connection
            .prepare_cached(select)?
            .query_map((id.as_bytes(), first, last), record)?
            .collect()
    };
    let records: rusqlite::Result<Vec<_>> = match who {
        Who::Nobody => Ok(Vec::new()),
        Who::Number(number) => numbered(number, number),
        Who::Everyone => numbered(0, u16::MAX),
        Who::Token(token) => {
            let select = "SELECT CAST(record AS BLOB) FROM members WHERE room = ? AND token = ?";
            connection
                .prepare_cached(select)?
                .query_map((id.as_bytes(), token.0), record)?
                .collect()
        }
    };
    let records = records?;
    let is_barred = matches!(who, Who::Token(_)) && records == [None];
    let members = records.into_iter().flatten().map(Loaded::plain).collect();
    Ok(Some(LoadedRoom { head, tally, members, is_barred }))
}

/// The head, the tally and the stage.
fn load_head(
    connection: &Connection,
    id: Uuid,
    now: i64,
) -> rusqlite::Result<Option<(Vec<u8>, Tally, u8)>> {
    let select = "SELECT CAST(head AS BLOB), version, changed_at, expires_at, playing, stage
                  FROM rooms WHERE id = ? AND expires_at > ?";
    let read = |row: &Row<'_>| {
        let tally = Tally {
            version: row.get::<_, i64>(1)?.unsigned_abs(),
            changed_at: Moment::from_millis(row.get(2)?),
            expires_at: Moment::from_millis(row.get(3)?),
            playing: row.get(4)?,
        };
        Ok((row.get(0)?, tally, row.get(5)?))
    };
    connection.prepare_cached(select)?.query_row((id.as_bytes(), now), read).optional()
}

/// The version and the number of those playing after `write`, if all its conditions hold.
fn check(
    connection: &Connection,
    write: &RoomWrite,
    now: i64,
) -> rusqlite::Result<Option<(i64, u16)>> {
    let (version, playing) = match (load_head(connection, write.id, now)?, &write.head) {
        (None, Head::New(_)) => (0, 0),
        (Some((head, tally, _)), Head::Swap { previous, .. }) if head == *previous => {
            (tally.version, tally.playing)
        }
        (Some((_, tally, stage)), Head::Keep) if stage == write.stage => {
            (tally.version, tally.playing)
        }
        _ => return Ok(None),
    };
    if let Some(MemberWrite { number, previous: Some(previous), .. }) = &write.member {
        let same =
            "SELECT 1 FROM members WHERE room = ? AND number = ? AND CAST(record AS BLOB) = ?";
        if !connection.prepare_cached(same)?.exists((
            write.id.as_bytes(),
            number,
            &previous.encoded,
        ))? {
            return Ok(None);
        }
    }
    Ok(write.playing_after(playing).map(|playing| (version.saturating_add(1) as i64, playing)))
}

fn apply(
    connection: &Connection,
    write: &RoomWrite,
    version: i64,
    playing: u16,
) -> rusqlite::Result<()> {
    let run = |statement, values: &[&dyn rusqlite::ToSql]| {
        connection.prepare_cached(statement)?.execute(values)
    };
    let id = write.id.as_bytes();
    let update =
        "UPDATE rooms SET expires_at = ?2, changed_at = ?3, version = ?4, playing = ?5, stage = ?6,
                  head = coalesce(CAST(?7 AS TEXT), head) WHERE id = ?1";
    let (statement, head) = match &write.head {
        Head::New(encoded) => {
            // One with this id may have expired without being swept.
            run("DELETE FROM rooms WHERE id = ?", params![id])?;
            ("INSERT INTO rooms VALUES (?, ?, ?, ?, ?, ?, CAST(? AS TEXT))", Some(encoded))
        }
        Head::Swap { encoded, .. } => (update, Some(encoded)),
        Head::Keep => (update, None),
    };
    let (expires_at, changed_at) = (write.expires_at.millis(), write.changed_at.millis());
    run(statement, params![id, expires_at, changed_at, version, playing, write.stage, head])?;
    if let Some(MemberWrite { number, token, previous, encoded, bars }) = &write.member {
        if previous.is_none() {
            let insert = "INSERT INTO members VALUES (?, ?, ?, CAST(? AS TEXT))";
            run(insert, params![id, number, token.map(|token| token.0), encoded])?;
        } else if encoded.is_some() || *bars {
            let update =
                "UPDATE members SET record = CAST(? AS TEXT) WHERE room = ? AND number = ?";
            run(update, params![encoded, id, number])?;
        } else {
            run("DELETE FROM members WHERE room = ? AND number = ?", params![id, number])?;
        }
    }
    changes::note(connection, write.topic)
}

/// The transaction is shared with other jobs, and goes on if this one fails.
fn all_or_nothing(
    connection: &Connection,
    work: impl FnOnce() -> rusqlite::Result<()>,
) -> rusqlite::Result<()> {
    let run = |statement| connection.prepare_cached(statement)?.execute([]).map(drop);
    run("SAVEPOINT room")?;
    let worked = work();
    if worked.is_err() && !connection.is_autocommit() {
        run("ROLLBACK TO room")?;
    }
    worked.and(run("RELEASE room"))
}
