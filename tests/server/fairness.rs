//! How searches share the solver.

use std::net::TcpStream;

use crate::support::*;

/// Asks for a search that takes its whole budget, and leaves it waiting. No two numbers ask the same.
fn costly(server: &Server, address: &str, number: usize) -> TcpStream {
    let guess: Vec<_> = (0..10).map(|place| ["red", "blue"][number >> place & 1]).collect();
    let bul = json!([{"guess": guess, "bul": 5}]);
    let body = json!({"length": 10, "colors": 2, "feedback": "bul", "guesses": bul}).to_string();
    let head = format!("Host: x\r\nX-Forwarded-For: {address}\r\nContent-Length: {}", body.len());
    server.raw(&format!("POST /solve HTTP/1.1\r\n{head}\r\n\r\n{body}"))
}

fn has_answered(request: &TcpStream) -> bool {
    request.set_nonblocking(true).unwrap();
    request.peek(&mut [0]).is_ok()
}

fn one_thread() -> Server {
    Server::start(&["--search-threads", "1", "--trusted-proxies", "1"])
}

#[test]
fn cheap_searches_pass_their_own_clients_backlog_which_ends_with_its_connections() {
    let server = one_thread();
    let (game, evasive, duel) = (
        server.game(json!({"secret": SECRET})),
        server.game(json!({"evasive": true})),
        server.duel(json!({"computer": "best"})),
    );
    let backlog: Vec<_> = (0..200).map(|number| costly(&server, "127.0.0.1", number)).collect();
    eventually("all have had their first moments", || server.metric("searches_total") >= 200.0);
    for reply in [game.post("hints", ""), evasive.guess(WRONG), duel.guess(WRONG)] {
        reply.expect(200);
    }
    assert!(server.metric("solver_queue") > 100.0, "those answers waited for the backlog");

    drop(backlog);
    eventually("nothing is left to search", || server.metric("solver_queue") == 0.0);
    assert!(server.metric("searches_stopped_total") >= 1.0);
}

#[test]
fn a_client_with_too_many_waiting_is_refused_and_another_is_served_before_them() {
    rlimit::increase_nofile_limit(20_000).unwrap();
    let server = one_thread();
    let backlog: Vec<_> = (0..600).map(|number| costly(&server, "192.0.2.1", number)).collect();
    let is_refused = |request: &TcpStream| {
        let mut status = [0; 12];
        has_answered(request) && request.peek(&mut status).is_ok() && status.ends_with(b"503")
    };
    eventually("one is refused", || backlog.iter().any(is_refused));

    let mut other = costly(&server, "192.0.2.2", 600);
    let mut status = [0; 12];
    std::io::Read::read_exact(&mut other, &mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 200");
    assert!(backlog.iter().filter(|request| !has_answered(request)).count() > 100);
}

#[test]
fn an_answer_is_remembered_for_its_own_question_alone() {
    let (server, fresh) = (one_thread(), || Server::start(&[]));
    let turn = json!([{"guess": "1 1 2 3", "bul": 1, "pgia": 1}]);
    let questions = [
        json!({}),
        json!({"strategy": "simple"}),
        json!({"max_guesses": 2}),
        json!({"hard": true}),
        json!({"repeats": false, "guess_repeats": true}),
        json!({"colors": 7}),
    ];
    for (asked, mut question) in questions.into_iter().enumerate() {
        question["colors"] =
            (1..=question["colors"].as_u64().unwrap_or(6)).map(|n| n.to_string()).collect();
        question["guesses"] = turn.clone();
        let expected = fresh().post("/solve", &question).expect(200);
        (0..2).for_each(|_| assert_eq!(server.post("/solve", &question).expect(200), expected));
        assert_eq!(server.metric("searches_total"), asked as f64 + 1.0);
    }
}
