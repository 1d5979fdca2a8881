//! What keeps a server on the open internet standing.

use std::io::{Read, Write};

use crate::support::*;

const SLOW_BODY: &str =
    "POST /games HTTP/1.1\r\nHost: x\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n";

/// A connection whose request has reached its handler, and still owes its body.
fn in_flight(server: &Client) -> std::net::TcpStream {
    let mut stream = server.raw(SLOW_BODY);
    stream.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();
    stream
}

#[test]
fn slow_and_idle_clients_are_cut_off() {
    let server = Server::start(&["--read-timeout", "500ms"]);
    let [silent, slow_head, idle] =
        ["", "GET /healthz HTTP/1.1\r\nHo", "GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"]
            .map(|start| server.raw(start));
    let slow_body = read_to_end(in_flight(&server));
    assert!(
        slow_body.starts_with("HTTP/1.1 408") && slow_body.contains("request_timeout"),
        "{slow_body}"
    );
    assert_eq!([silent, slow_head].map(read_to_end), ["", ""]);
    assert!(read_to_end(idle).starts_with("HTTP/1.1 200"));
}

#[test]
fn a_refusal_leaves_its_connection_usable_or_says_that_it_closes() {
    let server = Server::start(&["--rate-limit", "1"]);
    let duel = server.duel(json!({}));
    let refused = [
        (format!("{}/guesses", duel.path), 401),
        ("/games/nonsense/guesses".into(), 404),
        ("/nothing".into(), 404),
        ("/presets".into(), 405),
        ("/score?x".into(), 422),
        ("/games".into(), 429),
    ];
    for (path, status) in refused {
        let mut stream = server.raw(&format!("POST {path} HTTP/1.1\r\nContent-Length: 2\r\n\r\n"));
        std::thread::sleep(std::time::Duration::from_millis(50));
        stream.write_all(b"{}GET /healthz HTTP/1.1\r\nConnection: close\r\n\r\n").unwrap();
        let answers = read_to_end(stream);
        assert!(answers.starts_with(&format!("HTTP/1.1 {status}")), "{answers}");
        assert!(answers.contains("HTTP/1.1 200"), "{answers}");
    }
    let large = read_to_end(server.raw("POST /nothing HTTP/1.1\r\nContent-Length: 99999\r\n\r\n"));
    assert!(large.starts_with("HTTP/1.1 413") && large.contains("connection: close"), "{large}");
}

on_stores!(a_client_that_shuts_its_sending_side_gets_its_reply);

