//! A `Problem` as a response.

use axum::http::HeaderValue;
use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::response::{IntoResponse, Response};

use super::reply::{json, plain_text};
use crate::api::{ErrorCode, Problem};
use crate::text::escape_controls;

pub const CONTENT: &str = "application/problem+json";

/// Kept with a problem's response, for [`as_text`].
#[derive(Clone)]
struct Detail(String);

/// Marks a response as an error of the store, for the metrics.
#[derive(Clone, Copy)]
pub struct StoreFailed;

/// `response` as it is, or if it is a problem, with just its `detail` for a body.
pub fn as_text(mut response: Response) -> Response {
    let Some(Detail(detail)) = response.extensions_mut().remove() else { return response };
    let (text_head, text) = plain_text(escape_controls(&detail) + "\n").into_parts();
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
        self.0.limit.map(|limit| response.extensions_mut().insert(limit));
        response.extensions_mut().insert(Detail(self.0.detail));
        response
    }
}
