use crate::connection::{GUESS, request};
use crate::process::{OTHER_CORE, Process, pinned};

const CONNECTIONS: &str = "64";
const DURATION: &str = "2s";

#[derive(Clone, Copy)]
pub struct Run {
    pub requests: f64,
    pub cpu_micros: f64,
    pub per_second: f64,
    pub p99_millis: f64,
}

pub fn create(server: &Process) -> Run {
    run(server, &request("POST", "/games", "", ""), &[])
}

/// Guesses in each game in turn. Every request must be a scored guess.
pub fn guess(server: &Process, ids: &[String], headers: &str) -> Run {
    let headers = format!("Content-Type: application/json\r\n{headers}");
    run(server, &request("POST", "/games/{id}/guesses", &headers, GUESS), ids)
}

fn run(server: &Process, request: &str, ids: &[String]) -> Run {
    let id_file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&id_file, ids.concat()).unwrap();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/server/load.lua");
    let mut wrk = pinned(OTHER_CORE, "wrk");
    wrk.args([
        "-t",
        "1",
        "-c",
        CONNECTIONS,
        "-d",
        DURATION,
        "-s",
        script,
        &format!("http://{}", server.address),
        "--",
        request,
    ]);

    let cpu_before = server.cpu_seconds();
    let output = String::from_utf8(wrk.arg(id_file.path()).output().unwrap().stdout).unwrap();
    let cpu = server.cpu_seconds() - cpu_before;
    let figures = output.split("result ").nth(1).expect("wrk did not run").split_whitespace();
    let [requests, micros, p99, failed] =
        figures.map(|figure| figure.parse().unwrap()).collect::<Vec<f64>>()[..]
    else {
        panic!("{output}")
    };
    assert_eq!(failed, 0.0, "{output}");
    Run {
        requests,
        cpu_micros: cpu * 1e6 / requests,
        per_second: requests * 1e6 / micros,
        p99_millis: p99 / 1e3,
    }
}
