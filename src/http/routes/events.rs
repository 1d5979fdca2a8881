//! Server-sent events: each is the whole game, duel or room, as anyone may see it.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::FromRequestParts;
use axum::http::header::CACHE_CONTROL;
use axum::http::{HeaderValue, request::Parts};
use futures_util::{StreamExt, stream};
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use super::Reply;
use crate::api::{Limit, Problem};
use crate::http::connections::{Held, busy};
use crate::http::reply::{no_content, uncached};
use crate::http::{App, query};
use crate::service::{Caller, Followed};
use crate::store::Versioned;

const HEARTBEAT: Duration = Duration::from_secs(15);

/// Who asks for a stream.
pub struct Subscriber {
    last_event_id: Option<u64>,
    input_ended: CancellationToken,
    share: Option<Held>,
}

impl FromRequestParts<Arc<App>> for Subscriber {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        let Ok(Caller { client, input_ended, .. }) = Caller::from_request_parts(parts, app).await;
        let refusal = || busy(Limit::ShareOfConnections, app.settings.read_timeout);
        let is_behind_proxies = app.settings.trusted_proxies > 0;
        let share = is_behind_proxies.then(|| app.connections.hold(client).ok_or_else(refusal));
        let in_header =
            parts.headers.get("last-event-id").and_then(|id| id.to_str().ok()?.parse().ok());
        // Where a polyfill of `EventSource` puts it.
        let in_query = || query::parameter(&parts.uri, "lastEventId")?.parse().ok();
        Ok(Self {
            last_event_id: in_header.or_else(in_query),
            input_ended,
            share: share.transpose()?,
        })
    }
}

pub async fn events<S: Followed>(
    app: &App,
    id: Uuid,
    subscriber: Subscriber,
    rendering: &'static str,
    json: impl Fn(&Versioned<S>) -> Vec<u8> + Send + 'static,
) -> Reply {
    let render = move |state: &Versioned<S>| {
        let head = format!("id: {}\ndata: ", state.meta.version);
        [head.as_bytes(), &json(state), b"\n"].concat().into()
    };
    let mut frames = app.service.follow(id, rendering, render).await?;
    let first = frames.borrow_and_update().clone();
    if first.is_final && subscriber.last_event_id == Some(first.version) {
        return Ok(no_content());
    }
    let clock = app.service.clock().clone();
    let state = (frames, Box::pin(clock.sleep(HEARTBEAT)), clock);
    let later = stream::unfold(state, |(mut frames, mut heartbeat, clock)| async move {
        let text = tokio::select! {
            biased;
            changed = frames.changed() => {
                changed.ok()?;
                frames.borrow_and_update().text.clone()
            }
            () = &mut heartbeat => {
                heartbeat.set(clock.sleep(HEARTBEAT));
                Bytes::from_static(b": alive\n\n")
            }
        };
        Some((text, (frames, heartbeat, clock)))
    });
    let open = app.metrics.streams.token();
    let shutdown = app.shutdown.child_token();
    let end = async move {
        let _counted_until_then = (open, subscriber.share);
        shutdown.run_until_cancelled(subscriber.input_ended.cancelled()).await
    };
    let all = stream::iter([first.text]).chain(later.take_until(end)).map(Ok::<_, Infallible>);
    let mut response = uncached("text/event-stream", Body::from_stream(all));
    // Proxies must pass each event on at once: not compressed, and not buffered.
    response
        .headers_mut()
        .insert(CACHE_CONTROL, HeaderValue::from_static("no-store, no-transform"));
    response.headers_mut().insert("x-accel-buffering", HeaderValue::from_static("no"));
    Ok(response)
}