fn a_client_that_shuts_its_sending_side_gets_its_reply(store: &Store) {
    let server = store.serve(&[]);
    let game = server.game(json!({"secret": SECRET}));
    let ask = |method: &str, action: &str, body: &str| {
        let head = format!("{method} {}/{action} HTTP/1.1\r\nHost: x\r\n", game.path);
        let stream = server.raw(&format!("{head}Content-Length: {}\r\n\r\n{body}", body.len()));
        stream.shutdown(std::net::Shutdown::Write).unwrap();
        read_to_end(stream)
    };
    for (reply, field) in [
        (ask("POST", "guesses", WRONG), r#""turn":1"#),
        (ask("POST", "hints", r#"{"strategy":"simple"}"#), r#""guess":"#),
        (ask("GET", "events", ""), r#""hints_used":1"#),
    ] {
        assert!(reply.starts_with("HTTP/1.1 200") && reply.contains(field), "{reply}");
    }
}

#[test]
fn a_stream_ends_with_its_client() {
    let server = Server::start(&[]);
    let game = server.game(json!({}));
    let mut stream = server.raw(&format!("GET {}/events HTTP/1.1\r\nHost: x\r\n\r\n", game.path));
    stream.read_exact(&mut [0]).unwrap();
    stream.shutdown(std::net::Shutdown::Write).unwrap();
    assert!(!read_to_end(stream).contains(": alive"), "it lasted until a heartbeat");
    assert_eq!(server.metric("open_streams"), 0.0);
}

#[test]
fn a_head_past_32_kib_is_refused() {
    let server = Server::start(&[]);
    for (bytes, status) in [(30_000, "200"), (33_000, "431")] {
        let mut answer = [0; "HTTP/1.1 200".len()];
        let head = format!("GET /healthz HTTP/1.1\r\nX-Long: {}\r\n\r\n", "z".repeat(bytes));
        server.raw(&head).read_exact(&mut answer).unwrap();
        assert!(answer.ends_with(status.as_bytes()), "{}", String::from_utf8_lossy(&answer));
    }
}

#[test]
fn a_header_that_trickles_gains_no_time() {
    let server = Server::start(&["--read-timeout", "500ms"]);
    let mut trickle = server.raw("GET /healthz HTTP/1.1\r\nX-Slow: ");
    eventually("the connection is closed", || trickle.write_all(b"z").is_err());
}

#[test]
fn a_connection_in_use_outlives_the_read_timeout() {
    let server = Server::start(&["--read-timeout", "2s"]);
    let mut stream = server.raw("");
    for _ in 0..15 {
        std::thread::sleep(std::time::Duration::from_millis(200));
        stream.write_all(b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n").unwrap();
    }
    assert_eq!(read_to_end(stream).matches("HTTP/1.1 200").count(), 15);
}

#[test]
fn a_client_that_stops_reading_is_cut_off() {
    let server = Server::start(&["--read-timeout", "500ms"]);
    let mut deaf = server.raw(&"GET /openapi.yaml HTTP/1.1\r\nHost: x\r\n\r\n".repeat(600));
    deaf.read_exact(&mut [0]).unwrap();
    eventually("only the observer is connected", || {
        Client::new(&server.address).metric("open_connections") == 1.0
    });
}

#[test]
fn past_max_connections_clients_are_told_to_wait() {
    let server = Server::start(&["--max-connections", "3"]);
    let held: Vec<_> = (0..3).map(|_| in_flight(&server)).collect();
    server.get("/healthz").fails(503, "busy");
    drop(held);
    eventually("there is room again", || server.get("/healthz").status == 200);
}

#[test]
fn connections_stay_under_the_file_limit() {
    let server = Server::start_after("ulimit -n 120", &[]);
    let held: Vec<_> = (0..24).map(|_| in_flight(&server)).collect();
    server.get("/healthz").fails(503, "busy");
    drop(held);
    assert!(server.stop().contains("allows only 24 connections"));
}

#[test]
fn the_rate_limit_spares_guesses() {
    let server = Server::start(&["--rate-limit", "2"]);
    let (game, duel) = (server.game(json!({"secret": SECRET})), server.duel(json!({})));
    let spoofing = server.with("x-forwarded-for", "203.0.113.9");
    let limited = [
        spoofing.post("/games", ""),
        server.post("/duels", ""),
        server.post("/solve", ""),
        game.post("hints", ""),
        game.post("position", ""),
        server.post("/position", ""),
        duel.post("rematch", ""),
        server.get(&format!("{}/analysis", game.path)),
    ];
    for reply in limited {
        assert!((1..=30).contains(&reply.header("retry-after").parse::<u32>().unwrap()));
        reply.fails(429, "rate_limited");
    }
    (0..10).for_each(|_| drop(game.guess(WRONG).expect(200)));
    duel.join(json!({})).guess(WRONG).expect(200);
}

#[test]
fn the_spec_has_a_429_for_exactly_the_routes_that_are_limited() {
    let server = Server::start(&["--rate-limit", "1"]);
    let spec: Value = yaml_serde::from_str(&server.get("/openapi.yaml").text).unwrap();
    for (path, item) in spec["paths"].as_object().unwrap() {
        for (method, operation) in item.as_object().unwrap() {
            let is_refused = |_| server.send(&method.to_uppercase(), path, "").status == 429;
            let is_documented = operation["responses"].get("429").is_some();
            assert_eq!((0..20).any(is_refused), is_documented, "{method} {path}");
        }
    }
}

#[test]
fn behind_proxies_a_client_is_its_address_or_its_ipv6_network() {
    let server = Server::start(&["--rate-limit", "1", "--trusted-proxies", "2"]);
    let cases = [
        ("203.0.113.1, 10.0.0.1", 201),
        ("198.51.100.7, 203.0.113.1, 10.0.0.2", 429),
        ("[::ffff:203.0.113.1]:4711, 10.0.0.1", 429),
        ("203.0.113.2:80,10.0.0.1", 201),
        ("2001:db8:0:1::1, 10.0.0.1", 201),
        ("2001:db8:0:1:ffff::2, 10.0.0.1", 429),
        ("2001:db8:0:2::1, 10.0.0.1", 201),
        ("nonsense", 201),
        ("other nonsense", 429),
    ];
    for (forwarded, status) in cases {
        assert_eq!(
            server.with("x-forwarded-for", forwarded).post("/games", "").status,
            status,
            "{forwarded}"
        );
    }
}

#[test]
fn shutdown_finishes_requests_in_flight_but_does_not_wait_for_ever() {
    let server = Server::start(&["--read-timeout", "1h"]);
    let (mut finishing, _stuck) = (in_flight(&server), in_flight(&server));
    signal(&server.child, "TERM");
    eventually("it stops listening", || std::net::TcpStream::connect(&server.address).is_err());
    finishing.write_all(b"{}").unwrap();
    assert!(read_to_end(finishing).starts_with("HTTP/1.1 201"));
    let (status, log) = server.wait();
    assert!(status.success() && log.contains("did not finish in time"), "{log}");
}

#[test]
fn metrics_count_by_route_pattern() {
    let server = Server::start(&[]);
    let (game, given_up) = (server.game(json!({"secret": SECRET})), server.game(json!({})));
    let _events = given_up.events();
    assert_eq!(server.metric("open_streams"), 1.0);
    [WRONG, "x", SECRET].into_iter().for_each(|code| drop(game.guess(code)));
    game.guess_turn(2, SECRET).expect(200);
    given_up.resign();
    given_up.resign();
    server.get("/made-up");
    let expected = [
        (r#"http_requests_total{route="/games/{id}/guesses",method="POST",status="200"}"#, 3.0),
        (r#"http_requests_total{route="/games/{id}/guesses",method="POST",status="422"}"#, 1.0),
        (r#"http_requests_total{route="other",method="GET",status="404"}"#, 1.0),
        (r#"http_request_duration_seconds_count{route="/games"}"#, 2.0),
        (r#"games_finished_total{status="won"}"#, 1.0),
        (r#"games_finished_total{status="lost"}"#, 1.0),
        ("games_held", 2.0),
        ("solver_queue", 0.0),
        ("store_errors_total", 0.0),
    ];
    for (series, value) in expected {
        assert_eq!(server.metric(series), value, "{series}");
    }
    eventually("the stream is closed", || server.metric("open_streams") == 0.0);
}

#[test]
fn logs_hold_no_ids_secrets_or_bodies() {
    let server =
        Server::start(&["--access-log", "--log-format", "json", "--daily-key", "swordfish"]);
    let game = server.game(json!({"secret": SECRET}));
    game.guess("marmalade");
    server.get(&format!("/{}?marmalade", game.id));
    let log = server.stop();
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_has(
        &lines[2],
        &json!({"method": "POST", "route": "/games/{id}/guesses", "status": 422}),
    );
    assert!(
        [&game.id, "pink", "marmalade", "swordfish"].iter().all(|word| !log.contains(word)),
        "{log}"
    );
}
