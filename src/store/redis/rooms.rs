//! A room is one hash, so that it expires as a whole and lies in one slot of a cluster.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use async_trait::async_trait;
use redis::cmd;
use uuid::Uuid;

use super::{CHANNEL, META_KEY, Redis, envelope, listener};
use crate::game::{Moment, TokenHash};
use crate::store::format::Unreadable;
use crate::store::rooms::{Head, LoadedRoom, RoomBackend, RoomWrite, Tally, Who};
use crate::store::watchers::Topic;
use crate::store::{StoreError, Wakeups};

/// Rooms with players, by when they may expire. Its tag puts it in the slot of [`META_KEY`].
const CENSUS_KEY: &str = "bulpgia:{bulpgia:meta}:rooms";
const RECOUNTS_PER_TIDY: usize = 200;
const TALLY: [&str; 5] = ["head", "version", "changed_at", "expires_at", "playing"];

const GROW: &str = concat!("#!lua\n", include_str!("envelope.lua"), include_str!("room.lua"));
const CHANGE: &str =
    concat!("#!lua flags=allow-oom\n", include_str!("envelope.lua"), include_str!("room.lua"));

type Fields = HashMap<String, Vec<u8>>;

#[async_trait]
impl RoomBackend for Redis {
    async fn load_room(&self, id: Uuid, who: Who) -> Result<Option<LoadedRoom>, StoreError> {
        let mut is_known = false;
        let fields = match who {
            Who::Everyone => self.link.query(cmd("HGETALL").arg(key(id))).await?,
            Who::Nobody => self.fields(id, &[]).await?,
            Who::Number(number) => self.fields(id, &[&member_field(number)]).await?,
            Who::Token(token) => {
                let token = token_field(token);
                let mut fields = self.fields(id, &[&token]).await?;
                if let Some(member) = fields.get(&token) {
                    fields = self.fields(id, &[&token, &String::from_utf8_lossy(member)]).await?;
                    is_known = fields.contains_key(&token);
                }
                fields
            }
        };
        Ok(loaded(fields)?
            .map(|room| LoadedRoom { is_barred: is_known && room.members.is_empty(), ..room }))
    }

    async fn write_room(&self, write: RoomWrite) -> Result<Option<u64>, StoreError> {
        if !self.has_places(write.places()).await? {
            let is_taken =
                matches!(write.head, Head::New(_)) && !self.fields(write.id, &[]).await?.is_empty();
            return if is_taken { Ok(None) } else { Err(StoreError::AtLimit) };
        }
        let (old_head, head): (&[u8], &[u8]) = match &write.head {
            Head::New(encoded) => (b"", encoded),
            Head::Swap { previous, encoded } => (previous, encoded),
            Head::Keep => (b"", b""),
        };
        let member = write.member.as_ref();
        let mut command = cmd("EVAL");
        command
            .arg(if write.places() > 0 { GROW } else { CHANGE })
            .arg(1)
            .arg(key(write.id))
            .arg((envelope::new_write_id(), old_head, head, write.stage.to_string()))
            .arg(member.map(|member| member_field(member.number)).unwrap_or_default())
            .arg(
                member
                    .and_then(|member| member.previous.as_ref())
                    .map_or(&[][..], |read| &read.write_id),
            )
            .arg(member.and_then(|member| member.encoded.as_deref()).unwrap_or_default())
            .arg(member.and_then(|member| member.token).map(token_field).unwrap_or_default())
            .arg((member.is_some_and(|member| member.bars), write.others_playing))
            .arg((write.playing[0], write.playing[1], write.present))
            .arg((
                write.changed_at.millis(),
                write.expires_at.millis(),
                super::ttl_until(write.expires_at, &self.clock),
            ))
            .arg((CHANNEL, listener::message(write.topic)));
        let (verdict, version): (String, u64) = self.link.query(&command).await?;
        if !envelope::is_written(&verdict)? {
            return Ok(None);
        }
        if member.is_some_and(|member| member.previous.is_none() || member.encoded.is_none()) {
            // The write has landed whatever becomes of this, and the count is approximate.
            self.note_size(write.id, write.present, write.expires_at).await.ok();
        }
        self.added.fetch_add(write.places().into(), Relaxed);
        Ok(Some(version))
    }

