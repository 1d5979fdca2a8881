//! One client cannot take the store, the connections or the memory from the others.

use std::io::Read;
use std::net::TcpStream;

use axum::body::{Body, Bytes};
use futures_util::{FutureExt, StreamExt, stream};
use tower::ServiceExt;

use crate::rooms::{join, open};
use crate::support::*;

on_stores!(a_client_that_loops_on_records_leaves_room_for_the_others);

const KEY: &str = "the-key-of-the-operator";

fn from(server: &Client, address: &str) -> Client {
    server.with("x-forwarded-for", address)
}

fn next_round(room: &Resource) -> Result<Resource, Box<Reply>> {
    room.post("close", "").expect(200);
    let next = room.post("next", json!({"keep_players": true}));
    if next.status != 201 {
        return Err(next.into());
    }
    Ok(room.client.resource("rooms", &next.body["room"]["id"]))
}

fn assert_plays_a_lesson(client: &Client) {
    client.game(json!({})).guess(WRONG).expect(200);
    let room = open(client, json!({"pin": true}));
    join(&room, "Ann").guess(WRONG).expect(200);
    next_round(&room).unwrap();
}

fn a_client_that_loops_on_records_leaves_room_for_the_others(store: &Store) {
    let server = store.app_with(builder().max_games(6000).trusted_proxies(1).api_key(KEY));
    let (looping, operator) = (from(&server, "10.0.0.1"), server.with("x-api-key", KEY));
    let keyed = json!({"key": "the-key-of-the-caller"});
    let (game, duel) = (looping.game(keyed.clone()), looping.duel(json!({"computer": "simple"})));
    let lobby = open(&looping, json!({}));
    join(&lobby, "Ann");
    let mut room = open(&looping, json!({}));
    (0..99).for_each(|_| drop(room.post("players", "").expect(201)));
    let refusal = loop {
        match next_round(&room) {
            Ok(next) => room = next,
            Err(refusal) => break refusal,
        }
    };
    // Half, and then 20 rounds of a room and its 99 players. One more refills in 72 minutes.
    eventually("all are counted", || operator.metric("games_held") == 5005.0);
    assert!((4200..=4321).contains(&refusal.header("retry-after").parse().unwrap()));
    refusal.fails(429, "rate_limited");

    duel.resign();
    let refusals = |_| {
        let new = ["/games", "/duels", "/rooms"].map(|path| looping.post(path, ""));
        let more = [lobby.post("players", ""), duel.post("rematch", "")];
        new.iter().chain(&more).all(|reply| reply.status == 429)
    };
    // On a slow machine one may have refilled.
    assert!((0..3).any(refusals));
    assert_eq!(looping.post("/games", keyed).expect(200)["id"], *game.id);
    join(&lobby, "Ann").guess(json!({"guess": WRONG, "by": "Ann"})).expect(200);

    assert_plays_a_lesson(&from(&server, "10.0.0.2"));
    assert_plays_a_lesson(&looping.with("x-api-key", KEY));
}

#[test]
fn in_memory_bytes_count_too_and_so_do_the_names_that_add_to_them() {
    let server = App::open(builder().max_games(100_000).trusted_proxies(1));
    let looping = from(&server, "10.0.0.1");
    let game = looping.game(json!({"secret": SECRET, "max_guesses": 100}));
    let mut room = open(&looping, json!({"max_guesses": 100}));
    (0..99).for_each(|_| drop(room.post("players", "").expect(201)));
    while let Ok(next) = next_round(&room) {
        room = next;
    }
    assert!(server.metric("games_held") < 15_000.0);
    let named = json!({"guess": WRONG, "by": "Ann"});
    assert!((0..3).any(|_| game.guess(&named).status == 429));
    game.guess(WRONG).expect(200);
    assert_plays_a_lesson(&from(&server, "10.0.0.2"));
}

#[cfg(unix)]
#[test]
fn the_log_names_each_limit_once_with_the_flag_that_would_help() {
    for (max_games, forwarded, flag) in
        [("50", false, "--ttl"), ("5000", false, "--api-key"), ("5000", true, "--trusted-proxies")]
    {
        let server = Server::start(&["--max-games", max_games]);
        let client = if forwarded { from(&server, "10.0.0.1") } else { server.clone() };
        let mut room = open(&client, json!({}));
        (0..39).for_each(|_| drop(room.post("players", "").expect(201)));
        while let Ok(next) = next_round(&room) {
            room = next;
        }
        assert!(next_round(&room).is_err());
        let log = server.stop();
        assert!(log.matches("refusing requests").count() == 1 && log.contains(flag), "{log}");
    }
}

/// Opens streams of a new game until one is refused. Returns those that are open.
fn leak_streams(server: &Server, connect: impl Fn(&str) -> TcpStream) -> Vec<TcpStream> {
    let path = server.game(json!({})).path;
    let request = format!("GET {path}/events HTTP/1.1\r\nX-Forwarded-For: 10.0.0.1\r\n\r\n");
    let open = |_| {
        let (mut stream, mut head) = (connect(&request), [0; "HTTP/1.1 200".len()]);
        stream.read_exact(&mut head).unwrap();
        assert!(head.ends_with(b"200") || head.ends_with(b"503"));
        head.ends_with(b"200").then_some(stream)
    };
    (0..100).map_while(open).collect()
}

#[cfg(target_os = "linux")]
#[test]
fn an_address_that_leaks_connections_gets_half_and_its_refusals_hold_nobody_up() {
    let server = Server::start(&["--max-connections", "100"]);
    let connect = |request: &str| server.raw_from([127, 0, 0, 2], request);
    // The test's own connection is the 51st.
    let streams = leak_streams(&server, connect);
    assert_eq!(streams.len(), 50);
    let _silent: Vec<_> = (0..200).map(|_| connect("")).collect();
    assert_plays_a_lesson(&Client::new(&server.address));
    Client::new(&server.address).game(json!({})).events().event();

    drop(streams);
    eventually("they are closed", || server.metric("open_connections") == 1.0);
    assert_eq!(leak_streams(&server, connect).len(), 50);
    let log = server.stop();
    assert!(log.matches("refusing requests").count() == 1 && log.contains("--trusted-proxies"));
}

#[test]
fn behind_a_proxy_a_clients_streams_are_counted() {
    let server = Server::start(&["--max-connections", "100", "--trusted-proxies", "1"]);
    let streams = leak_streams(&server, |request| server.raw(request));
    assert_eq!(streams.len(), 49);
    let other = from(&Client::new(&server.address), "10.0.0.2");
    assert_plays_a_lesson(&other);
    other.game(json!({})).events().event();
}

#[test]
fn while_unfinished_bodies_hold_64_mb_only_small_ones_pass() {
    let server = App::new();
    let start_body = |_| {
        let start = stream::iter([Ok::<_, std::io::Error>(Bytes::from(vec![b' '; 5000]))]);
        let body = Body::from_stream(start.chain(stream::pending()));
        let request = axum::http::Request::post("/games").body(body).unwrap();
        let mut reply = Box::pin(server.service().oneshot(request));
        assert!(block_on(async { (&mut reply).now_or_never() }).is_none());
        reply
    };
    let mut unfinished: Vec<_> = (0..1024).map(start_body).collect();
    server.post("/games", " ".repeat(5000)).fails(503, "busy");
    assert_plays_a_lesson(&server);
    unfinished.pop();
    server.post("/games", " ".repeat(65_536)).expect(201);
}
