use axum::extract::State;
use axum::response::Response;
use utoipa_axum::routes;

use super::{AppState, Reply, Routes};
use crate::api::{self, Problem};
use crate::http::PublicUrl;
use crate::http::api_key::Monitor;
use crate::http::reply::{json, uncached};

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(spec))
        .routes(routes!(health))
        .routes(routes!(readiness))
        .routes(routes!(metrics))
}

/// Is the server alive?
#[utoipa::path(get, path = "/healthz", tag = "Operations", responses(
    (status = 200, description = "It is, whatever the store does.", body = api::Health),
))]
pub async fn health() -> Response {
    json(&api::Health { status: "ok".into() })
}

/// Does the store take a write?
#[utoipa::path(get, path = "/readyz", tag = "Operations", responses(
    (status = 200, description = "It does.", body = api::Health),
))]
pub async fn readiness(State(app): AppState) -> Reply {
    app.service.store().probe().await.map_err(|cause| {
        Problem::from(cause)
            .detail("The store does not take writes. The server's log has the cause.")
    })?;
    Ok(json(&api::Health { status: "ok".into() }))
}

/// Read the metrics
///
/// If the server has API keys this takes one, which may also be sent as a bearer token. A
/// shared server with no keys answers only its own machine, and not through a proxy.
#[utoipa::path(get, path = "/metrics", tag = "Operations", responses(
    (status = 200, description = "Text for Prometheus.", content_type = "application/openmetrics-text", body = String),
))]
pub async fn metrics(State(app): AppState, _: Monitor) -> Reply {
    let text = app.metrics.render(&app.service, app.connections.open.len()).await;
    let text = text.map_err(Problem::internal)?;
    Ok(uncached("application/openmetrics-text; version=1.0.0; charset=utf-8", text))
}

/// Read this specification
#[utoipa::path(get, path = "/openapi.yaml", tag = "Reference", responses(
    (status = 200, description = "OpenAPI 3.1.", content_type = "application/yaml"),
))]
pub async fn spec(public_url: PublicUrl) -> Response {
    public_url.spec()
}
