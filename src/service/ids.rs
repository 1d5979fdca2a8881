//! Ids that lead to something with no index: each is what it stands for, enciphered under the
//! store's key. So they need no record, no expiry and no slot of their own.

use aes::Aes128;
use aes::cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
use sha2::{Digest, Sha256};
use uuid::{Builder, Uuid, Variant, Version};

use crate::game::room::{Member, SALT_BYTES, Salt};

/// A room's game id holds the start of the room's id, the seat's salt, and the player's number.
const SALT_AT: usize = NUMBER_AT - SALT_BYTES;
const NUMBER_AT: usize = 14;
/// UUID versions that no other id has. They say only how to read the id.
const SALTED: Version = Version::SortMac;
const UNSALTED: Version = Version::Custom;

/// Where a game's id leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameAt {
    Solo(Uuid),
    InRoom(Seat),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat {
    pub room: Uuid,
    pub player: u16,
    /// The id of a room of format 2 or 3 leaves no bytes for it.
    salt: Option<Salt>,
}

impl Seat {
    pub fn of(room: Uuid, member: &Member) -> Self {
        Self { room, player: member.number, salt: member.salt.filter(|_| takes_salt(room)) }
    }

    pub fn game_id(self, key: &str) -> Uuid {
        let mut plain = self.room.into_bytes();
        plain[NUMBER_AT..].copy_from_slice(&self.player.to_be_bytes());
        self.salt.inspect(|salt| plain[SALT_AT..NUMBER_AT].copy_from_slice(salt));
        let version = if self.salt.is_some() { SALTED } else { UNSALTED };
        let cipher = cipher(key, "room game");
        let plain = Builder::from_bytes(plain).with_version(version).into_uuid();
        walk(plain, |block| cipher.encrypt_block(block))
    }
}

/// A random UUID, but for its last five bytes, which follow from the rest. That leaves room for a
/// seat in the ids of its games.
pub fn new_room_id() -> Uuid {
    room_id_from(Uuid::new_v4().into_bytes(), SALT_AT)
}

pub fn takes_salt(room: Uuid) -> bool {
    room == room_id_from(room.into_bytes(), SALT_AT)
}

/// A made-up id leads to some game or room that does not exist. Only a room's game needs the key.
pub fn locate<K: AsRef<str>>(game: Uuid, key: impl FnOnce() -> K) -> GameAt {
    let Some(version @ (SALTED | UNSALTED)) = version_of(game) else { return GameAt::Solo(game) };
    let cipher = cipher(key().as_ref(), "room game");
    let plain = walk(game, |block| cipher.decrypt_block(block)).into_bytes();
    let salt = (version == SALTED).then(|| std::array::from_fn(|at| plain[SALT_AT + at]));
    GameAt::InRoom(Seat {
        room: room_id_from(plain, if salt.is_some() { SALT_AT } else { NUMBER_AT }),
        player: u16::from_be_bytes([plain[NUMBER_AT], plain[NUMBER_AT + 1]]),
        salt,
    })
}

/// With its letter it is no UUID, so no route takes it for a game's id.
pub fn watch_id(key: &str, game: Uuid) -> String {
    let mut block = game.into_bytes().into();
    cipher(key, "watch").encrypt_block(&mut block);
    format!("w{}", Uuid::from_bytes(block.into()).simple())
}

pub fn watched_game(key: &str, watch_id: &str) -> Option<Uuid> {
    let mut block = Uuid::try_parse(watch_id.strip_prefix('w')?).ok()?.into_bytes().into();
    cipher(key, "watch").decrypt_block(&mut block);
    Some(Uuid::from_bytes(block.into()))
}

/// Works out the bytes from `first` on.
fn room_id_from(mut bytes: [u8; 16], first: usize) -> Uuid {
    for at in first..NUMBER_AT {
        bytes[at] = bytes[at - 9] ^ bytes[at - 8];
    }
    (bytes[14], bytes[15]) = (bytes[0] ^ bytes[10], bytes[1] ^ bytes[11]);
    Builder::from_bytes(bytes).with_version(Version::Random).into_uuid()
}

fn version_of(id: Uuid) -> Option<Version> {
    id.get_version().filter(|_| id.get_variant() == Variant::RFC4122)
}

/// Cycle walking: repeats `step` until the block is a UUID of the same version again, which takes 64
/// steps on average. It always ends, since a cipher's cycle comes back to `start`.
fn walk(start: Uuid, step: impl Fn(&mut aes::Block)) -> Uuid {
    let mut block = start.into_bytes().into();
    loop {
        step(&mut block);
        let id = Uuid::from_bytes(block.into());
        if version_of(id) == version_of(start) {
            return id;
        }
    }
}

fn cipher(key: &str, purpose: &str) -> Aes128 {
    let hash = Sha256::new_with_prefix("bulpgia ids 1 ")
        .chain_update(purpose)
        .chain_update(key)
        .finalize();
    Aes128::new(&std::array::from_fn::<u8, 16, _>(|at| hash[at]).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_leads_back_only_under_its_own_key() {
        for (player, salt) in [(0, None), (1, Some([0; 3])), (999, None), (u16::MAX, Some([7; 3]))]
        {
            let seat = Seat { room: new_room_id(), player, salt };
            let game = seat.game_id("key");
            assert_eq!(locate(game, || "key"), GameAt::InRoom(seat));
            assert!(
                matches!(locate(game, || "another"), GameAt::InRoom(other) if other.room != seat.room)
            );
            assert_eq!(watched_game("key", &watch_id("key", game)), Some(game));
            assert_ne!(watched_game("another", &watch_id("key", game)), Some(game));
        }
    }

    /// People keep these ids, so no release may derive others. The vectors are from a separate
    /// implementation.
    #[test]
    fn ids_never_change() {
        let room = "6f1c2a9e-3b7d-4c55-9a41-0d8e5f7b6292".parse().unwrap();
        let game_id = |salt| Seat { room, player: 7, salt }.game_id("key").to_string();
        assert_eq!(game_id(None), "26e89c19-3344-8dfd-96da-81333d527cae");
        assert_eq!(game_id(Some([1, 2, 3])), "986fdf47-eb0f-6775-bfda-98d4e6819110");
        assert!(
            !takes_salt(room)
                && takes_salt("6f1c2a9e-3b7d-4c55-9a41-0db4a54662a8".parse().unwrap())
        );
        assert_eq!(watch_id("key", room), "wfe18c1baa0e7884927fb6f5f1c0a5430");
    }
}
