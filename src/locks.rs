//! An async mutex for each key, which exists only while somebody holds it or waits for it.

use std::hash::Hash;
use std::sync::Arc;

use hashbrown::HashMap;
use parking_lot::Mutex;
use tokio::sync::{Mutex as AsyncMutex, OwnedMutexGuard};

/// Each lock guards a `T`, in which its holder can leave something for those who wait.
pub struct KeyedLocks<K, T = ()>(Mutex<HashMap<K, Entry<T>>>);

#[derive(Default)]
struct Entry<T> {
    mutex: Arc<AsyncMutex<T>>,
    users: usize,
}

/// Unlocks when it is dropped.
pub struct Guard<'a, K: Hash + Eq, T> {
    pub value: OwnedMutexGuard<T>,
    _user: User<'a, K, T>,
}

/// Counts in its entry's `users`. The last one removes the entry.
struct User<'a, K: Hash + Eq, T> {
    locks: &'a KeyedLocks<K, T>,
    key: K,
}

impl<K, T> Default for KeyedLocks<K, T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Hash + Eq + Copy, T: Default> KeyedLocks<K, T> {
    /// First come, first served.
    pub async fn lock(&self, key: K) -> Guard<'_, K, T> {
        let mutex = {
            let mut entries = self.0.lock();
            let entry = entries.entry(key).or_default();
            entry.users += 1;
            Arc::clone(&entry.mutex)
        };
        // Made before the wait, so that the count also falls if this future is dropped.
        let user = User { locks: self, key };
        Guard { value: mutex.lock_owned().await, _user: user }
    }
}

impl<K: Hash + Eq, T> Drop for User<'_, K, T> {
    fn drop(&mut self) {
        let mut entries = self.locks.0.lock();
        if let Some(entry) = entries.get_mut(&self.key) {
            entry.users -= 1;
            if entry.users == 0 {
                entries.remove(&self.key);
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
        let locks = KeyedLocks::<u8>::default();
        let first = locks.lock(1).now_or_never();
        assert!(first.is_some() && locks.lock(2).now_or_never().is_some());
        assert!(locks.lock(1).now_or_never().is_none());
        drop(first);
        assert!(locks.0.lock().is_empty());
    }
}
