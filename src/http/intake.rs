//! Reads a whole body, within the limits of size and time, before anything is decided about it.
//!
//! A refusal that left part of a body on its way would have to close the connection, and break
//! the next request that the client sends on it.

use std::pin::pin;
use std::time::Duration;

use axum::body::{Bytes, HttpBody};
use futures_util::FutureExt;
use http_body_util::BodyExt;

use super::problem::{ErrorCode, Problem};

const MAX_BYTES: u64 = 64 * 1024;

pub async fn whole_body(
    body: impl HttpBody<Data = Bytes> + Unpin,
    patience: Duration,
) -> Result<Bytes, Problem> {
    let mut reading = pin!(read(body));
    // A small body has mostly come with its head, and then needs no timer.
    if let Some(whole) = reading.as_mut().now_or_never() {
        return whole;
    }
    let detail = "The body did not arrive in time. Send it again, all at once.";
    let late = |_| Problem::new(ErrorCode::RequestTimeout, detail);
    Box::pin(tokio::time::timeout(patience, reading)).await.map_err(late)?
}

async fn read(mut body: impl HttpBody<Data = Bytes> + Unpin) -> Result<Bytes, Problem> {
    let mut whole = Bytes::new();
    loop {
        // What the head announces counts too, so that a large body is refused before it is sent.
        if body.size_hint().lower().saturating_add(whole.len() as u64) > MAX_BYTES {
            return Err(Problem::new(
                ErrorCode::BodyTooLarge,
                "The body is larger than 64 KiB. Send less.",
            ));
        }
        let frame = if body.is_end_stream() { None } else { body.frame().await };
        let Some(frame) = frame else { return Ok(whole) };
        let broken = |_| {
            Problem::new(
                ErrorCode::InvalidJson,
                "The body broke off before its end. Send it again.",
            )
        };
        match frame.map_err(broken)?.into_data() {
            // Nearly every body comes in one piece, which needs no copy.
            Ok(piece) if whole.is_empty() => whole = piece,
            Ok(piece) => whole = joined(whole, &piece),
            Err(_trailers) => {}
        }
    }
}

fn joined(start: Bytes, rest: &[u8]) -> Bytes {
    let mut whole = Vec::from(start);
    whole.extend_from_slice(rest);
    whole.into()
}
