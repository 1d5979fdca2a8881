//! Hears of the changes that any server makes, and wakes this one's watchers.

use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use redis::Client;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};
use uuid::Uuid;

use super::CHANNEL;
use super::link::PATIENCE;
use crate::store::watchers::Watchers;

const PING_EVERY: Duration = Duration::from_secs(2);
const RESUBSCRIBE_AFTER: Duration = Duration::from_millis(100);

/// A cluster passes each message to all its nodes, so any one of the present `nodes` will do.
pub async fn listen(mut nodes: watch::Receiver<Vec<String>>, watchers: Arc<Watchers>) {
    for attempt in 0usize.. {
        let urls = nodes.borrow_and_update().clone();
        tokio::select! {
            _ = listen_until_cut(&urls[attempt % urls.len()], &watchers) => {}
            Ok(()) = nodes.changed() => {}
        }
        sleep(RESUBSCRIBE_AFTER).await;
    }
}

async fn listen_until_cut(url: &str, watchers: &Watchers) -> Option<()> {
    let connection =
        timeout(PATIENCE, Client::open(url).ok()?.get_async_pubsub()).await.ok()?.ok()?;
    let (mut commands, mut messages) = connection.split();
    timeout(PATIENCE, commands.subscribe(CHANNEL)).await.ok()?.ok()?;
    // Whatever was published while there was no subscription is lost.
    watchers.wake_all();
    loop {
        match timeout(PING_EVERY, messages.next()).await {
            Ok(message) => {
                if let Ok(id) = Uuid::try_parse_ascii(message?.get_payload_bytes()) {
                    watchers.wake(id);
                }
            }
            Err(_quiet) => {
                drop(timeout(PATIENCE, commands.ping::<redis::Value>()).await.ok()?.ok()?)
            }
        }
    }
}
