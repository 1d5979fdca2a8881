//! Every error, as RFC 9457 has it, with a stable code.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{ErrorCode, ErrorReason, Score};
use crate::game;
use crate::text::excerpt;

/// An error (RFC 9457). The optional fields let a frontend word its own message.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = Problem, examples(json!({
    "title": "Unprocessable Entity", "status": 422, "code": "ambiguous_color",
    "detail": "'p' could be purple or pink. Write more of the name.",
    "field": "guess", "position": 3, "value": "p", "matches": ["purple", "pink"]
})))]
pub struct Details {
    /// The HTTP status, in words.
    title: String,
    /// The HTTP status.
    status: u16,
    pub code: ErrorCode,
    /// What is wrong and how to fix it, in English.
    pub detail: String,
    #[serde(flatten)]
    #[schema(inline)]
    pub facts: Facts,
    #[serde(skip)]
    pub retry_after: Option<u64>,
    #[serde(skip)]
    pub limit: Option<Limit>,
}

/// Which of the server's limits refused a request. It is for the log, and is not sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Limit {
    Store,
    ShareOfStore,
    Connections,
    ShareOfConnections,
    Bodies,
}

/// A length, or a score.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(untagged)]
pub enum Amount {
    Count(u64),
    Score(Score),
}

/// Declares the optional fields of a problem, each with a method that sets it.
macro_rules! facts {
    ($($(#[doc = $doc:literal])* $name:ident: $type:ident $(<$item:ident>)?,)*) => {
        #[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
        pub struct Facts {$(
            $(#[doc = $doc])*
            #[serde(skip_serializing_if = "Option::is_none")]
            #[schema(nullable = false)]
            pub $name: Option<$type $(<$item>)?>,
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
pub struct Problem(pub Box<Details>);

impl Problem {
    pub fn new(code: ErrorCode, detail: impl ToString) -> Self {
        Self(Box::new(Details {
            title: code.status().canonical_reason().unwrap_or("Error").into(),
            status: code.status().as_u16(),
            code,
            detail: detail.to_string(),
            facts: Facts::default(),
            retry_after: code.seconds_to_retry(),
            limit: None,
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

    pub fn retry_after(mut self, wait: Duration) -> Self {
        self.0.retry_after = Some(wait.as_secs() + 1);
        self
    }

    pub fn limit(mut self, limit: Limit) -> Self {
        self.0.limit = Some(limit);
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

impl From<game::Score> for Amount {
    fn from(score: game::Score) -> Self {
        Self::Score(score.into())
    }
}
