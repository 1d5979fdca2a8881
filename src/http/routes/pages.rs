//! The web game and the API viewer. A release build embeds the files. A debug build reads them
//! from disk, so that an edit needs no compiling.

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::Arc;

use axum::Router;
use axum::body::{self, Bytes};
use axum::extract::rejection::PathRejection;
use axum::extract::{OriginalUri, Path, State};
use axum::http::header::{
    ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_SECURITY_POLICY, CONTENT_TYPE, ETAG,
    IF_NONE_MATCH, REFERRER_POLICY, VARY, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::response::{IntoResponse, Redirect};
use axum::routing::get;
use flate2::{Compression, bufread::GzEncoder};
use parking_lot::Mutex;
use rust_embed::Embed;

use super::{AppState, Reply};
use crate::api::{ErrorCode, Problem};
use crate::http::{App, PublicUrl, parse_origin};
use crate::text::quoted;

const GAME_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; \
    manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";
/// Swagger UI sets styles inline, and draws its icons from `data:` URLs.
const VIEWER_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const PREVIEW: &str = "assets/pictures/preview.png";

#[derive(Embed)]
#[folder = "src/web"]
struct PageFiles;

/// Swagger UI, which `build.rs` unpacks.
#[derive(Embed)]
#[folder = "$OUT_DIR"]
struct ViewerFiles;

/// All replies with a file share these bytes.
#[derive(Clone)]
struct File {
    plain: Bytes,
    gzipped: Bytes,
    etag: String,
}

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/", get(index))
        .route("/docs", get(|headers| send("docs.html".into(), headers)))
        .route("/favicon.ico", get(|headers| send("favicon.ico".into(), headers)))
        .route("/robots.txt", get(|headers| send("robots.txt".into(), headers)))
        // The viewer's links are relative, so it cannot be served at both addresses.
        .route("/docs/", get(Redirect::permanent("../docs")))
        .route("/join", get(Redirect::to("./#/join")))
        .route("/assets/{*id}", get(asset))
}

/// The page's links are relative, so where it is mounted at `/play` that must become `/play/`.
async fn index(
    State(app): AppState,
    OriginalUri(uri): OriginalUri,
    public_url: PublicUrl,
    mut headers: HeaderMap,
) -> Reply {
    let folder = uri.path().rsplit('/').next().unwrap_or_default();
    if !folder.is_empty() {
        let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
        return Ok(Redirect::permanent(&format!("./{folder}/{query}")).into_response());
    }
    // Chats fetch a link's picture only from an absolute address.
    let page = public_url.page(&headers).unwrap_or_default().replace('"', "%22");
    headers.remove(ACCEPT_ENCODING);
    let (mut head, body) = send("index.html".into(), headers).await?.into_parts();
    let html = body::to_bytes(body, usize::MAX).await.map_err(Problem::internal)?;
    let html = String::from_utf8_lossy(&html).replace(PREVIEW, &format!("{page}{PREVIEW}"));
    head.headers.insert(CONTENT_SECURITY_POLICY, app.settings.page_policy.clone());
    Ok((head, html).into_response())
}

/// The page's policy, under which pages of these `origins` may frame it.
pub fn page_policy(origins: &[String]) -> Result<HeaderValue, &'static str> {
    let origins =
        origins.iter().map(|origin| frame_origin(origin)).collect::<Result<Vec<_>, _>>()?;
    let ancestors = if origins.is_empty() { "'none'".into() } else { origins.join(" ") };
    let policy = GAME_POLICY.replace("ancestors 'none'", &format!("ancestors {ancestors}"));
    Ok(policy.try_into().expect("it is plain ASCII"))
}

/// Strict, since it becomes part of a policy.
pub fn frame_origin(text: &str) -> Result<String, &'static str> {
    let origin = parse_origin(text).ok().and_then(|origin| Some(origin.to_str().ok()?.to_owned()));
    let is_plain = |origin: &String| {
        let host = origin.strip_prefix("https://").or(origin.strip_prefix("http://"));
        host.is_some_and(|host| {
            host.chars().all(|c| c.is_ascii_alphanumeric() || ".-:".contains(c))
        })
    };
    origin.filter(is_plain).ok_or("give a scheme and a host, such as https://example.com")
}

async fn asset(name: Result<Path<String>, PathRejection>, headers: HeaderMap) -> Reply {
    send(name.map(|name| name.0).unwrap_or_default(), headers).await
}

async fn send(name: String, request: HeaderMap) -> Reply {
    let missing =
        Problem::new(ErrorCode::RouteNotFound, format!("The page has no file {}.", quoted(&name)));
    // A script or a style sheet is under the policies of the document that loads it.
    let (content_type, policy) = match name.rsplit('.').next() {
        Some("js") => ("text/javascript; charset=utf-8", None),
        Some("css") => ("text/css; charset=utf-8", None),
        Some("html") if name == "docs.html" => ("text/html; charset=utf-8", Some(VIEWER_POLICY)),
        Some("html") => ("text/html; charset=utf-8", Some(GAME_POLICY)),
        Some("txt") => ("text/plain; charset=utf-8", Some(GAME_POLICY)),
        Some("webmanifest") => ("application/manifest+json", None),
        Some("png") => ("image/png", None),
        Some("ico") => ("image/x-icon", None),
        Some("svg") => ("image/svg+xml", Some(GAME_POLICY)),
        _ => return Err(missing),
    };
    let loaded = tokio::task::spawn_blocking(move || load(&name)).await;
    let File { plain, gzipped, etag } = loaded.map_err(Problem::internal)?.ok_or(missing)?;
    let sent = |name| request.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let content = if sent(IF_NONE_MATCH).contains(&etag) {
        StatusCode::NOT_MODIFIED.into_response()
    } else if accepts_gzip(sent(ACCEPT_ENCODING)) {
        ([(CONTENT_ENCODING, "gzip")], gzipped).into_response()
    } else {
        plain.into_response()
    };
    let headers = [
        (CONTENT_TYPE, content_type),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // Each visit revalidates, so that a browser never mixes the modules of two releases.
        (CACHE_CONTROL, "no-cache"),
        (ETAG, &etag),
        (VARY, "accept-encoding"),
    ];
    let policies =
        policy.map(|policy| [(CONTENT_SECURITY_POLICY, policy), (REFERRER_POLICY, "no-referrer")]);
    Ok((headers, policies, content).into_response())
}

/// Compresses each content once.
fn load(name: &str) -> Option<File> {
    static BY_HASH: Mutex<BTreeMap<[u8; 32], File>> = Mutex::new(BTreeMap::new());
    let found = PageFiles::get(name).or_else(|| ViewerFiles::get(name))?;
    let hash = found.metadata.sha256_hash();
    let prepare = || {
        let mut gzipped = Vec::new();
        let mut encoder = GzEncoder::new(&*found.data, Compression::best());
        encoder.read_to_end(&mut gzipped).expect("reading from memory cannot fail");
        let etag = format!("W/\"{:x}\"", u64::from_be_bytes(std::array::from_fn(|at| hash[at])));
        File { plain: Bytes::from_owner(found.data), gzipped: gzipped.into(), etag }
    };
    Some(BY_HASH.lock().entry(hash).or_insert_with(prepare).clone())
}

fn accepts_gzip(accept_encoding: &str) -> bool {
    accept_encoding.replace(' ', "").to_ascii_lowercase().split(',').any(|offer| {
        let (coding, weight) = offer.split_once(";q=").unwrap_or((offer, "1"));
        coding == "gzip" && weight.parse() != Ok(0.0)
    })
}
