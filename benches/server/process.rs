use std::io::{BufRead, BufReader};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use crate::bare::Yardstick;

pub const SERVER_CORE: &str = "0";
/// For the load, and for Redis.
pub const OTHER_CORE: &str = "1";

/// A process pinned to one core, killed when dropped.
pub struct Process {
    child: Child,
    pub address: String,
}

/// A new, empty store.
pub struct Store {
    pub url: String,
    _folder: TempDir,
    redis: Option<Process>,
}

pub fn pinned(core: &str, program: impl AsRef<std::ffi::OsStr>) -> Command {
    let mut command = Command::new("taskset");
    command.args(["-c", core]).arg(program).stdout(Stdio::piped());
    command
}

fn free_port() -> String {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port().to_string()
}

impl Process {
    pub fn server(args: &[&str]) -> Self {
        Self::listening(
            pinned(SERVER_CORE, env!("CARGO_BIN_EXE_bulpgia"))
                .env("XDG_DATA_HOME", env!("CARGO_TARGET_TMPDIR"))
                .args(["--listen", "127.0.0.1:0"])
                .args(args),
        )
    }

    pub fn export(store: &Store) -> (Self, ChildStdout) {
        let mut command = pinned(OTHER_CORE, env!("CARGO_BIN_EXE_bulpgia"));
        let mut child = command.args(["export", "--store", &store.url]).spawn().unwrap();
        let output = child.stdout.take().unwrap();
        (Self { child, address: String::new() }, output)
    }

    pub fn yardstick(route: Yardstick) -> Self {
        Self::listening(pinned(SERVER_CORE, std::env::current_exe().unwrap()).arg(route.argument()))
    }

    fn listening(command: &mut Command) -> Self {
        let mut child = command.spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let address = lines
            .next()
            .unwrap()
            .split("http://")
            .nth(1)
            .unwrap()
            .split(' ')
            .next()
            .unwrap()
            .to_owned();
        std::thread::spawn(|| {
            lines.filter(|line| !line.contains(" INFO ")).for_each(|line| eprintln!("{line}"))
        });
        Self { child, address }
    }

    /// User and system time of all its threads.
    pub fn cpu_seconds(&self) -> f64 {
        let tasks = std::fs::read_dir(format!("/proc/{}/task", self.child.id())).unwrap().flatten();
        let times =
            tasks.filter_map(|task| std::fs::read_to_string(task.path().join("schedstat")).ok());
        times.map(|stat| stat.split(' ').next().unwrap().parse::<f64>().unwrap() / 1e9).sum()
    }

    pub fn resident_bytes(&self) -> f64 {
        self.bytes_of("VmRSS:")
    }

    pub fn peak_bytes(&self) -> f64 {
        self.bytes_of("VmHWM:")
    }

    fn bytes_of(&self, figure: &str) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let line = status.lines().find_map(|line| line.strip_prefix(figure)).unwrap();
        line.trim_end_matches("kB").trim().parse::<f64>().unwrap() * 1024.0
    }

    pub fn signal(&self, name: &str) {
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {}", self.child.id())])
            .status()
            .unwrap();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

impl Store {
    /// SQLite's file is under `target`, since the folder for temporary files may be in memory.
    pub fn new(kind: &str) -> Self {
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let redis = matches!(kind, "redis" | "cluster").then(|| {
            let port = free_port();
            let options =
                ["--bind", "127.0.0.1", "--port", &port, "--save", "", "--loglevel", "warning"];
            let child = pinned(OTHER_CORE, "redis-server")
                .args(options)
                .args(["--cluster-enabled", if kind == "cluster" { "yes" } else { "no" }])
                .args(["--cluster-port", &free_port(), "--cluster-announce-ip", "127.0.0.1"])
                .current_dir(&folder)
                .spawn()
                .unwrap();
            let redis = Process { child, address: format!("127.0.0.1:{port}") };
            let attempts = (0..100).inspect(|_| std::thread::sleep(Duration::from_millis(50)));
            assert!(
                attempts.into_iter().any(|_| TcpStream::connect(&redis.address).is_ok()),
                "Redis did not start"
            );
            redis
        });
        let url = match &redis {
            // A cluster of one node, since a room lies on one node anyway.
            Some(redis) if kind == "cluster" => {
                let mut node = redis::Client::open(format!("redis://{}", redis.address)).unwrap();
                redis::cmd("CLUSTER").arg(("ADDSLOTSRANGE", 0, 16383)).exec(&mut node).unwrap();
                format!("redis+cluster://{}", redis.address)
            }
            Some(redis) => format!("redis://{}", redis.address),
            None if kind == "sqlite" => format!("sqlite:{}/games.db", folder.path().display()),
            None => kind.to_owned(),
        };
        Self { url, _folder: folder, redis }
    }

    /// Of its own process, if it has one.
    pub fn cpu_seconds(&self) -> f64 {
        self.redis.as_ref().map_or(0.0, Process::cpu_seconds)
    }
}
