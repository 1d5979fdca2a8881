//! `--api-key` and `--private`: what the operator's own programs may do, and what only they may.

use std::sync::Arc;

use axum::RequestPartsExt;
use axum::extract::FromRequestParts;
use axum::http::HeaderMap;
use axum::http::request::Parts;

use super::App;
use super::client::is_from_this_machine;
use super::request::Bearer;
use crate::api::{ErrorCode, Problem};
use crate::game::TokenHash;
use crate::service::Authority;

const HEADER: &str = "X-Api-Key";

/// As a handler's argument, it refuses a request without a key if the server is private. Put it before
/// `RateLimited`.
pub struct KeyIfPrivate;

/// For `/metrics`. It needs a key if the server has any, which may be a bearer token, as Prometheus
/// sends it. A shared server that has none answers only its own machine.
pub struct Monitor;

/// It refuses a request without a key.
pub struct Operator;

impl App {
    /// Whether the request has one of the server's keys. With no keys the header is ignored.
    pub fn has_api_key(&self, headers: &HeaderMap) -> Result<bool, Problem> {
        if self.settings.api_keys.is_empty() {
            return Ok(false);
        }
        let Some(sent) = headers.get(HEADER).filter(|sent| !sent.is_empty()) else {
            return Ok(false);
        };
        let is_known =
            sent.to_str().is_ok_and(|sent| self.settings.api_keys.contains(&TokenHash::of(sent)));
        is_known.then_some(true).ok_or_else(|| refusal("This is not one of the server's API keys."))
    }
}

impl FromRequestParts<Arc<App>> for KeyIfPrivate {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        let is_allowed = !app.settings.private || app.has_api_key(&parts.headers)?;
        let detail =
            "This server is private: join by a link that you were sent, or send 'X-Api-Key: KEY'.";
        is_allowed.then_some(Self).ok_or_else(|| refusal(detail))
    }
}

impl FromRequestParts<Arc<App>> for Monitor {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        let keys = &app.settings.api_keys;
        if keys.is_empty() {
            let is_allowed = !app.settings.is_shared || is_from_this_machine(parts);
            let detail = "The metrics are for the server's own machine. To read them from another, start it with --api-key, and send that key.";
            return is_allowed.then_some(Self).ok_or_else(|| refusal(detail));
        }
        let bearer = parts.extract::<Option<Bearer>>().await;
        let is_allowed = app.has_api_key(&parts.headers)?
            || matches!(bearer, Ok(Some(Bearer(hash, _))) if keys.contains(&hash));
        let detail = "This takes an API key. Send it as 'X-Api-Key: KEY', or as a bearer token.";
        is_allowed.then_some(Self).ok_or_else(|| refusal(detail))
    }
}

impl FromRequestParts<Arc<App>> for Operator {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        let detail = "This takes an API key. Send it as 'X-Api-Key: KEY'.";
        app.has_api_key(&parts.headers)?.then_some(Self).ok_or_else(|| refusal(detail))
    }
}

impl FromRequestParts<Arc<App>> for Authority {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        if app.has_api_key(&parts.headers)? {
            return Ok(Self::Operator);
        }
        let Bearer(token, _) = parts.extract().await?;
        Ok(Self::Host(token))
    }
}

fn refusal(detail: &str) -> Problem {
    Problem::new(ErrorCode::Unauthorized, detail).field(HEADER)
}
