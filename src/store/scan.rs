//! Reads all that a durable store holds, expired or not. It writes nothing, and holds up no server.

use uuid::Uuid;

use super::format::{self, Unreadable, decode_member, decode_room};
use super::{Address, Meta, State, StoreError, redis, sqlite};
use crate::game::Moment;
use crate::game::room::Roster;

/// Few enough to hold, and enough that asking again costs little.
pub(super) const BATCH: usize = 200;

/// As a store has it.
pub(super) enum Encoded {
    Record(Vec<u8>),
    Room { head: Vec<u8>, changed_at: Moment, members: Vec<Vec<u8>> },
}

#[expect(clippy::large_enum_variant, reason = "only one is held at a time")]
pub enum Stored {
    Record(State, Meta),
    /// With its last change.
    Room(Roster, Moment),
}

/// Calls `visit` for each game, duel, alias and room, until that fails.
pub async fn scan<E: From<StoreError>>(
    address: &Address,
    mut visit: impl FnMut(Uuid, Result<Stored, Unreadable>) -> Result<(), E>,
) -> Result<(), E> {
    let visit = |id, encoded: Result<Encoded, _>| visit(id, encoded.and_then(decode));
    match address {
        Address::Memory => {
            Err(StoreError::Unavailable("only its own server can read it".into()).into())
        }
        Address::Sqlite(path) => sqlite::scan(path, visit),
        Address::Redis(address) => redis::scan(address, visit).await,
    }
}

/// A room with one corrupt player is corrupt, since the others' ranks would be wrong.
fn decode(encoded: Encoded) -> Result<Stored, Unreadable> {
    match encoded {
        Encoded::Record(bytes) => {
            format::decode(&bytes).map(|record| Stored::Record(record.state, record.meta))
        }
        Encoded::Room { head, changed_at, members } => {
            let mut roster = Roster::new(decode_room(&head)?);
            for member in members {
                roster.put(decode_member(&member, &roster.room)?);
            }
            Ok(Stored::Room(roster, changed_at))
        }
    }
}
