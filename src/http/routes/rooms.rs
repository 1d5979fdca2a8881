use std::sync::Arc;

use axum::extract::State;
use axum::response::Response;
use utoipa_axum::routes;
use uuid::Uuid;

use super::events::{Subscriber, events};
use super::{AppState, Reply, Routes};
use crate::api::{self, NewName, NewRoom, NewRoomPlayer, NewToken, NextRound, NoFields, Problem};
use crate::game::room::{RoomChange, RoomError, Viewer};
use crate::game::{Moment, TokenHash};
use crate::http::api_key::KeyIfPrivate;
use crate::http::rate_limit::{JoinRateLimited, RateLimited};
use crate::http::reply::{json, json_line, no_content};
use crate::http::request::{
    Bearer, Fields, PlayerPath, RoomId, WithRules, read_name, read_optional_code, read_token,
    room_plan,
};
use crate::http::view;
use crate::http::{App, PublicUrl};
use crate::service::Collection::{Games, Rooms};
use crate::service::{Authority, Caller, Created, ServiceError};
use crate::store::{Snapshot, Versioned};

const HOST: Viewer = Viewer { is_host: true, player: None };

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(create_room))
        .routes(routes!(get_room, delete_room))
        .routes(routes!(room_events))
        .routes(routes!(join_room))
        .routes(routes!(get_player, remove_player))
        .routes(routes!(rename_player))
        .routes(routes!(hand_over_seat))
        .routes(routes!(start_room))
        .routes(routes!(lock_room))
        .routes(routes!(unlock_room))
        .routes(routes!(close_room))
        .routes(routes!(next_round))
}

fn hosted_room_reply(
    app: &App,
    id: Uuid,
    read: &Versioned<Arc<Snapshot>>,
    token: String,
) -> Response {
    json(&api::HostedRoom { token, room: view::room(id, read, HOST, app.service.clock().now()) })
}

/// The room, and who the token says is looking. An unknown token is refused.
async fn read_as(
    app: &App,
    id: Uuid,
    token: Option<TokenHash>,
) -> Result<(Versioned<Arc<Snapshot>>, Viewer), ServiceError> {
    let read = app.service.read_room(id).await?;
    let viewer = read.value.roster.viewer(token.as_ref())?;
    Ok((read, viewer))
}

async fn standing_reply(app: &App, id: Uuid, player: u16, token: Option<TokenHash>) -> Reply {
    let (read, viewer) = read_as(app, id, token).await?;
    let standing = view::standing_with_guesses(&read.value.roster, player, viewer);
    Ok(json(&standing.ok_or(RoomError::NoSuchPlayer)?))
}

/// Runs `act` if `bearer` is the host's token, and replies with the room as it then is.
async fn host_command(
    app: &App,
    id: Uuid,
    bearer: Bearer,
    act: fn(&mut RoomChange, Moment) -> Result<(), RoomError>,
) -> Reply {
    app.service.as_host(id, Authority::Host(bearer.0), None, act).await?;
    let (read, viewer) = read_as(app, id, Some(bearer.0)).await?;
    Ok(json(&view::room(id, &read, viewer, app.service.clock().now())))
}

/// Open a room
///
/// Send the room's id to the players, and keep the token. The host joins like anyone else.
///
/// Safe to repeat only with a `key`. Without one, each request starts another.
#[utoipa::path(post, path = "/rooms", tag = "Rooms", request_body = Option<NewRoom>, responses(
    (status = 200, description = "The room that `key` already has, as it is now.", body = api::HostedRoom),
    (status = 401, description = "`unauthorized`: the first request with this `key` had another `token`."),
    (status = 201, description = "The room.", body = api::HostedRoom, headers(("Location" = String, description = "The room's path."))),
    (status = 404, description = "`game_not_found`: `from` names no game."),
    (status = 409, description = "`game_not_over`: the game in `from` does not show its secret yet."),
    (status = 422, description = "`invalid_request`, `invalid_rules`, or an error in `secret`."),
    (status = 429, description = "`rate_limited`."),
))]
pub async fn create_room(
    State(app): AppState,
    _: KeyIfPrivate,
    RateLimited(caller): RateLimited,
    public_url: PublicUrl,
    WithRules(rules, request): WithRules<NewRoom>,
) -> Reply {
    let service = &app.service;
    let (origin, plan, creator) = room_plan(rules, request)?;
    let create = |id| service.create_room(&caller, id, origin, plan, creator.token_hash(id));
    let Created { id, value: read, is_new } = service
        .create_once(&caller, Rooms, creator.key.as_ref(), create, |id| service.read_room(id))
        .await?;
    let token = creator.token(id, |token| read.value.roster.room.host == *token)?;
    Ok(public_url.located(Rooms, id, is_new, hosted_room_reply(&app, id, &read, token)))
}

/// Read a room
#[utoipa::path(get, path = "/rooms/{id}", tag = "Rooms", security((), ("token" = [])), responses(
    (status = 200, description = "The room.", body = api::Room),
))]
pub async fn get_room(State(app): AppState, RoomId(id): RoomId, bearer: Option<Bearer>) -> Reply {
    let (read, viewer) = read_as(&app, id, bearer.map(|bearer| bearer.0)).await?;
    Ok(json(&view::room(id, &read, viewer, app.service.clock().now())))
}

