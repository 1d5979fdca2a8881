use std::net::TcpListener;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use redis::{FromRedisValue, RedisResult};
use tempfile::TempDir;

use super::eventually;

pub const SLOTS: u16 = 16384;

/// A `redis-server` on loopback, killed when dropped. `REDIS_SERVER` can name Valkey instead.
pub struct Redis {
    pub port: u16,
    pub child: Child,
    command: Command,
    pub folder: TempDir,
}

pub struct Cluster(pub [Redis; 3]);

impl Redis {
    pub fn start(options: &[&str]) -> Self {
        let (port, folder) = (Self::free_port(), TempDir::new().unwrap());
        let mut command =
            Command::new(std::env::var("REDIS_SERVER").unwrap_or("redis-server".into()));
        command
            .args(["--bind", "127.0.0.1", "--port", &port.to_string(), "--save", ""])
            .args(options);
        let child = command
            .current_dir(&folder)
            .stdout(Stdio::null())
            .spawn()
            .expect("redis-server is not on PATH");
        let redis = Self { port, child, command, folder };
        redis.await_ready();
        redis
    }

    /// From below the range that the kernel gives to clients, so that none takes it meanwhile.
    pub fn free_port() -> u16 {
        static TAKEN: AtomicU16 = AtomicU16::new(0);
        let next =
            || 20_000 + (std::process::id() % 10) as u16 * 1000 + TAKEN.fetch_add(1, Relaxed);
        std::iter::repeat_with(next)
            .find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok())
            .unwrap()
    }

    pub fn url(&self) -> String {
        format!("redis://127.0.0.1:{}", self.port)
    }

    pub fn kill(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }

    pub fn restart(&mut self) {
        self.child = self.command.spawn().unwrap();
        self.await_ready();
    }

    pub fn try_run<T: FromRedisValue>(&self, words: &[&str]) -> RedisResult<T> {
        redis::cmd(words[0])
            .arg(&words[1..])
            .query(&mut redis::Client::open(self.url())?.get_connection()?)
    }

    #[track_caller]
    pub fn run<T: FromRedisValue>(&self, words: &[&str]) -> T {
        self.try_run(words).unwrap()
    }

    /// How often it has run `command`, a script's own calls included.
    pub fn calls(&self, command: &str) -> u64 {
        let stats = self.run::<String>(&["INFO", "commandstats"]);
        let calls = stats.split(&format!("cmdstat_{command}:calls=")).nth(1);
        calls.map_or(0, |calls| calls.split(',').next().unwrap().parse().unwrap())
    }

    fn await_ready(&self) {
        eventually("Redis answers", || {
            self.try_run::<()>(&["PING"]).err().is_none_or(|cause| cause.code() == Some("NOAUTH"))
        });
    }
}

impl Drop for Redis {
    fn drop(&mut self) {
        self.kill();
    }
}

impl Cluster {
    pub fn start() -> Self {
        let buses = [(); 3].map(|()| Redis::free_port().to_string());
        let nodes = buses.each_ref().map(|bus| {
            Redis::start(&[
                "--cluster-enabled",
                "yes",
                "--cluster-port",
                bus,
                "--appendonly",
                "yes",
            ])
        });
        for (index, node) in (0..).zip(&nodes) {
            let (first, last) =
                (SLOTS / 3 * index, if index == 2 { SLOTS } else { SLOTS / 3 * (index + 1) } - 1);
            node.run::<()>(&["CLUSTER", "ADDSLOTSRANGE", &first.to_string(), &last.to_string()]);
            node.run::<()>(&["CLUSTER", "SET-CONFIG-EPOCH", &(index + 1).to_string()]);
        }
        for (from, to) in [(0, 1), (0, 2), (1, 2)] {
            nodes[from].run::<()>(&[
                "CLUSTER",
                "MEET",
                "127.0.0.1",
                &nodes[to].port.to_string(),
                &buses[to],
            ]);
        }
        let formed =
            |node: &Redis| node.run::<String>(&["CLUSTER", "INFO"]).contains("cluster_state:ok");
        eventually("the cluster forms", || nodes.iter().all(formed));
        Self(nodes)
    }

    pub fn url(&self) -> String {
        format!(
            "redis+cluster://{}",
            self.0.each_ref().map(|node| format!("127.0.0.1:{}", node.port)).join(",")
        )
    }

    pub fn owner_of(&self, key: &str) -> usize {
        self.0.iter().position(|node| node.try_run::<bool>(&["EXISTS", key]).is_ok()).unwrap()
    }

    /// Moves the slot of `key` to the last node, as resharding does. That node has the highest epoch:
    /// quick moves in several directions would leave the nodes disagreeing about who owns what.
    pub fn move_slot_of(&self, key: &str) {
        let owner = self.owner_of(key);
        let [from, to, other] = [owner, 2, 1 - owner].map(|node| &self.0[node]);
        let slot = from.run::<u16>(&["CLUSTER", "KEYSLOT", key]).to_string();
        let [from_id, to_id] = [from, to].map(|node| node.run::<String>(&["CLUSTER", "MYID"]));
        to.run::<()>(&["CLUSTER", "SETSLOT", &slot, "IMPORTING", &from_id]);
        from.run::<()>(&["CLUSTER", "SETSLOT", &slot, "MIGRATING", &to_id]);
        for key in from.run::<Vec<String>>(&["CLUSTER", "GETKEYSINSLOT", &slot, "1000"]) {
            from.run::<()>(&["MIGRATE", "127.0.0.1", &to.port.to_string(), &key, "0", "5000"]);
        }
        // The load meets the slot half moved for a while.
        std::thread::sleep(std::time::Duration::from_millis(20));
        for node in [to, from, other] {
            node.run::<()>(&["CLUSTER", "SETSLOT", &slot, "NODE", &to_id]);
        }
    }
}
