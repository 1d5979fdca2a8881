//! Play on SQLite while a great many rows expire at once.

use crate::connection::fill;
use crate::process::{Process, Store};
use crate::wrk;

const EXPIRED: u32 = 300_000;

pub fn run() {
    let store = Store::new("sqlite");
    let server = Process::server(&["--store", &store.url]);
    let database = rusqlite::Connection::open(&store.url["sqlite:".len()..]).unwrap();
    let ids = fill(&server.address, 40_000, 0);
    let rows = "WITH RECURSIVE row(n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM row WHERE n < ?)
                INSERT INTO records
                SELECT randomblob(16), 1000 * unixepoch() + 10000, (SELECT record FROM records) FROM row";
    database.execute(rows, [EXPIRED]).unwrap();
    let calm = wrk::guess(&server, &ids[..20_000], "");
    std::thread::sleep(std::time::Duration::from_secs(8));
    let sweeping = wrk::guess(&server, &ids[20_000..], "");
    assert!(server.metric("games_held") > 40_000.0, "the sweep ended before the measurement");
    println!(
        "while {EXPIRED} rows are swept, play keeps {:.2} of its speed; p99 {:.0} ms, from {:.0}",
        sweeping.per_second / calm.per_second,
        sweeping.p99_millis,
        calm.p99_millis
    );
}
