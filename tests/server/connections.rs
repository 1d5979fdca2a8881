//! The accept loop and its limits, through real sockets.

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
        ("/score?guess".into(), 422),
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
    let server = Server::start(&["--max-connections", "3", "--trusted-proxies", "1"]);
    let held: Vec<_> = (0..3).map(|_| in_flight(&server)).collect();
    let refusal = server.get("/healthz");
    assert_eq!(refusal.header("retry-after"), "76", "behind a proxy, connections idle for 75 s");
    refusal.fails(503, "busy");
    drop(held);
    eventually("there is room again", || server.get("/healthz").status == 200);
}

#[cfg(unix)]
#[test]
fn connections_stay_under_the_file_limit() {
    let server = Server::start_after("ulimit -n 120", &["--trusted-proxies", "1"]);
    let held: Vec<_> = (0..24).map(|_| in_flight(&server)).collect();
    server.get("/healthz").fails(503, "busy");
    drop(held);
    let log = server.stop();
    assert!(log.contains("allows only 24 connections") && log.contains("--max-connections"));
}

#[cfg(unix)]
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

#[cfg(unix)]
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

#[test]
fn a_body_may_have_64_kib_and_no_more() {
    let server = Server::start(&[]);
    server.post("/games", " ".repeat(65_536)).expect(201);
    let announced = server.raw("POST /games HTTP/1.1\r\nHost: x\r\nContent-Length: 65537\r\n\r\n");
    let chunk = format!("8000\r\n{}\r\n", " ".repeat(0x8000));
    let chunked = server.raw(&format!("POST /games HTTP/1.1\r\nHost: x\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n\r\n{chunk}{chunk}1\r\n "));
    for answer in [announced, chunked].map(read_to_end) {
        assert!(
            answer.starts_with("HTTP/1.1 413") && answer.contains("body_too_large"),
            "{answer}"
        );
    }
}

#[test]
fn a_client_that_sends_a_large_body_before_it_reads_gets_its_413() {
    let server = Server::start(&[]);
    for bytes in [900_000, 12_000_000] {
        server.post("/games", " ".repeat(bytes)).fails(413, "body_too_large");
    }
    let mut endless = server.raw("POST /games HTTP/1.1\r\nContent-Length: 999999999999\r\n\r\n");
    let megabyte = vec![b' '; 1 << 20];
    assert!((0..100).any(|_| std::io::Write::write_all(&mut endless, &megabyte).is_err()));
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

#[cfg(unix)]
#[test]
fn a_stream_outlives_the_read_timeout_and_does_not_delay_shutdown() {
    let server = Server::start(&["--read-timeout", "500ms"]);
    let game = server.game(json!({"secret": SECRET}));
    let mut events = game.events();
    events.event();
    assert_eq!(read_to_end(server.raw("")), "", "an idle connection has timed out meanwhile");
    game.via(&Client::new(&server.address)).guess(WRONG).expect(200);
    assert_eq!(events.event()["version"], 2);
    assert!(!server.stop().contains("did not finish"));
    events.ends();
}
