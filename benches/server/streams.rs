//! What an open stream costs, and how soon a move reaches it.

use std::time::Instant;

use crate::connection::{Connection, GUESS, fill, request};
use crate::percentile;
use crate::process::{Process, Store};

const STREAMS: usize = 5000;

pub fn run() {
    idle_after_a_large_reply();
    for kind in ["memory", "sqlite", "redis"] {
        let store = Store::new(kind);
        let watched = Process::server(&["--store", &store.url]);
        // On Redis the moves go to another server than the streams.
        let other = (kind == "redis").then(|| Process::server(&["--store", &store.url]));
        let played = other.as_ref().unwrap_or(&watched);
        let ids = fill(&played.address, STREAMS, 0);

        let before = watched.resident_bytes();
        let open = |id| Connection::stream(&watched.address, &format!("/games/{id}"));
        let mut streams: Vec<_> = ids.iter().map(open).collect();
        let mut player = Connection::to(&played.address);
        let delays = ids.iter().zip(&mut streams).map(|(id, stream)| {
            let sent = Instant::now();
            player.send(&request("POST", &format!("/games/{id}/guesses"), "", GUESS));
            stream.event();
            let delay = sent.elapsed().as_secs_f64() * 1e3;
            assert_eq!(player.reply().0, 200);
            delay
        });
        let p99 = percentile(delays, 99);
        let each = (watched.resident_bytes() - before) / STREAMS as f64 / 1e3;
        println!(
            "{kind:7} {STREAMS} streams at {each:.1} KB each; from sending a guess to its event, p99 {p99:.2} ms"
        );
    }
}

fn idle_after_a_large_reply() {
    let server = Process::server(&[]);
    let fetch = |_| {
        let mut connection = Connection::to(&server.address);
        assert_eq!(connection.ask("GET", "/assets/swagger-ui-bundle.js", "").0, 200);
        connection
    };
    let _first = fetch(0);
    let before = server.resident_bytes();
    let idle: Vec<_> = (0..500).map(fetch).collect();
    let each = (server.resident_bytes() - before) / idle.len() as f64 / 1e3;
    println!("an idle connection that has fetched the viewer's script: {each:.1} KB");
}
