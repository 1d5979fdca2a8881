//! A room is one hash, so that it expires as a whole and lies in one slot of a cluster.

use std::collections::HashMap;
use std::slice;
use std::sync::Arc;

use async_trait::async_trait;
use redis::cmd;
use uuid::Uuid;

use super::write::{self, Write, ttl_until};
use super::{Redis, listener};
use crate::game::{Moment, TokenHash};
use crate::store::format::Unreadable;
use crate::store::rooms::change_log::ChangeLog;
use crate::store::rooms::{LoadedRoom, RoomBackend, RoomMeta, RoomWrite, WhichMembers};
use crate::store::watchers::Topic;
use crate::store::{StoreError, Wakeups};

const TALLY: [&str; 6] = ["head", "version", "stage", "changed_at", "expires_at", "log"];

type Fields = HashMap<String, Vec<u8>>;

#[async_trait]
impl RoomBackend for Redis {
    async fn load_room(
        &self,
        id: Uuid,
        which: WhichMembers,
    ) -> Result<Option<LoadedRoom>, StoreError> {
        let fields = match which {
            WhichMembers::Everyone | WhichMembers::Barred => {
                self.link.query(cmd("HGETALL").arg(key(id))).await?
            }
            WhichMembers::Numbers(numbers) => {
                self.fields(id, &Vec::from_iter(numbers.into_iter().map(member_field))).await?
            }
            WhichMembers::Token(token) => {
                let token = token_field(token);
                let mut fields = self.fields(id, slice::from_ref(&token)).await?;
                if let Some(member) = fields.get(&token) {
                    let member = String::from_utf8_lossy(member).into_owned();
                    fields = self.fields(id, &[token.clone(), member]).await?;
                }
                fields
            }
        };
        Ok(loaded(fields)?)
    }

    async fn write_room(&self, room: RoomWrite) -> Result<bool, StoreError> {
        let key = key(room.id);
        let mut write = Write::of_room(&key, &room, ttl_until(room.expires_at, &self.clock));
        write.set("changed_at", room.changed_at.millis());
        write.set("expires_at", room.expires_at.millis());
        if let Some(head) = &room.head {
            write.swap("head", head.previous.as_ref(), &head.encoded);
            write.set("stage", room.next_stage);
            write.set("present", room.present);
        }
        let mut changes_size = false;
        for member in &room.members {
            let (field, record) = (member_field(member.number), member.encoded.as_deref());
            write.swap(&field, member.previous.as_ref(), record.unwrap_or_default());
            let comes_or_goes = member.previous.is_none() || record.is_none();
            changes_size |= comes_or_goes;
            if comes_or_goes || member.is_handed_over {
                let leads_to = if member.keeps_token() { &field } else { "" };
                member.token.inspect(|&token| write.set(&token_field(token), leads_to));
            }
        }
        let sending = async {
            if changes_size {
                self.expect_size(room.id, room.present).await?;
            }
            write.send(&self.link).await
        };
        self.add(room.places(), sending, room.is_new().then_some(&key)).await
    }

    async fn remove_room(&self, id: Uuid) -> Result<(), StoreError> {
        self.expect_size(id, 0).await?;
        self.delete(key(id), id).await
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
    /// The head and its `RoomMeta`, and those of the `more` fields that exist.
    async fn fields(&self, id: Uuid, more: &[String]) -> Result<Fields, StoreError> {
        let values: Vec<Option<Vec<u8>>> =
            self.link.query(cmd("HMGET").arg(key(id)).arg(&TALLY).arg(more)).await?;
        let named = TALLY.into_iter().chain(more.iter().map(String::as_str)).zip(values);
        Ok(named.filter_map(|(name, value)| Some((name.to_owned(), value?))).collect())
    }
}

pub(super) fn loaded(mut fields: Fields) -> Result<Option<LoadedRoom>, Unreadable> {
    let Some(head) = fields.remove("head").map(write::loaded) else { return Ok(None) };
    let meta = RoomMeta {
        version: parsed(&fields, "version")?,
        changed_at: Moment::from_millis(parsed(&fields, "changed_at")?),
        expires_at: Moment::from_millis(parsed(&fields, "expires_at")?),
        stage: parsed(&fields, "stage")?,
        log: ChangeLog(parsed(&fields, "log").unwrap_or_default()),
    };
    let barred = fields.iter().filter_map(|(name, member)| {
        let (token, member) = (name.strip_prefix("token:")?, str::from_utf8(member).ok()?);
        let number = member.strip_prefix("member:").filter(|_| !fields.contains_key(member))?;
        Some((number.parse().ok()?, token.to_owned().try_into().ok()?))
    });
    let barred = barred.collect();
    let members = fields.into_iter().filter(|(name, _)| name.starts_with("member:"));
    let members = members.map(|(_, value)| write::loaded(value)).collect();
    Ok(Some(LoadedRoom { head, meta, members, barred }))
}

fn parsed<T: std::str::FromStr>(fields: &Fields, name: &str) -> Result<T, Unreadable> {
    let text = fields.get(name).and_then(|value| str::from_utf8(value).ok());
    text.and_then(|text| text.parse().ok()).ok_or(Unreadable::Corrupt)
}

pub fn key(id: impl std::fmt::Display) -> String {
    format!("bulpgia:room:{id}")
}

fn member_field(number: u16) -> String {
    format!("member:{number}")
}

fn token_field(token: TokenHash) -> String {
    format!("token:{}", String::from(token))
}
