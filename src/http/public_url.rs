//! `--public-url`: where users see this server, which behind a proxy is not where it listens.

use std::convert::Infallible;
use std::str::FromStr;
use std::sync::Arc;

use axum::extract::{FromRequestParts, OriginalUri};
use axum::http::header::{HOST, LOCATION};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use uuid::Uuid;

use super::{App, reply};
use crate::service::Collection;

/// The longest name that DNS allows, and a port.
const MAX_HOST_BYTES: usize = 253 + ":65535".len();

/// As an extractor: the configured one, or else the path that the service is mounted at.
#[derive(Clone, Debug)]
pub struct PublicUrl {
    /// Such as `https://example.org`, if it is known.
    origin: Option<String>,
    /// Such as `/games`, or empty.
    prefix: String,
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let advice = "give an address such as https://example.org/games/, without ?, # or a login";
        let url: Uri = text.trim().parse().or(Err(advice))?;
        let is_plain = |byte: u8| byte.is_ascii_graphic() && !b"?#@\"\\".contains(&byte);
        match (url.scheme_str(), url.authority()) {
            (Some(scheme @ ("http" | "https")), Some(host))
                if text.trim().bytes().all(is_plain) =>
            {
                let prefix = url.path().trim_end_matches('/').to_owned();
                Ok(Self { origin: Some(format!("{scheme}://{host}")), prefix })
            }
            _ => Err(advice),
        }
    }
}

impl FromRequestParts<Arc<App>> for PublicUrl {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Infallible> {
        Ok(app.settings.public_url.clone().unwrap_or_else(|| {
            let original = parts.extensions.get::<OriginalUri>();
            let prefix = original.and_then(|uri| uri.path().strip_suffix(parts.uri.path()));
            Self { origin: None, prefix: prefix.unwrap_or_default().to_owned() }
        }))
    }
}

impl PublicUrl {
    /// `reply` with the record's `Location`, and as a 201 if the record `is_new`.
    pub fn located(
        &self,
        collection: Collection,
        id: Uuid,
        is_new: bool,
        reply: Response,
    ) -> Response {
        let location = format!("{}/{}/{id}", self.prefix, collection.name());
        let status = if is_new { StatusCode::CREATED } else { StatusCode::OK };
        (status, [(LOCATION, location)], reply).into_response()
    }

    /// The address of the web game: as given, or else as this request reached it.
    pub fn page(&self, headers: &HeaderMap) -> Option<String> {
        let asked = || {
            let is_secure =
                headers.get("x-forwarded-proto").is_some_and(|scheme| scheme == "https");
            let scheme = if is_secure { "https" } else { "http" };
            let host = headers.get(HOST).filter(|host| host.len() <= MAX_HOST_BYTES)?;
            format!("{scheme}://{}", host.to_str().ok()?).parse::<Self>().ok()?.origin
        };
        Some(format!("{}{}/", self.origin.clone().or_else(asked)?, self.prefix))
    }

    /// The spec, with the prefix as its server. Without one the default, `/`, is right.
    pub fn spec(&self) -> Response {
        let (spec, content_type) =
            (include_str!("../../openapi.yaml"), "application/yaml; charset=utf-8");
        if self.prefix.is_empty() {
            return reply::uncached(content_type, spec);
        }
        // A JSON string is a YAML string too.
        reply::uncached(
            content_type,
            format!("{spec}servers:\n- url: {}\n", serde_json::json!(self.prefix)),
        )
    }
}
