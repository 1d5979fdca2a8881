//! A room's head and each of its members are records of their own.

use std::time::Duration;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use uuid::Uuid;

use super::game::{StoredEnding, StoredGame};
use super::rules::{StoredGuess, restore_guesses, restore_secret, store_guesses};
use super::{FORMAT, Unreadable, from_json, is_default, to_json};
use crate::game::room::{Door, MAX_PLAYERS, Member, Pin, Reveal, Room, Salt, Settings};
use crate::game::{Game, Mode, Moment, TokenHash};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredHead {
    format: u32,
    #[serde(with = "StoredRoom")]
    room: Room,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Room", deny_unknown_fields)]
struct StoredRoom {
    #[serde(with = "StoredSettings")]
    settings: Settings,
    #[serde(rename = "host_sha256")]
    host: TokenHash,
    #[serde(rename = "game", serialize_with = "store_game", deserialize_with = "restore_game")]
    blank: Game,
    #[serde(rename = "own_codes", default, skip_serializing_if = "is_default")]
    has_own_codes: bool,
    created_at: Moment,
    started_at: Option<Moment>,
    finished_at: Option<Moment>,
    #[serde(with = "StoredDoor")]
    door: Door,
    joined: u16,
    present: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    handovers: u32,
    next_id: Uuid,
    next_opened: bool,
    round: u32,
    previous_id: Option<Uuid>,
    #[serde(default, serialize_with = "store_pin", deserialize_with = "restore_pin")]
    pin: Option<Pin>,
    #[serde(rename = "played")]
    is_played: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    absent: Vec<(TokenHash, u32)>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Settings", deny_unknown_fields)]
struct StoredSettings {
    title: Option<String>,
    host_name: Option<String>,
    lobby: bool,
    late_joins: bool,
    time_limit: Option<u32>,
    max_players: u16,
    hints: bool,
    #[serde(with = "StoredReveal")]
    reveal: Reveal,
    host_sees: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    own_codes: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    invite_only: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Reveal", rename_all = "snake_case")]
enum StoredReveal {
    AtClose,
    AtFinish,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Door", rename_all = "snake_case")]
enum StoredDoor {
    Open,
    Shut,
    Locked,
}

/// The rules are the head's, and so is the secret unless the room has own codes.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredMember {
    format: u32,
    number: u16,
    name: Option<String>,
    token_sha256: Option<TokenHash>,
    salt: Option<Salt>,
    #[serde(default, skip_serializing_if = "is_default")]
    secret: Option<String>,
    guesses: Vec<StoredGuess>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    by: Vec<Option<String>>,
    #[serde(default, skip_serializing_if = "is_default")]
    ending: Option<StoredEnding>,
    #[serde(default, skip_serializing_if = "is_default")]
    hints_used: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    hinted_this_turn: bool,
    version: u64,
    joined_at: Moment,
    changed_at: Moment,
    #[serde(default, skip_serializing_if = "is_default")]
    took_ms: Option<u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    deleted: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    earlier_points: u32,
}

pub fn encode_room(room: &Room) -> Vec<u8> {
    to_json(&StoredHead { format: FORMAT, room: room.clone() })
}

pub fn decode_room(bytes: &[u8]) -> Result<Room, Unreadable> {
    let room = from_json(bytes, |stored: &StoredHead| stored.format)?.room;
    let is_sound = room.blank == room.blank.afresh(Mode::IN_ROOM)
        && room.settings.max_players <= MAX_PLAYERS
        && room.present <= room.joined;
    is_sound.then_some(room).ok_or(Unreadable::Corrupt)
}

pub fn encode_member(member: &Member, room: &Room) -> Vec<u8> {
    let game = &member.game;
    to_json(&StoredMember {
        format: FORMAT,
        number: member.number,
        name: member.name.clone(),
        token_sha256: member.token,
        salt: member.salt,
        secret: room.has_own_codes.then(|| game.secret_to_store().to_hex()),
        guesses: store_guesses(game.board()),
        by: game.names().into(),
        ending: game.ending().map(StoredEnding),
        hints_used: game.hints_used(),
        hinted_this_turn: game.hinted_this_turn(),
        version: member.version,
        joined_at: member.joined_at,
        changed_at: member.changed_at,
        took_ms: member.took.map(|took| took.as_millis() as u64),
        deleted: member.deleted,
        earlier_points: member.earlier_points,
    })
}

pub fn decode_member(bytes: &[u8], room: &Room) -> Result<Member, Unreadable> {
    let stored = from_json(bytes, |stored: &StoredMember| stored.format)?;
    let guesses = restore_guesses(&stored.guesses).ok_or(Unreadable::Corrupt)?;
    let own_game = |hex: String| {
        Some(Game::start(room.rules().clone(), restore_secret(room.rules(), &hex)?, Mode::IN_ROOM))
    };
    let blank = if room.has_own_codes {
        stored.secret.and_then(own_game)
    } else {
        Some(room.blank.clone())
    };
    let (blank, ending) = (blank.ok_or(Unreadable::Corrupt)?, stored.ending.map(|ending| ending.0));
    let game = blank.restore(&guesses, ending, stored.hints_used, stored.hinted_this_turn);
    let game = game.and_then(|game| game.with_names(stored.by)).ok_or(Unreadable::Corrupt)?;
    Ok(Member {
        number: stored.number,
        name: stored.name,
        token: stored.token_sha256,
        salt: stored.salt,
        // The result that a room was made from is over, though format 2 lost that it had been closed.
        game: if stored.token_sha256.is_none() { game.close().into_room() } else { game },
        version: stored.version,
        joined_at: stored.joined_at,
        changed_at: stored.changed_at,
        took: stored.took_ms.map(Duration::from_millis),
        deleted: stored.deleted,
        earlier_points: stored.earlier_points,
    })
}

fn store_game<S: Serializer>(game: &Game, serializer: S) -> Result<S::Ok, S::Error> {
    StoredGame::of(game).serialize(serializer)
}

fn restore_game<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Game, D::Error> {
    StoredGame::deserialize(deserializer)?.restore().ok_or(Error::custom("no such game"))
}

fn store_pin<S: Serializer>(pin: &Option<Pin>, serializer: S) -> Result<S::Ok, S::Error> {
    pin.map(|pin| pin.0).serialize(serializer)
}

fn restore_pin<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Pin>, D::Error> {
    Ok(Option::deserialize(deserializer)?.map(Pin))
}