/// Follow a room
///
/// As for a game, and as a stranger sees it. There are at most four events a second, each with the
/// first 100 `players`. The stream ends when the room gains `next_room_id`.
#[utoipa::path(get, path = "/rooms/{id}/events", tag = "Rooms", responses(
    (status = 200, description = "The stream. This is the data of each event.", content_type = "text/event-stream", body = api::Room),
    (status = 204, description = "The room has a next round, and `Last-Event-ID` is its final version."),
))]
pub async fn room_events(
    State(app): AppState,
    RoomId(id): RoomId,
    subscriber: Subscriber,
) -> Reply {
    let clock = app.service.clock().clone();
    let render =
        move |read: &_| json_line(&view::short_room(id, read, Viewer::default(), clock.now()));
    events(&app, id, subscriber, "room", render).await
}

/// Delete a room
#[utoipa::path(delete, path = "/rooms/{id}", tag = "Rooms", security(("token" = []), ("api_key" = [])), responses(
    (status = 204, description = "It is gone, and so are its games."),
))]
pub async fn delete_room(State(app): AppState, RoomId(id): RoomId, authority: Authority) -> Reply {
    app.service.delete_room(id, authority).await?;
    Ok(no_content())
}

/// Join a room
///
/// The game is an ordinary one, played on the `/games` routes. In a room that is `invite_only`, a new
/// player's join needs the host's token in the header, or an API key.
///
/// Safe to repeat only with a `token` of your own.
#[utoipa::path(post, path = "/rooms/{id}/players", tag = "Rooms", request_body = Option<NewRoomPlayer>, security((), ("token" = []), ("api_key" = [])), responses(
    (status = 201, description = "Your place.", body = api::RoomPlace, headers(("Location" = String, description = "Your game's path."))),
    (status = 401, description = "`unauthorized`: this token has lost its seat, or the room is `invite_only`."),
    (status = 404, description = "`room_not_found`, or `game_not_found` if this token's game was deleted."),
    (status = 409, description = "`room_full`, or `room_closed` if it is finished or its door is shut."),
    (status = 429, description = "`rate_limited`."),
))]
pub async fn join_room(
    State(app): AppState,
    JoinRateLimited(caller): JoinRateLimited,
    RoomId(id): RoomId,
    inviter: Result<Authority, Problem>,
    public_url: PublicUrl,
    Fields(NewRoomPlayer { name, token }): Fields<NewRoomPlayer>,
) -> Reply {
    let (name, Bearer(hash, token)) = (read_name(name, "name")?, read_token(token)?);
    let joined = app.service.join_room(&caller, id, name, hash, inviter.ok()).await?;
    let read = app.service.read_room(id).await?;
    let viewer = read.value.roster.viewer(Some(&hash))?;
    let reply = json(&api::RoomPlace {
        player: joined.player,
        token,
        game: view::game(joined.game_id, &joined.game),
        room: view::short_room(id, &read, viewer, app.service.clock().now()),
    });
    Ok(public_url.located(Games, joined.game_id, true, reply))
}

/// Read a player's standing
///
/// It has `guesses` for that player's own token, for a host who `host_sees`, and for all once the
/// room is finished.
#[utoipa::path(get, path = "/rooms/{id}/players/{player}", tag = "Rooms", security((), ("token" = [])), responses(
    (status = 200, description = "The standing.", body = api::Standing),
    (status = 404, description = "`room_not_found` or `player_not_found`."),
))]
pub async fn get_player(
    State(app): AppState,
    PlayerPath(id, player): PlayerPath,
    bearer: Option<Bearer>,
) -> Reply {
    standing_reply(&app, id, player, bearer.map(|bearer| bearer.0)).await
}

/// Rename a player
///
/// Also once the room is finished. Only this round changes.
///
/// Safe to repeat.
#[utoipa::path(post, path = "/rooms/{id}/players/{player}/name", tag = "Rooms", request_body = NewName, security(("token" = []), ("api_key" = [])), responses(
    (status = 200, description = "The standing.", body = api::Standing),
    (status = 404, description = "`room_not_found` or `player_not_found`."),
))]
pub async fn rename_player(
    State(app): AppState,
    PlayerPath(id, player): PlayerPath,
    authority: Authority,
    Fields(NewName { name }): Fields<NewName>,
) -> Reply {
    let name = read_name(Some(name), "name")?;
    let rename = |part: &mut RoomChange, _| part.rename(name.clone());
    app.service.as_host(id, authority, Some(player), rename).await?;
    standing_reply(&app, id, player, authority.token()).await
}

