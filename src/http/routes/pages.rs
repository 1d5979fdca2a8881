//! The web game and the API viewer. Every file is in the binary, and nothing loads from outside.

use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::body::Body;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_ENCODING, CONTENT_SECURITY_POLICY, ETAG, IF_NONE_MATCH, REFERRER_POLICY,
    VARY,
};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri};
use axum::response::{Redirect, Response};
use axum::routing::get;
use sha2::{Digest, Sha256};

use super::Reply;
use crate::http::App;
use crate::http::packed::{PACKED, takes_deflate};
use crate::http::problem::{ErrorCode, Problem};
use crate::http::reply::uncached;
use crate::text::quoted;
use crate::web::{FILES, VIEWER_FILES};

const GAME_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";
/// Swagger UI sets styles inline, and draws its icons from `data:` URLs.
const VIEWER_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// One tag for all files, so that a browser never mixes the modules of two releases.
static RELEASE_TAG: LazyLock<String> = LazyLock::new(|| {
    let hash = FILES
        .iter()
        .fold(Sha256::new_with_prefix(env!("CARGO_PKG_VERSION")), |hash, (_, text)| {
            hash.chain_update(text)
        })
        .finalize();
    format!("W/\"{:x}\"", hash[..8].iter().fold(0, |tag, &byte| tag << 8 | u64::from(byte)))
});

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/", get(file))
        .route("/docs", get(file))
        .route("/docs/", get(to_docs))
        .route("/assets/{*id}", get(file))
}

/// The viewer's links are relative, so it cannot be served at both addresses.
async fn to_docs() -> Redirect {
    Redirect::permanent("../docs")
}

async fn file(uri: Uri, headers: HeaderMap) -> Reply {
    let name = match uri.path() {
        "/" => "index.html",
        "/docs" => "docs.html",
        asset => asset.trim_start_matches("/assets/"),
    };
    if let Some(packed) = PACKED.get(name) {
        let is_deflated = takes_deflate(&headers);
        let bytes = if is_deflated { &packed.deflated } else { packed.plain.as_bytes() };
        let mut response = page(name, Body::from(bytes), &headers);
        response.headers_mut().append(VARY, HeaderValue::from_static("accept-encoding"));
        if is_deflated {
            response.headers_mut().insert(CONTENT_ENCODING, HeaderValue::from_static("deflate"));
        }
        return Ok(response);
    }
    let (_, text) = VIEWER_FILES.iter().find(|(known, _)| *known == name).ok_or_else(|| {
        Problem::new(ErrorCode::RouteNotFound, format!("The page has no file {}.", quoted(name)))
    })?;
    Ok(page(name, Body::from(*text), &headers))
}

fn page(name: &str, body: Body, request: &HeaderMap) -> Response {
    let content_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("txt") => "text/plain; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    let cached = request
        .get(IF_NONE_MATCH)
        .and_then(|tags| tags.to_str().ok())
        .is_some_and(|tags| tags.contains(&*RELEASE_TAG));
    let mut response = uncached(content_type, if cached { Body::empty() } else { body });
    if cached {
        *response.status_mut() = StatusCode::NOT_MODIFIED;
    }
    let headers = response.headers_mut();
    headers.insert(CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    headers.insert(ETAG, HeaderValue::from_static(&RELEASE_TAG));
    // A script or a style sheet is under the policies of the document that loads it.
    if name.ends_with(".js") || name.ends_with(".css") {
        return response;
    }
    headers.insert(
        CONTENT_SECURITY_POLICY,
        HeaderValue::from_static(if name == "docs.html" { VIEWER_POLICY } else { GAME_POLICY }),
    );
    headers.insert(REFERRER_POLICY, HeaderValue::from_static("no-referrer"));
    response
}
