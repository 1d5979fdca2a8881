//! `--rate-limit`: how often one client may ask for what costs memory or search time.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;

use super::App;
use crate::api::{ErrorCode, Problem};
use crate::service::{Allowances, Caller};

/// Joins have this many times the allowance, so that a class behind one address gets into its room.
pub const JOIN_FACTOR: u32 = 10;

/// As a handler's argument, it counts the request in the caller's allowance, or refuses it.
/// A request with an API key is not counted.
pub struct RateLimited(pub Caller);

/// The same for joining a room.
pub struct JoinRateLimited(pub Caller);

impl FromRequestParts<Arc<App>> for RateLimited {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        let Ok(caller) = Caller::from_request_parts(parts, app).await;
        admit(app.rate_limit.as_ref(), caller, "start games and searches").map(Self)
    }
}

impl FromRequestParts<Arc<App>> for JoinRateLimited {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        let Ok(caller) = Caller::from_request_parts(parts, app).await;
        admit(app.join_rate_limit.as_ref(), caller, "join rooms").map(Self)
    }
}

/// 0 is no limit.
pub fn per_minute(times: u32) -> Option<Allowances> {
    NonZeroU32::new(times).map(|times| Allowances::new(times, Duration::from_secs(60)))
}

fn admit(limit: Option<&Allowances>, caller: Caller, action: &str) -> Result<Caller, Problem> {
    if let Some(limit) = limit.filter(|_| !caller.has_api_key)
        && let Err(wait) = limit.take(caller.client, NonZeroU32::MIN)
    {
        let (times, seconds) = (limit.size, wait.as_secs() + 1);
        let detail = format!(
            "This address may {action} {times} times a minute. Try again in {seconds} s; guesses are not limited."
        );
        return Err(Problem::new(ErrorCode::RateLimited, detail).retry_after(wait));
    }
    Ok(caller)
}
