//! What a guess costs in a small room and a large one, and a large room played live.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use tokio::io::AsyncReadExt;

use crate::connection::{Connection, GUESS, field, request};
use crate::percentile;
use crate::process::{Process, Store};
use crate::wrk;

pub const LARGE: usize = 1000;
pub const SMALL: usize = 30;
const ROUNDS: usize = 3;
const LIVE_SECONDS: usize = 10;
pub const NEW_ROOM: &str = r#"{"secret":"yellow yellow red purple","max_players":1000,"max_guesses":100,"token":"the-token-of-the-host"}"#;

pub fn run() {
    for kind in ["memory", "sqlite", "redis", "cluster"] {
        let rounds: Vec<_> =
            (0..ROUNDS).map(|_| [SMALL, LARGE].map(|size| cpu_micros(kind, size))).collect();
        let [small, large] =
            [0, 1].map(|size| percentile(rounds.iter().map(|round| round[size]), 50));
        let ratio = percentile(rounds.iter().map(|[small, large]| large / small), 50);
        println!(
            "{kind:7} a guess takes {small:.0} µs among {SMALL} and {large:.0} µs among {LARGE}: {ratio:.2} times"
        );
    }
    ["memory", "sqlite", "redis"].into_iter().for_each(live);
    joins();
}

/// What the server sends when every player of a large room asks for their place again.
fn joins() {
    let server = Process::server(&[]);
    let mut connection = Connection::to(&server.address);
    let room = field(&connection.ask("POST", "/rooms", NEW_ROOM).1, "id").to_owned();
    let mut join = |player| {
        let seat =
            format!(r#"{{"name":"A player's name","token":"the-token-of-player-{player}"}}"#);
        connection.ask("POST", &format!("/rooms/{room}/players"), &seat).1.len()
    };
    let [_, again] = [(); 2].map(|()| (0..LARGE).map(&mut join).sum::<usize>());
    println!("the joins of a round of {LARGE} send {:.0} MB", again as f64 / 1e6);
}

/// The room's path, and its games' ids.
pub fn filled_room(server: &Process, size: usize) -> (String, Vec<String>) {
    let mut connection = Connection::to(&server.address);
    let room = format!("/rooms/{}", field(&connection.ask("POST", "/rooms", NEW_ROOM).1, "id"));
    let join = |_| {
        let (_, place) =
            connection.ask("POST", &format!("{room}/players"), r#"{"name":"A player's name"}"#);
        field(&place, "id").to_owned()
    };
    let games = (0..size).map(join).collect();
    (room, games)
}

/// The server's CPU and Redis's together. Both sizes have about as many players in all, so that
/// their games grow alike.
fn cpu_micros(kind: &str, size: usize) -> f64 {
    let store = Store::new(kind);
    let server = Process::server(&["--store", &store.url]);
    let games: Vec<_> = (0..2 * LARGE / size).flat_map(|_| filled_room(&server, size).1).collect();
    let before = store.cpu_seconds();
    let run = wrk::guess(&server, &games, "");
    run.cpu_micros + (store.cpu_seconds() - before) * 1e6 / run.requests
}

/// Each player guesses once a second, and holds the room's stream.
fn live(kind: &str) {
    let store = Store::new(kind);
    let server = Process::server(&["--store", &store.url]);
    let empty = server.resident_bytes();
    let (room, games) = filled_room(&server, LARGE);
    let joined = server.resident_bytes();
    let streams: Vec<_> = games.iter().map(|_| Connection::to(&server.address)).collect();
    let streams = streams.into_iter().map(|mut stream| {
        stream.send(&request("GET", &format!("{room}/events"), "", ""));
        stream.into_socket()
    });
    let (streams, seen): (Vec<_>, Vec<_>) =
        streams.map(|stream| (stream, AtomicU64::new(0))).unzip();
    let players: Vec<_> = games.iter().map(|_| Connection::to(&server.address)).collect();
    let (waits, lag) = std::thread::scope(|scope| {
        scope.spawn(|| watch_all(streams, &seen));
        std::thread::sleep(Duration::from_secs(1));
        play_all(players, &games, &seen)
    });
    let [stored, live] =
        [joined, server.resident_bytes()].map(|bytes| (bytes - empty) / LARGE as f64 / 1e3);
    println!(
        "{kind:7} {LARGE} players live: a guess's p99 {:.1} ms, standings at most {lag:.0} ms behind; \
         {stored:.1} KB a player once joined, {live:.0} KB with a stream and a connection",
        percentile(waits, 99)
    );
}

/// Each guess's wait from when it was due, and the longest that any stream took to show one.
fn play_all(players: Vec<Connection>, games: &[String], seen: &[AtomicU64]) -> (Vec<f64>, f64) {
    let (sent, replies) = std::sync::mpsc::channel();
    let started = Instant::now();
    let due = |guess: usize| started + Duration::from_secs(1) * guess as u32 / LARGE as u32;
    let mut senders: Vec<_> = players.iter().map(Connection::twin).collect();
    std::thread::scope(|scope| {
        let waits = scope.spawn(move || {
            let mut players = players;
            let wait = |guess: usize| {
                assert_eq!(players[guess % LARGE].reply().0, 200);
                due(guess).elapsed().as_secs_f64() * 1e3
            };
            replies.into_iter().map(wait).collect()
        });
        let mut lag = Duration::ZERO;
        for guess in 0..LARGE * LIVE_SECONDS {
            std::thread::sleep(due(guess).saturating_duration_since(Instant::now()));
            senders[guess % LARGE].send(&request(
                "POST",
                &format!("/games/{}/guesses", games[guess % LARGE]),
                "",
                GUESS,
            ));
            sent.send(guess).unwrap();
            // Opening and joining took the first versions, and each guess takes one more.
            let shown = seen.iter().map(|version| version.load(Relaxed)).min().unwrap() as usize;
            lag = lag.max(due(shown.saturating_sub(LARGE + 1)).elapsed());
        }
        drop(sent);
        (waits.join().unwrap(), lag.as_secs_f64() * 1e3)
    })
}

/// Reads every stream, and notes the version of the last event to begin on each.
fn watch_all(streams: Vec<std::net::TcpStream>, seen: &[AtomicU64]) {
    let watch = async |(stream, seen): (std::net::TcpStream, &AtomicU64)| {
        stream.set_nonblocking(true).unwrap();
        let (mut stream, mut buffer) =
            (tokio::net::TcpStream::from_std(stream).unwrap(), vec![0; 1 << 15]);
        while seen.load(Relaxed) <= (LARGE * (LIVE_SECONDS + 1)) as u64 {
            let count = stream.read(&mut buffer).await.unwrap();
            assert!(count > 0, "a stream ended");
            let text = str::from_utf8(&buffer[..count]).unwrap();
            let ids = text
                .split("\nid: ")
                .skip(1)
                .filter_map(|rest| rest.split_once('\n')?.0.parse().ok());
            ids.for_each(|version| seen.store(version, Relaxed));
        }
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    runtime.block_on(futures_util::future::join_all(streams.into_iter().zip(seen).map(watch)));
}