    async fn remove_room(&self, id: Uuid) -> Result<(), StoreError> {
        self.delete(key(id), id).await?;
        self.note_size(id, 0, Moment::NEVER).await.or(Ok(()))
    }

    /// A server that never streams never subscribes.
    fn watch_topic(&self, topic: Topic) -> Wakeups {
        let wakeups = self.watchers.watch(topic);
        self.listening.call_once(|| {
            tokio::spawn(listener::listen(self.link.nodes(), Arc::clone(&self.watchers)));
        });
        wakeups
    }
}

impl Redis {
    /// What the players of rooms add to a count of keys. Redis expires a room without telling, so
    /// each is looked at again when it may have.
    pub(super) async fn count_players(&self) -> Result<i64, StoreError> {
        if self.players().await? <= 0 {
            return Ok(0);
        }
        let mut find = cmd("ZRANGEBYSCORE");
        find.arg((CENSUS_KEY, 0, self.clock.now().millis(), "LIMIT", 0, RECOUNTS_PER_TIDY));
        let due: Vec<String> = self.link.query(&find).await?;
        let recounts = due.iter().filter_map(|id| id.parse().ok()).map(async |id| {
            let fields = self.fields(id, &["present"]).await?;
            let expires_at = Moment::from_millis(number(&fields, "expires_at").unwrap_or(0));
            self.note_size(id, number(&fields, "present").unwrap_or(0), expires_at).await
        });
        futures_util::future::try_join_all(recounts).await?;
        // The census is a key too.
        Ok((self.players().await? - 1).max(0))
    }

    async fn players(&self) -> Result<i64, StoreError> {
        let (players,): (Option<i64>,) =
            self.link.query(cmd("HMGET").arg((META_KEY, "players"))).await?;
        Ok(players.unwrap_or(0))
    }

    async fn note_size(&self, id: Uuid, present: u16, due: Moment) -> Result<(), StoreError> {
        let script = (include_str!("census.lua"), 2, META_KEY, CENSUS_KEY);
        self.link.query(cmd("EVAL").arg(script).arg((id.to_string(), present, due.millis()))).await
    }

    /// The head and the tally, and those of the `more` fields that exist.
    async fn fields(&self, id: Uuid, more: &[&str]) -> Result<Fields, StoreError> {
        let values: Vec<Option<Vec<u8>>> =
            self.link.query(cmd("HMGET").arg(key(id)).arg(&TALLY).arg(more)).await?;
        let named = TALLY.iter().chain(more).zip(values);
        Ok(named.filter_map(|(&name, value)| Some((name.to_owned(), value?))).collect())
    }
}

fn loaded(mut fields: Fields) -> Result<Option<LoadedRoom>, Unreadable> {
    let Some(head) = fields.remove("head") else { return Ok(None) };
    let tally = Tally {
        version: number(&fields, "version")?,
        changed_at: Moment::from_millis(number(&fields, "changed_at")?),
        expires_at: Moment::from_millis(number(&fields, "expires_at")?),
        playing: number(&fields, "playing")?,
    };
    let members = fields.into_iter().filter(|(name, _)| name.starts_with("member:"));
    let members = members.map(|(_, value)| envelope::open(value)).collect::<Result<_, _>>()?;
    Ok(Some(LoadedRoom { head, tally, members, is_barred: false }))
}

fn number<T: std::str::FromStr>(fields: &Fields, name: &str) -> Result<T, Unreadable> {
    let text = fields.get(name).and_then(|value| str::from_utf8(value).ok());
    text.and_then(|text| text.parse().ok()).ok_or(Unreadable::Corrupt)
}

fn key(id: Uuid) -> String {
    format!("bulpgia:room:{id}")
}

fn member_field(number: u16) -> String {
    format!("member:{number}")
}

fn token_field(token: TokenHash) -> String {
    format!("token:{}", token.to_hex())
}
