//! A room is a row of `rooms`, and a row of `members` for each player.

use async_trait::async_trait;
use rusqlite::{Connection, OptionalExtension, Row, ToSql, params};
use uuid::Uuid;

use super::{Sqlite, changes, has_places};
use crate::game::{Moment, TokenHash};
use crate::store::durable::Loaded;
use crate::store::rooms::change_log::ChangeLog;
use crate::store::rooms::{
    LoadedRoom, MemberWrite, NO_MEMBER, RoomBackend, RoomMeta, RoomWrite, WhichMembers,
};
use crate::store::watchers::Topic;
use crate::store::{StoreError, Wakeups};

#[async_trait]
impl RoomBackend for Sqlite {
    async fn load_room(
        &self,
        id: Uuid,
        which: WhichMembers,
    ) -> Result<Option<LoadedRoom>, StoreError> {
        self.reader.run(move |connection| load(connection, id, which)).await
    }

    async fn write_room(&self, write: RoomWrite) -> Result<bool, StoreError> {
        let (max_games, sweep) = (self.max_games, self.sweep());
        let written = self.writer.run(move |connection| {
            // First, since making room may sweep this very one.
            let has_places = has_places(connection, write.places(), max_games, sweep)?;
            let found = load(connection, write.id, WhichMembers::number(write.number()))?;
            let Some(meta) = write.meta_after(found) else { return Ok(Ok(false)) };
            if !has_places {
                return Ok(Err(sweep.at_limit(connection)?));
            }
            all_or_nothing(connection, || apply(connection, &write, &meta))?;
            Ok(Ok(true))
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
    which: WhichMembers,
) -> rusqlite::Result<Option<LoadedRoom>> {
    let id = id.as_bytes();
    let select = "SELECT CAST(head AS BLOB), version, stage, changed_at, expires_at, log
                  FROM rooms WHERE id = ?";
    let read = |row: &Row<'_>| {
        let meta = RoomMeta {
            version: row.get::<_, i64>(1)?.unsigned_abs(),
            stage: row.get(2)?,
            changed_at: Moment::from_millis(row.get(3)?),
            expires_at: Moment::from_millis(row.get(4)?),
            log: ChangeLog(row.get(5)?),
        };
        Ok((Loaded::plain(row.get(0)?), meta))
    };
    let found = connection.prepare_cached(select)?.query_row([id], read).optional()?;
    let Some((head, meta)) = found else { return Ok(None) };
    let (mut members, mut barred) = (Vec::new(), Vec::new());
    let mut fetch = |condition: &str, values: &[&dyn ToSql]| {
        let select = format!(
            "SELECT CAST(record AS BLOB), number, token FROM members WHERE room = ? AND {condition}"
        );
        let mut select = connection.prepare_cached(&select)?;
        let mut rows = select.query(values)?;
        while let Some(row) = rows.next()? {
            match (row.get(0)?, &which) {
                (Some(record), _) => members.push(Loaded::plain(record)),
                (None, WhichMembers::Numbers(_)) => {}
                (None, _) => {
                    let number = row.get::<_, i64>(1)?.try_into().unwrap_or(NO_MEMBER);
                    barred.push((number, TokenHash(row.get(2)?)));
                }
            }
        }
        Ok::<_, rusqlite::Error>(())
    };
    match &which {
        WhichMembers::Numbers(numbers) => {
            numbers.iter().try_for_each(|number| fetch("number = ?", params![id, number]))
        }
        WhichMembers::Token(token) => fetch("token = ?", params![id, token.0]),
        WhichMembers::Everyone => fetch("record NOT NULL", params![id]),
        WhichMembers::Barred => fetch("record ISNULL AND token NOT NULL", params![id]),
    }?;
    Ok(Some(LoadedRoom { head, meta, members, barred }))
}

fn apply(connection: &Connection, write: &RoomWrite, meta: &RoomMeta) -> rusqlite::Result<()> {
    let run =
        |statement, values: &[&dyn ToSql]| connection.prepare_cached(statement)?.execute(values);
    let (id, head) = (write.id.as_bytes(), write.head.as_ref().map(|head| &head.encoded));
    let statement = if write.is_new() {
        "INSERT INTO rooms VALUES (?, ?, ?, ?, ?, CAST(? AS TEXT), ?, ?2)"
    } else {
        "UPDATE rooms SET expires_at = ?2, changed_at = ?3, version = ?4, stage = ?5,
         head = coalesce(CAST(?6 AS TEXT), head), log = ?7 WHERE id = ?1"
    };
    let (expires_at, changed_at) = (meta.expires_at.millis(), meta.changed_at.millis());
    let version = meta.version.cast_signed();
    run(statement, params![id, expires_at, changed_at, version, meta.stage, head, meta.log.0])?;
    for member @ MemberWrite { number, token, previous, encoded, .. } in &write.members {
        let token = token.map(|token| token.0);
        if *number == NO_MEMBER {
            // Numbers are unique, so these rows count down from -1.
            let insert = "INSERT INTO members
                          SELECT ?1, min(0, coalesce(min(number), 0)) - 1, ?2, NULL FROM members WHERE room = ?1";
            run(insert, params![id, token])?;
        } else if previous.is_none() {
            let insert = "INSERT INTO members VALUES (?, ?, ?, CAST(? AS TEXT))";
            run(insert, params![id, number, token, encoded])?;
        } else if member.is_handed_over {
            let unbar = "DELETE FROM members WHERE room = ? AND token = ? AND record ISNULL";
            run(unbar, params![id, token])?;
            let update = "UPDATE members SET token = ?, record = CAST(? AS TEXT) WHERE room = ? AND number = ?";
            run(update, params![token, encoded, id, number])?;
        } else if member.keeps_token() {
            let update =
                "UPDATE members SET record = CAST(? AS TEXT) WHERE room = ? AND number = ?";
            run(update, params![encoded, id, number])?;
        } else {
            run("DELETE FROM members WHERE room = ? AND number = ?", params![id, number])?;
        }
    }
    changes::note(connection, write.topic())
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
