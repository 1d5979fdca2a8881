//! `--rate-limit`: how often one client may ask for what costs memory or search time.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU32;

use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::problem::{ErrorCode, Problem};
use crate::service::Client;

/// The allowance that a route draws on.
#[derive(Clone, Copy)]
pub enum Limit {
    /// It takes memory or search time.
    Costly,
    /// Larger, so that a class behind one address gets into its room.
    Join,
}

impl Limit {
    const ALL: [Self; 2] = [Self::Costly, Self::Join];

    fn of(self, per_minute: NonZeroU32) -> NonZeroU32 {
        match self {
            Self::Costly => per_minute,
            Self::Join => per_minute.saturating_mul(const { NonZeroU32::new(10).unwrap() }),
        }
    }

    fn describe(self) -> &'static str {
        match self {
            Self::Costly => "start games and searches",
            Self::Join => "join rooms",
        }
    }
}

/// Clients are hashed into this many allowances, which bounds each table at about 35 MB. Two
/// clients rarely share one, and the hash is keyed so that nobody can aim at another's.
const SLOTS: u64 = 1 << 20;

pub struct RateLimit {
    per_minute: NonZeroU32,
    hasher: RandomState,
    allowances: [DefaultKeyedRateLimiter<u64>; 2],
}

impl RateLimit {
    pub fn new(per_minute: NonZeroU32) -> Self {
        Self {
            per_minute,
            hasher: RandomState::new(),
            allowances: Limit::ALL
                .map(|limit| RateLimiter::keyed(Quota::per_minute(limit.of(per_minute)))),
        }
    }

    pub fn check(&self, limit: Limit, client: Client) -> Result<(), Problem> {
        let allowances = &self.allowances[limit as usize];
        allowances.check_key(&self.slot(client)).map_err(|refusal| {
            let seconds = refusal.wait_time_from(allowances.clock().now()).as_secs() + 1;
            let (what, times) = (limit.describe(), limit.of(self.per_minute));
            let detail = format!("This address may {what} {times} times a minute. Try again in {seconds} s; guesses are not limited.");
            Problem::new(ErrorCode::RateLimited, detail).retry_after(seconds)
        })
    }

    /// Forgets the clients whose allowance is full again.
    pub fn tidy(&self) {
        self.allowances.iter().for_each(RateLimiter::retain_recent);
    }

    fn slot(&self, client: Client) -> u64 {
        self.hasher.hash_one(client) % SLOTS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_bounded_however_many_clients_come() {
        let limit = RateLimit::new(NonZeroU32::MIN);
        for client in 0..SLOTS as u32 + 1000 {
            limit.allowances[0].check_key(&limit.slot(Client::V4(client))).ok();
        }
        assert!((SLOTS / 2..=SLOTS).contains(&(limit.allowances[0].len() as u64)));
    }
}
