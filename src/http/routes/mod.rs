//! A router for each resource. A handler's `utoipa::path` gives its method, its path and its part
//! of the spec.

mod duels;
mod events;
pub mod fallback;
mod games;
mod handouts;
mod operations;
pub mod pages;
mod positions;
mod reference;
mod rooms;
mod solver;
mod watching;

use std::sync::Arc;

use super::App;
use crate::api::Problem;

type Routes = utoipa_axum::router::OpenApiRouter<Arc<App>>;
type AppState = axum::extract::State<Arc<App>>;
type Reply = Result<axum::response::Response, Problem>;

/// All that `openapi.yaml` describes.
pub fn api() -> Routes {
    Routes::default()
        .merge(games::routes())
        .merge(positions::routes())
        .merge(watching::routes())
        .merge(duels::routes())
        .merge(rooms::routes())
        .merge(handouts::routes())
        .merge(solver::routes())
        .merge(reference::routes())
        .merge(operations::routes())
}
