use std::path::PathBuf;

use tempfile::TempDir;

use super::{Cluster, Redis, Server, Value};

/// What b10d276 told operators to allow. Every later release has to work with no more.
pub const ACL: &str = "ACL SETUSER bulpgia on >password ~bulpgia:* &bulpgia:* +select +ping +info +dbsize \
    +eval +publish +subscribe +get +set +del +exists +hset +hmget +hincrby +hgetall +hdel +pexpire +persist \
    +zadd +zrem +zrangebyscore";

pub enum Store {
    Memory,
    Sqlite(TempDir),
    Redis(Box<Redis>),
    Cluster(Box<Cluster>),
}

impl Store {
    pub fn sqlite() -> Self {
        Self::Sqlite(TempDir::new().unwrap())
    }

    pub fn redis() -> Self {
        Self::Redis(Box::new(Redis::start(&[]))).with_user(ACL)
    }

    pub fn cluster() -> Self {
        Self::Cluster(Box::new(Cluster::start()))
            .with_user(&format!("{ACL} +cluster|slots +asking"))
    }

    fn with_user(self, acl: &str) -> Self {
        self.nodes().iter().for_each(|node| node.run(&acl.split(' ').collect::<Vec<_>>()));
        self
    }

    pub fn url(&self) -> String {
        match self {
            Self::Memory => "memory".into(),
            Self::Sqlite(_) => format!("sqlite:{}", self.file().display()),
            Self::Redis(redis) => redis.url().replace("//", "//bulpgia:password@"),
            Self::Cluster(cluster) => cluster.url().replace("//", "//bulpgia:password@"),
        }
    }

    pub fn serve(&self, args: &[&str]) -> Server {
        Server::start(&[&["--store", &self.url()], args].concat())
    }

    /// Two servers on this store. Memory cannot be shared, so there it is one.
    pub fn serve_twice(&self) -> Vec<Server> {
        super::at_once(if matches!(self, Self::Memory) { 1 } else { 2 }, |_| self.serve(&[]))
    }

    pub fn file(&self) -> PathBuf {
        let Self::Sqlite(folder) = self else { panic!("not a file") };
        folder.path().join("games.db")
    }

    #[cfg(unix)]
    pub fn link_to_another_folder(&self) {
        let folder = self.file().with_file_name("elsewhere");
        std::fs::create_dir(&folder).unwrap();
        std::os::unix::fs::symlink(folder.join("real.db"), self.file()).unwrap();
    }

    pub fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.file()).unwrap()
    }

    /// The stored text of a game or duel.
    pub fn record(&self, id: &str) -> String {
        match self {
            Self::Sqlite(_) => self
                .database()
                .query_row("SELECT record FROM records WHERE id = unhex(?, '-')", [id], |row| {
                    row.get(0)
                })
                .unwrap(),
            _ => self.node_of(id).run(&["GET", &format!("bulpgia:{id}")]),
        }
    }

    pub fn overwrite(&self, id: &str, record: &str) {
        match self {
            Self::Sqlite(_) => drop(
                self.database()
                    .execute("UPDATE records SET record = ? WHERE id = unhex(?, '-')", [record, id])
                    .unwrap(),
            ),
            _ => self.node_of(id).run(&["SET", &format!("bulpgia:{id}"), record]),
        }
    }

    pub fn edit_room(&self, id: &str, edit: impl FnOnce(&mut Value)) {
        let edited = |head: String| {
            let (write_ids, head) = head.split_at(head.find('{').unwrap());
            let mut head = serde_json::from_str(head).unwrap();
            edit(&mut head);
            format!("{write_ids}{head}")
        };
        if let Self::Sqlite(_) = self {
            let (database, select) =
                (self.database(), "SELECT head FROM rooms WHERE id = unhex(?, '-')");
            let head = edited(database.query_row(select, [id], |row| row.get(0)).unwrap());
            database
                .execute("UPDATE rooms SET head = ? WHERE id = unhex(?, '-')", [&head, id])
                .unwrap();
        } else {
            let (node, key) = (self.node_of(&format!("room:{id}")), format!("bulpgia:room:{id}"));
            node.run::<()>(&["HSET", &key, "head", &edited(node.run(&["HGET", &key, "head"]))]);
        }
    }

    /// All that a durable store holds, but for its own format and key.
    pub fn keys_or_rows(&self) -> u32 {
        let rows = "SELECT (SELECT count(*) FROM records) + (SELECT count(*) FROM rooms)
                    + (SELECT count(*) FROM members)";
        match self {
            Self::Memory => 0,
            Self::Sqlite(_) => self.database().query_row(rows, [], |row| row.get(0)).unwrap(),
            _ => self.nodes().iter().map(|node| node.run::<u32>(&["DBSIZE"])).sum::<u32>() - 1,
        }
    }

    pub fn nodes(&self) -> &[Redis] {
        match self {
            Self::Redis(redis) => std::slice::from_ref(redis),
            Self::Cluster(cluster) => &cluster.0,
            _ => panic!("not Redis"),
        }
    }

    fn node_of(&self, id: &str) -> &Redis {
        self.nodes()
            .iter()
            .find(|node| node.try_run::<bool>(&["EXISTS", &format!("bulpgia:{id}")]).is_ok())
            .unwrap()
    }
}
