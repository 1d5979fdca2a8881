//! Tells the operator when a limit refuses requests, and which flag would help.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::api::Limit;

const REPEAT_AFTER: Duration = Duration::from_secs(60);

/// When each limit was last logged.
#[derive(Default)]
pub struct LimitLog(Mutex<HashMap<Limit, Instant>>);

impl LimitLog {
    pub fn note(&self, limit: Limit, is_via_undeclared_proxy: bool) {
        let mut logged = self.0.lock();
        if logged.get(&limit).is_some_and(|at| at.elapsed() < REPEAT_AFTER) {
            return;
        }
        logged.insert(limit, Instant::now());
        drop(logged);
        let (news, advice) = match limit {
            Limit::Store => ("the store is full", "raise --max-games, or lower --ttl"),
            Limit::ShareOfStore => (
                "the store is more than half full, and one address has added its share for today",
                "raise --max-games, or give a program of your own an --api-key",
            ),
            Limit::Connections => ("all connections are in use", "raise --max-connections"),
            Limit::ShareOfConnections => (
                "more than half of the connections are open, and one address has over a tenth",
                "raise --max-connections",
            ),
            Limit::Bodies => ("unfinished bodies hold 64 MB", "lower --read-timeout"),
        };
        let advice = match limit {
            Limit::ShareOfStore | Limit::ShareOfConnections if is_via_undeclared_proxy => {
                "it sends X-Forwarded-For, so if it is your proxy, add --trusted-proxies 1"
            }
            _ => advice,
        };
        tracing::warn!("refusing requests: {news}; {advice}");
    }
}
