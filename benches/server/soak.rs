//! Five minutes of everything at once, with a short time to live.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use crate::connection::{Connection, GUESS, NEW_GAME, field, request};
use crate::process::Process;

const CLIENTS: usize = 16;
const SAMPLES: u32 = 10;
const SAMPLE_EVERY: Duration = Duration::from_secs(30);
const BAD_BODIES: [&str; 5] =
    ["{\"guess\":", "r b g p", "guess=red", "[1,2,3,4]", "{\"turn\":99,\"guess\":\"rrrr\"}"];

type Statuses = BTreeMap<u16, u64>;

pub fn run() {
    let server = Process::server(&["--ttl", "5s"]);
    let end = Instant::now() + SAMPLE_EVERY * SAMPLES;
    let mut statuses = Statuses::new();
    std::thread::scope(|scope| {
        let clients = [(); CLIENTS].map(|()| scope.spawn(|| play_until(end, &server.address)));
        let sizes = (0..SAMPLES).map(|_| {
            std::thread::sleep(SAMPLE_EVERY);
            format!("{:.0}", server.resident_bytes() / 1e6)
        });
        println!("resident MB every 30 s: {}", sizes.collect::<Vec<_>>().join(" "));
        for (status, count) in clients.into_iter().flat_map(|client| client.join().unwrap()) {
            *statuses.entry(status).or_default() += count;
        }
    });
    println!("replies by status: {statuses:?}");
    assert!(!statuses.contains_key(&500));
}

fn play_until(end: Instant, address: &str) -> Statuses {
    let (mut connection, mut statuses) = (Connection::to(address), Statuses::new());
    let mut ask = |method: &str, path: &str, token: &str, body: &str| {
        connection.send(&request(
            method,
            path,
            &format!("Authorization: Bearer {token}\r\n"),
            body,
        ));
        let (status, body) = connection.reply();
        *statuses.entry(status).or_default() += 1;
        body
    };
    for round in (0..).take_while(|_| Instant::now() < end) {
        let game = format!(
            "/games/{}",
            field(
                &ask("POST", "/games", "", [NEW_GAME, "", r#"{"evasive":true}"#][round % 3]),
                "id"
            )
        );
        let host = ask(
            "POST",
            "/duels",
            "",
            [r#"{"seconds_per_guess":1}"#, r#"{"computer":"best"}"#][round % 2],
        );
        let (duel, token) = (format!("/duels/{}", field(&host, "id")), field(&host, "token"));
        let opened =
            ask("POST", "/rooms", "", [r#"{"time_limit":1}"#, r#"{"hints":true}"#][round % 2]);
        let (room, room_token) =
            (format!("/rooms/{}", field(&opened, "id")), field(&opened, "token"));
        let places = [(); 3].map(|()| ask("POST", &format!("{room}/players"), "", ""));
        // Dropped at the end of the round, as by a browser that goes away.
        let _stream = Connection::stream(address, [&game, &duel, &room][round / 2 % 3]);

        ask("POST", &format!("{duel}/players"), "", r#"{"token":"the-guest-of-this-duel"}"#);
        for bad_body in BAD_BODIES {
            ask("POST", &format!("{game}/guesses"), "", GUESS);
            ask("POST", &format!("{game}/guesses"), "", bad_body);
            for place in &places {
                ask("POST", &format!("/games/{}/guesses", field(place, "id")), "", GUESS);
            }
            ask("POST", &format!("{duel}/guesses"), token, GUESS);
            ask("POST", &format!("{duel}/guesses"), "the-guest-of-this-duel", GUESS);
        }
        ask("POST", &format!("{game}/hints"), "", "");
        ask("GET", &format!("/nowhere/{round}"), "", "");
        ask("GET", &format!("{room}/results.csv"), "", "");
        if round % 5 == 0 {
            ask("DELETE", &format!("{room}/players/1"), room_token, "");
            ask("POST", &format!("{room}/close"), room_token, "");
            ask("POST", &format!("{room}/next"), room_token, "");
            ask("POST", &format!("{game}/resign"), "", "");
            ask("GET", &format!("{game}/analysis"), "", "");
            ask("POST", &format!("{duel}/resign"), token, "");
            ask("POST", &format!("{duel}/rematch"), token, "");
        }
    }
    statuses
}
