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
        Self::configured("", options)
    }

    pub fn replica_of(primary: &Self) -> Self {
        primary.run::<()>(&["CONFIG", "SET", "repl-diskless-sync-delay", "0"]);
        let replica = Self::start(&["--replicaof", "127.0.0.1", &primary.port.to_string()]);
        let is_synced = || replica.run::<String>(&["INFO"]).contains("master_link_status:up");
        eventually("the replica has caught up", is_synced);
        replica
    }

    pub fn configured(configuration: &str, options: &[&str]) -> Self {
        let (port, folder) = (Self::free_port(), TempDir::new().unwrap());
        let mut command =
            Command::new(std::env::var("REDIS_SERVER").unwrap_or("redis-server".into()));
        // A sentinel needs a file to keep its state in.
        std::fs::write(folder.path().join("redis.conf"), configuration).unwrap();
        command
            .arg("redis.conf")
            .args(["--bind", "127.0.0.1", "--port", &port.to_string()])
            .args(if options == ["--sentinel"] { &[][..] } else { &["--save", ""] })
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

    pub fn launch(&mut self) {
        self.child = self.command.spawn().unwrap();
    }

    pub fn restart(&mut self) {
        self.launch();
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

    /// Replaces the node at `index` with a new one, by way of a replica and a failover.
    pub fn replace(&mut self, index: usize) {
        let bus = Redis::free_port().to_string();
        let new = Redis::start(&["--cluster-enabled", "yes", "--cluster-port", &bus]);
        let old = &self.0[index];
        old.run::<()>(&["CONFIG", "SET", "repl-diskless-sync-delay", "0"]);
        let [old_id, new_id] = [old, &new].map(|node| node.run::<String>(&["CLUSTER", "MYID"]));
        for node in &self.0 {
            node.run::<()>(&["CLUSTER", "MEET", "127.0.0.1", &new.port.to_string(), &bus]);
        }
        eventually("it replicates", || {
            new.try_run::<()>(&["CLUSTER", "REPLICATE", &old_id]).is_ok()
        });
        eventually("it has caught up", || {
            new.run::<String>(&["INFO"]).contains("master_link_status:up")
        });
        let all_call_it = |role: &str| {
            let is_it = |line: &str| line.starts_with(&new_id) && line.contains(role);
            self.0.iter().all(|node| node.run::<String>(&["CLUSTER", "NODES"]).lines().any(is_it))
        };
        eventually("all know the replica", || all_call_it("slave"));
        new.run::<()>(&["CLUSTER", "FAILOVER"]);
        eventually("all know of the failover", || all_call_it("master"));
        self.0[index] = new;
        self.0.iter().for_each(|node| drop(node.try_run::<()>(&["CLUSTER", "FORGET", &old_id])));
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
