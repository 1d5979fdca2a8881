//! The connection to a server or a cluster.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use parking_lot::RwLock;
use redis::aio::{ConnectionManager, ConnectionManagerConfig};
use redis::cluster::ClusterClient;
use redis::cluster_async::ClusterConnection;
use redis::{Client, Cmd, FromRedisValue, RedisError, RedisResult, Value, cmd};
use tokio::sync::{Notify, watch};
use tokio::task::JoinSet;

use super::{discovery, listener};
use crate::store::address::{RedisAddress, Topology};
use crate::store::format::Unreadable;
use crate::store::{StoreError, TIDY_EVERY};

/// Within the deadline of a request, so that a silent server shows as an error of the link.
pub const TIMEOUT: Duration = Duration::from_millis(1500);
/// How often to ask where the nodes are, if nothing suggests that they have moved.
const LOOK_EVERY: Duration = Duration::from_secs(4);
const RETRY_PAUSES: [Duration; 3] =
    [Duration::ZERO, Duration::from_millis(50), Duration::from_millis(200)];

pub struct Link {
    address: RedisAddress,
    connection: RwLock<Connection>,
    /// The nodes in use now. It also announces each new connection.
    nodes: watch::Sender<Vec<String>>,
    failed: AtomicBool,
    /// Notified when a command fails, or a sentinel announces a failover.
    may_have_moved: Arc<Notify>,
    /// Dropping it ends the subscriptions to the sentinels.
    _sentinels: JoinSet<()>,
}

#[derive(Clone)]
enum Connection {
    Standalone(ConnectionManager),
    Cluster(ClusterConnection),
}

impl Link {
    pub async fn open(address: &RedisAddress) -> Result<Self, StoreError> {
        // In a program that also builds another provider, rustls would panic for want of a default.
        if address.urls.iter().any(|url| url.starts_with("rediss")) {
            #[expect(deprecated, reason = "it lacks only post-quantum key exchange")]
            rustls::crypto::ring::default_provider().install_default().ok();
        }
        let nodes = match &address.topology {
            Topology::Sentinel { primary } => vec![discovery::primary(address, primary).await?],
            Topology::Standalone | Topology::Cluster => address.urls.clone(),
        };
        let connection = Connection::open(&nodes, address.topology == Topology::Cluster).await?;
        let (may_have_moved, mut sentinels) = (Arc::<Notify>::default(), JoinSet::new());
        if let Topology::Sentinel { .. } = address.topology {
            for url in &address.urls {
                sentinels.spawn(listener::hear_failovers(url.clone(), Arc::clone(&may_have_moved)));
            }
        }
        Ok(Self {
            address: address.clone(),
            connection: RwLock::new(connection),
            nodes: watch::Sender::new(nodes),
            failed: AtomicBool::new(false),
            may_have_moved,
            _sentinels: sentinels,
        })
    }

    pub fn nodes(&self) -> watch::Receiver<Vec<String>> {
        self.nodes.subscribe()
    }

    /// Sends `command`, and again if the connection breaks. Every command sent here must bear that.
    pub async fn query<T: FromRedisValue>(&self, command: &Cmd) -> Result<T, StoreError> {
        Ok(self.query_noting_repeats(command).await?.0)
    }

    /// Also whether it may have been sent more than once, as a cluster's client does without telling.
    pub async fn query_noting_repeats<T: FromRedisValue>(
        &self,
        command: &Cmd,
    ) -> Result<(T, bool), StoreError> {
        let mut pauses = RETRY_PAUSES.into_iter();
        loop {
            let connection = self.connection.read().clone();
            let cause = match connection.query(command).await {
                Ok(reply) => {
                    let reply = redis::from_redis_value(reply).map_err(RedisError::from)?;
                    let is_cluster = self.address.topology == Topology::Cluster;
                    return Ok((reply, is_cluster || pauses.len() < RETRY_PAUSES.len()));
                }
                Err(cause) => cause,
            };
            match (cause.code(), pauses.next()) {
                (Some("OOM" | "WRONGTYPE" | "NOPERM"), _) => return Err(cause.into()),
                (_, Some(pause)) if is_passing(&cause) => tokio::time::sleep(pause).await,
                // A refused write has not landed, and the primary is elsewhere by now.
                (Some("READONLY"), Some(pause)) => {
                    self.note_failure();
                    tokio::time::sleep(pause + TIDY_EVERY).await;
                }
                _ => {
                    self.note_failure();
                    return Err(cause.into());
                }
            }
        }
    }

