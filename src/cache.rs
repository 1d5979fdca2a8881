//! A cache that is bounded by the bytes that it holds.

use std::hash::Hash;

use quick_cache::{OptionsBuilder, Weighter};

pub type Cache<K, V> = quick_cache::sync::Cache<K, V, BytesOf<K, V>>;

#[derive(Clone)]
pub struct BytesOf<K, V>(fn(&K, &V) -> usize);

impl<K, V> Weighter<K, V> for BytesOf<K, V> {
    fn weight(&self, key: &K, value: &V) -> u64 {
        self.0(key, value) as u64
    }
}

pub fn new<K: Hash + Eq + Clone, V: Clone>(
    most_bytes: u64,
    bytes_of: fn(&K, &V) -> usize,
) -> Cache<K, V> {
    // One shard, so that a large room fits. Half is kept for new entries, since most are soon replaced.
    let options = OptionsBuilder::new()
        .shards(1)
        .hot_allocation(0.5)
        .weight_capacity(most_bytes)
        .estimated_items_capacity(1024)
        .build();
    Cache::with_options(
        options.expect("these are in range"),
        BytesOf(bytes_of),
        Default::default(),
        Default::default(),
    )
}
