//! Play on SQLite while a great many rows expire at once.

use std::time::{Duration, Instant};

use crate::connection::fill;
use crate::process::{Process, Store};
use crate::wrk;

const EXPIRED: u32 = 300_000;
const LIFE_SECONDS: u32 = 30;

pub fn run() {
    let store = Store::new("sqlite");
    let server = Process::server(&["--store", &store.url]);
    let database = rusqlite::Connection::open(&store.url["sqlite:".len()..]).unwrap();
    let ids = fill(&server.address, 40_000, 0);
    let rows = "WITH RECURSIVE row(n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM row WHERE n < ?1)
                INSERT INTO records
                SELECT randomblob(16), 1000 * (unixepoch() + ?2), (SELECT record FROM records) FROM row";
    let expiry = Instant::now() + Duration::from_secs(LIFE_SECONDS.into());
    database.execute(rows, [EXPIRED, LIFE_SECONDS]).unwrap();
    // Or the calm run would pay for writing those rows back from the log.
    database.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
    let calm = wrk::guess(&server, &ids[..20_000], "");
    let wait = expiry.checked_duration_since(Instant::now());
    std::thread::sleep(wait.expect("the sweep began during the calm run"));
    let sweeping = wrk::guess(&server, &ids[20_000..], "");
    assert!(server.metric("games_held") > 40_000.0, "the sweep ended before the measurement");
    println!(
        "while {EXPIRED} rows are swept, play keeps {:.2} of its speed; p99 {:.0} ms, from {:.0}",
        sweeping.per_second / calm.per_second,
        sweeping.p99_millis,
        calm.p99_millis
    );
}
