mod app;
mod client;
mod process;
mod proxy;
mod redis;
mod store;
#[cfg(unix)]
mod tty;

pub use std::time::Duration;
use std::time::Instant;

pub use app::{App, block_on, builder, set_clock};
pub use client::{Client, Reply, Resource, read_to_end};
#[cfg(unix)]
pub use process::signal;
pub use process::{
    Server, binary, data_home, finish, isolated, refusal, self_signed, start_waiting,
};
pub use proxy::Proxy;
pub use redis::{Cluster, Redis};
pub use serde_json::{Value, json};
pub use store::{ACL, Store};
#[cfg(unix)]
pub use tty::Tty;

pub const SECRET: &str = "red red blue pink";
pub const WRONG: &str = "green green green green";
pub const SECOND: Duration = Duration::from_secs(1);
pub const HOUR: Duration = Duration::from_secs(60 * 60);
pub const DAY: Duration = HOUR.saturating_mul(24);
/// How long a test waits for what should come at once, so that a slow machine fails nothing.
pub const TIMEOUT: Duration = Duration::from_secs(30);

/// Declares a test for each store, or for those listed, from a function that takes the store.
macro_rules! on_stores {
    ($($test:ident),* $(,)?) => { $(on_stores!($test: memory sqlite redis cluster);)* };
    ($test:ident: $($store:ident)*) => { mod $test { $(on_stores!(@ $store $test);)* } };
    (@ memory $test:ident) => { #[test] fn memory() { super::$test(&$crate::support::Store::Memory) } };
    (@ sqlite $test:ident) => { #[test] fn sqlite() { super::$test(&$crate::support::Store::sqlite()) } };
    (@ $store:ident $test:ident) => {
        #[test]
        #[ignore = "needs redis-server"]
        fn $store() { super::$test(&$crate::support::Store::$store()) }
    };
}

#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < TIMEOUT, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Runs `count` copies of `work`, all let go at the same moment.
pub fn at_once<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let (gate, work) = (&std::sync::Barrier::new(count), &work);
    std::thread::scope(|scope| {
        let start = |index| {
            scope.spawn(move || {
                gate.wait();
                work(index)
            })
        };
        let threads: Vec<_> = (0..count).map(start).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

/// Asserts that `actual` has all that `expected` has. Objects may have more fields.
#[track_caller]
pub fn assert_has(actual: &Value, expected: &Value) {
    fn has(actual: &Value, expected: &Value) -> bool {
        match (actual, expected) {
            (Value::Object(actual), Value::Object(expected)) => expected
                .iter()
                .all(|(key, value)| actual.get(key).is_some_and(|actual| has(actual, value))),
            (Value::Array(actual), Value::Array(expected)) => {
                actual.len() == expected.len()
                    && actual.iter().zip(expected).all(|(a, b)| has(a, b))
            }
            _ => actual == expected,
        }
    }
    assert!(has(actual, expected), "{actual}\nlacks\n{expected}");
}

pub fn pegs(code: &str) -> Value {
    code.split(' ').collect()
}

/// Each id and time is replaced by whether it is null.
pub fn without_ids_and_times(value: Value) -> Value {
    let varies = |name: &str| {
        ["id", "at", "seconds_taken"].contains(&name)
            || name.ends_with("_id")
            || name.ends_with("_at")
    };
    let blur = |(name, value): (String, Value)| {
        let value =
            if varies(&name) { value.is_null().into() } else { without_ids_and_times(value) };
        (name, value)
    };
    match value {
        Value::Object(fields) => fields.into_iter().map(blur).collect(),
        Value::Array(items) => items.into_iter().map(without_ids_and_times).collect(),
        other => other,
    }
}
