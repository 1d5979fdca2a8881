//! Reads a whole body, within a size and a time.

use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use http_body_util::{BodyExt, LengthLimitError, Limited};

use crate::api::{ErrorCode, Problem};

const MAX_BYTES: usize = 64 * 1024;
/// How much of a refused body is still read, and for how long.
const MAX_DISCARDED_BYTES: usize = 16 << 20;
const DISCARD_TIMEOUT: Duration = Duration::from_secs(3);

/// The same body as one frame, once all of it has arrived.
pub async fn buffer_body(mut body: Body, timeout: Duration) -> Result<Body, Problem> {
    if body.is_end_stream() {
        return Ok(body);
    }
    let detail = "The body did not arrive in time. Send it again, all at once.";
    let late = |_| Problem::new(ErrorCode::RequestTimeout, detail);
    let whole = tokio::time::timeout(timeout, read(&mut body)).await.map_err(late)?;
    if whole.is_err() {
        tokio::spawn(tokio::time::timeout(DISCARD_TIMEOUT, discard(body)));
    }
    whole.map(Body::from)
}

/// Closing a connection while a body is arriving resets it, and the client never sees the refusal.
async fn discard(body: Body) {
    let mut rest = Limited::new(body, MAX_DISCARDED_BYTES);
    while let Some(Ok(_)) = rest.frame().await {}
}

async fn read(body: &mut Body) -> Result<Bytes, Problem> {
    let too_large =
        || Problem::new(ErrorCode::BodyTooLarge, "The body is larger than 64 KiB. Send less.");
    // A `Content-Length` that is too large is refused before the body is sent.
    if body.size_hint().lower() > MAX_BYTES as u64 {
        return Err(too_large());
    }
    match Limited::new(body, MAX_BYTES).collect().await {
        Ok(whole) => Ok(whole.to_bytes()),
        Err(cause) if cause.is::<LengthLimitError>() => Err(too_large()),
        Err(_) => Err(Problem::new(
            ErrorCode::InvalidJson,
            "The body broke off before its end. Send it again.",
        )),
    }
}
