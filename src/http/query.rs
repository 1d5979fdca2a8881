//! The query string. Most of it is ignored, since caches, trackers and polyfills add their own.

use std::borrow::Cow;

use axum::extract::{MatchedPath, Request};
use axum::http::Uri;

/// The routes that `?text` works on.
pub const TEXT_ROUTES: [&str; 5] =
    ["/games", "/games/{id}", "/games/{id}/guesses", "/games/{id}/hints", "/games/{id}/resign"];

/// A mistyped path is answered in text too.
pub fn answers_in_text(request: &Request) -> bool {
    let route = request.extensions().get::<MatchedPath>();
    wants_text(request.uri()) && route.is_none_or(|route| TEXT_ROUTES.contains(&route.as_str()))
}

pub fn wants_text(uri: &Uri) -> bool {
    parameter(uri, "text").is_some_and(|value| !matches!(&*value, "false" | "0"))
}

pub fn parameter<'a>(uri: &'a Uri, wanted: &str) -> Option<Cow<'a, str>> {
    parameters(uri).find_map(|(name, value)| (name == wanted).then_some(value))
}

pub fn parameters(uri: &Uri) -> form_urlencoded::Parse<'_> {
    form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes())
}