/// Hand a seat over
///
/// The seat, with its game and points, now belongs to this token, and a join with it gives the game.
/// The old token is refused, and the game gets a new id, unless the room was opened before 0.2.0.
///
/// Safe to repeat.
#[utoipa::path(post, path = "/rooms/{id}/players/{player}/token", tag = "Rooms", request_body = NewToken, security(("token" = [])), responses(
    (status = 200, description = "The standing.", body = api::Standing),
    (status = 404, description = "`room_not_found` or `player_not_found`."),
    (status = 422, description = "`invalid_request`, with the reason `conflict` if the token has another seat."),
    (status = 429, description = "`rate_limited`: only on a store that is more than half full."),
))]
pub async fn hand_over_seat(
    State(app): AppState,
    caller: Caller,
    PlayerPath(id, player): PlayerPath,
    Bearer(host, _): Bearer,
    Fields(NewToken { token }): Fields<NewToken>,
) -> Reply {
    let Bearer(new, _) = read_token(Some(token))?;
    app.service.hand_over(&caller, id, host, player, new).await?;
    standing_reply(&app, id, player, Some(host)).await
}

/// Remove a player
///
/// Also once the room is finished. Only this round changes, and its ranks close up.
#[utoipa::path(delete, path = "/rooms/{id}/players/{player}", tag = "Rooms", security(("token" = []), ("api_key" = [])), responses(
    (status = 204, description = "The standing and the game are gone, the place is free, and that token is refused."),
    (status = 404, description = "`room_not_found` or `player_not_found`."),
))]
pub async fn remove_player(
    State(app): AppState,
    PlayerPath(id, player): PlayerPath,
    authority: Authority,
) -> Reply {
    app.service.as_host(id, authority, Some(player), RoomChange::remove).await?;
    Ok(no_content())
}

/// Start play
///
/// Safe to repeat, though once the room is finished it is `room_closed`.
#[utoipa::path(post, path = "/rooms/{id}/start", tag = "Rooms", security(("token" = [])), responses(
    (status = 200, description = "The room.", body = api::Room),
    (status = 409, description = "`room_closed`: it is finished."),
))]
pub async fn start_room(
    State(app): AppState,
    RoomId(id): RoomId,
    bearer: Bearer,
    _: Fields<NoFields>,
) -> Reply {
    host_command(&app, id, bearer, RoomChange::start).await
}

/// Shut the door
///
/// Nobody new may join, and the room finishes when every game in it is over.
///
/// Safe to repeat, though once the room is finished it is `room_closed`.
#[utoipa::path(post, path = "/rooms/{id}/lock", tag = "Rooms", security(("token" = [])), responses(
    (status = 200, description = "The room.", body = api::Room),
    (status = 409, description = "`room_closed`: it is finished."),
))]
pub async fn lock_room(
    State(app): AppState,
    RoomId(id): RoomId,
    bearer: Bearer,
    _: Fields<NoFields>,
) -> Reply {
    host_command(&app, id, bearer, RoomChange::lock).await
}

/// Open the door again
///
/// However it was shut. A repeated `start` does not shut it again.
///
/// Safe to repeat, though once the room is finished it is `room_closed`.
#[utoipa::path(post, path = "/rooms/{id}/unlock", tag = "Rooms", security(("token" = [])), responses(
    (status = 200, description = "The room.", body = api::Room),
    (status = 409, description = "`room_closed`: it is finished."),
))]
pub async fn unlock_room(
    State(app): AppState,
    RoomId(id): RoomId,
    bearer: Bearer,
    _: Fields<NoFields>,
) -> Reply {
    host_command(&app, id, bearer, RoomChange::unlock).await
}

/// Finish the room
///
/// Games still in play are lost, with `closed`.
///
/// Safe to repeat.
#[utoipa::path(post, path = "/rooms/{id}/close", tag = "Rooms", security(("token" = [])), responses(
    (status = 200, description = "The room, with its secret.", body = api::Room),
))]
pub async fn close_room(
    State(app): AppState,
    RoomId(id): RoomId,
    bearer: Bearer,
    _: Fields<NoFields>,
) -> Reply {
    host_command(&app, id, bearer, RoomChange::close).await
}

/// Open the next round
///
/// A new room with the same settings and host token. This one gains `next_room_id`.
///
/// Safe to repeat. The first request decides, whatever `secret` or `keep_players` a later one has.
/// If that round has been deleted or has expired, another is opened.
#[utoipa::path(post, path = "/rooms/{id}/next", tag = "Rooms", request_body = Option<NextRound>, security(("token" = [])), responses(
    (status = 201, description = "The next room.", body = api::HostedRoom, headers(("Location" = String, description = "Its path."))),
    (status = 409, description = "`game_not_over`: this room has not finished."),
    (status = 422, description = "`invalid_request`, or an error in `secret`."),
    (status = 429, description = "`rate_limited`."),
))]
pub async fn next_round(
    State(app): AppState,
    RateLimited(caller): RateLimited,
    RoomId(id): RoomId,
    Bearer(hash, token): Bearer,
    public_url: PublicUrl,
    Fields(NextRound { secret, keep_players }): Fields<NextRound>,
) -> Reply {
    let (secret, keeps_players) =
        (read_optional_code(secret, "secret")?, keep_players == Some(true));
    let (id, read) = app.service.next_round(&caller, id, hash, secret, keeps_players).await?;
    Ok(public_url.located(Rooms, id, true, hosted_room_reply(&app, id, &read, token)))
}
