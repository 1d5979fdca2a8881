use std::io::{BufRead, BufReader};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use crate::bare::Yardstick;
use crate::connection::Connection;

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
        Self::server_on(SERVER_CORE, args)
    }

    pub fn on_both_cores(args: &[&str]) -> Self {
        Self::server_on(&format!("{SERVER_CORE},{OTHER_CORE}"), args)
    }

    fn server_on(cores: &str, args: &[&str]) -> Self {
        Self::listening(
            pinned(cores, env!("CARGO_BIN_EXE_bulpgia"))
                .args(["--listen", "127.0.0.1:0"])
                .args(args),
        )
    }

    pub fn yardstick(route: Yardstick) -> Self {
        Self::listening(pinned(SERVER_CORE, std::env::current_exe().unwrap()).arg(route.argument()))
    }

    /// Under valgrind, which writes its count to `log` when the process is stopped.
    pub fn counted(route: Option<Yardstick>, args: &[&str], log: &std::path::Path) -> Self {
        let mut command = pinned(SERVER_CORE, "valgrind");
        command.args(["--tool=cachegrind", "--cache-sim=no", "--log-file=/dev/null"]);
        command.arg(format!("--cachegrind-out-file={}", log.display()));
        Self::listening(match route {
            Some(route) => command.arg(std::env::current_exe().unwrap()).arg(route.argument()),
            None => {
                command.args([env!("CARGO_BIN_EXE_bulpgia"), "--listen", "127.0.0.1:0"]).args(args)
            }
        })
    }

    pub fn stop(mut self) {
        self.signal("TERM");
        self.child.wait().unwrap();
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
        self.status_bytes("VmRSS:")
    }

    /// The most that it has held.
    pub fn peak_bytes(&self) -> f64 {
        self.status_bytes("VmHWM:")
    }

    fn status_bytes(&self, name: &str) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let line = status.lines().find_map(|line| line.strip_prefix(name)).unwrap();
        line.trim_end_matches("kB").trim().parse::<f64>().unwrap() * 1024.0
    }

    pub fn metric(&self, series: &str) -> f64 {
        let (_, text) = Connection::to(&self.address).ask("GET", "/metrics", "");
        let value = text.lines().find_map(|line| line.strip_prefix(&format!("bulpgia_{series} ")));
        value.unwrap().parse().unwrap()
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

    pub fn peak_bytes(&self) -> f64 {
        self.redis.as_ref().map_or(0.0, Process::peak_bytes)
    }

    pub fn redis_calls(&self, command: &str) -> f64 {
        let mut redis = redis::Client::open(self.url.as_str()).unwrap();
        let stats: String = redis::cmd("INFO").arg("commandstats").query(&mut redis).unwrap();
        let calls = stats.split(&format!("cmdstat_{command}:calls=")).nth(1);
        calls.map_or(0.0, |calls| calls.split(',').next().unwrap().parse().unwrap())
    }
}
