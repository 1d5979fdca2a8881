//! Ids that lead to something with no index: each is what it stands for, enciphered under the
//! store's key. So they need no record, no expiry and no slot of their own.

use aes::Aes128;
use aes::cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
use sha2::{Digest, Sha256};
use uuid::{Builder, Uuid, Variant, Version};

/// Where a game's id leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameAt {
    Solo(Uuid),
    InRoom { room: Uuid, player: u16 },
}

/// A random UUID, but for its last two bytes, which follow from the rest. That leaves a player's
/// number room in the ids of its games.
pub fn new_room_id() -> Uuid {
    room_id_from(Uuid::new_v4().into_bytes())
}

pub fn game_id(key: &str, room: Uuid, player: u16) -> Uuid {
    let mut plain = room.into_bytes();
    plain[14..].copy_from_slice(&player.to_be_bytes());
    let cipher = cipher(key, "room game");
    walk(Uuid::new_v8(plain), |block| cipher.encrypt_block(block))
}

/// A made-up id leads to some game or room that does not exist. Only a room's game needs the key.
pub fn locate<K: AsRef<str>>(game: Uuid, key: impl FnOnce() -> K) -> GameAt {
    if !is_marked(game) {
        return GameAt::Solo(game);
    }
    let cipher = cipher(key().as_ref(), "room game");
    let plain = walk(game, |block| cipher.decrypt_block(block)).into_bytes();
    GameAt::InRoom { room: room_id_from(plain), player: u16::from_be_bytes([plain[14], plain[15]]) }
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

fn room_id_from(mut bytes: [u8; 16]) -> Uuid {
    (bytes[14], bytes[15]) = (bytes[0] ^ bytes[10], bytes[1] ^ bytes[11]);
    Builder::from_bytes(bytes).with_version(Version::Random).into_uuid()
}

fn is_marked(id: Uuid) -> bool {
    id.get_version_num() == 8 && id.get_variant() == Variant::RFC4122
}

/// Cycle walking: repeats `step` until the block is a version-8 UUID again, which takes 64 steps on
/// average. It always ends, since a cipher's cycle comes back to `start`.
fn walk(start: Uuid, step: impl Fn(&mut aes::Block)) -> Uuid {
    let mut block = start.into_bytes().into();
    loop {
        step(&mut block);
        let id = Uuid::from_bytes(block.into());
        if is_marked(id) {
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
        for player in [0, 1, 999, u16::MAX] {
            let room = new_room_id();
            let game = game_id("key", room, player);
            assert_eq!(locate(game, || "key"), GameAt::InRoom { room, player });
            assert!(
                matches!(locate(game, || "another"), GameAt::InRoom { room: other, .. } if other != room)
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
        assert_eq!(game_id("key", room, 7).to_string(), "26e89c19-3344-8dfd-96da-81333d527cae");
        assert_eq!(watch_id("key", room), "wfe18c1baa0e7884927fb6f5f1c0a5430");
    }
}
