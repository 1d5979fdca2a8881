//! The connection to a server or a cluster.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use parking_lot::RwLock;
use redis::aio::{ConnectionManager, ConnectionManagerConfig};
use redis::cluster::ClusterClient;
use redis::cluster_async::ClusterConnection;
use redis::{Client, Cmd, FromRedisValue, RedisError, RedisResult};

use crate::store::StoreError;
use crate::store::format::Unreadable;

/// Within the deadline of a request, so that a silent server shows as an error of the link.
pub const PATIENCE: Duration = Duration::from_millis(1500);
const RETRY_PAUSES: [Duration; 3] =
    [Duration::ZERO, Duration::from_millis(50), Duration::from_millis(200)];

pub struct Link {
    urls: Vec<String>,
    connection: RwLock<Connection>,
    failed: AtomicBool,
}

#[derive(Clone)]
enum Connection {
    Standalone(ConnectionManager),
    Cluster(ClusterConnection),
}

impl Link {
    pub async fn open(urls: &[String], cluster: bool) -> RedisResult<Self> {
        let connection = RwLock::new(Connection::open(urls, cluster).await?);
        Ok(Self { urls: urls.to_vec(), connection, failed: AtomicBool::new(false) })
    }

    pub fn urls(&self) -> &[String] {
        &self.urls
    }

    /// Sends `command`, and again if the connection breaks. Every command sent here must bear that.
    pub async fn query<T: FromRedisValue>(&self, command: &Cmd) -> Result<T, StoreError> {
        let mut pauses = RETRY_PAUSES.into_iter();
        loop {
            let connection = self.connection.read().clone();
            let cause = match connection.query(command).await {
                Ok(reply) => return Ok(reply),
                Err(cause) => cause,
            };
            match (cause.code(), pauses.next()) {
                (Some("OOM"), _) => return Err(StoreError::OutOfSpace),
                (Some("WRONGTYPE"), _) => return Err(Unreadable::Corrupt.into()),
                (_, Some(pause)) if is_passing(&cause) => tokio::time::sleep(pause).await,
                _ => {
                    self.failed.store(true, Relaxed);
                    return Err(StoreError::Unavailable(cause.to_string()));
                }
            }
        }
    }

    /// Connects anew if a command has failed. The client only does so for a closed connection, and
    /// would stay with a silent server, or with a primary that has become a replica.
    pub async fn mend(&self) -> Result<bool, StoreError> {
        if !self.failed.load(Relaxed) {
            return Ok(false);
        }
        let cluster = matches!(*self.connection.read(), Connection::Cluster(_));
        let fresh = Connection::open(&self.urls, cluster)
            .await
            .map_err(|cause| StoreError::Unavailable(cause.to_string()))?;
        *self.connection.write() = fresh;
        self.failed.store(false, Relaxed);
        Ok(true)
    }
}

impl Connection {
    async fn open(urls: &[String], cluster: bool) -> RedisResult<Self> {
        if cluster {
            let client = ClusterClient::builder(urls.iter().map(String::as_str))
                .connection_timeout(PATIENCE)
                .response_timeout(PATIENCE)
                .retries(5)
                .min_retry_wait(10)
                .max_retry_wait(200)
                .build()?;
            return Ok(Self::Cluster(client.get_async_connection().await?));
        }
        let config = ConnectionManagerConfig::new()
            .set_connection_timeout(Some(PATIENCE))
            .set_response_timeout(Some(PATIENCE))
            .set_number_of_retries(0);
        Ok(Self::Standalone(
            ConnectionManager::new_with_config(Client::open(urls[0].as_str())?, config).await?,
        ))
    }

    async fn query<T: FromRedisValue>(self, command: &Cmd) -> RedisResult<T> {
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
