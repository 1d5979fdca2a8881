//! Server-sent events, on every store.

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

fn all_streams_share_one_read_and_one_rendering(store: &Store) {
    let servers = store.serve_twice();
    let (game, watched) = (servers[0].game(json!({"secret": SECRET})), servers.last().unwrap());
    let mut streams: Vec<_> = (0..50).map(|_| game.via(watched).events()).collect();
    let mut all_see = |version| {
        streams.iter_mut().for_each(|stream| assert_eq!(stream.event()["version"], version))
    };
    all_see(1);
    // After this the subscription to Redis stands, and has woken everybody once.
    game.guess(WRONG).expect(200);
    all_see(2);
    let reads = || match store {
        Store::Redis(redis) => redis.calls("get"),
        _ => 0,
    };
    let before = reads();
    game.guess(WRONG).expect(200);
    all_see(3);
    assert_eq!(watched.metric("events_rendered_total"), 3.0);
    // The guess reads twice, once in its script, and a late subscription can cost one more.
    assert!(reads() - before <= 4, "{} reads", reads() - before);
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
    let game = server.game(json!({"secret": SECRET}));
    let mut events = game.events();
    events.event();
    let landed = (0..50).any(|_| {
        // The lock holds the guess at the door of its commit until its client has gone.
        let database = store.database();
        database.execute_batch("BEGIN IMMEDIATE").unwrap();
        let hasty = server
            .raw(&format!("POST {}/guesses HTTP/1.1\r\nContent-Length: 4\r\n\r\ngggg", game.path));
        std::thread::sleep(std::time::Duration::from_millis(40));
        drop(hasty);
        drop(database);
        // This write queues behind the guess, if that got as far as the store.
        server.get("/readyz").expect(200);
        game.get().body["version"] == 2
    });
    assert!(landed, "no guess outlived its client");
    assert_has(&events.event(), &json!({"version": 2, "guesses_left": 11}));
}

#[test]
fn a_stream_is_framed_for_its_version_and_follows_what_was_asked_before_it() {
    let server = Server::start(&[]);
    let game = server.game(json!({}));
    game.resign();
    let ask = |method: &str, version: &str| {
        format!("{method} {}/events HTTP/{version}\r\nHost: x\r\n\r\n", game.path)
    };
    let old = read_to_end(server.raw(&ask("GET", "1.0")));
    let event = old.split_once("\r\n\r\n").unwrap().1;
    assert!(event.starts_with("id: 2\ndata: {") && event.ends_with("}\n\n"), "{old}");

    // More than the socket holds, so that the stream's head has to wait behind it.
    let earlier = "GET /openapi.yaml HTTP/1.1\r\nHost: x\r\n\r\n".repeat(100);
    let slow_reader = server.raw(&(earlier + &ask("HEAD", "1.1") + &ask("GET", "1.1")));
    slow_reader.shutdown(std::net::Shutdown::Write).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(200));
    let answers = read_to_end(slow_reader);
    assert_eq!(answers.matches("HTTP/1.1 200 OK\r\n").count(), 102);
    assert!(answers.ends_with(&format!("\r\n\r\n{:X}\r\n{event}\r\n0\r\n\r\n", event.len())));
}
