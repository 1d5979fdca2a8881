//! Server-sent events, on every store.

use std::net::SocketAddr;

use axum::extract::ConnectInfo;
use axum::http::Request;
use tower::ServiceExt;

use crate::support::*;

on_stores!(
    a_game_streams_until_it_ends,
    a_duel_streams_until_its_rematch,
    deletion_expiry_and_shutdown_end_a_stream,
    all_streams_share_one_read_and_one_rendering,
);

fn reconnect(resource: &Resource, version: u64) -> Reply {
    resource
        .client
        .with("last-event-id", &version.to_string())
        .get(&format!("{}/events", resource.path))
}

fn a_game_streams_until_it_ends(store: &Store) {
    let servers = store.two_apps();
    let game = servers[0].game(json!({"secret": SECRET}));
    let mut events = game.via(servers.last().unwrap()).events();
    assert_eq!(events.event(), game.get().body);
    for code in [WRONG, SECRET] {
        game.guess(code).expect(200);
        assert_eq!(events.event(), game.get().body);
    }
    assert_eq!(events.block(), None);

    let behind = reconnect(&game, 2);
    assert!(behind.text.starts_with("id: 3\n"));
    assert_eq!(
        (behind.header("x-accel-buffering"), behind.header("cache-control")),
        ("no", "no-store, no-transform")
    );
    reconnect(&game, 3).expect(204);
}

fn a_duel_streams_until_its_rematch(store: &Store) {
    let servers = store.two_apps();
    let host = servers[0].duel(json!({}));
    let mut events = host.events();
    assert_eq!(events.event()["status"], "waiting");
    let guest = host.via(servers.last().unwrap()).join(json!({}));
    assert_eq!(events.event()["status"], "playing");
    guest.resign();
    assert_eq!(events.event()["status"], "finished");
    let rematch = guest.client.seated(guest.post("rematch", ""));
    assert_eq!(events.event()["rematch_id"], rematch.id);
    assert_eq!(events.block(), None);
    reconnect(&host, 4).expect(204);

    rematch.resign();
    reconnect(&rematch, 2).expect(204);
}

fn deletion_expiry_and_shutdown_end_a_stream(store: &Store) {
    let open = |game: &Resource| {
        let mut events = game.events();
        events.event();
        events
    };
    let server = store.app_with(builder().ttl(HOUR));
    let (game, duel) = (server.game(json!({})), server.duel(json!({})));
    let (mut deleted, mut expired) = (open(&game), open(&duel));
    server.send("DELETE", &game.path, "").expect(204);
    deleted.ends();
    store.advance(HOUR);
    expired.ends();
    let mut stopped = open(&server.game(json!({})));
    server.shut_down();
    stopped.ends();
}

fn all_streams_share_one_read_and_one_rendering(store: &Store) {
    let servers = store.two_apps();
    let (game, watched) = (servers[0].game(json!({"secret": SECRET})), servers.last().unwrap());
    let mut streams: Vec<_> = (0..50).map(|_| game.via(watched).events()).collect();
    let mut all_see = |version| {
        streams.iter_mut().for_each(|stream| assert_eq!(stream.event()["version"], version))
    };
    all_see(1);
    // After this the subscription to Redis stands, and has woken everybody once.
    game.guess(WRONG).expect(200);
    all_see(2);
    let reads = || watched.metric("store_reads_total");
    let before = reads();
    game.guess(WRONG).expect(200);
    all_see(3);
    assert_eq!(watched.metric("events_rendered_total"), 3.0);
    // A late subscription to Redis can cost one more.
    assert!((1.0..=2.0).contains(&(reads() - before)), "{} reads", reads() - before);
}

#[test]
fn a_quiet_stream_gets_a_comment_every_15_seconds() {
    let server = App::new();
    let mut events = server.game(json!({})).events();
    events.event();
    for _ in 0..2 {
        Store::Memory.advance(15 * SECOND);
        assert_eq!(events.block().unwrap(), [": alive"]);
    }
}

#[test]
fn a_stalled_reader_delays_nobody_and_then_skips_to_the_latest() {
    let server = App::new();
    let game = server.game(json!({"secret": SECRET, "max_guesses": 100}));
    let (mut stalled, mut events) = (game.events(), game.events());
    stalled.event();
    events.event();
    for version in 2..=100 {
        game.guess(WRONG).expect(200);
        assert_eq!(events.event()["version"], version);
    }
    assert_eq!(stalled.event()["version"], 100);
}

#[test]
fn a_move_whose_request_is_dropped_before_the_commit_still_reaches_its_watchers() {
    let store = Store::sqlite();
    let server = store.app();
    let game = server.game(json!({"secret": SECRET}));
    let mut events = game.events();
    events.event();
    let landed = (0..50).any(|_| {
        // The lock holds the guess back until its request is gone.
        let database = store.database();
        database.execute_batch("BEGIN IMMEDIATE").unwrap();
        let request = Request::post(format!("{}/guesses", game.path))
            .extension(ConnectInfo(SocketAddr::from(([127, 0, 0, 1], 0))))
            .body(WRONG.to_owned());
        let guess = server.service().oneshot(request.unwrap());
        assert!(block_on(async { tokio::time::timeout(SECOND / 25, guess).await }).is_err());
        drop(database);
        // This write queues behind the guess, if that got as far as the store.
        server.get("/readyz").expect(200);
        game.get().body["version"] == 2
    });
    assert!(landed, "no guess outlived its request");
    assert_has(&events.event(), &json!({"version": 2, "guesses_left": 11}));
}
