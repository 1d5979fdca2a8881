//! A SQLite file that is shared, full, locked or read for long.

use crate::faults::{Ledger, play_until_refused};
use crate::support::*;

#[test]
fn another_processs_write_wakes_only_its_own_watchers() {
    let store = Store::sqlite();
    let servers = store.serve_twice();
    let [idle, played] = [(); 2].map(|()| servers[0].game(json!({"secret": SECRET})));
    let [mut idle_events, mut played_events] =
        [&idle, &played].map(|game| game.via(&servers[1]).events());
    idle_events.event();
    played_events.event();
    // A stream that read this record now would end. The log is not told.
    let damage =
        "BEGIN; UPDATE records SET record = 'x' WHERE rowid = 1; DELETE FROM changes; COMMIT";
    store.database().execute_batch(damage).unwrap();

    for version in [2, 3] {
        servers[0].get("/readyz").expect(200);
        played.guess(WRONG).expect(200);
        assert_eq!(played_events.event()["version"], version);
    }
    assert_eq!(servers[1].metric("open_streams"), 2.0);
    servers[0].send("DELETE", &played.path, "").expect(204);
    assert_eq!(played_events.block(), None);
}

#[test]
fn a_file_at_its_size_limit_is_not_ready_until_games_expire() {
    let (store, ledger) = (Store::sqlite(), Ledger::default());
    let server = Server::start_after("ulimit -S -f 600", &["--store", &store.url()]);
    eventually("the file is full", || {
        play_until_refused(&server, &ledger).unwrap().fails(503, "store_unavailable");
        server.get("/readyz").status == 503
    });
    server.stop();
    let expire_soon = "UPDATE records SET sweep_at = 1000 * unixepoch() + 4000,
        record = json_set(record, '$.changed_at', 1000000000000, '$.expires_at', 1000000000000);
        DELETE FROM changes";
    store.database().execute_batch(expire_soon).unwrap();

    let pages: u32 = store.database().query_row("PRAGMA page_count", [], |row| row.get(0)).unwrap();
    let server =
        Server::start_after(&format!("ulimit -S -f {}", pages * 8), &["--store", &store.url()]);
    eventually("the file is full again", || {
        play_until_refused(&server, &ledger);
        server.get("/readyz").status == 503
    });
    eventually("expiry frees room", || server.get("/readyz").status == 200);
    server.game(json!({})).guess(WRONG).expect(200);
    assert!(server.stop().contains("cannot grow"));
}

#[test]
fn a_long_reader_is_named_as_the_cause_of_a_growing_log() {
    let store = Store::sqlite();
    store.link_to_another_folder();
    let (server, reader) = (store.serve(&[]), store.database());
    reader.execute_batch("BEGIN; SELECT count(*) FROM records").unwrap();
    store.database().execute_batch("CREATE TABLE padding AS SELECT zeroblob(70000000)").unwrap();
    // The sweep is in the same housekeeping, after the look at the log. One goes on for up to a second.
    for _ in 0..3 {
        store
            .database()
            .execute_batch("INSERT INTO records VALUES (randomblob(16), 0, '')")
            .unwrap();
        eventually("housekeeping has run", || server.metric("games_held") == 0.0);
        std::thread::sleep(SECOND / 2);
    }
    assert_eq!(server.stop().matches("keeps a read open").count(), 1);
}

#[test]
fn at_start_a_locked_file_is_waited_for() {
    let store = Store::sqlite();
    store.serve(&[]).stop();
    let lock = store.database();
    lock.execute_batch("BEGIN IMMEDIATE").unwrap();
    start_waiting(&["--store", &store.url()], move || drop(lock)).get("/readyz").expect(200);
}
