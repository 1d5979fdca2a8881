//! Server-sent events: each is the whole game, duel or room, as anyone may see it.

use std::convert::Infallible;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::header::CACHE_CONTROL;
use axum::http::{HeaderMap, HeaderValue};
use futures_util::{StreamExt, stream};
use tokio::time::{Instant, timeout_at};
use uuid::Uuid;

use super::{AppState, Reply};
use crate::game::Game;
use crate::game::duel::Duel;
use crate::http::App;
use crate::http::reply::{json_line, no_content, uncached};
use crate::http::request::Id;
use crate::http::view::{DuelView, GameView};
use crate::service::Followed;
use crate::store::Stamped;

const HEARTBEAT: Duration = Duration::from_secs(15);

/// Follow a game
///
/// Each event is unnamed, its data is the whole game, and its id is the `version`; versions may be
/// skipped. The first comes on connecting, and a comment every 15 seconds. The stream ends once
/// the secret shows, which in a room can be after the game.
#[utoipa::path(get, path = "", responses(
        (status = 200, description = "The stream.", content_type = "text/event-stream", body = ServerEvent),
        (status = 204, description = "The game is over, and `Last-Event-ID` is its final version."),
    ),
)]
pub async fn game_events(State(app): AppState, Id(id, _): Id<Game>, headers: HeaderMap) -> Reply {
    events(app, id, &headers, "game", move |game| json_line(&GameView::of(id, game))).await
}

/// Follow a duel
///
/// As for a game. It needs no token, and shows no secret before the end. The stream goes on until
/// the duel is cancelled or has a `rematch_id`.
#[utoipa::path(get, path = "", responses(
        (status = 200, description = "The stream.", content_type = "text/event-stream", body = ServerEvent),
        (status = 204, description = "The duel cannot change any more, and `Last-Event-ID` is its final version."),
    ),
)]
pub async fn duel_events(State(app): AppState, Id(id, _): Id<Duel>, headers: HeaderMap) -> Reply {
    events(app, id, &headers, "duel", move |duel: &Stamped<Duel>| {
        json_line(&DuelView::of(id, &duel.value, duel.stamp, None))
    })
    .await
}

/// One event of a stream.
#[derive(utoipa::ToSchema)]
#[expect(dead_code, reason = "it only describes the stream in the spec")]
pub struct ServerEvent {
    /// The `version`.
    #[schema(nullable = false)]
    id: Option<String>,
    /// The game, duel or room, as JSON.
    #[schema(nullable = false)]
    data: Option<String>,
}

pub async fn events<S: Followed>(
    app: &App,
    id: Uuid,
    headers: &HeaderMap,
    rendering: &'static str,
    json: impl Fn(&Stamped<S>) -> Vec<u8> + Send + 'static,
) -> Reply {
    let render = move |state: &Stamped<S>| {
        let head = format!("id: {}\ndata: ", state.stamp.version);
        [head.as_bytes(), &json(state), b"\n"].concat().into()
    };
    let mut frames = app.service.follow(id, rendering, render).await?;
    let first = frames.borrow_and_update().clone();
    let last_seen = headers.get("last-event-id").and_then(|id| id.to_str().ok()?.parse().ok());
    if first.is_final && last_seen == Some(first.version) {
        return Ok(no_content());
    }
    let open = app.metrics.stream_opened();
    let state = (app.shutdown.child_token(), frames, Instant::now() + HEARTBEAT, open);
    let rest = stream::unfold(state, |(shutdown, mut frames, mut heartbeat, open)| async move {
        let text =
            match shutdown.run_until_cancelled(timeout_at(heartbeat, frames.changed())).await? {
                Ok(Ok(())) => frames.borrow_and_update().text.clone(),
                Ok(Err(_ended)) => return None,
                Err(_quiet) => {
                    heartbeat = Instant::now() + HEARTBEAT;
                    Bytes::from_static(b": alive\n\n")
                }
            };
        Some((text, (shutdown, frames, heartbeat, open)))
    });
    let all = stream::iter([first.text]).chain(rest).map(Ok::<_, Infallible>);
    let mut response = uncached("text/event-stream", Body::from_stream(all));
    // Proxies must pass each event on at once: not compressed, and not buffered.
    response
        .headers_mut()
        .insert(CACHE_CONTROL, HeaderValue::from_static("no-store, no-transform"));
    response.headers_mut().insert("x-accel-buffering", HeaderValue::from_static("no"));
    Ok(response)
}
