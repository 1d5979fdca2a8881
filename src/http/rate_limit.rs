//! `--rate-limit`: how often one client may ask for what costs memory or search time.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU32;
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::App;
use crate::api::{ErrorCode, Problem};
use crate::service::{Caller, Client};

/// Clients are hashed into this many allowances, which bounds each table at about 35 MB. Two
/// clients rarely share one, and the hash is keyed so that nobody can aim at another's.
const SLOTS: u64 = 1 << 20;
/// Joins have this many times the allowance, so that a class behind one address gets into its room.
pub const JOIN_FACTOR: u32 = 10;

/// As a handler's argument, it counts the request in the caller's allowance, or refuses it.
/// A request with an API key is not counted.
pub struct RateLimited(pub Caller);

/// The same for joining a room.
pub struct JoinRateLimited;

impl FromRequestParts<Arc<App>> for RateLimited {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        let Ok(caller) = Caller::from_request_parts(parts, app).await;
        if !app.has_api_key(&parts.headers)? {
            app.rate_limit.check(caller.client, "start games and searches")?;
        }
        Ok(Self(caller))
    }
}

impl FromRequestParts<Arc<App>> for JoinRateLimited {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        let Ok(caller) = Caller::from_request_parts(parts, app).await;
        if !app.has_api_key(&parts.headers)? {
            app.join_rate_limit.check(caller.client, "join rooms")?;
        }
        Ok(Self)
    }
}

pub struct RateLimit {
    per_minute: u32,
    hasher: RandomState,
    allowances: Option<DefaultKeyedRateLimiter<u64>>,
}

impl RateLimit {
    /// 0 is no limit.
    pub fn new(per_minute: u32) -> Self {
        let allowances = NonZeroU32::new(per_minute).map(Quota::per_minute).map(RateLimiter::keyed);
        Self { per_minute, hasher: RandomState::new(), allowances }
    }

    fn check(&self, client: Client, action: &str) -> Result<(), Problem> {
        let Some(allowances) = &self.allowances else { return Ok(()) };
        allowances.check_key(&(self.hasher.hash_one(client) % SLOTS)).map_err(|refusal| {
            let wait = refusal.wait_time_from(allowances.clock().now());
            let (times, seconds) = (self.per_minute, wait.as_secs() + 1);
            let detail = format!("This address may {action} {times} times a minute. Try again in {seconds} s; guesses are not limited.");
            Problem::new(ErrorCode::RateLimited, detail).retry_after(wait)
        })
    }

    /// Forgets the clients whose allowance is full again.
    pub fn tidy(&self) {
        self.allowances.iter().for_each(RateLimiter::retain_recent);
    }
}
