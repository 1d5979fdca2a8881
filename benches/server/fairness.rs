//! A class's hints beside a flood of costly searches from the same address, on both cores.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::connection::{Connection, field};
use crate::percentile;
use crate::process::Process;

const HINTS: usize = 60;
const CLASS: usize = 30;
const ROUNDS: usize = 5;
const COLORS: [&str; 8] = ["red", "blue", "green", "purple", "pink", "yellow", "orange", "white"];

/// Makes one costly request, or a few. No two numbers ask the same, so no answer is remembered.
type Flood = fn(&mut Connection, usize);

pub fn run() {
    let floods: [(&str, usize, Flood); 2] =
        [("10×16 rotations", 2, rotations), ("computer duels on 6×6", 10, duel)];
    for (name, connections, flood) in floods {
        let rounds =
            [(); ROUNDS].map(|()| (hints_beside(0, flood), hints_beside(connections, flood)));
        let answered = rounds.iter().map(|(_, flooded)| flooded.len()).min().unwrap();
        let medians = rounds.map(|(idle, flooded)| (percentile(idle, 50), percentile(flooded, 50)));
        let idle = percentile(medians.map(|(idle, _)| idle), 50);
        let [least, ratio, most] =
            [0, 50, 100].map(|at| percentile(medians.map(|(idle, flooded)| flooded / idle), at));
        println!(
            "beside {name}: at least {answered} of {HINTS} hints answered, their median {ratio:.1} times ({least:.1} to {most:.1}) the idle {idle:.2} ms"
        );
    }
    super_class();
}

fn random_code(length: usize, colors: usize, rng: &mut StdRng) -> String {
    (0..length).map(|_| COLORS[rng.random_range(0..colors)]).collect::<Vec<_>>().join(" ")
}

/// A seeded game with `guesses` random ones played. Returns its path.
fn game(pupil: &mut Connection, preset: &str, number: usize, guesses: usize) -> String {
    let (length, colors) = if preset == "super" { (5, 8) } else { (4, 6) };
    let mut rng = StdRng::seed_from_u64(number as u64);
    let request = json!({"preset": preset, "secret": random_code(length, colors, &mut rng)});
    let path =
        format!("/games/{}", field(&pupil.ask("POST", "/games", &request.to_string()).1, "id"));
    for _ in 0..guesses {
        let guess = random_code(length, colors, &mut rng);
        assert_eq!(pupil.ask("POST", &format!("{path}/guesses"), &guess).0, 200);
    }
    path
}

/// The milliseconds of each hint that was answered.
fn hints_beside(connections: usize, flood: Flood) -> Vec<f64> {
    let server = Process::on_both_cores(&[]);
    let (is_over, sent) = (AtomicBool::new(false), AtomicUsize::new(0));
    let mut pupil = Connection::to(&server.address);
    let games: Vec<_> =
        (0..HINTS).map(|number| game(&mut pupil, "classic", number, 1 + number % 3)).collect();
    std::thread::scope(|scope| {
        for _ in 0..connections {
            scope.spawn(|| {
                let mut connection = Connection::to(&server.address);
                while !is_over.load(Relaxed) {
                    flood(&mut connection, sent.fetch_add(1, Relaxed));
                }
            });
        }
        std::thread::sleep(Duration::from_millis(300));
        let hint = |path: &String| {
            std::thread::sleep(Duration::from_millis(30));
            let asked = Instant::now();
            let (status, _) = pupil.ask("POST", &format!("{path}/hints"), "");
            (status == 200).then(|| asked.elapsed().as_secs_f64() * 1e3)
        };
        let times = games.iter().filter_map(hint).collect();
        let is_flooded = server.metric("solver_queue") > 0.0;
        is_over.store(true, Relaxed);
        assert_eq!(is_flooded, connections > 0);
        times
    })
}

fn rotations(connection: &mut Connection, number: usize) {
    let mut colors: Vec<_> = ('a'..='p').map(String::from).collect();
    let palette = json!(colors);
    colors.shuffle(&mut StdRng::seed_from_u64(number as u64));
    let turn = |by: usize| {
        let guess: Vec<_> = (0..10).map(|place| &colors[(place + by) % 10]).collect();
        json!({"guess": guess, "bul": 1, "pgia": 4})
    };
    let turns: Value = (0..10).map(turn).collect();
    let request = json!({"length": 10, "colors": palette, "guesses": turns});
    let (status, reply) = connection.ask("POST", "/solve", &request.to_string());
    assert!(
        status == 200 || reply.contains("too_complex") || reply.contains("contradiction"),
        "{reply}"
    );
}

/// The limit on guesses is part of a question, so each duel's opening is worked out anew.
fn duel(connection: &mut Connection, number: usize) {
    let request = json!({
        "computer": "best", "length": 6, "colors": 6, "repeats": false, "guess_repeats": true,
        "max_guesses": 10 + number % 90
    });
    let (_, seated) = connection.ask("POST", "/duels", &request.to_string());
    let token = format!("Authorization: Bearer {}\r\n", field(&seated, "token"));
    let path = format!("/duels/{}/guesses", field(&seated, "id"));
    for _ in 0..2 {
        connection.send(&crate::connection::request("POST", &path, &token, "r r r r r r"));
        assert_eq!(connection.reply().0, 200);
    }
}

/// All ask for a hint at the same moment, and then all for an analysis.
fn super_class() {
    let server = Process::on_both_cores(&[]);
    let mut class: Vec<_> = (0..CLASS)
        .map(|number| {
            let mut pupil = Connection::to(&server.address);
            (game(&mut pupil, "super", number, 2), pupil)
        })
        .collect();
    for (method, action) in [("POST", "hints"), ("POST", "resign"), ("GET", "analysis")] {
        let asked = Instant::now();
        for (path, pupil) in &mut class {
            pupil.send(&crate::connection::request(method, &format!("{path}/{action}"), "", ""));
        }
        let refused =
            class.iter_mut().map(|(_, pupil)| pupil.reply().0).filter(|&status| status != 200);
        let (refused, took) = (refused.count(), asked.elapsed().as_secs_f64());
        if action != "resign" {
            println!(
                "{CLASS} super games, {action}: {refused} refused, the last answered in {took:.1} s"
            );
        }
    }
}
