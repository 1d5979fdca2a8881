//! One file and one `router()` for each resource.

mod duels;
mod events;
mod games;
mod operations;
mod pages;
mod reference;
mod solver;

use std::sync::Arc;

use axum::Router;
use axum::http::{Method, Uri};
use utoipa_axum::router::OpenApiRouter;

use super::App;
use super::problem::{ErrorCode, Problem};
use crate::text::quoted;

type Api = OpenApiRouter<Arc<App>>;
type Reply = Result<axum::response::Response, Problem>;
type AppState = axum::extract::State<Arc<App>>;

/// The routes that `openapi.yaml` describes.
pub fn api() -> Api {
    [
        games::router,
        duels::router,
        events::router,
        solver::router,
        reference::router,
        operations::router,
    ]
    .into_iter()
    .fold(Api::new(), |api, router| api.merge(router()))
}

/// `api`, the pages, and problems for all else.
pub fn complete(api: Router<Arc<App>>) -> Router<Arc<App>> {
    api.merge(pages::router()).fallback(no_route).method_not_allowed_fallback(wrong_method)
}

async fn no_route(uri: Uri) -> Problem {
    unknown_path(uri.path())
}

fn unknown_path(path: &str) -> Problem {
    let advice = if path.ends_with('/') {
        "Leave out the last slash, or see /docs."
    } else {
        "/docs lists the routes."
    };
    Problem::new(
        ErrorCode::RouteNotFound,
        format!("There is nothing at {}. {advice}", quoted(path)),
    )
}

async fn wrong_method(method: Method) -> Problem {
    let curl = if method == Method::GET { " With curl, add -X POST." } else { "" };
    let detail = format!(
        "This route does not take {}. Use a method from the Allow header.{curl}",
        quoted(method.as_str())
    );
    Problem::new(ErrorCode::MethodNotAllowed, detail)
}
