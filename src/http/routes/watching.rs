//! Links that show a game, and control nothing.

use axum::extract::State;
use utoipa_axum::routes;

use super::events::{Subscriber, events};
use super::{AppState, Reply, Routes};
use crate::api::{self, NoFields};
use crate::http::reply::{json, json_line};
use crate::http::request::{Fields, GameId, WatchedId};
use crate::http::view;

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(share_game))
        .routes(routes!(watch_game))
        .routes(routes!(watch_events))
}

/// Share a game for watching
///
/// Safe to repeat.
#[utoipa::path(post, path = "/games/{id}/watch", tag = "Watching", responses(
    (status = 200, description = "The id to watch it by.", body = api::WatchLink),
    (status = 409, description = "`game_not_over`: it is in a room that has not finished."),
))]
pub async fn share_game(State(app): AppState, GameId(id): GameId, _: Fields<NoFields>) -> Reply {
    Ok(json(&api::WatchLink { watch_id: app.service.watch_id(id).await? }))
}

/// Watch a game
#[utoipa::path(get, path = "/watch/{watch_id}", tag = "Watching", responses(
    (status = 200, description = "The game as its player sees it.", body = api::WatchedGame),
))]
pub async fn watch_game(State(app): AppState, WatchedId(id): WatchedId) -> Reply {
    Ok(json(&view::watched_game(&app.service.read_game(id).await?)))
}

/// Follow a watched game
#[utoipa::path(get, path = "/watch/{watch_id}/events", tag = "Watching", responses(
    (status = 200, description = "The stream. This is the data of each event.", content_type = "text/event-stream", body = api::WatchedGame),
    (status = 204, description = "The game is over, and `Last-Event-ID` is its final version."),
))]
pub async fn watch_events(
    State(app): AppState,
    WatchedId(id): WatchedId,
    subscriber: Subscriber,
) -> Reply {
    events(&app, id, subscriber, "watched", |game| json_line(&view::watched_game(game))).await
}
