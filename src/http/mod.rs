//! The HTTP server: parses requests, calls the service, and renders what it returns.

mod accept;
mod causes;
mod client;
mod cors;
mod gateway;
mod intake;
mod metrics;
mod packed;
mod problem;
mod public_url;
mod rate_limit;
mod reply;
mod request;
mod router;
#[cfg_attr(not(test), allow(dead_code, reason = "what describes the routes is for `spec`"))]
mod routes;
mod socket;
#[cfg(test)]
mod spec;
mod view;

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

pub use accept::OVERFLOW;
use axum::body::Bytes;
use axum::extract::FromRef;
use axum::http::HeaderValue;
use axum::response::Response;
use gateway::Gateway;
use metrics::Metrics;
pub use public_url::PublicUrl;
#[cfg(any(test, fuzzing))]
pub use request::read_guess;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use crate::service::{Caller, Service};

/// Every acknowledged write is safe by now, so a store that is slow to close is left to itself.
const CLOSE_STORE_WITHIN: Duration = Duration::from_millis(800);
const TIDY_RATE_LIMIT_EVERY: Duration = Duration::from_secs(30);

pub struct Settings {
    /// Empty allows any.
    pub cors_origins: Vec<HeaderValue>,
    pub public_url: PublicUrl,
    pub rate_limit: Option<NonZeroU32>,
    pub trusted_proxies: usize,
    pub read_timeout: Duration,
    pub max_connections: usize,
    pub access_log: bool,
}

/// What the handlers share.
pub struct App {
    service: Arc<Service>,
    metrics: Metrics,
    spec: Bytes,
    public_url: PublicUrl,
    read_timeout: Duration,
    shutdown: CancellationToken,
}

/// The state of one call of a handler, which extracts either part.
#[derive(Clone)]
pub struct Context {
    app: &'static App,
    caller: Caller,
}

impl FromRef<Context> for &'static App {
    fn from_ref(context: &Context) -> Self {
        context.app
    }
}

impl FromRef<Context> for Caller {
    fn from_ref(context: &Context) -> Self {
        context.caller.clone()
    }
}

impl App {
    /// A 201 for the record `id` in `collection`, such as `games`.
    fn created(&self, collection: &str, id: Uuid, view: &impl serde::Serialize) -> Response {
        let mut text = Uuid::encode_buffer();
        let id = id.hyphenated().encode_lower(&mut text);
        reply::created([&self.public_url.prefix, "/", collection, "/", id].concat(), view)
    }
}

/// Serves on `listener` until `shutdown` is cancelled, then finishes what is in flight.
pub async fn serve(
    listener: TcpListener,
    service: Service,
    settings: Settings,
    shutdown: CancellationToken,
) {
    // It lasts as long as the process does, and counting its users would cost every request.
    let app: &App = Box::leak(Box::new(App {
        service: Arc::new(service),
        metrics: Metrics::default(),
        spec: settings.public_url.spec().into(),
        public_url: settings.public_url.clone(),
        read_timeout: settings.read_timeout,
        shutdown,
    }));
    let gateway = Arc::new(Gateway::new(app, routes::table(), &settings));
    tokio::select! {
        () = accept::serve(listener, Arc::clone(&gateway), settings.max_connections) => {}
        () = tidy_store(app) => {}
        () = tidy_gateway(&gateway) => {}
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

async fn tidy_gateway(gateway: &Gateway) {
    loop {
        tokio::time::sleep(TIDY_RATE_LIMIT_EVERY).await;
        gateway.tidy();
    }
}
