//! The one way to write a record, which `write.lua` carries out.
//!
//! A record is kept after the ids of its last 16 writes, newest first, and a newline. A write that is
//! sent again after a cut connection finds its own id there, and so applies once. If both that id and
//! the one it expected are gone, it is `overtaken`: it may have landed unseen. A room's head is never
//! called that, since joins overtake each other all the time, and any change to it can be run again.

use redis::{Cmd, ToRedisArgs};

use super::link::Link;
use super::{CHANNEL, listener};
use crate::clock::Clock;
use crate::game::Moment;
use crate::store::StoreError;
use crate::store::durable::Loaded;
use crate::store::rooms::{RoomWrite, change_log};
use crate::store::watchers::Topic;

const WRITE_ID_BYTES: usize = 12;

// Sent whole each time: a node that has restarted or just joined knows no script by its hash.
const GROW: &str = concat!("#!lua\n", include_str!("write.lua"));
/// A full store takes nothing new, but lets the games in it go on.
const CHANGE: &str = concat!("#!lua flags=allow-oom\n", include_str!("write.lua"));

pub struct Write(Cmd);

impl Write {
    /// To a game or duel. One that is new has no watchers to tell.
    pub fn of_record(key: &str, is_new: bool, topic: Topic, ttl_ms: String) -> Self {
        let mut write = Self::new(key, is_new, (!is_new).then_some(topic), ttl_ms);
        write.0.arg(("", "", ""));
        write
    }

    pub fn of_room(key: &str, room: &RoomWrite, ttl_ms: String) -> Self {
        let mut write = Self::new(key, room.places() > 0, Some(room.topic()), ttl_ms);
        write.0.arg((room.stage, change_log::entry(room.number()), change_log::MOST_BYTES));
        write
    }

    fn new(key: &str, grows: bool, topic: Option<Topic>, ttl_ms: String) -> Self {
        let write_id = format!("{:0WRITE_ID_BYTES$x}", rand::random::<u64>() >> 16);
        let message = topic.map(listener::message).unwrap_or_default();
        let mut command = Cmd::with_capacity(32, CHANGE.len() + 1024);
        command.arg(("EVAL", if grows { GROW } else { CHANGE }, 1, key));
        command.arg((write_id, ttl_ms, CHANNEL, message));
        Self(command)
    }

    /// Nothing is written unless `previous` is still in `field`. An empty `record` deletes it.
    pub fn swap(&mut self, field: &str, previous: Option<&Loaded>, record: &[u8]) {
        self.0.arg((field, previous.map_or(&[][..], |previous| &previous.write_id), record));
    }

    /// A field that holds no record. An empty `value` deletes it.
    pub fn set(&mut self, field: &str, value: impl ToRedisArgs) {
        self.0.arg((field, "*", value));
    }

    /// Returns whether its conditions held.
    pub async fn send(&self, link: &Link) -> Result<bool, StoreError> {
        let (verdict, may_be_repeated) = link.query_noting_repeats::<String>(&self.0).await?;
        if verdict == "overtaken" && may_be_repeated {
            let cause = "too many writes overtook this one to tell if it landed";
            return Err(StoreError::Unavailable(cause.into()));
        }
        Ok(verdict == "written")
    }
}

/// In milliseconds, or empty for never.
pub fn ttl_until(expiry: Moment, clock: &Clock) -> String {
    let left = expiry.finite().map(|expiry| clock.now().until(expiry).as_millis().max(1));
    left.map_or(String::new(), |left| left.to_string())
}

/// A head of format 2 has no ids before it, and so is compared whole.
pub fn loaded(mut value: Vec<u8>) -> Loaded {
    let Some(newline) = value.iter().position(|&byte| byte == b'\n') else {
        return Loaded { encoded: value.clone(), write_id: value };
    };
    let encoded = value.split_off(newline + 1);
    value.truncate(WRITE_ID_BYTES);
    Loaded { encoded, write_id: value }
}
