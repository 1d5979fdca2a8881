//! CPU a request, beside the bare route. Each round runs everything in turn, on new processes.

use crate::connection::fill;
use crate::percentile;
use crate::process::{Process, Store};
use crate::wrk::{self, Run};

/// The one guard that is off by default, set so high that it refuses nothing.
pub const EVERY_GUARD: [&str; 4] = ["--rate-limit", "1000000000", "--trusted-proxies", "1"];
pub const BROWSER: &str = "Origin: https://game.example\r\n";

fn bare(headers: &str) -> Run {
    let ids: Vec<_> = (0..1000).map(|_| uuid::Uuid::new_v4().to_string()).collect();
    wrk::guess(&Process::bare(), &ids, headers)
}

fn serve(store: &Store, args: &[&str]) -> Process {
    Process::server(&[&["--store", &store.url], &EVERY_GUARD[..], args].concat())
}

fn creating(kind: &str) -> Run {
    wrk::create(&serve(&Store::new(kind), &[]))
}

fn guessing(kind: &str, games: usize, args: &[&str], headers: &str) -> Run {
    let store = Store::new(kind);
    let server = serve(&store, args);
    wrk::guess(&server, &fill(&server.address, games, 0), headers)
}

pub fn memory() {
    compare(
        9,
        &[
            ("memory: guess", &|| guessing("memory", 100_000, &[], "")),
            ("memory: create", &|| creating("memory")),
        ],
        "",
    );
    compare(
        5,
        &[("memory: guess, with CORS", &|| guessing("memory", 100_000, &[], BROWSER))],
        BROWSER,
    );
}

pub fn durable() {
    let cases: [(&str, &dyn Fn() -> Run); 5] = [
        ("sqlite: guess", &|| guessing("sqlite", 20_000, &[], "")),
        ("sqlite: guess, a commit each", &|| {
            guessing("sqlite", 5000, &["--commit-group", "1"], "")
        }),
        ("sqlite: create", &|| creating("sqlite")),
        ("redis: guess", &|| guessing("redis", 20_000, &[], "")),
        ("redis: create", &|| creating("redis")),
    ];
    let rounds = compare(3, &cases, "");
    let gain = percentile(rounds.iter().map(|runs| runs[1].per_second / runs[2].per_second), 50);
    println!("grouped commits give {gain:.1} times the guesses a second");
}

/// Prints the medians, and returns each round's runs, the bare route's first.
fn compare(rounds: usize, cases: &[(&str, &dyn Fn() -> Run)], headers: &str) -> Vec<Vec<Run>> {
    let round =
        |_| std::iter::once(bare(headers)).chain(cases.iter().map(|(_, case)| case())).collect();
    let rounds: Vec<Vec<Run>> = (0..rounds).map(round).collect();
    for (index, name) in
        std::iter::once("bare route").chain(cases.iter().map(|case| case.0)).enumerate()
    {
        let median = |figure: fn(&Run) -> f64| {
            percentile(rounds.iter().map(|runs| figure(&runs[index])), 50)
        };
        let [least, ratio, most] = [0, 50, 100].map(|percent| {
            percentile(
                rounds.iter().map(|runs| runs[index].cpu_micros / runs[0].cpu_micros),
                percent,
            )
        });
        let (cpu, rate, p99) = (
            median(|run| run.cpu_micros),
            median(|run| run.per_second),
            median(|run| run.p99_millis),
        );
        println!(
            "{name:29} {cpu:6.2} µs of CPU, {ratio:5.2} times bare ({least:.2} to {most:.2}), {rate:6.0} a second, p99 {p99:.2} ms"
        );
    }
    rounds
}
