//! A steadier measure than CPU time: the instructions that a request takes outside the kernel, as
//! valgrind counts them.

use crate::bare::Yardstick;
use crate::connection::{Connection, GUESS, NEW_GAME, field, request};
use crate::process::Process;
use crate::speed::{BROWSER, EVERY_GUARD};

const GAMES: usize = 1000;
const REQUESTS: usize = 5000;

pub fn run() {
    let guess = |headers: &'static str| {
        move |id: &str| {
            let headers = format!("Content-Type: application/json\r\n{headers}");
            request("POST", &format!("/games/{id}/guesses"), &headers, GUESS)
        }
    };
    let bare = each(Some(Yardstick::Bare), &guess(""));
    println!("bare route: {bare:.0} instructions");
    for (name, count) in [
        ("empty route", each(Some(Yardstick::Empty), &guess(""))),
        ("guess", each(None, &guess(""))),
        ("guess, with CORS", each(None, &guess(BROWSER))),
        ("create", each(None, &|_| request("POST", "/games", "", ""))),
    ] {
        println!("{name}: {count:.0} instructions, {:.2} times bare", count / bare);
    }
}

/// A process that serves the requests, less one that does all the rest.
fn each(route: Option<Yardstick>, request_in: &dyn Fn(&str) -> String) -> f64 {
    let total = |requests: usize| {
        let log = tempfile::NamedTempFile::new().unwrap();
        let server = Process::counted(route, &EVERY_GUARD, log.path());
        let mut connection = Connection::to(&server.address);
        let mut new_id = |_| match route {
            Some(_) => uuid::Uuid::new_v4().to_string(),
            None => field(&connection.ask("POST", "/games", NEW_GAME).1, "id").to_owned(),
        };
        let ids: Vec<_> = (0..GAMES).map(&mut new_id).collect();
        for id in ids.iter().cycle().take(requests) {
            connection.send(&request_in(id));
            assert!(connection.reply().0 < 300);
        }
        server.stop();
        let counts = std::fs::read_to_string(&log).unwrap();
        counts.split("summary: ").nth(1).unwrap().trim().parse::<f64>().unwrap()
    };
    (total(REQUESTS) - total(0)) / REQUESTS as f64
}
