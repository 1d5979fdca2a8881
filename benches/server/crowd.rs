//! A room of 1,000 players with five guesses each, when all of them ask at once.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::connection::{Connection, GUESS, field, fill, request};
use crate::percentile;
use crate::process::{Process, Store};
use crate::rooms::{LARGE, NEW_ROOM, SMALL, filled_room};
use crate::wrk::Load;

const ROUNDS: usize = 3;
const WINNER: &str = "yellow yellow red purple";
/// Between the guesses that are timed, and between those that keep a room in play.
const PAUSE: Duration = Duration::from_millis(1);
const AS_HOST: &str = "X-Bulpgia-Token: the-token-of-the-host\r\n";
const STANDINGS: usize = 1000;

pub fn run() {
    for kind in ["memory", "sqlite", "redis", "cluster"] {
        bursts(kind);
        beside_readers(kind);
        one_standing(kind);
    }
}

fn guess(connection: &mut Connection, game: &str, code: &str) {
    assert_eq!(connection.ask("POST", &format!("/games/{game}/guesses"), code).0, 200);
}

/// The room's path, and the games that are still in play. The first half have won.
fn played_room(server: &Process, size: usize) -> (String, Vec<String>) {
    let (room, mut games) = filled_room(server, size);
    let mut connection = Connection::to(&server.address);
    for (index, game) in games.iter().enumerate() {
        let last = if index < size / 2 { WINNER } else { GUESS };
        [GUESS, GUESS, GUESS, GUESS, last]
            .iter()
            .for_each(|code| guess(&mut connection, game, code));
    }
    (room, games.split_off(size / 2))
}

fn bursts(kind: &str) {
    let store = Store::new(kind);
    let server = Process::server(&["--store", &store.url]);
    let (room, _) = played_room(&server, LARGE);
    let mut host = Connection::to(&server.address);
    host.send(&request("POST", &format!("{room}/close"), AS_HOST, ""));
    assert_eq!(host.reply().0, 200);
    let empty = field(&host.ask("POST", "/rooms", NEW_ROOM).1, "id").to_owned();
    let before = server.resident_bytes();
    for (name, method, path) in [
        ("read it", "GET", room.clone()),
        ("fetch the results", "GET", format!("{room}/results.csv")),
        ("join", "POST", format!("/rooms/{empty}/players")),
    ] {
        let mut players: Vec<_> = (0..LARGE).map(|_| Connection::to(&server.address)).collect();
        // So that the requests do arrive together.
        server.signal("STOP");
        players.iter_mut().for_each(|player| player.send(&request(method, &path, "", "")));
        server.signal("CONT");
        let started = Instant::now();
        let failed =
            players.iter_mut().map(Connection::reply).filter(|reply| reply.0 >= 300).count();
        println!("{kind:7} all {name}: {failed} fail, in {:.2} s", started.elapsed().as_secs_f64());
    }
    let (grown, redis) = ((server.peak_bytes() - before) / 1e6, store.peak_bytes() / 1e6);
    println!("{kind:7} the server grew by {grown:.0} MB, and Redis took at most {redis:.0} MB");

    let started = Instant::now();
    host.send(&request("POST", &format!("{room}/next"), AS_HOST, r#"{"keep_players":true}"#));
    assert_eq!(host.reply().0, 201);
    println!("{kind:7} the next round keeps them all in {:.3} s", started.elapsed().as_secs_f64());
}

fn beside_readers(kind: &str) {
    let store = Store::new(kind);
    let server = Process::server(&["--store", &store.url]);
    let (room, in_room) = played_room(&server, LARGE);
    let others = fill(&server.address, 5000, 0);
    let game = format!("/games/{}", others[0]);
    let mut turns = others[1..].iter().cycle();
    let mut median_millis = |path: &str, players: &[String]| {
        let (is_over, mut probe) = (AtomicBool::new(false), Connection::to(&server.address));
        std::thread::scope(|scope| {
            scope.spawn(|| (Load::reads(&server, path).run(), is_over.store(true, Relaxed)));
            // Several, since each waits for its reply.
            for own in players.chunks(LARGE / 20) {
                let (is_over, mut player) = (&is_over, Connection::to(&server.address));
                let games = own.iter().cycle().take_while(|_| !is_over.load(Relaxed));
                scope.spawn(move || {
                    for game in games {
                        guess(&mut player, game, GUESS);
                        std::thread::sleep(10 * PAUSE);
                    }
                });
            }
            let waits = turns.by_ref().take_while(|_| !is_over.load(Relaxed)).map(|game| {
                std::thread::sleep(PAUSE);
                let sent = Instant::now();
                guess(&mut probe, game, GUESS);
                sent.elapsed().as_secs_f64() * 1e3
            });
            percentile(waits, 50)
        })
    };
    let rounds = [(); ROUNDS].map(|()| {
        let beside_game = median_millis(&game, &[]);
        [&[], &in_room[..]].map(|players| median_millis(&room, players) / beside_game)
    });
    let [still, in_play] = [0, 1].map(|at| percentile(rounds.map(|round| round[at]), 50));
    println!(
        "{kind:7} a guess beside its readers: {still:.1} times, and {in_play:.1} while it is in play"
    );
}

/// The CPU of a winner's standing, alone and with the guess of another player before each.
fn one_standing(kind: &str) {
    let store = Store::new(kind);
    let server = Process::server(&["--store", &store.url]);
    let rooms = [SMALL, LARGE].map(|size| played_room(&server, size));
    let mut connection = Connection::to(&server.address);
    let mut cpu = |(room, games): &(String, Vec<String>), count: usize, is_played: bool| {
        let before = server.cpu_seconds() + store.cpu_seconds();
        for game in games.iter().cycle().take(count) {
            if is_played {
                guess(&mut connection, game, GUESS);
            }
            assert_eq!(connection.ask("GET", &format!("{room}/players/0"), "").0, 200);
        }
        server.cpu_seconds() + store.cpu_seconds() - before
    };
    rooms.iter().for_each(|room| _ = cpu(room, 1, false));
    let [still, played] = [false, true].map(|is_played| {
        let rounds =
            [(); 5].map(|()| rooms.each_ref().map(|room| cpu(room, STANDINGS / 5, is_played)));
        percentile(rounds.map(|[small, large]| large / small), 50)
    });
    println!(
        "{kind:7} a standing, over one among {SMALL}: {still:.2}, and {played:.2} with a guess before each"
    );
}
