//! The stored form of a record: JSON that says its own format. Every later release must read it.
//!
//! A record with a newer format or an unknown field is refused, so that no server ever rewrites
//! what it does not fully understand.
//!
//! Scores are not stored, since the secret and the guesses give them. Times are in milliseconds.
//! What has its usual value is left out, which nearly halves what a guess reads and writes.

mod duel;
mod game;
mod room;
mod rules;
#[cfg(test)]
mod tests;
mod upgrade;

use duel::StoredDuel;
use game::StoredGame;
pub use room::{decode_member, decode_room, encode_member, encode_room};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::record::{Alias, Meta, Record, State};
use crate::game::Moment;

/// The format that records are written in.
const FORMAT: u32 = 4;

/// Says what is wrong with a record and nothing of what is in it, so that it may be logged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("a stored record has format {0}, and this release reads up to format {FORMAT}")]
    Format(u32),
    #[error("a stored record is corrupt")]
    Corrupt,
}

pub fn encode(record: &Record) -> Vec<u8> {
    let Meta { version, created_at, changed_at, expires_at } = record.meta;
    let stored = StoredRecord {
        format: FORMAT,
        version,
        created_at,
        changed_at,
        expires_at: expires_at.finite(),
        state: match &record.state {
            State::Game(game) => StoredState::Game(StoredGame::of(game)),
            State::Duel(duel) => StoredState::Duel(Box::new(StoredDuel::of(duel))),
            &State::Alias(Alias { target, used_at, until }) => {
                StoredState::Alias { target, used_at, until }
            }
        },
    };
    to_json(&stored)
}

pub fn decode(bytes: &[u8]) -> Result<Record, Unreadable> {
    from_json(bytes, |stored: &StoredRecord| stored.format)?.restore().ok_or(Unreadable::Corrupt)
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn to_json(stored: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(stored).expect("structs of strings and numbers always serialise")
}

fn from_json<T: DeserializeOwned>(bytes: &[u8], format_of: fn(&T) -> u32) -> Result<T, Unreadable> {
    match serde_json::from_slice(bytes).ok().filter(|stored| format_of(stored) == FORMAT) {
        Some(stored) => Ok(stored),
        None => serde_json::from_value(upgrade::to_current(bytes)?).or(Err(Unreadable::Corrupt)),
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredRecord {
    format: u32,
    version: u64,
    created_at: Moment,
    changed_at: Moment,
    expires_at: Option<Moment>,
    state: StoredState,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum StoredState {
    Game(StoredGame),
    Duel(Box<StoredDuel>),
    Alias { target: Uuid, used_at: Moment, until: Option<Moment> },
}

impl StoredRecord {
    fn restore(self) -> Option<Record> {
        let Self { version, created_at, changed_at, .. } = self;
        let expires_at = self.expires_at.unwrap_or(Moment::NEVER);
        let state = match self.state {
            StoredState::Game(game) => State::Game(game.restore()?),
            StoredState::Duel(duel) => State::Duel(Box::new(duel.restore()?)),
            StoredState::Alias { target, used_at, until } => {
                State::Alias(Alias { target, used_at, until })
            }
        };
        Some(Record { meta: Meta { version, created_at, changed_at, expires_at }, state })
    }
}
