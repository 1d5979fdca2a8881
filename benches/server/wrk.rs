use std::process::{Child, Command};
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::NamedTempFile;

use crate::connection::{GUESS, request};
use crate::process::{OTHER_CORE, Process, pinned};

const CONNECTIONS: &str = "64";
const SECONDS: u32 = 2;
/// Far shorter than the spells in which a shared machine is slow, and far longer than caches take to fill.
const TURN: Duration = Duration::from_millis(50);

/// One request over and over, with each of the ids in turn.
pub struct Load<'a> {
    server: &'a Process,
    request: String,
    ids: NamedTempFile,
}

#[derive(Clone, Copy)]
pub struct Run {
    pub requests: f64,
    pub cpu_micros: f64,
    pub per_second: f64,
    pub p99_millis: f64,
}

pub fn guess(server: &Process, ids: &[String], headers: &str) -> Run {
    Load::guesses(server, ids, headers).run()
}

impl<'a> Load<'a> {
    pub fn new_games(server: &'a Process) -> Self {
        Self {
            server,
            request: request("POST", "/games", "", ""),
            ids: NamedTempFile::new().unwrap(),
        }
    }

    /// Every request must be a scored guess.
    pub fn guesses(server: &'a Process, ids: &[String], headers: &str) -> Self {
        let headers = format!("Content-Type: application/json\r\n{headers}");
        let request = request("POST", "/games/{id}/guesses", &headers, GUESS);
        let load = Self { request, ..Self::new_games(server) };
        std::fs::write(&load.ids, ids.concat()).unwrap();
        load
    }

    pub fn run(&self) -> Run {
        let cpu_before = self.server.cpu_seconds();
        self.finish(self.wrk(SECONDS).spawn().unwrap(), cpu_before)
    }

    /// Its CPU a request over that of `other`, with the two taking short turns.
    pub fn over(&self, other: &Load<'_>) -> f64 {
        let [own_before, other_before] = [self.server, other.server].map(Process::cpu_seconds);
        let clients =
            [self.wrk(2 * SECONDS), other.wrk(2 * SECONDS)].map(|mut wrk| wrk.spawn().unwrap());
        let signal = |client: usize, signal| {
            kill(Pid::from_raw(clients[client % 2].id().cast_signed()), signal).unwrap()
        };
        for turn in 0..(2 * SECONDS * 1000) as usize / TURN.as_millis() as usize {
            signal(turn, Signal::SIGSTOP);
            signal(turn + 1, Signal::SIGCONT);
            std::thread::sleep(TURN);
        }
        (0..2).for_each(|client| signal(client, Signal::SIGCONT));
        let [own, others] = clients;
        self.finish(own, own_before).cpu_micros / other.finish(others, other_before).cpu_micros
    }

    fn wrk(&self, seconds: u32) -> Command {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/server/load.lua");
        let mut wrk = pinned(OTHER_CORE, "wrk");
        wrk.args(["-t", "1", "-c", CONNECTIONS, "-d", &format!("{seconds}s"), "-s", script]);
        wrk.args([&format!("http://{}", self.server.address), "--", &self.request])
            .arg(self.ids.path());
        wrk
    }

    fn finish(&self, wrk: Child, cpu_before: f64) -> Run {
        let output = String::from_utf8(wrk.wait_with_output().unwrap().stdout).unwrap();
        let cpu = self.server.cpu_seconds() - cpu_before;
        let figures = output.split("result ").nth(1).expect("wrk did not run").split_whitespace();
        let figures: Vec<f64> = figures.map(|figure| figure.parse().unwrap()).collect();
        let [requests, micros, p99, failed] = figures[..] else { panic!("{output}") };
        assert_eq!(failed, 0.0, "{output}");
        Run {
            requests,
            cpu_micros: cpu * 1e6 / requests,
            per_second: requests * 1e6 / micros,
            p99_millis: p99 / 1e3,
        }
    }
}
