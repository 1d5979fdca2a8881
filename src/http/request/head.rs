//! What a request's path and headers carry.

use std::sync::Arc;

use axum::RequestPartsExt;
use axum::extract::{FromRequestParts, OptionalFromRequestParts, Path};
use axum::http::header::{AUTHORIZATION, HeaderName};
use axum::http::request::Parts;
use uuid::Uuid;

use crate::api::{ErrorCode, Problem};
use crate::game::TokenHash;
use crate::game::room::RoomError;
use crate::http::App;
use crate::service::ServiceError;

/// Declares a `Path<Uuid>` for which a malformed id is "not found", since it names nothing.
macro_rules! path_ids {
    ($($name:ident or $not_found:ident),*) => {$(
        pub struct $name(pub Uuid);

        impl<S: Sync> FromRequestParts<S> for $name {
            type Rejection = Problem;

            async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
                let Path(id) = parts.extract().await.or(Err(ServiceError::$not_found))?;
                Ok(Self(id))
            }
        }
    )*};
}

path_ids!(GameId or GameNotFound, DuelId or DuelNotFound, RoomId or RoomNotFound);

/// The game that `/watch/{watch_id}…` shows.
pub struct WatchedId(pub Uuid);

impl FromRequestParts<Arc<App>> for WatchedId {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        let Path::<String>(id) = parts.extract().await.or(Err(ServiceError::GameNotFound))?;
        Ok(Self(app.service.watched_game(&id)?))
    }
}

/// The room and the number in `/rooms/{id}/players/{player}`.
pub struct PlayerPath(pub Uuid, pub u16);

impl<S: Sync> FromRequestParts<S> for PlayerPath {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let Path::<(String, String)>((id, player)) =
            parts.extract().await.or(Err(RoomError::NoSuchPlayer))?;
        let id = id.parse().or(Err(ServiceError::RoomNotFound))?;
        Ok(Self(id, player.parse().or(Err(RoomError::NoSuchPlayer))?))
    }
}

/// For sites whose proxy uses `Authorization` itself.
const TOKEN_HEADER: HeaderName = HeaderName::from_static("x-bulpgia-token");

/// The hash of the token in `X-Bulpgia-Token` or else `Authorization: Bearer TOKEN`, and the token.
pub struct Bearer(pub TokenHash, pub String);

impl Bearer {
    pub fn of(token: String) -> Self {
        Self(TokenHash::of(&token), token)
    }
}

impl<S: Sync> OptionalFromRequestParts<S> for Bearer {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Option<Self>, Problem> {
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

impl<S: Sync> FromRequestParts<S> for Bearer {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        parts.extract::<Option<Self>>().await?.ok_or_else(no_token)
    }
}

fn no_token() -> Problem {
    let detail = "This takes your token. Send it as 'X-Bulpgia-Token: TOKEN'.";
    Problem::new(ErrorCode::Unauthorized, detail)
}
