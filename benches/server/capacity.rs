//! A million games on the memory store: their size, the cost of a guess among them, and their expiry.

use std::time::{Duration, Instant};

use crate::connection::{Connection, fill};
use crate::percentile;
use crate::process::Process;
use crate::wrk::Load;

const MILLION: usize = 1_000_000;
/// So that one client may make a million.
const ROOMY: [&str; 2] = ["--max-games", "3000000"];
const ROUNDS: usize = 5;
const TTL_SECONDS: u64 = 30;

pub fn run() {
    size_and_cost();
    expiry();
}

fn size_and_cost() {
    let large = Process::server(&ROOMY);
    let empty = large.resident_bytes();
    let mut ids = fill(&large.address, MILLION, 5);
    println!(
        "a million games of five guesses: {:.0} bytes a game",
        (large.resident_bytes() - empty) / MILLION as f64
    );

    // Ids are random, so in their order the load jumps all over the games' memory.
    ids.sort_unstable();
    let ratios = (0..ROUNDS).map(|_| {
        let small = Process::server(&[]);
        let mut few = fill(&small.address, MILLION / 10, 5);
        few.sort_unstable();
        ids.rotate_left(MILLION / ROUNDS);
        Load::guesses(&large, &ids, "").over(&Load::guesses(&small, &few, ""))
    });
    println!("a guess among a million costs {:.2} times one among 100,000", percentile(ratios, 50));
}

fn expiry() {
    let ttl = format!("{TTL_SECONDS}s");
    let server = Process::server(&[&["--ttl", &ttl, "--read-timeout", "1h"], &ROOMY[..]].concat());
    fill(&server.address, MILLION, 0);
    let first = server.resident_bytes();
    let mut probe = Connection::to(&server.address);
    assert!(
        probe.ask("GET", "/metrics", "").1.contains("games_held 1000000\n"),
        "games expired during the fill"
    );

    // Frozen until every game is due, the server has to drop them all in one sweep.
    server.signal("STOP");
    std::thread::sleep(Duration::from_secs(TTL_SECONDS));
    server.signal("CONT");
    let (started, mut waits) = (Instant::now(), Vec::new());
    while started.elapsed() < Duration::from_secs(3) {
        let asked = Instant::now();
        probe.ask("GET", &format!("/games/{}", uuid::Uuid::new_v4()), "");
        waits.push(asked.elapsed().as_secs_f64() * 1e3);
    }
    assert!(
        probe.ask("GET", "/metrics", "").1.contains("games_held 0\n"),
        "the sweep has not ended"
    );
    println!(
        "while a million expire at once, the slowest of {} requests takes {:.1} ms",
        waits.len(),
        percentile(waits, 100)
    );

    fill(&server.address, MILLION, 0);
    println!(
        "the next million leave the process at {:.2} times its size",
        server.resident_bytes() / first
    );
}
