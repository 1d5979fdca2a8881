//! Every error's form on the wire: RFC 9457, with a stable code.

use axum::http::header::{ALLOW, CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use super::reply::json;
use crate::text::excerpt;

pub const CONTENT: &str = "application/problem+json";

/// Which error it is. A released code keeps its name and meaning; new ones may appear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ErrorCode {
    InvalidJson,
    Unauthorized,
    GameNotFound,
    DuelNotFound,
    RouteNotFound,
    MethodNotAllowed,
    RequestTimeout,
    BodyTooLarge,
    GameOver,
    GameNotOver,
    TurnConflict,
    DuelFull,
    DuelNotStarted,
    AlreadyGuessed,
    InvalidRequest,
    InvalidRules,
    WrongLength,
    UnknownColor,
    AmbiguousColor,
    RepeatedColor,
    HardMode,
    Contradiction,
    TooComplex,
    RateLimited,
    ServerFull,
    Busy,
    StoreUnavailable,
    Internal,
}

/// An error (RFC 9457). The optional fields let a frontend word its own message.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Problem, examples(json!({
    "title": "Unprocessable Entity", "status": 422, "code": "ambiguous_color",
    "detail": "'p' could be purple or pink. Write more of the name.",
    "field": "guess", "position": 3, "value": "p", "matches": ["purple", "pink"]
})))]
pub struct Details {
    title: &'static str,
    status: u16,
    code: ErrorCode,
    /// What is wrong and how to fix it, in English.
    detail: String,
    /// The field of the request that is at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    field: Option<String>,
    /// The peg that is at fault, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    position: Option<usize>,
    /// The start of the text that is at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    value: Option<String>,
    /// The colors that `value` could mean.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    matches: Option<Vec<String>>,
    /// The turn that the error is about, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    turn: Option<usize>,
    /// With `turn_conflict`: the next turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    expected_turn: Option<usize>,
    #[serde(skip)]
    retry_after: Option<u64>,
    #[serde(skip)]
    allow: Option<HeaderValue>,
}

/// Boxed, so that the results on the path without errors stay small.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.detail)]
pub struct Problem(Box<Details>);

/// Marks a response as an error of the store, for the metrics.
#[derive(Clone, Copy)]
pub struct StoreFailed;

impl ErrorCode {
    fn status(self) -> StatusCode {
        use ErrorCode::*;
        match self {
            InvalidJson => StatusCode::BAD_REQUEST,
            Unauthorized => StatusCode::UNAUTHORIZED,
            GameNotFound | DuelNotFound | RouteNotFound => StatusCode::NOT_FOUND,
            MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            RequestTimeout => StatusCode::REQUEST_TIMEOUT,
            BodyTooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            GameOver | GameNotOver | TurnConflict | DuelFull | DuelNotStarted | AlreadyGuessed => {
                StatusCode::CONFLICT
            }
            InvalidRequest | InvalidRules | WrongLength | UnknownColor | AmbiguousColor
            | RepeatedColor | HardMode | Contradiction | TooComplex => {
                StatusCode::UNPROCESSABLE_ENTITY
            }
            RateLimited => StatusCode::TOO_MANY_REQUESTS,
            ServerFull | Busy | StoreUnavailable => StatusCode::SERVICE_UNAVAILABLE,
            Internal => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }

    fn seconds_to_retry(self) -> Option<u64> {
        match self {
            Self::ServerFull => Some(60),
            Self::RateLimited | Self::Busy | Self::StoreUnavailable => Some(1),
            _ => None,
        }
    }
}

impl Problem {
    pub fn new(code: ErrorCode, detail: impl ToString) -> Self {
        Self(Box::new(Details {
            title: code.status().canonical_reason().unwrap_or("Error"),
            status: code.status().as_u16(),
            code,
            detail: detail.to_string(),
            field: None,
            position: None,
            value: None,
            matches: None,
            turn: None,
            expected_turn: None,
            retry_after: code.seconds_to_retry(),
            allow: None,
        }))
    }

    pub fn invalid(field: &str, detail: impl ToString) -> Self {
        Self::new(ErrorCode::InvalidRequest, detail).field(field)
    }

    /// The cause goes to the log alone.
    pub fn internal(cause: impl std::fmt::Display) -> Self {
        tracing::error!("internal error: {cause}");
        Self::new(ErrorCode::Internal, "The server failed at this request. Its log has the cause.")
    }

    pub fn code(&self) -> ErrorCode {
        self.0.code
    }

    pub fn field(mut self, field: &str) -> Self {
        self.0.field = Some(excerpt(field));
        self
    }

    pub fn position(mut self, position: usize) -> Self {
        self.0.position = Some(position);
        self
    }

    pub fn value(mut self, value: String) -> Self {
        self.0.value = Some(value);
        self
    }

    pub fn matches(mut self, matches: Vec<String>) -> Self {
        self.0.matches = Some(matches);
        self
    }

    pub fn turn(mut self, turn: usize) -> Self {
        self.0.turn = Some(turn);
        self
    }

    pub fn expected_turn(mut self, turn: usize) -> Self {
        self.0.expected_turn = Some(turn);
        self
    }

    pub fn retry_after(mut self, seconds: u64) -> Self {
        self.0.retry_after = Some(seconds);
        self
    }

    pub fn allow(mut self, methods: String) -> Self {
        self.0.allow = methods.try_into().ok();
        self
    }

    pub fn detail(mut self, detail: impl ToString) -> Self {
        self.0.detail = detail.to_string();
        self
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let mut response = json(&self.0);
        *response.status_mut() = self.0.code.status();
        let headers = response.headers_mut();
        headers.insert(CONTENT_TYPE, HeaderValue::from_static(CONTENT));
        if let Some(seconds) = self.0.retry_after {
            headers.insert(RETRY_AFTER, seconds.into());
        }
        if let Some(methods) = self.0.allow {
            headers.insert(ALLOW, methods);
        }
        match self.0.code {
            ErrorCode::Unauthorized => {
                drop(headers.insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer")))
            }
            ErrorCode::StoreUnavailable => drop(response.extensions_mut().insert(StoreFailed)),
            _ => {}
        }
        response
    }
}
