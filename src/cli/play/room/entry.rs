//! Getting into a room: as its host, as a player, or to watch.

use serde::Deserialize;
use serde_json::{Value, json};
use uuid::Uuid;

use super::Visit;
use crate::cli::client::wire::{self, Room, Status};
use crate::cli::client::{Seats, Server, new_token};
use crate::cli::play::{Player, keep_seat};
use crate::cli::terminal::Terminal;
use crate::cli::{Failure, Setback};
use crate::game::Rules;

/// A player's place. One who came by their game's own link has no known number.
pub struct Place {
    pub number: Option<u16>,
    pub game: wire::Game,
}

#[derive(Deserialize)]
pub struct Hosted {
    pub room: Room,
}

/// `settings` are fields of the request.
pub fn host(
    server: &Server,
    player: &Player,
    rules: Rules,
    mut settings: Value,
) -> Result<(), Failure> {
    let token = new_token();
    settings["rules"] = wire::rules(&rules);
    (settings["name"], settings["token"]) = (json!(player.name), json!(token));
    let Hosted { room } = server.post("rooms", &settings)?;
    Terminal::with(rules, |terminal| {
        keep_seat(terminal, &host_seat(server, room.id), player.name.as_deref(), &token);
        terminal.say(&format!("Send this link to the players: {}", server.link("room", room.id)));
        let (room, place) = enter(terminal, server, player, room)?;
        Visit::new(server, player, room, place, Some(token))?.play(terminal)
    })
}

/// Returns to this user's place, in the latest round that has one, or takes a new one, or watches.
pub fn visit(server: &Server, player: &Player, id: Uuid) -> Result<(), Failure> {
    let room: Room = server.get(&format!("rooms/{id}"))?;
    let has_seat =
        |id| seats(server, id).token(None).or(host_seat(server, id).token(None)).is_some();
    if let Some(next) = room.next_room_id.filter(|&next| next != id && has_seat(next)) {
        return visit(server, player, next);
    }
    if !(room.open || player.only_watches || room.status == Status::Finished || has_seat(id)) {
        return Err("this room is full, or takes no more players; to watch it, add --watch".into());
    }
    let host_token = host_seat(server, id).token(player.name.as_deref());
    Terminal::with(room.rules.clone(), |terminal| {
        let (room, place) = enter(terminal, server, player, room)?;
        Visit::new(server, player, room, place, host_token)?.play(terminal)
    })
}

/// For the link of a game that is in the room `id`.
pub fn resume(server: &Server, player: &Player, id: Uuid, game: wire::Game) -> Result<(), Failure> {
    let (room, rules) = (server.get(&format!("rooms/{id}"))?, game.rules.clone());
    let visit = Visit::new(server, player, room, Some(Place { number: None, game }), None)?;
    Terminal::with(rules, |terminal| visit.play(terminal))
}

/// The room as it is afterwards, and no place for one who can only watch.
pub fn enter(
    terminal: &mut Terminal,
    server: &Server,
    player: &Player,
    room: Room,
) -> Result<(Room, Option<Place>), Setback> {
    #[derive(Deserialize)]
    struct Joined {
        player: u16,
        game: wire::Game,
        room: Room,
    }
    let (name, seats) = (player.name.as_deref(), seats(server, room.id));
    let token = match seats.token(name).or_else(|| seats.token(None).filter(|_| !room.open)) {
        _ if player.only_watches => return Ok((room, None)),
        Some(token) => token,
        None if !room.open => return Ok((room, None)),
        None => {
            // Kept before it is sent, so that a lost answer cannot lose the place.
            let token = new_token();
            keep_seat(terminal, &seats, name, &token);
            token
        }
    };
    let request = json!({"name": name, "token": token});
    let Joined { player, game, room } =
        server.post(&format!("rooms/{}/players", room.id), &request)?;
    Ok((room, Some(Place { number: Some(player), game })))
}

fn seats(server: &Server, id: Uuid) -> Seats {
    Seats::at(server, &format!("rooms/{id}"))
}

pub fn host_seat(server: &Server, id: Uuid) -> Seats {
    Seats::at(server, &format!("rooms/{id}/host"))
}
