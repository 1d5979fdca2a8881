//! CPU a request, beside the yardsticks. Each round starts new processes.

use crate::bare::Yardstick;
use crate::connection::fill;
use crate::percentile;
use crate::process::{Process, Store};
use crate::wrk::{Load, Run};

/// The rate limit is off by default. Here the limits are so high that they refuse nothing.
pub const EVERY_GUARD: [&str; 6] =
    ["--rate-limit", "1000000000", "--trusted-proxies", "1", "--max-games", "10000000"];
pub const BROWSER: &str = "Origin: https://game.example\r\n";
const ROUNDS: usize = 5;

pub fn memory() {
    measure("guess", "memory", &[], Some(100_000), "");
    measure("guess, with CORS", "memory", &[], Some(100_000), BROWSER);
    measure("create", "memory", &[], None, "");
}

pub fn durable() {
    let grouped = measure("guess", "sqlite", &[], Some(20_000), "");
    let alone = measure("guess, a commit each", "sqlite", &["--commit-group", "1"], Some(5000), "");
    println!("grouped commits give {:.1} times the guesses a second", grouped / alone);
    measure("create", "sqlite", &[], None, "");
    measure("guess", "redis", &[], Some(20_000), "");
    measure("create", "redis", &[], None, "");
}

/// Guesses in so many `games`, or else new games. Prints the medians, and returns the requests a second.
fn measure(name: &str, kind: &str, args: &[&str], games: Option<usize>, headers: &str) -> f64 {
    let rounds = [(); ROUNDS].map(|()| {
        let store = Store::new(kind);
        let server = Process::server(&[&["--store", &store.url], &EVERY_GUARD[..], args].concat());
        let load = match games {
            Some(games) => Load::guesses(&server, &fill(&server.address, games, 0), headers),
            None => Load::new_games(&server),
        };
        let ids: Vec<_> = (0..1000).map(|_| uuid::Uuid::new_v4().to_string()).collect();
        let over = |route| load.over(&Load::guesses(&Process::yardstick(route), &ids, headers));
        (Yardstick::ALL.map(over), load.run())
    });
    let [bare, empty] = [0, 1].map(|route| {
        let [least, ratio, most] =
            [0, 50, 100].map(|at| percentile(rounds.map(|(ratios, _)| ratios[route]), at));
        format!("{ratio:.2} ({least:.2} to {most:.2})")
    });
    let median = |figure: fn(Run) -> f64| percentile(rounds.map(|(_, run)| figure(run)), 50);
    let (cpu, rate, p99) =
        (median(|run| run.cpu_micros), median(|run| run.per_second), median(|run| run.p99_millis));
    println!(
        "{kind}: {name:20} {bare} times bare, {empty} times empty, {cpu:6.2} µs of CPU, {rate:6.0} a second, p99 {p99:.2} ms"
    );
    rate
}
