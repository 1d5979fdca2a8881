//! Server-sent events: each is the whole game or duel, as anyone may see it.

use std::convert::Infallible;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::http::header::CACHE_CONTROL;
use axum::http::{HeaderMap, HeaderValue};
use futures_util::{StreamExt, stream};
use uuid::Uuid;

use super::{AppState, Reply};
use crate::game::Game;
use crate::game::duel::Duel;
use crate::http::App;
use crate::http::reply::{json_line, no_content, uncached};
use crate::http::request::Id;
use crate::http::view::{DuelView, GameView};
use crate::service::{Followed, News};
use crate::store::Stamped;

/// Follow a game
///
/// Each event is unnamed, its data is the whole game, and its id is the `version`; versions may be
/// skipped. The first comes on connecting, and a comment every 15 seconds. The stream ends with the game.
#[utoipa::path(get, path = "",
    params(("Last-Event-ID" = Option<String>, Header, nullable = false, description = "The last version seen.")),
    responses(
        (status = 200, description = "The stream.", content_type = "text/event-stream", body = ServerEvent),
        (status = 204, description = "The game is over, and `Last-Event-ID` is its final version."),
    ),
)]
pub async fn game_events(State(app): AppState, Id(id, _): Id<Game>, headers: HeaderMap) -> Reply {
    events(app, id, &headers, |id, game| json_line(&GameView::of(id, game))).await
}

/// Follow a duel
///
/// As for a game. It needs no token, and shows no secret before the end. The stream goes on until
/// the duel is cancelled or has a `rematch_id`.
#[utoipa::path(get, path = "",
    params(("Last-Event-ID" = Option<String>, Header, nullable = false, description = "The last version seen.")),
    responses(
        (status = 200, description = "The stream.", content_type = "text/event-stream", body = ServerEvent),
        (status = 204, description = "The duel cannot change any more, and `Last-Event-ID` is its final version."),
    ),
)]
pub async fn duel_events(State(app): AppState, Id(id, _): Id<Duel>, headers: HeaderMap) -> Reply {
    events(app, id, &headers, |id, duel| {
        json_line(&DuelView::of(id, &duel.value, duel.stamp, None))
    })
    .await
}

/// One event of a stream.
#[derive(utoipa::ToSchema)]
#[expect(dead_code, reason = "it only describes the stream in the spec")]
struct ServerEvent {
    /// The `version`.
    #[schema(nullable = false)]
    id: Option<String>,
    /// The game or duel, as JSON.
    #[schema(nullable = false)]
    data: Option<String>,
}

async fn events<S: Followed>(
    app: Arc<App>,
    id: Uuid,
    headers: &HeaderMap,
    render: fn(Uuid, &Stamped<S>) -> Vec<u8>,
) -> Reply {
    let (first, follower) = app.service.follow::<S>(id).await?;
    let last_seen = headers.get("last-event-id").and_then(|id| id.to_str().ok()?.parse().ok());
    if first.value.is_final() && last_seen == Some(first.stamp.version) {
        return Ok(no_content());
    }
    let event = move |state: &Stamped<S>| {
        [format!("id: {}\ndata: ", state.stamp.version).as_bytes(), &render(id, state), b"\n"]
            .concat()
    };
    let open = app.metrics.stream_opened();
    let rest = stream::unfold((app, follower, open), move |(app, mut follower, open)| async move {
        let text =
            match app.shutdown.run_until_cancelled(follower.next::<S>(&app.service)).await?? {
                News::Changed(state) => event(&state),
                News::Heartbeat => b": alive\n\n".to_vec(),
            };
        Some((text, (app, follower, open)))
    });
    let all = stream::iter([event(&first)]).chain(rest).map(Ok::<_, Infallible>);
    let mut response = uncached("text/event-stream", Body::from_stream(all));
    // Proxies must pass each event on at once: not compressed, and not buffered.
    response
        .headers_mut()
        .insert(CACHE_CONTROL, HeaderValue::from_static("no-store, no-transform"));
    response.headers_mut().insert("x-accel-buffering", HeaderValue::from_static("no"));
    Ok(response)
}
