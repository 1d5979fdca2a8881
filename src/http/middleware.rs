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
use futures_util::{FutureExt, TryFutureExt};
use tower::{Service, ServiceBuilder, service_fn};
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::cors::{AllowHeaders, AllowOrigin, Cors, CorsLayer};

use super::App;
use super::client::Peer;
use super::problem::{StoreFailed, as_text};
use super::request::buffer_body;
use crate::api::{ErrorCode, Problem};

/// The first layer is the outermost. One `ServiceBuilder` costs less than a `Router::layer` for each.
pub fn wrap(routes: Router<Arc<App>>, app: Arc<App>) -> Router {
    let observer = app.clone();
    let layers = ServiceBuilder::new()
        .layer_fn(move |inner| observe(observer.clone(), inner))
        .layer_fn(only_for_browsers)
        .layer(cors(&app.settings.cors_origins))
        .layer(CatchPanicLayer::custom(|_| Problem::internal("a handler panicked").into_response()))
        .layer(from_fn_with_state(app.clone(), guard));
    routes.layer(layers).with_state(app)
}

/// A name for the bounds of what a layer wraps. Like all of axum's services, it is always ready.
trait RouteService<B>:
    Service<Request, Response = Response<B>, Error = Infallible, Future: Send> + Clone + Send + Sync
{
}

impl<B, S> RouteService<B> for S where
    S: Service<Request, Response = Response<B>, Error = Infallible, Future: Send>
        + Clone
        + Send
        + Sync
{
}

/// Counts and logs a request under its route's pattern. Its path would hold an id, which is as
/// good as a password. As a `from_fn` this would clone all the other layers for each request.
fn observe<B>(app: Arc<App>, mut inner: impl RouteService<B>) -> impl RouteService<B> {
    service_fn(move |request: Request| {
        let app = app.clone();
        let started = Instant::now();
        let route = request.extensions().get::<MatchedPath>().cloned();
        let method = method_label(request.method());
        inner.call(request).inspect_ok(move |response| {
            let route = route.as_ref().map_or("other", MatchedPath::as_str);
            let (status, took) = (response.status(), started.elapsed());
            app.metrics.observe(route, method, status, took);
            if response.extensions().get::<StoreFailed>().is_some() {
                app.metrics.store_errors.inc();
            }
            if app.settings.access_log {
                let (route, micros) = (route.replace('*', ""), took.as_micros() as u64);
                tracing::info!(method, route, status = status.as_u16(), micros, "request");
            }
        })
    })
}

/// A client can invent methods, and each would be a new series of the metrics.
fn method_label(method: &Method) -> &'static str {
    let known = ["POST", "GET", "DELETE", "HEAD", "OPTIONS"];
    known.into_iter().find(|known| method == known).unwrap_or("other")
}

/// Skips CORS for a request that names no origin, and for an `OPTIONS` that is no preflight. That
/// is a wrong method, but `CorsLayer` would answer it.
fn only_for_browsers<B: Default + Send>(
    mut cors: Cors<impl RouteService<B>>,
) -> impl RouteService<B> {
    service_fn(move |request: Request| {
        let has = |name| request.headers().contains_key(name);
        if has(ORIGIN)
            && (request.method() != Method::OPTIONS || has(ACCESS_CONTROL_REQUEST_METHOD))
        {
            cors.call(request).left_future()
        } else {
            cors.get_mut().call(request).right_future()
        }
    })
}

fn cors(origins: &[HeaderValue]) -> CorsLayer {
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

async fn guard(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let is_text = app.routes.answers_in_text(&request);
    // The whole body is read before anything else can refuse the request. A refusal that left part of
    // it unread would close the connection, and break the client's next request.
    let (head, body) = request.into_parts();
    let body = buffer_body(body, app.settings.read_timeout).await;
    let response = match body.map(|body| Request::from_parts(head, body)) {
        Err(refusal) => ([(CONNECTION, "close")], refusal).into_response(),
        Ok(request) => match admit(&app, &request) {
            Ok(()) => next.run(request).await,
            Err(refusal) => refusal.into_response(),
        },
    };
    if is_text { as_text(response) } else { response }
}

fn admit(app: &App, request: &Request) -> Result<(), Problem> {
    if request.extensions().get::<Peer>().is_some_and(|peer| peer.is_overflow) {
        let detail = "The server has as many connections as it may. Try again in a moment.";
        return Err(Problem::new(ErrorCode::Busy, detail));
    }
    app.has_api_key(request.headers()).map(drop)
}
