//! Each client's share of `--max-connections`. As with the store, it counts only once half are open.

use std::sync::Arc;
use std::time::Duration;

use hashbrown::HashMap;
use parking_lot::Mutex;
use tokio_util::task::TaskTracker;

use crate::api::{ErrorCode, Limit, Problem};
use crate::service::Client;

pub struct Connections {
    pub most: usize,
    /// Each open one holds a token.
    pub open: TaskTracker,
    /// Each client's connections. Behind proxies, whose connections carry many clients, its streams.
    held: Arc<Mutex<HashMap<Client, usize>>>,
}

/// Counts for its client until it is dropped.
pub struct Held {
    client: Client,
    held: Arc<Mutex<HashMap<Client, usize>>>,
}

impl Connections {
    pub fn new(most: usize) -> Self {
        Self { most, open: TaskTracker::new(), held: Arc::default() }
    }

    /// One more for `client`, unless it has its share.
    pub fn hold(&self, client: Client) -> Option<Held> {
        let mut held = self.held.lock();
        if self.open.len() > self.most / 2 && held.get(&client) > Some(&(self.most / 10)) {
            return None;
        }
        *held.entry(client).or_default() += 1;
        Some(Held { client, held: Arc::clone(&self.held) })
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        let mut held = self.held.lock();
        held.entry(self.client).and_replace_entry_with(|_, count| (count > 1).then(|| count - 1));
    }
}

/// Idle connections and unfinished bodies are closed within `read_timeout`.
pub fn busy(limit: Limit, read_timeout: Duration) -> Problem {
    let detail = match limit {
        Limit::ShareOfConnections => {
            "The server is busy, and this address has its share of the connections. Close some streams."
        }
        Limit::Bodies => {
            "The server is waiting for many large bodies. Send less, or try again later."
        }
        _ => "The server has as many connections as it may. Try again later.",
    };
    Problem::new(ErrorCode::Busy, detail).retry_after(read_timeout).limit(limit)
}
