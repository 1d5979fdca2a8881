//! Getting into a room: as its host, as a player, or to watch.

use uuid::Uuid;

use super::{Round, standings};
use crate::api::{self, Room, RoomStatus};
use crate::cli::client::{Access, Seats, Server, new_token, read};
use crate::cli::play::{Player, announce_return, keep_seat};
use crate::cli::terminal::Terminal;
use crate::cli::{CliError, Failure};
use crate::game::Rules;
use crate::game::room::Pin;
use crate::http::token_like;

/// How many rounds back a seat is looked for.
const MOST_ROUNDS: usize = 50;

/// A player's place. One who came by their game's own link has no known number or token.
pub struct Place {
    pub number: Option<u16>,
    pub token: Option<String>,
    pub game: api::Game,
}

pub fn host(
    server: &Server,
    player: &Player,
    rules: Rules,
    settings: api::NewRoom,
) -> Result<(), Failure> {
    let request = api::NewRoom { name: player.name.clone(), pin: Some(true), ..settings };
    let api::HostedRoom { room, token } = server.post_with_rules("rooms", &rules, request)?;
    Terminal::with(rules, |terminal| {
        keep_seat(terminal, &host_seat(server, room.id), player.name.as_deref(), &token);
        terminal
            .say(&format!("Send this link to the players: {}", server.invitation("room", room.id)));
        if let Some(pin) = room.pin.as_ref().and_then(|pin| pin.parse::<Pin>().ok()) {
            terminal.remark(&format!("Or they type the PIN {pin} at {}/join", server.public_url()));
        }
        server.reach_warning().inspect(|warning| terminal.remark(warning));
        let (room, place) = enter(terminal, server, player, room, None)?;
        Round::new(server, player, room, place, Some(token))?.play(terminal)
    })
}

pub fn visit_pin(server: &Server, player: &Player, pin: Pin) -> Result<(), Failure> {
    match server.get(&format!("pins/{pin}")) {
        Ok(api::PinnedRoom { room_id }) => visit(server, player, room_id),
        Err(CliError::Gone(_)) => {
            Err("no room on that server has this PIN; check its digits".into())
        }
        Err(cause) => Err(cause.into()),
    }
}

/// Keeps the token of a seat's or a host's link, if the room knows it.
pub fn visit_with(server: &Server, player: &Player, access: Access) -> Result<(), Failure> {
    let Access { room: id, is_host, tokens } = access;
    for token in tokens.into_iter().filter(|token| token_like(token.clone(), "").is_ok()) {
        match server.with_token(&token).get::<Room>(&format!("rooms/{id}")) {
            Ok(room) if is_host || room.player.is_some() => {
                let seats = if is_host { host_seat(server, id) } else { seats(server, id) };
                seats.keep(player.name.as_deref(), &token)?;
                return visit(server, player, id);
            }
            Ok(_) | Err(CliError::Stranger) => {}
            Err(cause) => return Err(cause.into()),
        }
    }
    Err("that link is mistyped, or its seat has been handed on; ask for a new one".into())
}

/// The round after `room`, unless there is none or it has been deleted.
pub fn round_after(server: &Server, room: &Room) -> Result<Option<Room>, CliError> {
    let next = room.next_room_id.filter(|&next| next != room.id);
    match next.map(|next| server.get(&format!("rooms/{next}"))).transpose() {
        Err(CliError::Gone(_)) => Ok(None),
        found => found,
    }
}

/// Returns to this user's place, in the latest round that has one, or takes a new one, or watches.
pub fn visit(server: &Server, player: &Player, id: Uuid) -> Result<(), Failure> {
    let room: Room = server.get(&format!("rooms/{id}"))?;
    let has_seat =
        |id| seats(server, id).token(None).or(host_seat(server, id).token(None)).is_some();
    if let Some(next) = round_after(server, &room)?.filter(|next| has_seat(next.id)) {
        return visit(server, player, next.id);
    }
    let (name, seats) = (player.name.as_deref(), seats(server, id));
    let token = seats.named(name).or_else(|| kept_token(server, player, &room));
    let token = token.or_else(|| seats.token(None).filter(|_| name.is_none() || !room.open));
    let may_enter = room.open || has_seat(id) || token.is_some();
    if !(may_enter || player.only_watches || room.status == RoomStatus::Finished) {
        return Err(
            "this room is full, or its host has shut the door; to watch it, add --watch".into()
        );
    }
    let host_token = host_seat(server, id).token(name);
    // A host who comes from another device plays only if they give a name.
    let only_hosts = host_token.is_some() && token.is_none() && name.is_none();
    let player = &Player { only_watches: player.only_watches || only_hosts, ..player.clone() };
    Terminal::with(read::rules(&room.rules)?, |terminal| {
        let is_return = token.is_some();
        let (room, place) = enter(terminal, server, player, room, token)?;
        let number = place.as_ref().and_then(|place| place.number).filter(|_| is_return);
        if let Some(own) = room.players.iter().find(|own| Some(own.player) == number) {
            announce_return(terminal, &standings::name(&room, own, None), room.open);
        }
        Round::new(server, player, room, place, host_token)?.play(terminal)
    })
}

/// For the link of a game that is in the room `id`.
pub fn resume(server: &Server, player: &Player, id: Uuid, game: api::Game) -> Result<(), Failure> {
    let (room, rules) = (server.get(&format!("rooms/{id}"))?, read::rules(&game.state.rules)?);
    let visit =
        Round::new(server, player, room, Some(Place { number: None, token: None, game }), None)?;
    Terminal::with(rules, |terminal| visit.play(terminal))
}

/// The token of this user's seat in an earlier round, whose players `room` has kept.
fn kept_token(server: &Server, player: &Player, room: &Room) -> Option<String> {
    let before = |id: &Uuid| server.get::<Room>(&format!("rooms/{id}")).ok()?.previous_room_id;
    let mut earlier = std::iter::successors(room.previous_room_id, before).take(MOST_ROUNDS);
    earlier.find_map(|id| seats(server, id).token(player.name.as_deref()))
}

/// The room as it is afterwards, and no place for one who can only watch. Without the `token` of a
/// place, it takes a new one.
pub fn enter(
    terminal: &mut Terminal,
    server: &Server,
    player: &Player,
    room: Room,
    token: Option<String>,
) -> Result<(Room, Option<Place>), CliError> {
    if player.only_watches || token.is_none() && !room.open {
        return Ok((room, None));
    }
    let (name, token) = (player.name.as_deref(), token.unwrap_or_else(new_token));
    // Kept before it is sent, so that a lost answer cannot lose the place.
    keep_seat(terminal, &seats(server, room.id), name, &token);
    let request = api::NewRoomPlayer { name: player.name.clone(), token: Some(token) };
    let as_host = host_seat(server, room.id).token(name).map(|token| server.with_token(&token));
    let joined =
        as_host.as_ref().unwrap_or(server).post(&format!("rooms/{}/players", room.id), request);
    let api::RoomPlace { player, token, game, room } = joined.map_err(|cause| match cause {
        CliError::Stranger if room.invite_only => CliError::Fatal(
            "this room is by invitation; ask its host for a link of your own, or add --watch"
                .into(),
        ),
        cause => cause,
    })?;
    Ok((room, Some(Place { number: Some(player), token: Some(token), game })))
}

pub fn seats(server: &Server, id: Uuid) -> Seats {
    Seats::at(server, &format!("rooms/{id}"))
}

pub fn host_seat(server: &Server, id: Uuid) -> Seats {
    Seats::at(server, &format!("rooms/{id}/host"))
}
