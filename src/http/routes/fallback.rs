//! Answers for a path or a method that no route has.

use std::collections::BTreeMap;

use axum::extract::{MatchedPath, State};
use axum::http::{Method, Uri};
use axum::response::Redirect;
use utoipa::openapi::{OpenApi, PathItem};
use uuid::Uuid;

use super::AppState;
use crate::api::{ErrorCode, Problem};
use crate::http::App;
use crate::text::{escape_controls, excerpt};

const MOST_SEGMENTS_SHOWN: usize = 6;
/// The edit distance of a slip.
const NEAR: usize = 2;

/// Each route's pattern, with its methods, such as `DELETE or GET`.
pub fn known_routes(spec: OpenApi) -> BTreeMap<String, String> {
    let methods = |item: PathItem| {
        let all = [("DELETE", item.delete), ("GET", item.get), ("POST", item.post)];
        all.into_iter()
            .filter_map(|(method, route)| route.and(Some(method)))
            .collect::<Vec<_>>()
            .join(" or ")
    };
    spec.paths.paths.into_iter().map(|(pattern, item)| (pattern, methods(item))).collect()
}

/// The router adds the `Allow` header.
pub async fn wrong_method(State(app): AppState, route: MatchedPath, method: Method) -> Problem {
    let methods = app.routes.get(route.as_str()).map_or("GET", String::as_str);
    let advice = match (method, route.as_str()) {
        (Method::GET, _) if methods == "POST" => " With curl, add -X POST.",
        (Method::POST, "/games/{id}" | "/duels/{id}") => " To guess, add /guesses to the path.",
        _ => "",
    };
    let detail = format!("This route takes only {methods}.{advice}");
    Problem::new(ErrorCode::MethodNotAllowed, detail)
}

/// People type `/join` from a projector, or follow it from the end of a sentence.
pub async fn unknown_path(
    State(app): AppState,
    method: Method,
    uri: Uri,
) -> Result<Redirect, Problem> {
    let typed = uri.path().trim_end_matches(['.', ',', ')', '!']).to_ascii_lowercase();
    match (method, &*typed) {
        (Method::GET, "/join") => Ok(Redirect::to("./#/join")),
        (Method::GET, "/join/") => Ok(Redirect::to("../#/join")),
        _ => Err(not_found(&app, &uri)),
    }
}

/// Shows the path with `{id}` for any id, so that the mistyped part is not cut off.
fn not_found(app: &App, uri: &Uri) -> Problem {
    let segments = uri.path().split('/').take(MOST_SEGMENTS_SHOWN).map(|segment| {
        if Uuid::try_parse(segment).is_ok() { "{id}".to_owned() } else { excerpt(segment) }
    });
    let shown = segments.collect::<Vec<_>>().join("/");
    let nearest = app.routes.keys().min_by_key(|route| (distance(&shown, route), route.len()));
    let nearest = nearest.cloned().unwrap_or_default();
    let advice = match distance(&shown, &nearest) {
        0..=NEAR if uri.path().ends_with('/') => {
            format!("Leave out the last slash, as in {nearest}.")
        }
        0..=NEAR => format!("Did you mean {nearest}?"),
        _ => "See /help for how to play.".to_owned(),
    };
    let detail = format!("There is nothing at '{}'. {advice}", escape_controls(&shown));
    Problem::new(ErrorCode::RouteNotFound, detail).value(shown).matches([nearest])
}

/// The edit distance, segment by segment. A parameter such as `{id}` matches any segment.
fn distance(path: &str, route: &str) -> usize {
    let (mut typed, mut known) = (path.split('/'), route.split('/'));
    let segments = std::iter::from_fn(|| match (typed.next(), known.next()) {
        (None, None) => None,
        (Some(typed), Some(known)) if known.starts_with('{') && !typed.is_empty() => Some(0),
        (typed, known) => Some(strsim::osa_distance(typed.unwrap_or(""), known.unwrap_or(""))),
    });
    segments.sum()
}
