//! Reads a whole body, within a size, a time, and the memory that all unfinished bodies share.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use http_body_util::{BodyExt, Limited};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::api::{ErrorCode, Limit, Problem};
use crate::http::connections::busy;

const MAX_BYTES: usize = 64 * 1024;
/// For all bodies that are still arriving, apart from the small ones, which always pass.
const UNFINISHED_BYTES: usize = 64 << 20;
const SMALL_BYTES: usize = 4 * 1024;
/// How much of a refused body is still read, and for how long.
const MAX_DISCARDED_BYTES: usize = 16 << 20;
const DISCARD_TIMEOUT: Duration = Duration::from_secs(3);
/// Each fills its connection's buffer. Any more are cut off.
const DISCARDED_AT_ONCE: usize = 256;

pub struct BodyLimits {
    /// A permit for each byte of the large bodies that are still arriving.
    unfinished: Semaphore,
    discards: Arc<Semaphore>,
}

impl Default for BodyLimits {
    fn default() -> Self {
        let discards = Arc::new(Semaphore::new(DISCARDED_AT_ONCE));
        Self { unfinished: Semaphore::new(UNFINISHED_BYTES), discards }
    }
}

/// The same body as one frame, once all of it has arrived.
pub async fn buffer_body(
    mut body: Body,
    timeout: Duration,
    limits: &BodyLimits,
) -> Result<Body, Problem> {
    if body.is_end_stream() {
        return Ok(body);
    }
    let detail = "The body did not arrive in time. Send it again, all at once.";
    let late = |_| Problem::new(ErrorCode::RequestTimeout, detail);
    let whole = tokio::time::timeout(timeout, read(&mut body, timeout, &limits.unfinished))
        .await
        .map_err(late)?;
    if whole.is_err()
        && let Ok(permit) = Arc::clone(&limits.discards).try_acquire_owned()
    {
        tokio::spawn(tokio::time::timeout(DISCARD_TIMEOUT, discard(body, permit)));
    }
    whole.map(Body::from)
}

/// Closing a connection while a body is arriving resets it, and the client never sees the refusal.
async fn discard(body: Body, _permit: OwnedSemaphorePermit) {
    let mut rest = Limited::new(body, MAX_DISCARDED_BYTES);
    while let Some(Ok(_)) = rest.frame().await {}
}

async fn read(body: &mut Body, timeout: Duration, memory: &Semaphore) -> Result<Vec<u8>, Problem> {
    let too_large =
        || Problem::new(ErrorCode::BodyTooLarge, "The body is larger than 64 KiB. Send less.");
    let broken = |_| {
        Problem::new(ErrorCode::InvalidJson, "The body broke off before its end. Send it again.")
    };
    // A `Content-Length` that is too large is refused before the body is sent.
    if body.size_hint().lower() > MAX_BYTES as u64 {
        return Err(too_large());
    }
    let most = body.size_hint().exact().map_or(MAX_BYTES, |length| length as usize);
    // Copied, since each frame that is kept would keep a whole buffer of the connection.
    let (mut whole, mut permits) = (Vec::new(), None);
    while let Some(frame) = body.frame().await {
        let piece = frame.map_err(broken)?.into_data().unwrap_or_default();
        let length = whole.len() + piece.len();
        if length > most {
            return Err(too_large());
        }
        if length > SMALL_BYTES && permits.is_none() {
            let taken = memory.try_acquire_many(most as u32);
            permits = Some(taken.map_err(|_| busy(Limit::Bodies, timeout))?);
            whole.reserve_exact(most - whole.len());
        }
        whole.extend_from_slice(&piece);
    }
    Ok(whole)
}
