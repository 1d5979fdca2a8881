//! An allowance for each client, which refills evenly.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU32;
use std::time::Duration;

use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::Client;

/// Clients are hashed into this many allowances, which bounds the table at about 35 MB. Two
/// clients rarely share one, and the hash is keyed so that nobody can aim at another's.
const SLOTS: u64 = 1 << 20;

pub struct Allowances {
    pub size: NonZeroU32,
    hasher: RandomState,
    limiter: DefaultKeyedRateLimiter<u64>,
}

impl Allowances {
    /// Each holds `size`, and takes `period` to refill.
    pub fn new(size: NonZeroU32, period: Duration) -> Self {
        let step = (period / size.get()).max(Duration::from_nanos(1));
        let quota = Quota::with_period(step).expect("it is above zero").allow_burst(size);
        Self { size, hasher: RandomState::new(), limiter: RateLimiter::keyed(quota) }
    }

    /// Takes `count`, or at most a whole allowance. The error is how long until there is that much.
    pub fn take(&self, client: Client, count: NonZeroU32) -> Result<(), Duration> {
        let slot = self.hasher.hash_one(client) % SLOTS;
        let taken = self.limiter.check_key_n(&slot, count.min(self.size)).unwrap_or(Ok(()));
        taken.map_err(|refusal| refusal.wait_time_from(self.limiter.clock().now()))
    }

    /// Forgets the clients whose allowance is full again.
    pub fn tidy(&self) {
        self.limiter.retain_recent();
    }
}
