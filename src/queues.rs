//! A queue for each key, which exists only while somebody is in it.

use std::hash::Hash;
use std::sync::Arc;

use hashbrown::HashMap;
use parking_lot::Mutex;
use tokio::sync::{Mutex as Gate, OwnedMutexGuard};

pub struct Queues<K>(Mutex<HashMap<K, Queue>>);

#[derive(Default)]
struct Queue {
    gate: Arc<Gate<()>>,
    length: usize,
}

/// A place in a queue. The next in line goes on when it is dropped.
pub struct QueueGuard<'a, K: Hash + Eq> {
    queues: &'a Queues<K>,
    key: K,
    _front: Option<OwnedMutexGuard<()>>,
}

impl<K> Default for Queues<K> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Hash + Eq + Copy> Queues<K> {
    /// Waits until all who came earlier with `key` have left.
    pub async fn front(&self, key: K) -> QueueGuard<'_, K> {
        let gate = {
            let mut queues = self.0.lock();
            let queue = queues.entry(key).or_default();
            queue.length += 1;
            Arc::clone(&queue.gate)
        };
        // Made before the wait, so that whoever gives up waiting leaves the queue too.
        let mut guard = QueueGuard { queues: self, key, _front: None };
        guard._front = Some(gate.lock_owned().await);
        guard
    }
}

impl<K: Hash + Eq> Drop for QueueGuard<'_, K> {
    fn drop(&mut self) {
        let mut queues = self.queues.0.lock();
        if let Some(queue) = queues.get_mut(&self.key) {
            queue.length -= 1;
            if queue.length == 0 {
                queues.remove(&self.key);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn a_key_has_one_holder_and_leaves_nothing_behind() {
        let queues = Queues::default();
        let first = queues.front(1).now_or_never();
        assert!(first.is_some() && queues.front(2).now_or_never().is_some());
        assert!(queues.front(1).now_or_never().is_none());
        drop(first);
        assert!(queues.0.lock().is_empty());
    }
}
