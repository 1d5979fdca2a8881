//! Builds responses.

use axum::body::Body;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderValue, StatusCode};
use axum::response::Response;
use serde::Serialize;

/// A 200 that no cache keeps, and that no browser takes for another type.
pub fn uncached(content_type: &'static str, body: impl Into<Body>) -> Response {
    let mut response = Response::new(body.into());
    let headers = response.headers_mut();
    headers.insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    headers.insert(CACHE_CONTROL, const { HeaderValue::from_static("no-store") });
    headers.insert(X_CONTENT_TYPE_OPTIONS, const { HeaderValue::from_static("nosniff") });
    response
}

/// One line of JSON. It ends in a newline, so that curl leaves the prompt on a line of its own.
pub fn json_line(view: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(view).expect("a reply has only strings for keys");
    line.push(b'\n');
    line
}

pub fn json(view: &impl Serialize) -> Response {
    uncached("application/json", json_line(view))
}

pub fn plain_text(text: String) -> Response {
    uncached("text/plain; charset=utf-8", text)
}

pub fn no_content() -> Response {
    let mut response = Response::new(Body::empty());
    *response.status_mut() = StatusCode::NO_CONTENT;
    response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}
