//! `--rate-limit`: how often one client may ask for what costs memory or search time.

use std::hash::{BuildHasher, RandomState};
use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroU32;

use axum::http::HeaderMap;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::problem::{ErrorCode, Problem};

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
    trusted_proxies: usize,
    hasher: RandomState,
    allowances: [DefaultKeyedRateLimiter<u64>; 2],
}

impl RateLimit {
    pub fn new(per_minute: NonZeroU32, trusted_proxies: usize) -> Self {
        Self {
            per_minute,
            trusted_proxies,
            hasher: RandomState::new(),
            allowances: Limit::ALL
                .map(|limit| RateLimiter::keyed(Quota::per_minute(limit.of(per_minute)))),
        }
    }

    pub fn check(&self, limit: Limit, peer: IpAddr, headers: &HeaderMap) -> Result<(), Problem> {
        let allowances = &self.allowances[limit as usize];
        allowances.check_key(&self.slot(self.client(peer, headers))).map_err(|refusal| {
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

    /// Each trusted proxy appends the address that it heard from. What is further left, a client wrote.
    fn client(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let lines = headers.get_all("x-forwarded-for").into_iter().rev();
        let hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
        hops.take(self.trusted_proxies).map_while(parse_hop).last().unwrap_or(peer)
    }

    /// An IPv6 customer gets a whole /64, so that counts as one client.
    fn slot(&self, client: IpAddr) -> u64 {
        let network = match client.to_canonical() {
            IpAddr::V4(address) => (4, u128::from(address.to_bits())),
            IpAddr::V6(address) => (6, address.to_bits() >> 64),
        };
        self.hasher.hash_one(network) % SLOTS
    }
}

fn parse_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = std::str::from_utf8(hop).ok()?.trim();
    hop.parse::<SocketAddr>()
        .map(|with_port| with_port.ip())
        .or_else(|_| hop.trim_matches(['[', ']']).parse())
        .ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_bounded_however_many_clients_come() {
        let limit = RateLimit::new(NonZeroU32::MIN, 0);
        for client in 0..SLOTS as u32 + 1000 {
            limit.allowances[0].check_key(&limit.slot(IpAddr::V4(client.into()))).ok();
        }
        assert!((SLOTS / 2..=SLOTS).contains(&(limit.allowances[0].len() as u64)));
    }
}
