//! The HTTP server: parses requests, calls the service, and renders what it returns.

#[cfg(feature = "app")]
pub mod accept;
mod api_key;
mod causes;
mod client;
mod connections;
mod limit_log;
mod metrics;
pub mod middleware;
mod pin_limit;
mod problem;
mod public_url;
mod query;
mod rate_limit;
mod reply;
mod request;
mod routes;
#[cfg(feature = "app")]
mod socket;
#[cfg(test)]
mod spec;
mod view;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::HeaderValue;
pub use client::Peer;
use connections::Connections;
use limit_log::LimitLog;
use metrics::Metrics;
pub use middleware::parse_origin;
use pin_limit::PinLimit;
pub use public_url::PublicUrl;
use rate_limit::{JOIN_FACTOR, per_minute};
use request::BodyLimits;
pub use request::token_like;
#[cfg(any(test, fuzzing))]
pub use request::{Guess, body::Body};
#[cfg(feature = "app")]
pub use routes::pages::frame_origin;
pub use routes::pages::page_policy;
use tokio_util::sync::CancellationToken;
use tower_http::cors::CorsLayer;
#[cfg(feature = "app")]
pub use view::results;

use crate::game::TokenHash;
use crate::service::{Allowances, Service};

/// See the methods of [`ServerBuilder`](crate::ServerBuilder).
pub struct Settings {
    pub cors_origins: Vec<HeaderValue>,
    pub page_policy: HeaderValue,
    pub public_url: Option<PublicUrl>,
    pub api_keys: Vec<TokenHash>,
    pub private: bool,
    pub rate_limit: u32,
    pub trusted_proxies: usize,
    pub read_timeout: Duration,
    pub access_log: bool,
    /// Whether others can reach the server. Only `bulpgia serve` knows.
    pub is_shared: bool,
    pub max_connections: usize,
}

/// The state that the handlers and layers share.
pub struct App {
    pub service: Arc<Service>,
    pub shutdown: CancellationToken,
    pub settings: Settings,
    cors: CorsLayer,
    metrics: Metrics,
    connections: Connections,
    body_limits: BodyLimits,
    /// For the advice in a 404 or a 405.
    routes: BTreeMap<String, String>,
    rate_limit: Option<Allowances>,
    join_rate_limit: Option<Allowances>,
    limit_log: LimitLog,
    pin_limit: PinLimit,
}

/// Every route behind every layer, and their state.
pub fn app(service: Service, settings: Settings) -> (Router, Arc<App>) {
    let (api, spec) = routes::api().split_for_parts();
    let app = Arc::new(App {
        service: Arc::new(service),
        shutdown: CancellationToken::new(),
        cors: middleware::cors(&settings.cors_origins),
        metrics: Metrics::new(),
        connections: Connections::new(settings.max_connections),
        body_limits: BodyLimits::default(),
        routes: routes::fallback::known_routes(spec),
        rate_limit: per_minute(settings.rate_limit),
        join_rate_limit: per_minute(settings.rate_limit.saturating_mul(JOIN_FACTOR)),
        limit_log: LimitLog::default(),
        pin_limit: PinLimit::default(),
        settings,
    });
    let routes = api
        .merge(routes::pages::routes())
        .method_not_allowed_fallback(routes::fallback::wrong_method)
        .fallback(routes::fallback::unknown_path);
    (middleware::wrap(routes, Arc::clone(&app)), app)
}

impl App {
    pub fn tidy_rate_limits(&self) {
        self.rate_limit.iter().chain(&self.join_rate_limit).for_each(Allowances::tidy);
        self.service.shares.tidy();
    }
}
