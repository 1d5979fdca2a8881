//! Crashes and outages, on real processes.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::support::*;

on_stores!(every_acknowledged_guess_survives_kill_9: sqlite redis);

/// Each game, and how many of its guesses were acknowledged.
pub type Ledger = Mutex<Vec<(Resource, usize)>>;

/// Plays on `server` until it stops answering or refuses, and returns the refusal.
pub fn play_until_refused(server: &Client, ledger: &Ledger) -> Option<Reply> {
    loop {
        let created =
            server.try_send("POST", "/games", json!({"secret": SECRET}).to_string()).ok()?;
        if created.status != 201 {
            return Some(created);
        }
        let game = server.resource("games", &created.body["id"]);
        for turn in 0..=5 {
            ledger.lock().unwrap().push((game.clone(), turn));
            let reply = server.try_send("POST", &format!("{}/guesses", game.path), WRONG).ok()?;
            if reply.status != 200 {
                return Some(reply);
            }
        }
    }
}

pub fn assert_nothing_lost(server: &Client, ledger: &Ledger) {
    let ledger = ledger.lock().unwrap();
    let latest: std::collections::HashMap<_, _> =
        ledger.iter().map(|(game, acknowledged)| (&game.path, *acknowledged)).collect();
    for (path, acknowledged) in latest {
        let stored = server.get(path).expect(200)["guesses"].as_array().unwrap().len();
        assert!(
            (acknowledged..=acknowledged + 1).contains(&stored),
            "{stored} stored, {acknowledged} acknowledged"
        );
    }
}

/// Asserts how a server behaves from `stop` until `resume`, and that it then heals.
pub fn assert_rides_out<S>(
    server: &Client,
    store: &mut S,
    stop: impl FnOnce(&mut S),
    resume: impl FnOnce(&mut S),
) {
    let game = server.game(json!({"secret": SECRET}));
    let mut events = game.events();
    events.event();
    stop(store);
    let started = Instant::now();
    game.guess_turn(1, WRONG).fails(503, "store_unavailable");
    assert!(started.elapsed() < Duration::from_secs(3), "the promised deadline was missed");
    server.get("/readyz").fails(503, "store_unavailable");
    server.get("/healthz").expect(200);
    assert_eq!(server.metric("store_errors_total"), 2.0);

    resume(store);
    eventually("the server heals", || {
        server.get("/readyz").status == 200 && game.guess_turn(1, WRONG).status == 200
    });
    assert_has(&events.event(), &json!({"guesses_left": 11}));
}

fn assert_intact(store: &Store) {
    let verdict: String =
        store.database().query_row("PRAGMA integrity_check", [], |row| row.get(0)).unwrap();
    assert_eq!(verdict, "ok");
}

fn every_acknowledged_guess_survives_kill_9(store: &Store) {
    let ledger = Ledger::default();
    for round in 1..=8 {
        let server = store.serve(&[]);
        let enough = ledger.lock().unwrap().len() + 37 * round;
        at_once(9, |player| {
            if player > 0 {
                return assert!(play_until_refused(&server, &ledger).is_none());
            }
            eventually("the load is up", || ledger.lock().unwrap().len() >= enough);
            signal(&server.child, "KILL");
        });
    }
    assert_nothing_lost(&store.serve(&[]), &ledger);
    if let Store::Sqlite(_) = store {
        assert_intact(store);
    }
}

on_stores!(after_kills_and_racing_keys_no_place_stays_taken: sqlite redis);

fn after_kills_and_racing_keys_no_place_stays_taken(store: &Store) {
    let (flags, made) = (["--ttl", "2s"], AtomicUsize::new(0));
    let busy_host = |server: &Client, key: String| {
        let post = |path: &str, body: Value| {
            let reply = server.with_token(&key).try_send("POST", path, body.to_string());
            reply.ok().map(|reply| reply.body)
        };
        let room = post("/rooms", json!({"key": key, "token": key, "pin": true}))?;
        let room = format!("/rooms/{}", room["room"]["id"].as_str()?);
        post(&format!("{room}/players"), json!({}))?;
        post(&format!("{room}/close"), json!({}))?;
        post(&format!("{room}/next"), json!({"keep_players": true}))?;
        post("/games", json!({"key": key})).map(|_| made.fetch_add(1, Relaxed))
    };
    for round in 1..=4 {
        let servers = [(); 2].map(|()| store.serve(&flags));
        at_once(5, |index| {
            if index == 0 {
                eventually("the load is up", || made.load(Relaxed) >= 30 * round);
                return servers.iter().for_each(|server| signal(&server.child, "KILL"));
            }
            let mut keys = (0..).map(|count| format!("the-key-of-room-{round}-{count}"));
            keys.all(|key| busy_host(&servers[index % 2], key).is_some());
        });
    }
    let server = store.serve(&flags);
    eventually("the store is empty", || server.metric("games_held") == 0.0);
}

#[test]
fn a_locked_sqlite_file_is_an_outage_that_heals() {
    let store = Store::sqlite();
    let run = |sql| move |database: &mut rusqlite::Connection| database.execute_batch(sql).unwrap();
    assert_rides_out(
        &store.serve(&[]),
        &mut store.database(),
        run("BEGIN IMMEDIATE"),
        run("ROLLBACK"),
    );
}

/// A limit on the size of files stands in for the disk, since mounting a small one takes root.
#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_loses_nothing_and_recovers() {
    let (store, ledger) = (Store::sqlite(), Ledger::default());
    let server = Server::start_after("trap '' XFSZ; ulimit -S -f 1000", &["--store", &store.url()]);
    for refusal in at_once(4, |_| play_until_refused(&server, &ledger)) {
        refusal.unwrap().fails(503, "store_unavailable");
    }
    assert!(ledger.lock().unwrap().len() > 5);
    // The server frees what it can, and that room has to be filled too.
    eventually("readiness fails", || {
        play_until_refused(&server, &ledger);
        server.get("/readyz").status == 503
    });
    assert_nothing_lost(&server, &ledger);

    let (_, most) = rlimit::Resource::FSIZE.get().unwrap();
    rlimit::prlimit(server.child.id() as i32, rlimit::Resource::FSIZE, Some((most, most)), None)
        .unwrap();
    server.get("/readyz").expect(200);
    server.game(json!({})).guess(WRONG).expect(200);
    drop(server);
    assert_nothing_lost(&store.serve(&[]), &ledger);
    assert_intact(&store);
}
