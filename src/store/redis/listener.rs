//! Hears of the changes that any server makes, and wakes this one's watchers.

use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use redis::Client;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};
use uuid::Uuid;

use super::CHANNEL;
use super::link::TIMEOUT;
use crate::store::watchers::{Topic, Watchers};

const PING_EVERY: Duration = Duration::from_secs(2);
const RESUBSCRIBE_AFTER: Duration = Duration::from_millis(100);

/// An id, and after a colon any member's number.
pub fn message((id, member): Topic) -> String {
    member.map_or_else(|| id.to_string(), |member| format!("{id}:{member}"))
}

fn topic_of(message: &[u8]) -> Option<Topic> {
    let mut parts = str::from_utf8(message).ok()?.split(':');
    Some((
        Uuid::try_parse(parts.next()?).ok()?,
        parts.next().and_then(|member| member.parse().ok()),
    ))
}

/// A cluster passes each message to all its nodes, so any one of the present `nodes` will do.
/// It ends when the store is dropped.
pub async fn listen(mut nodes: watch::Receiver<Vec<String>>, watchers: Arc<Watchers>) {
    for attempt in 0usize.. {
        let urls = nodes.borrow_and_update().clone();
        tokio::select! {
            _ = listen_until_cut(&urls[attempt % urls.len()], &watchers) => {}
            changed = nodes.changed() => if changed.is_err() { return },
        }
        sleep(RESUBSCRIBE_AFTER).await;
    }
}

async fn listen_until_cut(url: &str, watchers: &Watchers) -> Option<()> {
    let connection =
        timeout(TIMEOUT, Client::open(url).ok()?.get_async_pubsub()).await.ok()?.ok()?;
    let (mut commands, mut messages) = connection.split();
    timeout(TIMEOUT, commands.subscribe(CHANNEL)).await.ok()?.ok()?;
    // Whatever was published while there was no subscription is lost.
    watchers.wake_all();
    loop {
        match timeout(PING_EVERY, messages.next()).await {
            Ok(message) => {
                if let Some(topic) = topic_of(message?.get_payload_bytes()) {
                    watchers.wake(topic);
                }
            }
            Err(_quiet) => {
                drop(timeout(TIMEOUT, commands.ping::<redis::Value>()).await.ok()?.ok()?)
            }
        }
    }
}