    /// Waits for a reason to look, then follows the nodes, and connects anew if a command has failed.
    /// The client only does so for a closed connection, and would stay with a silent server, or a
    /// primary that has become a replica.
    pub async fn reconnect(&self) -> Result<(), StoreError> {
        if !self.failed.load(Relaxed) {
            tokio::time::timeout(LOOK_EVERY, self.may_have_moved.notified()).await.ok();
        }
        let failed = self.failed.load(Relaxed);
        let known = self.nodes.borrow().clone();
        match &self.address.topology {
            // Any of the nodes that were last seen, or first given, leads to the rest.
            Topology::Cluster if failed => {
                self.connect([&known[..], &self.address.urls].concat()).await
            }
            Topology::Cluster => {
                let slots: Vec<_> = self.query(cmd("CLUSTER").arg("SLOTS")).await?;
                let nodes = discovery::cluster_nodes(&self.address, &slots);
                if !nodes.is_empty() && nodes != known {
                    self.nodes.send_replace(nodes);
                }
                Ok(())
            }
            Topology::Sentinel { primary } => {
                match discovery::primary(&self.address, primary).await {
                    Ok(primary) if failed || primary != known[0] => {
                        self.connect(vec![primary]).await
                    }
                    // Without its sentinels a primary still serves.
                    Err(_) if failed => self.connect(known).await,
                    _ => Ok(()),
                }
            }
            Topology::Standalone if failed => self.connect(known).await,
            Topology::Standalone => Ok(()),
        }
    }

    fn note_failure(&self) {
        self.failed.store(true, Relaxed);
        self.may_have_moved.notify_one();
    }

    async fn connect(&self, mut nodes: Vec<String>) -> Result<(), StoreError> {
        nodes.sort_unstable();
        nodes.dedup();
        let fresh = Connection::open(&nodes, self.address.topology == Topology::Cluster).await?;
        *self.connection.write() = fresh;
        self.nodes.send_replace(nodes);
        self.failed.store(false, Relaxed);
        Ok(())
    }
}

impl From<RedisError> for StoreError {
    fn from(cause: RedisError) -> Self {
        match cause.code() {
            Some("OOM") => Self::OutOfSpace,
            Some("WRONGTYPE") => Unreadable::Corrupt.into(),
            Some("LOADING" | "CLUSTERDOWN" | "BUSY") => Self::NotYet(cause.to_string()),
            _ => Self::Unavailable(crate::tls::explain(cause)),
        }
    }
}

impl Connection {
    async fn open(urls: &[String], cluster: bool) -> RedisResult<Self> {
        if cluster {
            let client = ClusterClient::builder(urls.iter().map(String::as_str))
                .connection_timeout(TIMEOUT)
                .response_timeout(TIMEOUT)
                .retries(5)
                .min_retry_wait(10)
                .max_retry_wait(200)
                .build()?;
            return Ok(Self::Cluster(client.get_async_connection().await?));
        }
        let config = ConnectionManagerConfig::new()
            .set_connection_timeout(Some(TIMEOUT))
            .set_response_timeout(Some(TIMEOUT))
            .set_number_of_retries(0);
        Ok(Self::Standalone(
            ConnectionManager::new_with_config(Client::open(urls[0].as_str())?, config).await?,
        ))
    }

    async fn query(self, command: &Cmd) -> RedisResult<Value> {
        match self {
            Self::Standalone(mut connection) => command.query_async(&mut connection).await,
            Self::Cluster(mut connection) => command.query_async(&mut connection).await,
        }
    }
}

fn is_passing(cause: &RedisError) -> bool {
    !cause.is_timeout()
        && (cause.is_io_error() || cause.is_connection_dropped() || cause.is_cluster_error())
}
