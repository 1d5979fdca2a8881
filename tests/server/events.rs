//! Server-sent events, on every store.

use crate::support::*;

on_stores!(
    a_game_streams_until_it_ends,
    a_duel_streams_until_its_rematch,
    deletion_expiry_and_shutdown_end_a_stream
);

fn reconnect(resource: &Resource, version: u64) -> Reply {
    resource
        .client
        .with("last-event-id", &version.to_string())
        .get(&format!("{}/events", resource.path))
}

fn a_game_streams_until_it_ends(store: &Store) {
    let servers = store.serve_twice();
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
    let servers = store.serve_twice();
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
    let (lasting, fleeting) = (store.serve(&[]), store.serve(&["--ttl", "2s"]));
    let mut expired = open(&fleeting.game(json!({})));
    let game = lasting.game(json!({}));
    let mut deleted = open(&game);
    lasting.send("DELETE", &game.path, "").expect(204);
    assert_eq!(deleted.block(), None);
    let mut stopped = open(&lasting.duel(json!({})));
    assert!(!lasting.stop().contains("did not finish"));
    assert_eq!((stopped.block(), expired.block()), (None, None));
}

#[test]
fn a_quiet_stream_gets_comments_and_outlives_the_read_timeout() {
    let server = Server::start(&["--read-timeout", "1s"]);
    let game = server.game(json!({}));
    let mut events = game.events();
    events.event();
    assert_eq!(events.block().unwrap(), [": alive"]);
}

#[test]
fn a_stalled_reader_delays_nobody() {
    let server = Server::start(&[]);
    let colors: Vec<_> = (0..16).map(|color| format!("{color:\"<32}")).collect();
    let game = server.game(
        json!({"length": 10, "colors": colors, "max_guesses": 100, "secret": vec![&colors[1]; 10]}),
    );
    // Every version of this game together is megabytes, and these sockets never read.
    let _stalled: Vec<_> = (0..8)
        .map(|_| server.raw(&format!("GET {}/events HTTP/1.1\r\nHost: x\r\n\r\n", game.path)))
        .collect();
    let mut events = game.events();
    events.event();
    for version in 2..=101 {
        game.guess(json!(vec![&colors[0]; 10])).expect(200);
        assert_eq!(events.event()["version"], version);
    }
}

#[test]
fn a_move_whose_client_hangs_up_before_the_commit_still_reaches_its_watchers() {
    let store = Store::sqlite();
    let server = store.serve(&[]);
    let game = server.game(json!({"secret": SECRET, "max_guesses": 100}));
    let mut events = game.events();
    let mut seen = events.event()["version"].take();
    for pause in 0..20 {
        let hasty = server
            .raw(&format!("POST {}/guesses HTTP/1.1\r\nContent-Length: 4\r\n\r\ngggg", game.path));
        std::thread::sleep(std::time::Duration::from_micros(50 * pause));
        drop(hasty);
        // This write queues behind the guess, if that got as far as the store.
        server.get("/readyz").expect(200);
        let version = game.get().body["version"].take();
        while seen.as_u64() < version.as_u64() {
            seen = events.event()["version"].take();
        }
    }
}
