//! What a request's path and headers carry.

use std::marker::PhantomData;

use axum::extract::{FromRequestParts, OptionalFromRequestParts};
use axum::http::header::{AUTHORIZATION, HeaderName};
use axum::http::request::Parts;
use uuid::Uuid;

use crate::game::TokenHash;
use crate::game::room::RoomError;
use crate::http::Context;
use crate::http::problem::{ErrorCode, Problem};
use crate::service::Subject;

/// The id in `/games/{id}…` and the like. A malformed one names nothing, so it is not found.
pub struct Id<S>(pub Uuid, pub PhantomData<S>);

impl<S: Subject, A: Sync> FromRequestParts<A> for Id<S> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &A) -> Result<Self, Problem> {
        Uuid::try_parse(segment(parts, 1))
            .map(|id| Self(id, PhantomData))
            .map_err(|_| S::NOT_FOUND.into())
    }
}

/// The game that `/watch/{watch_id}…` shows.
pub struct WatchedId(pub Uuid);

impl FromRequestParts<Context> for WatchedId {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, context: &Context) -> Result<Self, Problem> {
        Ok(Self(context.app.service.watched_game(segment(parts, 1))?))
    }
}

/// The number in `/rooms/{id}/players/{player}`.
pub struct PlayerNumber(pub u16);

impl<A: Sync> FromRequestParts<A> for PlayerNumber {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &A) -> Result<Self, Problem> {
        segment(parts, 3).parse().map(Self).map_err(|_| RoomError::NoSuchPlayer.into())
    }
}

fn segment(parts: &Parts, index: usize) -> &str {
    parts.uri.path().split('/').nth(index + 1).unwrap_or_default()
}

/// For sites whose proxy uses `Authorization` itself.
pub const TOKEN_HEADER: HeaderName = HeaderName::from_static("x-bulpgia-token");

/// The hash of the token in [`TOKEN_HEADER`] or else `Authorization: Bearer TOKEN`, and the token.
pub struct Bearer(pub TokenHash, pub String);

impl Bearer {
    pub fn of(token: String) -> Self {
        Self(TokenHash::of(&token), token)
    }
}

impl<A: Sync> OptionalFromRequestParts<A> for Bearer {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &A) -> Result<Option<Self>, Problem> {
        if let Some(token) = parts.headers.get(TOKEN_HEADER).filter(|token| !token.is_empty()) {
            return Ok(Some(Self::of(String::from_utf8_lossy(token.as_bytes()).into_owned())));
        }
        let Some(header) = parts.headers.get(AUTHORIZATION) else { return Ok(None) };
        match header.to_str().ok().and_then(|header| header.split_once(' ')) {
            Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => {
                Ok(Some(Self::of(token.trim().to_owned())))
            }
            // A proxy's own Basic login is not meant for us.
            Some((scheme, _)) if scheme.eq_ignore_ascii_case("basic") => Ok(None),
            _ => Err(no_token()),
        }
    }
}

impl<A: Sync> FromRequestParts<A> for Bearer {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &A) -> Result<Self, Problem> {
        let offered = <Self as OptionalFromRequestParts<A>>::from_request_parts(parts, app).await?;
        offered.ok_or_else(no_token)
    }
}

fn no_token() -> Problem {
    let detail = "This takes your token. Send it as 'Authorization: Bearer TOKEN'.";
    Problem::new(ErrorCode::Unauthorized, detail)
}
