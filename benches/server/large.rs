//! A SQLite store of ten million games, beside one of 100,000, and the export of a million. It needs 5 GB of disk.

use std::io::{BufRead, BufReader};
use std::time::{Duration, Instant};

use crate::connection::{Connection, GUESS, NEW_GAME, field, fill, fill_with};
use crate::percentile;
use crate::process::{Process, Store};
use crate::wrk::Load;

const STORED: usize = 10_000_000;
const IN_PLAY: usize = 100_000;
const ROUNDS: usize = 3;

pub fn run() {
    for kind in ["memory", "sqlite", "redis"] {
        let store = Store::new(kind);
        let server = Process::server(&["--store", &store.url]);
        let made = fill_with(&server.address, r#"{"seed":"a script's"}"#, IN_PLAY, 1).len();
        println!("{kind:7} with no flags, one client made and played {made} seeded games");
    }

    export();

    let [small, large] = ["sqlite"; 2].map(Store::new);
    let serve =
        |store: &Store| Process::server(&["--store", &store.url, "--max-games", "30000000"]);
    fill(&serve(&large).address, 1000, 5);
    multiply(&large, STORED);
    let started = Instant::now();
    let large = serve(&large);
    println!("a store of {STORED} games starts in {:.2} s", started.elapsed().as_secs_f64());

    let small = serve(&small);
    let [many, few] = [&large, &small].map(|server| {
        // Ids are random, so in their order the load jumps all over the games in play.
        let mut ids = fill(&server.address, IN_PLAY, 0);
        ids.sort_unstable();
        Load::guesses(server, &ids, "")
    });
    let ratio = percentile([(); ROUNDS].map(|()| many.over(&few)), 50);
    println!("a guess among them costs {ratio:.2} times one among {IN_PLAY}");
}

/// A million games of five guesses, while a client goes on playing.
fn export() {
    let store = Store::new("sqlite");
    let serve = || Process::server(&["--store", &store.url]);
    fill(&serve().address, 1000, 5);
    multiply(&store, STORED / 10);
    let (server, started) = (serve(), Instant::now());
    let (export, output) = Process::export(&store);
    let mut player = Connection::to(&server.address);
    let (mut lines, mut peak, mut slowest) = (0, 0.0, Duration::ZERO);
    for line in BufReader::new(output).split(b'\n') {
        lines += usize::from(line.is_ok());
        if lines % 10_000 == 0 {
            let asked = Instant::now();
            let game = field(&player.ask("POST", "/games", NEW_GAME).1, "id").to_owned();
            assert_eq!(player.ask("POST", &format!("/games/{game}/guesses"), GUESS).0, 200);
            (peak, slowest) = (export.peak_bytes(), slowest.max(asked.elapsed()));
        }
    }
    println!(
        "exporting {lines} games takes {:.0} s and {:.0} MB; a new game and its guess meanwhile at most {} ms",
        started.elapsed().as_secs_f64(),
        peak / 1e6,
        slowest.as_millis()
    );
}

/// Copies the first game under ids that are spread evenly, and in order, which is quick to write.
fn multiply(store: &Store, count: usize) {
    let database = rusqlite::Connection::open(store.url.trim_start_matches("sqlite:")).unwrap();
    let copies = format!(
        "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
         WITH RECURSIVE copy (number) AS (SELECT 1 UNION ALL SELECT number + 1 FROM copy LIMIT {count})
         INSERT INTO records
         SELECT unhex(printf('%08x', number * (4294967295 / {count})) || hex(randomblob(12))),
                sweep_at, record
         FROM copy CROSS JOIN (SELECT * FROM records LIMIT 1)"
    );
    database.execute_batch(&copies).unwrap();
}
