//! One client takes all that it can, while another address plays lessons that must meet no refusal.

use std::io::Write;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use crate::connection::{Connection, GUESS, field, request};
use crate::process::{Process, Store};

const MOST_BYTES: f64 = 1e9;
const TOKEN: &str = "the-token-of-the-host";
/// As many as `--max-connections`.
const CONNECTIONS: usize = 10_000;

/// Each goes on until it is refused, and returns the connections that it keeps open.
type Hog = fn(&str) -> Vec<TcpStream>;

pub fn run() {
    let hogs: [(&str, Hog); _] = [
        ("games", |address| create(address, "/games", "")),
        ("large games", |address| create(address, "/games", &largest_rules())),
        ("duels", |address| create(address, "/duels", "")),
        ("rooms", |address| create(address, "/rooms", "")),
        ("rounds of 1,000", rounds),
        ("streams", streams),
        ("unfinished bodies", bodies),
    ];
    for kind in ["memory", "sqlite", "redis"] {
        for (name, hog) in hogs {
            let store = Store::new(kind);
            // Half of ten million would take minutes each time.
            let size: &[_] = if kind == "memory" { &[] } else { &["--max-games", "40000"] };
            let server = Process::server(&[&["--store", &store.url], size].concat());
            let (started, mut lessons) = (Instant::now(), 1);
            let _kept_open = std::thread::scope(|scope| {
                let hogging = scope.spawn(|| hog(&server.address));
                while !hogging.is_finished() {
                    lesson(&server.address);
                    lessons += 1;
                    std::thread::sleep(Duration::from_millis(200));
                }
                hogging.join().unwrap()
            });
            lesson(&server.address);
            let (seconds, peak) = (started.elapsed().as_secs(), server.peak_bytes());
            println!(
                "{kind:7} {name:18} {lessons:3} lessons in {seconds:2} s, peak {:.0} MB",
                peak / 1e6
            );
            assert!(peak < MOST_BYTES);
        }
    }
}

fn lesson(address: &str) {
    let mut connection = Connection::from_another_address(address);
    let mut ask = |path: &str, body: &str| post(&mut connection, path, body).unwrap();
    ask("/games", "");
    let room = format!("/rooms/{}", field(&ask("/rooms", &new_room()), "id"));
    let place = ask(&format!("{room}/players"), "");
    ask(&format!("/games/{}/guesses", field(&place, "id")), GUESS);
    ask(&format!("{room}/close"), "");
    ask(&format!("{room}/next"), r#"{"keep_players":true}"#);
}

fn post(connection: &mut Connection, path: &str, body: &str) -> Result<String, String> {
    connection.send(&request("POST", path, &format!("X-Bulpgia-Token: {TOKEN}\r\n"), body));
    let (status, body) = connection.reply();
    if status < 300 { Ok(body) } else { Err(body) }
}

fn new_room() -> String {
    format!(r#"{{"max_players":1000,"token":"{TOKEN}"}}"#)
}

fn largest_rules() -> String {
    let colors: Vec<_> = ('a'..='p').map(|last| format!("{}{last}", "𓀀".repeat(31))).collect();
    serde_json::json!({"colors": colors, "length": 10, "max_guesses": 100}).to_string()
}

fn create(address: &str, path: &str, body: &str) -> Vec<TcpStream> {
    const BATCH: usize = 10;
    let batch = request("POST", path, "", body).repeat(BATCH);
    let client = || {
        let mut connection = Connection::to(address);
        loop {
            connection.send(&batch);
            if [(); BATCH].map(|()| connection.reply().0) == [429; BATCH] {
                break;
            }
        }
    };
    std::thread::scope(|scope| (0..16).for_each(|_| drop(scope.spawn(client))));
    Vec::new()
}

fn rounds(address: &str) -> Vec<TcpStream> {
    let mut connection = Connection::to(address);
    let mut ask = |path: String, body: &str| post(&mut connection, &path, body);
    let mut round = ask("/rooms".into(), &new_room());
    let path = |reply: &str, action| format!("/rooms/{}/{action}", field(reply, "id"));
    for _ in 0..1000 {
        ask(path(round.as_ref().unwrap(), "players"), "").unwrap();
    }
    while let Ok(room) = &round {
        ask(path(room, "close"), "").unwrap();
        round = ask(path(room, "next"), r#"{"keep_players":true}"#);
    }
    assert!(round.unwrap_err().contains("rate_limited"));
    Vec::new()
}

fn streams(address: &str) -> Vec<TcpStream> {
    let game = post(&mut Connection::to(address), "/games", "").unwrap();
    flood(address, &request("GET", &format!("/games/{}/events", field(&game, "id")), "", ""))
}

fn bodies(address: &str) -> Vec<TcpStream> {
    let whole = request("POST", "/games", "", &" ".repeat(64 * 1024));
    flood(address, &whole[..whole.len() - 1])
}

fn flood(address: &str, start: &str) -> Vec<TcpStream> {
    let open = |_| {
        let mut stream = TcpStream::connect(address).unwrap();
        // The server may have closed it already.
        stream.write_all(start.as_bytes()).ok();
        stream
    };
    (0..CONNECTIONS).map(open).collect()
}
