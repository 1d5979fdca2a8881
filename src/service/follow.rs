//! Follows a game, duel or room as it changes. All its streams share one feed, which reads and renders
//! each change once.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures_util::{FutureExt, TryFutureExt};
use hashbrown::HashMap;
use parking_lot::Mutex;
use tokio::sync::{Notify, oneshot, watch};
use tokio::time::{Instant, sleep_until};
use uuid::Uuid;

use super::{Followed, Service, ServiceError};
use crate::game::Moment;
use crate::store::{StoreError, Versioned, Wakeups};

/// A feed reads again after this long without a wake-up, in case one was lost. It is longer than
/// the streams' heartbeat, so that a test sees the loss as a comment before the event.
const RECHECK_AFTER: Duration = Duration::from_secs(16);
const RETRY_STORE_AFTER: Duration = Duration::from_millis(500);

/// One state, as every stream of a feed shows it.
#[derive(Clone, Default)]
pub struct Frame {
    pub version: u64,
    pub text: Bytes,
    pub is_final: bool,
}

/// Holds only the latest frame, so a slow reader skips versions. It closes after the final one, or
/// once the record is gone.
pub type Frames = watch::Receiver<Frame>;

/// The feeds that are running, by their id and the name of their rendering.
#[derive(Default)]
pub struct Feeds(Mutex<HashMap<FeedKey, Newcomers>>);

type FeedKey = (Uuid, &'static str);
type Subscription = oneshot::Sender<Result<Frames, ServiceError>>;

/// New streams, which wait for a feed's next read so that none starts on a stale state.
struct Newcomers {
    waiting: Vec<Subscription>,
    arrived: Arc<Notify>,
}

struct Feed<R> {
    service: Arc<Service>,
    key: FeedKey,
    newcomer_arrived: Arc<Notify>,
    render: R,
    wakeups: Wakeups,
    frames: watch::Sender<Frame>,
    /// The version last published, and its time: after a failover a version can recur.
    seen: Option<(u64, Moment)>,
}

impl Service {
    /// The frames of `id` from its present state on. `rendering` names what `render` does.
    pub async fn follow<S: Followed>(
        self: &Arc<Self>,
        id: Uuid,
        rendering: &'static str,
        render: impl Fn(&Versioned<S>) -> Bytes + Send + 'static,
    ) -> Result<Frames, ServiceError> {
        let key = (id, rendering);
        let start_feed = || {
            let arrived = Arc::<Notify>::default();
            let feed = Feed {
                service: Arc::clone(self),
                key,
                newcomer_arrived: Arc::clone(&arrived),
                render,
                // Watch first and read second, so that no change falls between the two.
                wakeups: self.store.watch(S::topic(self, id)),
                frames: watch::Sender::default(),
                seen: None,
            };
            let service = Arc::clone(self);
            // After a panic its streams end, and the next one starts a new feed.
            let unregister = move |_panic| drop(service.feeds.0.lock().remove(&key));
            tokio::spawn(AssertUnwindSafe(feed.run()).catch_unwind().map_err(unregister));
            Newcomers { waiting: Vec::new(), arrived }
        };
        let (subscription, frames) = oneshot::channel();
        {
            let mut feeds = self.feeds.0.lock();
            let newcomers = feeds.entry(key).or_insert_with(start_feed);
            newcomers.waiting.push(subscription);
            newcomers.arrived.notify_one();
        }
        frames.await.unwrap_or(Err(ServiceError::Busy))
    }
}

impl<R> Feed<R> {
    async fn run<S: Followed>(mut self)
    where
        R: Fn(&Versioned<S>) -> Bytes,
    {
        loop {
            let newcomers = self.take_newcomers();
            self.wakeups.mark_unchanged();
            let alarm = S::read(&self.service, self.key.0).await.map(|state| self.publish(&state));
            for newcomer in newcomers {
                newcomer.send(alarm.clone().map(|_| self.frames.subscribe())).ok();
            }
            let now = self.service.clock().now();
            let next_read = match alarm {
                Ok(alarm) => alarm.map(|alarm| alarm.min(now.after(RECHECK_AFTER))),
                Err(ServiceError::Store(cause)) if !matches!(cause, StoreError::Unreadable(_)) => {
                    Some(now.after(RETRY_STORE_AFTER))
                }
                Err(_) => None,
            };
            let earliest = Instant::now() + S::MIN_INTERVAL;
            let goes_on = match next_read {
                Some(next_read) => self.wait(next_read).await,
                None => false,
            };
            if !goes_on && self.unregister_unless_awaited() {
                return;
            }
            if !S::MIN_INTERVAL.is_zero() {
                sleep_until(earliest).await;
            }
        }
    }

    fn take_newcomers(&self) -> Vec<Subscription> {
        let mut feeds = self.service.feeds.0.lock();
        // Clears the pending notification, since the next read serves these newcomers.
        std::pin::pin!(self.newcomer_arrived.notified()).enable();
        feeds.get_mut(&self.key).map(|own| std::mem::take(&mut own.waiting)).unwrap_or_default()
    }

    /// Returns when to read again at the latest, or `None` after the final state.
    fn publish<S: Followed>(&mut self, state: &Versioned<S>) -> Option<Moment>
    where
        R: Fn(&Versioned<S>) -> Bytes,
    {
        let is_final = state.value.is_final();
        let seen = Some((state.meta.version, state.meta.changed_at));
        if std::mem::replace(&mut self.seen, seen) != seen {
            let text = (self.render)(state);
            self.service.counters.events_rendered.inc();
            self.frames.send_replace(Frame { version: state.meta.version, text, is_final });
        }
        let alarm = state.value.alarm().unwrap_or(Moment::NEVER).min(state.meta.expires_at);
        (!is_final).then_some(alarm)
    }

    /// Waits for a reason to read. Returns false if there is none any more.
    async fn wait(&mut self, at_the_latest: Moment) -> bool {
        tokio::select! {
            woken = self.wakeups.changed() => woken.is_ok(),
            () = self.frames.closed() => false,
            () = self.newcomer_arrived.notified() => true,
            () = self.service.clock().sleep_until(at_the_latest) => true,
        }
    }

    fn unregister_unless_awaited(&self) -> bool {
        let mut feeds = self.service.feeds.0.lock();
        let is_awaited = feeds.get(&self.key).is_some_and(|own| !own.waiting.is_empty());
        if !is_awaited {
            feeds.remove(&self.key);
        }
        !is_awaited
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;
    use crate::service::{Caller, Client, Origin, PlayerGame};

    #[tokio::test]
    async fn after_a_feed_panics_the_next_stream_starts_another() {
        let server = crate::Server::builder().open().await.unwrap();
        let service = &server.app.service;
        let caller =
            Caller { client: Client::V4(0), has_api_key: false, input_ended: Default::default() };
        let id = Uuid::new_v4();
        service.create_game(&caller, id, Origin::Random(Rules::default()), false).await.unwrap();

        assert!(service.follow::<PlayerGame>(id, "game", |_| panic!()).await.is_err());
        let next = service.follow::<PlayerGame>(id, "game", |_| "state".into());
        let frames = tokio::time::timeout(Duration::from_secs(20), next).await.unwrap().unwrap();
        assert_eq!(frames.borrow().text, "state");
    }
}
