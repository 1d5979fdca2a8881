//! What the memory store may hold: `--max-games` places, and so many bytes for each.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const BYTES_A_PLACE: u64 = 512;
const LEAST_BYTES: u64 = 64 << 20;

pub struct Capacity {
    pub places: Gauge,
    pub bytes: Gauge,
}

pub struct Gauge {
    used: AtomicU64,
    most: u64,
}

impl Capacity {
    pub fn new(max_games: u64) -> Self {
        let gauge = |most| Gauge { used: AtomicU64::new(0), most };
        let most_bytes = max_games.saturating_mul(BYTES_A_PLACE).max(LEAST_BYTES);
        Self { places: gauge(max_games), bytes: gauge(most_bytes) }
    }

    /// Takes places if they are free, and there are bytes left. The caller then counts its bytes.
    pub fn take_places(&self, count: u64) -> bool {
        let Gauge { used, most } = &self.places;
        let with_more = |used: u64| Some(used + count).filter(|used| used <= most);
        self.bytes.used() < self.bytes.most
            && used.fetch_update(Relaxed, Relaxed, with_more).is_ok()
    }
}

impl Gauge {
    pub fn used(&self) -> u64 {
        self.used.load(Relaxed)
    }

    pub fn is_past_half(&self) -> bool {
        self.used() > self.most / 2
    }

    /// Counts that something has gone from one size to another.
    pub fn resize(&self, from: usize, to: usize) {
        if from != to {
            self.used.fetch_add((to as u64).wrapping_sub(from as u64), Relaxed);
        }
    }
}
