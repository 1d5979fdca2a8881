//! `--api-key` and `--private`.

use std::io::{BufRead, BufReader};

use crate::rooms::{join, open};
use crate::support::*;

const KEY: &str = "the-first-key-of-the-operator";
const OTHER_KEY: &str = "-the-second-key,of-the-operator";

on_stores!(a_key_removes_players_and_rooms_and_sees_no_more);

#[test]
fn without_keys_the_header_is_ignored() {
    let server = App::open(builder().rate_limit(1)).with("x-api-key", KEY);
    let room = open(&server, json!({}));
    server.post("/games", "").fails(429, "rate_limited");
    server.send("DELETE", &room.path, "").fails(401, "unauthorized");
    server.get("/metrics").expect(200);
}

#[test]
fn a_key_lifts_the_rate_limit_and_opens_the_metrics() {
    let server = App::open(builder().rate_limit(1).api_key(KEY).api_key(OTHER_KEY));
    let wrong = server.with("x-api-key", &KEY.to_uppercase());
    wrong.post("/games", "").fails(401, "unauthorized");
    let game = server.game(json!({}));
    server.post("/games", "").fails(429, "rate_limited");
    for refused in [wrong.post("/games", ""), wrong.get(&game.path), server.get("/metrics")] {
        refused.fails_with(401, "unauthorized", json!({"field": "X-Api-Key"}));
    }
    for key in [KEY, OTHER_KEY] {
        let room = open(&server.with("x-api-key", key), json!({}));
        (0..11).for_each(|_| drop(room.post("players", "").expect(201)));
        assert_eq!(server.with("x-api-key", key).get("/metrics").status, 200);
        assert_eq!(server.with_token(key).get("/metrics").status, 200);
    }
    server.with_token("not-a-key-of-the-operator").get("/metrics").fails(401, "unauthorized");
}

fn a_key_removes_players_and_rooms_and_sees_no_more(store: &Store) {
    let server = store.app_with(builder().api_key(KEY));
    let (room, operator) =
        (open(&server, json!({"secret": SECRET})), server.with("x-api-key", KEY));
    let game = join(&room, "Abusive");
    game.guess(WRONG).expect(200);
    let player = format!("{}/players/0", room.path);
    for path in [&room.path, &player] {
        assert_eq!(operator.get(path).expect(200), server.get(path).expect(200));
        server.with_token(KEY).send("DELETE", path, "").fails(401, "unauthorized");
    }
    operator.post(&format!("{}/close", room.path), "").fails(401, "unauthorized");
    operator.send("DELETE", &player, "").expect(204);
    game.get().fails(404, "game_not_found");
    operator.send("DELETE", &room.path, "").expect(204);
    operator.send("DELETE", &room.path, "").fails(404, "room_not_found");
}

#[test]
fn on_a_private_server_only_a_key_starts_anything_and_a_link_does_the_rest() {
    let server = App::open(builder().api_key(KEY).private(true).rate_limit(5));
    let operator = server.with("x-api-key", KEY);
    for path in ["/games", "/duels", "/rooms", "/score", "/solve", "/position", "/analysis"] {
        server.post(path, "").fails(401, "unauthorized");
        assert_ne!(operator.post(path, "").status, 401);
    }
    let game = operator.game(json!({"secret": SECRET})).watched();
    game.post("hints", "").expect(200);
    game.post("position", "").expect(200);
    game.guess(SECRET).expect(200);
    server.get(&format!("{}/analysis", game.path)).expect(200);

    let guest = operator.duel(json!({})).watched().join(json!({}));
    guest.resign();
    guest.post("rematch", "").expect(201);
    let room = open(&operator, json!({"token": KEY.to_uppercase()})).watched();
    join(&room, "player");
    let host = Resource { client: server.with_token(&KEY.to_uppercase()), ..room };
    host.post("close", "").expect(200);
    host.post("next", "").expect(201);
}

#[test]
fn keys_come_from_flags_or_the_variable_and_are_never_shown() {
    let serve = |keys: &str| {
        Server::spawn(binary(&["--listen", "127.0.0.1:0"]).env("BULPGIA_API_KEY", keys))
    };
    serve(" ").get("/metrics").expect(200);
    for server in [
        serve(&format!(" {KEY}\n{OTHER_KEY} ")),
        Server::start(&["--api-key", KEY, "--api-key", OTHER_KEY]),
    ] {
        let status = |key| server.with("x-api-key", key).get("/metrics").status;
        assert_eq!([KEY, OTHER_KEY, ""].map(status), [200, 200, 401]);
    }
    assert!(refusal(&["--private"]).contains("--api-key"));
    for key in ["", "marmalade", "marmalade with spaces"] {
        let cause = refusal(&["--listen", "127.0.0.1:0", "--api-key", key]);
        assert!(cause.contains("16 to 128") && !cause.contains("marmalade"), "{cause}");
    }
}

#[test]
fn play_sends_its_key_to_the_server_that_it_was_given_and_to_no_link() {
    let server = Server::start(&["--api-key", KEY, "--private"]);
    let play = |args: &[&str]| finish(&mut binary(&[&["play"], args].concat()), b"resign\n");
    assert!(play(&["--server", &server.address, "--api-key", KEY]).status.success());
    let refused = play(&["--server", &server.address]);
    assert!(String::from_utf8_lossy(&refused.stderr).contains("--api-key"));

    let stranger = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let link = format!("http://{}/games/{}", stranger.local_addr().unwrap(), uuid::Uuid::max());
    let listening = std::thread::spawn(move || {
        let lines = BufReader::new(stranger.accept().unwrap().0).lines().map(Result::unwrap);
        lines.take_while(|line| !line.is_empty()).collect::<String>()
    });
    play(&[&link, "--api-key", KEY]);
    let head = listening.join().unwrap();
    assert!(head.starts_with("GET /games/") && !head.contains(KEY), "{head}");
}
