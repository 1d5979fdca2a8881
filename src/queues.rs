//! A queue for each key, which exists only while somebody is in it.

use std::hash::Hash;
use std::sync::Arc;

use hashbrown::HashMap;
use parking_lot::Mutex;
use tokio::sync::{Mutex as Gate, OwnedMutexGuard};

/// Whoever is at the front of one can leave a note, `T`, for those behind.
pub struct Queues<K, T = ()>(Mutex<HashMap<K, Queue<T>>>);

#[derive(Default)]
struct Queue<T> {
    gate: Arc<Gate<T>>,
    length: usize,
}

/// The front of a queue. The next in line goes on when it is dropped.
pub struct Front<'a, K: Hash + Eq, T> {
    pub note: OwnedMutexGuard<T>,
    _place: Place<'a, K, T>,
}

struct Place<'a, K: Hash + Eq, T> {
    queues: &'a Queues<K, T>,
    key: K,
}

impl<K, T> Default for Queues<K, T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Hash + Eq + Copy, T: Default> Queues<K, T> {
    /// Waits until all who came earlier with `key` have left.
    pub async fn front(&self, key: K) -> Front<'_, K, T> {
        let gate = {
            let mut queues = self.0.lock();
            let queue = queues.entry(key).or_default();
            queue.length += 1;
            Arc::clone(&queue.gate)
        };
        // Made before the wait, so that whoever gives up waiting leaves the queue too.
        let place = Place { queues: self, key };
        Front { note: gate.lock_owned().await, _place: place }
    }
}

impl<K: Hash + Eq, T> Drop for Place<'_, K, T> {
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
        let queues = Queues::<u8>::default();
        let first = queues.front(1).now_or_never();
        assert!(first.is_some() && queues.front(2).now_or_never().is_some());
        assert!(queues.front(1).now_or_never().is_none());
        drop(first);
        assert!(queues.0.lock().is_empty());
    }
}
