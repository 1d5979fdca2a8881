//! The HTTP server: parses requests, calls the service, and renders what it returns.

mod accept;
mod causes;
mod client;
mod metrics;
mod middleware;
mod problem;
mod public_url;
mod rate_limit;
mod reply;
mod request;
mod routes;
mod socket;
#[cfg(test)]
mod spec;
mod view;

use std::sync::Arc;
use std::time::Duration;

pub use accept::OVERFLOW;
use axum::Router;
use axum::body::Bytes;
use axum::http::HeaderValue;
use axum::response::Response;
use metrics::Metrics;
pub use public_url::PublicUrl;
use rate_limit::{JOIN_FACTOR, RateLimit};
#[cfg(any(test, fuzzing))]
pub use request::read_guess;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use crate::service::Service;

/// Every acknowledged write is safe by now, so a store that is slow to close is left to itself.
const CLOSE_STORE_WITHIN: Duration = Duration::from_millis(800);
const TIDY_RATE_LIMIT_EVERY: Duration = Duration::from_secs(30);

pub struct Settings {
    /// Empty allows any.
    pub cors_origins: Vec<HeaderValue>,
    pub public_url: PublicUrl,
    pub rate_limit: u32,
    pub trusted_proxies: usize,
    pub read_timeout: Duration,
    pub max_connections: usize,
    pub access_log: bool,
}

/// What the handlers share.
pub struct App {
    service: Arc<Service>,
    metrics: Metrics,
    settings: Settings,
    spec: Bytes,
    /// The patterns of the routes in the spec, such as `/games/{id}`.
    api_paths: Vec<String>,
    rate_limit: RateLimit,
    join_rate_limit: RateLimit,
    shutdown: CancellationToken,
}

/// Every route, behind every layer.
fn router(service: Service, settings: Settings, shutdown: CancellationToken) -> (Router, Arc<App>) {
    let (api, spec) = routes::api().split_for_parts();
    let app = Arc::new(App {
        service: Arc::new(service),
        metrics: Metrics::default(),
        spec: settings.public_url.spec().into(),
        api_paths: spec.paths.paths.into_keys().collect(),
        rate_limit: RateLimit::new(settings.rate_limit),
        join_rate_limit: RateLimit::new(settings.rate_limit.saturating_mul(JOIN_FACTOR)),
        settings,
        shutdown,
    });
    app.api_paths.iter().for_each(|route| app.metrics.add_route(route));
    let routes = api
        .merge(routes::pages::routes())
        .method_not_allowed_fallback(routes::fallback::wrong_method)
        .fallback(routes::fallback::unknown_path);
    (middleware::wrap(routes, Arc::clone(&app)), app)
}

impl App {
    /// A 201 for the record `id` in `collection`, such as `games`.
    fn created(&self, collection: &str, id: Uuid, view: &impl serde::Serialize) -> Response {
        let mut text = Uuid::encode_buffer();
        let id = id.hyphenated().encode_lower(&mut text);
        reply::created([&self.settings.public_url.prefix, "/", collection, "/", id].concat(), view)
    }
}

/// Serves on `listener` until `shutdown` is cancelled, then finishes what is in flight.
pub async fn serve(
    listener: TcpListener,
    service: Service,
    settings: Settings,
    shutdown: CancellationToken,
) {
    let (router, app) = router(service, settings, shutdown);
    tokio::select! {
        () = accept::serve(listener, router, &app) => {}
        () = tidy_store(&app) => {}
        () = tidy_rate_limits(&app) => {}
    }
    tokio::time::timeout(CLOSE_STORE_WITHIN, app.service.store().close()).await.ok();
}

/// Logs an outage as it starts and as it ends, whether or not any request meets it.
async fn tidy_store(app: &App) {
    let mut failing = false;
    loop {
        let tidied = app.service.store().tidy().await;
        match (&tidied, failing) {
            (Err(cause), false) => tracing::warn!("the store is failing: {cause}"),
            (Ok(()), true) => tracing::info!("the store answers again"),
            _ => {}
        }
        failing = tidied.is_err();
        tokio::time::sleep(crate::store::TIDY_EVERY).await;
    }
}

async fn tidy_rate_limits(app: &App) {
    loop {
        tokio::time::sleep(TIDY_RATE_LIMIT_EVERY).await;
        app.rate_limit.tidy();
        app.join_rate_limit.tidy();
    }
}
