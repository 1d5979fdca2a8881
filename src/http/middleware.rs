//! The layers that every request passes on its way to its handler.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use axum::extract::{MatchedPath, Request, State};
use axum::http::header::{
    ACCESS_CONTROL_REQUEST_METHOD, CONNECTION, DATE, LOCATION, ORIGIN, RETRY_AFTER,
};
use axum::http::{HeaderValue, Method};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use futures_util::FutureExt;
use tower::{Layer, ServiceBuilder, ServiceExt, service_fn};
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::client::{FORWARDED_FOR, Peer};
use super::connections::busy;
use super::metrics::RequestLabels;
use super::problem::{StoreFailed, as_text};
use super::request::buffer_body;
use super::{App, query};
use crate::api::{Limit, Problem};

/// A request passes `observe`, `cors_for_browsers` and `guard`, which call each other: as a layer each,
/// they would clone the rest of the stack for every request.
pub fn wrap(routes: Router<Arc<App>>, app: Arc<App>) -> Router {
    let layers = ServiceBuilder::new().layer(from_fn_with_state(app.clone(), observe)).layer(
        CatchPanicLayer::custom(|_| Problem::internal("a handler panicked").into_response()),
    );
    routes.layer(layers).with_state(app)
}

/// Counts and logs a request under its route's pattern. Its path would hold an id, which is as
/// good as a password.
async fn observe(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let route = request.extensions().get::<MatchedPath>().map_or("other", MatchedPath::as_str);
    let (route, method) = (route.replace('*', ""), method_label(request.method()));
    let is_forwarded = request.headers().contains_key(FORWARDED_FOR);
    let started = Instant::now();
    let response = cors_for_browsers(&app, request, next).await;
    let (status, took) = (response.status().as_u16(), started.elapsed());
    if app.settings.access_log {
        tracing::info!(method, route, status, micros = took.as_micros() as u64, "request");
    }
    app.metrics.observe(RequestLabels { route, method, status }, took);
    if response.extensions().get::<StoreFailed>().is_some() {
        app.metrics.store_errors.inc();
    }
    if let Some(&limit) = response.extensions().get::<Limit>() {
        app.limit_log.note(limit, is_forwarded && app.settings.trusted_proxies == 0);
    }
    response
}

/// A client can invent methods, and each would be a new series of the metrics.
fn method_label(method: &Method) -> &'static str {
    let known = ["POST", "GET", "DELETE", "HEAD", "OPTIONS"];
    known.into_iter().find(|known| method == known).unwrap_or("other")
}

/// Skips CORS for a request that names no origin, and for an `OPTIONS` that is no preflight. That
/// is a wrong method, but `CorsLayer` would answer it.
async fn cors_for_browsers(app: &App, request: Request, next: Next) -> Response {
    let is_preflight = request.headers().contains_key(ACCESS_CONTROL_REQUEST_METHOD);
    if request.headers().contains_key(ORIGIN)
        && (request.method() != Method::OPTIONS || is_preflight)
    {
        let guarded = |request| guard(app, request, next.clone()).map(Ok::<_, Infallible>);
        app.cors.layer(service_fn(guarded)).oneshot(request).await.into_response()
    } else {
        guard(app, request, next).await
    }
}

pub fn cors(origins: &[HeaderValue]) -> CorsLayer {
    let allows_any = origins.is_empty() || origins.iter().any(|origin| origin == "*");
    CorsLayer::new()
        .allow_origin(if allows_any { AllowOrigin::any() } else { origins.to_vec().into() })
        .allow_methods([Method::GET, Method::POST, Method::DELETE])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([LOCATION, RETRY_AFTER, DATE])
        .max_age(Duration::from_secs(24 * 60 * 60))
}

/// Browsers send an origin in lower case, without a path or its default port. It is compared exactly.
pub fn parse_origin(text: &str) -> Result<HeaderValue, &'static str> {
    let origin = text.trim().trim_end_matches('/').to_ascii_lowercase();
    let default_port = if origin.starts_with("https://") { ":443" } else { ":80" };
    let origin = origin.strip_suffix(default_port).unwrap_or(&origin).to_owned();
    let has_host_alone = origin
        .split_once("://")
        .is_some_and(|(_, host)| !host.is_empty() && !host.contains(['/', '*']));
    let valid = has_host_alone || origin == "*" || origin == "null";
    HeaderValue::try_from(origin)
        .ok()
        .filter(|_| valid)
        .ok_or("give a scheme and a host, such as https://example.com")
}

/// Reads the body within its limits, and refuses a wrong API key or a connection past the cap. With
/// `?text`, it turns any error into plain text.
async fn guard(app: &App, request: Request, next: Next) -> Response {
    let is_text = query::answers_in_text(&request);
    // The whole body is read before anything else can refuse the request. A refusal that left part of
    // it unread would close the connection, and break the client's next request.
    let (head, body) = request.into_parts();
    let body = buffer_body(body, app.settings.read_timeout, &app.body_limits).await;
    let response = match body.map(|body| Request::from_parts(head, body)) {
        Err(refusal) => ([(CONNECTION, "close")], refusal).into_response(),
        Ok(request) => match admit(app, &request) {
            Ok(()) => next.run(request).await,
            Err(refusal) => refusal.into_response(),
        },
    };
    if is_text { as_text(response) } else { response }
}

fn admit(app: &App, request: &Request) -> Result<(), Problem> {
    if let Some(limit) = request.extensions().get::<Peer>().and_then(|peer| peer.refusal) {
        return Err(busy(limit, app.settings.read_timeout));
    }
    // Only a wrong key is refused here. Each route decides whether it needs one.
    app.has_api_key(request.headers()).map(drop)
}
