//! A map of bounded weight, which forgets what was used longest ago.

use std::hash::Hash;

use hashlink::LruCache;
use parking_lot::Mutex;

pub struct Cache<K, V> {
    most_bytes: usize,
    entries: Mutex<Entries<K, V>>,
}

struct Entries<K, V> {
    /// Each value, with its weight.
    by_key: LruCache<K, (V, usize)>,
    bytes: usize,
}

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
    pub fn new(most_bytes: usize) -> Self {
        let entries = Entries { by_key: LruCache::new_unbounded(), bytes: 0 };
        Self { most_bytes, entries: Mutex::new(entries) }
    }

    pub fn get(&self, key: &K) -> Option<V> {
        self.entries.lock().by_key.get(key).map(|(value, _)| value.clone())
    }

    pub fn take(&self, key: &K) -> Option<V> {
        let mut entries = self.entries.lock();
        let (value, bytes) = entries.by_key.remove(key)?;
        entries.bytes -= bytes;
        Some(value)
    }

    pub fn keep(&self, key: K, value: V, bytes: usize) {
        let mut entries = self.entries.lock();
        entries.bytes += bytes;
        entries.bytes -= entries.by_key.insert(key, (value, bytes)).map_or(0, |(_, bytes)| bytes);
        while entries.bytes > self.most_bytes
            && let Some((_, (_, bytes))) = entries.by_key.remove_lru()
        {
            entries.bytes -= bytes;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_what_was_used_last_within_its_bound() {
        let cache = Cache::new(40);
        for key in [0, 1, 2, 3, 1, 4, 5] {
            cache.keep(key, (), 10);
            cache.get(&0);
        }
        let kept: Vec<_> = (0..6).filter(|key| cache.take(key).is_some()).collect();
        assert_eq!((kept, cache.entries.lock().bytes), (vec![0, 1, 4, 5], 0));
    }
}
