//! Every error's form on the wire: RFC 9457, with a stable code.

mod code;

use std::ops::RangeInclusive;

use axum::http::HeaderValue;
use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::response::{IntoResponse, Response};
pub use code::{ErrorCode, ErrorReason};
use serde::Serialize;
use utoipa::ToSchema;

use super::reply::{json, plain_text};
use super::view::ScoreView;
use crate::game::Score;
use crate::text::{excerpt, inert};

pub const CONTENT: &str = "application/problem+json";

/// An error (RFC 9457). The optional fields let a frontend word its own message.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Problem, examples(json!({
    "title": "Unprocessable Entity", "status": 422, "code": "ambiguous_color",
    "detail": "'p' could be purple or pink. Write more of the name.",
    "field": "guess", "position": 3, "value": "p", "matches": ["purple", "pink"]
})))]
pub struct Details {
    /// The HTTP status, in words.
    title: &'static str,
    /// The HTTP status.
    status: u16,
    code: ErrorCode,
    /// What is wrong and how to fix it, in English.
    detail: String,
    #[serde(flatten)]
    #[schema(inline)]
    facts: Facts,
    #[serde(skip)]
    retry_after: Option<u64>,
}

/// A length, or a score.
#[derive(Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum Amount {
    Count(u64),
    Score(ScoreView),
}

/// Declares the optional fields of a problem, each with a method that sets it.
macro_rules! facts {
    ($($(#[doc = $doc:literal])* $name:ident: $type:ident $(<$item:ident>)?,)*) => {
        #[derive(Debug, Default, Serialize, ToSchema)]
        struct Facts {$(
            $(#[doc = $doc])*
            #[serde(skip_serializing_if = "Option::is_none")]
            #[schema(nullable = false)]
            $name: Option<$type $(<$item>)?>,
        )*}

        impl Problem {$(
            pub fn $name(mut self, $name: impl Into<$type $(<$item>)?>) -> Self {
                self.0.facts.$name = Some($name.into());
                self
            }
        )*}
    };
}

facts! {
    reason: ErrorReason,
    /// The field of the request that is at fault.
    field: String,
    /// The peg that is at fault, from 0.
    position: usize,
    /// The start of the text that is at fault.
    value: String,
    /// What `value` could mean: colors, or for an unknown path the nearest route.
    matches: Vec<String>,
    /// The turn that the error is about, from 1.
    turn: usize,
    /// With `contradiction`: each turn without which all the others would fit. Absent if the budget ran out.
    suspects: Vec<usize>,
    /// With `turn_conflict`: the next turn.
    expected_turn: usize,
    /// The length that is due, or in hard mode the score that `turn` got.
    expected: Amount,
    /// The length or size that was sent, or the score that `turn` would get from this guess.
    actual: Amount,
    /// The least that is allowed.
    min: usize,
    /// The most that is allowed.
    max: usize,
    /// What may stand here: colors, enum values or field names. With `wrong_type`, JSON types.
    allowed: Vec<String>,
    /// The other field, or the other color, that `field` or `value` cannot go with.
    conflicts_with: String,
}

/// Boxed, so that the results on the path without errors stay small.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.detail)]
pub struct Problem(Box<Details>);

/// Kept with a problem's response, for [`as_text`].
#[derive(Clone)]
struct Detail(String);

/// Marks a response as an error of the store, for the metrics.
#[derive(Clone, Copy)]
pub struct StoreFailed;

impl Problem {
    pub fn new(code: ErrorCode, detail: impl ToString) -> Self {
        Self(Box::new(Details {
            title: code.status().canonical_reason().unwrap_or("Error"),
            status: code.status().as_u16(),
            code,
            detail: detail.to_string(),
            facts: Facts::default(),
            retry_after: code.seconds_to_retry(),
        }))
    }

    pub fn invalid(field: &str, reason: ErrorReason, detail: impl ToString) -> Self {
        Self::new(ErrorCode::InvalidRequest, detail).reason(reason).field(excerpt(field))
    }

    pub fn out_of_range(field: &str, range: RangeInclusive<usize>, detail: impl ToString) -> Self {
        Self::invalid(field, ErrorReason::OutOfRange, detail).within(range)
    }

    pub fn conflict(field: &str, other: &str, detail: impl ToString) -> Self {
        Self::invalid(field, ErrorReason::Conflict, detail).conflicts_with(other)
    }

    /// The cause goes to the log alone.
    pub fn internal(cause: impl std::fmt::Display) -> Self {
        tracing::error!("internal error: {cause}");
        Self::new(ErrorCode::Internal, "The server failed at this request. Its log has the cause.")
    }

    pub fn code(&self) -> ErrorCode {
        self.0.code
    }

    pub fn within(self, range: RangeInclusive<usize>) -> Self {
        self.min(*range.start()).max(*range.end())
    }

    pub fn allowing(self, names: &[&str]) -> Self {
        self.allowed(names.iter().map(|&name| name.to_owned()).collect::<Vec<_>>())
    }

    pub fn retry_after(mut self, seconds: u64) -> Self {
        self.0.retry_after = Some(seconds);
        self
    }

    pub fn detail(mut self, detail: impl ToString) -> Self {
        self.0.detail = detail.to_string();
        self
    }
}

impl From<usize> for Amount {
    fn from(count: usize) -> Self {
        Self::Count(count as u64)
    }
}

impl From<Score> for Amount {
    fn from(score: Score) -> Self {
        Self::Score(score.into())
    }
}

/// `response` as it is, or if it is a problem, with just its `detail` for a body.
pub fn as_text(mut response: Response) -> Response {
    let Some(Detail(detail)) = response.extensions_mut().remove() else { return response };
    let (text_head, text) = plain_text(inert(&detail) + "\n").into_parts();
    response.headers_mut().extend(text_head.headers);
    response.headers_mut().remove(CONTENT_LENGTH);
    response.map(|_| text)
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
        match self.0.code {
            ErrorCode::Unauthorized => {
                drop(headers.insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer")))
            }
            ErrorCode::StoreUnavailable => drop(response.extensions_mut().insert(StoreFailed)),
            _ => {}
        }
        response.extensions_mut().insert(Detail(self.0.detail));
        response
    }
}
