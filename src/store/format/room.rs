//! A room's head and each of its members are records of their own.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::game::{StoredEnding, StoredGame};
use super::rules::{StoredGuess, restore_guesses, store_guesses};
use super::{FORMAT, Unreadable, from_json, to_json};
use crate::game::room::{Door, MAX_PLAYERS, Member, Reveal, Room, Settings};
use crate::game::{Mode, Moment, TokenHash};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredRoom {
    format: u32,
    #[serde(with = "StoredSettings")]
    settings: Settings,
    host_sha256: String,
    game: StoredGame,
    created_at: i64,
    started_at: Option<i64>,
    finished_at: Option<i64>,
    #[serde(with = "StoredDoor")]
    door: Door,
    joined: u16,
    present: u16,
    next_id: Uuid,
    next_opened: bool,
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

/// The rules and the secret are the head's.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredMember {
    format: u32,
    number: u16,
    name: Option<String>,
    token_sha256: Option<String>,
    guesses: Vec<StoredGuess>,
    ending: Option<StoredEnding>,
    hints_used: u8,
    hinted_this_turn: bool,
    version: u64,
    joined_at: i64,
    changed_at: i64,
    took_ms: Option<u64>,
    deleted: bool,
}

pub fn encode_room(room: &Room) -> Vec<u8> {
    let Room {
        settings,
        host,
        blank,
        created_at,
        started_at,
        finished_at,
        door,
        joined,
        present,
        next_id,
        next_opened,
    } = room.clone();
    to_json(&StoredRoom {
        format: FORMAT,
        settings,
        host_sha256: host.to_hex(),
        game: StoredGame::of(&blank),
        created_at: created_at.millis(),
        started_at: started_at.map(Moment::millis),
        finished_at: finished_at.map(Moment::millis),
        door,
        joined,
        present,
        next_id,
        next_opened,
    })
}

pub fn decode_room(bytes: &[u8]) -> Result<Room, Unreadable> {
    let stored = from_json(bytes, |stored: &StoredRoom| stored.format)?;
    let blank = stored.game.restore().filter(|game| *game == game.afresh(Mode::IN_ROOM));
    if stored.settings.max_players > MAX_PLAYERS || stored.present > stored.joined {
        return Err(Unreadable::Corrupt);
    }
    Ok(Room {
        settings: stored.settings,
        host: TokenHash::from_hex(&stored.host_sha256).ok_or(Unreadable::Corrupt)?,
        blank: blank.ok_or(Unreadable::Corrupt)?,
        created_at: Moment::from_millis(stored.created_at),
        started_at: stored.started_at.map(Moment::from_millis),
        finished_at: stored.finished_at.map(Moment::from_millis),
        door: stored.door,
        joined: stored.joined,
        present: stored.present,
        next_id: stored.next_id,
        next_opened: stored.next_opened,
    })
}

pub fn encode_member(member: &Member) -> Vec<u8> {
    let &Member {
        number,
        ref name,
        token,
        ref game,
        version,
        joined_at,
        changed_at,
        took,
        deleted,
    } = member;
    to_json(&StoredMember {
        format: FORMAT,
        number,
        name: name.clone(),
        token_sha256: token.map(TokenHash::to_hex),
        guesses: store_guesses(game.board()),
        ending: game.ending().map(StoredEnding),
        hints_used: game.hints_used(),
        hinted_this_turn: game.hinted_this_turn(),
        version,
        joined_at: joined_at.millis(),
        changed_at: changed_at.millis(),
        took_ms: took.map(|took| took.as_millis() as u64),
        deleted,
    })
}

pub fn decode_member(bytes: &[u8], room: &Room) -> Result<Member, Unreadable> {
    let stored = from_json(bytes, |stored: &StoredMember| stored.format)?;
    let game = restore_guesses(&stored.guesses).and_then(|guesses| {
        room.blank.clone().restore(
            &guesses,
            stored.ending.map(|ending| ending.0),
            stored.hints_used,
            stored.hinted_this_turn,
        )
    });
    // The result that a room was made from is over, though format 2 lost that it had been closed.
    let game = game
        .map(|game| if stored.token_sha256.is_none() { game.close().into_room() } else { game });
    let token = stored.token_sha256.map(|hex| TokenHash::from_hex(&hex).ok_or(Unreadable::Corrupt));
    Ok(Member {
        number: stored.number,
        name: stored.name,
        token: token.transpose()?,
        game: game.ok_or(Unreadable::Corrupt)?,
        version: stored.version,
        joined_at: Moment::from_millis(stored.joined_at),
        changed_at: Moment::from_millis(stored.changed_at),
        took: stored.took_ms.map(Duration::from_millis),
        deleted: stored.deleted,
    })
}
