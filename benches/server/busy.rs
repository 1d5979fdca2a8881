//! What one record costs Redis when many write to it at once, or watch it.

use crate::connection::{Connection, GUESS, field, request};
use crate::process::{Process, Store};

const GUESSES: usize = 100;
const STREAMS: usize = 1000;
const LONG_GAME: &str = r#"{"secret":"yellow yellow red purple","max_guesses":100}"#;

pub fn run() {
    let store = Store::new("redis");
    let servers = [(); 2].map(|()| Process::server(&["--store", &store.url]));
    for count in [1, 2] {
        let game = new_game(&servers[0]);
        let mut players: Vec<_> =
            (0..GUESSES).map(|index| Connection::to(&servers[index % count].address)).collect();
        let before = store.redis_calls("eval");
        let guess = request("POST", &format!("{game}/guesses"), "", GUESS);
        players.iter_mut().for_each(|player| player.send(&guess));
        players.iter_mut().for_each(|player| assert_eq!(player.reply().0, 200));
        let each = (store.redis_calls("eval") - before) / GUESSES as f64;
        println!(
            "{GUESSES} guesses at once through {count} of the servers: {each:.2} scripts each"
        );
    }

    let game = new_game(&servers[0]);
    let mut streams: Vec<_> =
        (0..STREAMS).map(|_| Connection::stream(&servers[1].address, &game)).collect();
    // The guess reads the record itself, and so does each script.
    let counts = || {
        let reads = store.redis_calls("get") - 2.0 * store.redis_calls("eval");
        (reads, servers[1].metric("events_rendered_total"))
    };
    let before = counts();
    Connection::to(&servers[0].address).ask("POST", &format!("{game}/guesses"), GUESS);
    streams.iter_mut().for_each(|stream| drop(stream.event()));
    let (reads, renderings) = (counts().0 - before.0, counts().1 - before.1);
    println!("one change watched by {STREAMS} streams: {reads} read, {renderings} rendering");
}

fn new_game(server: &Process) -> String {
    let (_, game) = Connection::to(&server.address).ask("POST", "/games", LONG_GAME);
    format!("/games/{}", field(&game, "id"))
}
