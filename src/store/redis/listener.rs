//! Subscriptions: to the changes that any server makes, and to the sentinels' failovers.

use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use redis::Client;
use tokio::sync::{Notify, watch};
use tokio::time::{sleep, timeout};
use uuid::Uuid;

use super::CHANNEL;
use super::link::TIMEOUT;
use crate::store::watchers::{Topic, Watchers};

const PING_EVERY: Duration = Duration::from_secs(3);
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
    let hear = |message: Option<&[u8]>| match message.and_then(topic_of) {
        Some(topic) => watchers.wake(topic),
        None => watchers.wake_all(),
    };
    for attempt in 0usize.. {
        let urls = nodes.borrow_and_update().clone();
        tokio::select! {
            _ = listen_until_cut(&urls[attempt % urls.len()], &[CHANNEL], hear) => {}
            changed = nodes.changed() => if changed.is_err() { return },
        }
        sleep(RESUBSCRIBE_AFTER).await;
    }
}

/// The sentinel that leads a failover announces the promotion, and the others the switch.
pub async fn hear_failovers(url: String, announced: Arc<Notify>) {
    loop {
        listen_until_cut(&url, &["+promoted-slave", "+switch-master"], |_| announced.notify_one())
            .await;
        sleep(PING_EVERY).await;
    }
}

/// `hear` first gets `None`, for whatever was published while there was no subscription.
async fn listen_until_cut(
    url: &str,
    channels: &[&str],
    hear: impl Fn(Option<&[u8]>),
) -> Option<()> {
    let connection =
        timeout(TIMEOUT, Client::open(url).ok()?.get_async_pubsub()).await.ok()?.ok()?;
    let (mut commands, mut messages) = connection.split();
    timeout(TIMEOUT, commands.subscribe(channels)).await.ok()?.ok()?;
    hear(None);
    loop {
        match timeout(PING_EVERY, messages.next()).await {
            Ok(message) => hear(Some(message?.get_payload_bytes())),
            Err(_quiet) => {
                drop(timeout(TIMEOUT, commands.ping::<redis::Value>()).await.ok()?.ok()?)
            }
        }
    }
}
