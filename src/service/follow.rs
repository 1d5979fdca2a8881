//! Follows a game, duel or room as it changes. All its streams share one feed, which reads and renders
//! each change once.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use bytes::Bytes;
use hashbrown::HashMap;
use parking_lot::Mutex;
use tokio::sync::{Notify, oneshot, watch};
use tokio::time::{Instant, sleep, sleep_until};
use uuid::Uuid;

use super::{Followed, Service, ServiceError};
use crate::clock;
use crate::game::Moment;
use crate::store::{Stamped, StoreError, Wakeups};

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
pub struct Feeds(Mutex<HashMap<FeedKey, Arc<Door>>>);

type FeedKey = (Uuid, &'static str);

/// Where new streams wait for a feed's next read, so that none starts on a stale state.
#[derive(Default)]
struct Door {
    waiting: Mutex<Vec<oneshot::Sender<Result<Frames, ServiceError>>>>,
    bell: Notify,
}

struct Feed<R> {
    service: Arc<Service>,
    key: FeedKey,
    door: Arc<Door>,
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
        render: impl Fn(&Stamped<S>) -> Bytes + Send + 'static,
    ) -> Result<Frames, ServiceError> {
        let (key, (reply, answer)) = ((id, rendering), oneshot::channel());
        let start = || {
            let (service, door) = (Arc::clone(self), Arc::<Door>::default());
            // Watch first and read second, so that no change falls between the two.
            let (wakeups, frames) = (S::watch(self, id), watch::Sender::default());
            let feed =
                Feed { service, key, door: door.clone(), render, wakeups, frames, seen: None };
            tokio::spawn(feed.run());
            door
        };
        {
            let mut feeds = self.feeds.0.lock();
            let door = feeds.entry(key).or_insert_with(start);
            door.waiting.lock().push(reply);
            door.bell.notify_one();
        }
        answer.await.unwrap_or(Err(ServiceError::Busy))
    }
}

impl<R> Feed<R> {
    async fn run<S: Followed>(mut self)
    where
        R: Fn(&Stamped<S>) -> Bytes,
    {
        loop {
            let newcomers = self.admit();
            self.wakeups.mark_unchanged();
            let alarm = S::read(&self.service, self.key.0).await.map(|state| self.publish(&state));
            for newcomer in newcomers {
                newcomer.send(alarm.clone().map(|_| self.frames.subscribe())).ok();
            }
            let pause = match alarm {
                Ok(alarm) => alarm.map(|alarm| clock::now().until(alarm).min(RECHECK_AFTER)),
                Err(ServiceError::Store(cause)) if !matches!(cause, StoreError::Unreadable(_)) => {
                    Some(RETRY_STORE_AFTER)
                }
                Err(_) => None,
            };
            let earliest = Instant::now() + S::LEAST_GAP;
            let goes_on = match pause {
                Some(pause) => self.wait(pause).await,
                None => false,
            };
            if !goes_on && self.close_unless_awaited() {
                return;
            }
            if !S::LEAST_GAP.is_zero() {
                sleep_until(earliest).await;
            }
        }
    }

    /// Those who wait now. Their ring of the bell is answered by the read that follows.
    fn admit(&self) -> Vec<oneshot::Sender<Result<Frames, ServiceError>>> {
        let _feeds = self.service.feeds.0.lock();
        std::pin::pin!(self.door.bell.notified()).enable();
        std::mem::take(&mut self.door.waiting.lock())
    }

    /// Returns when to read again at the latest, or `None` after the final state.
    fn publish<S: Followed>(&mut self, state: &Stamped<S>) -> Option<Moment>
    where
        R: Fn(&Stamped<S>) -> Bytes,
    {
        let is_final = state.value.is_final();
        let seen = Some((state.stamp.version, state.stamp.changed_at));
        if std::mem::replace(&mut self.seen, seen) != seen {
            let text = (self.render)(state);
            self.service.events_rendered.fetch_add(1, Relaxed);
            self.frames.send_replace(Frame { version: state.stamp.version, text, is_final });
        }
        let alarm = state.value.alarm().unwrap_or(Moment::NEVER).min(state.stamp.expires_at);
        (!is_final).then_some(alarm)
    }

    /// Waits for a reason to read. Returns false if there is none any more.
    async fn wait(&mut self, at_most: Duration) -> bool {
        tokio::select! {
            woken = self.wakeups.changed() => woken.is_ok(),
            () = self.frames.closed() => false,
            () = self.door.bell.notified() => true,
            () = sleep(at_most) => true,
        }
    }

    fn close_unless_awaited(&self) -> bool {
        let mut feeds = self.service.feeds.0.lock();
        self.door.waiting.lock().is_empty() && feeds.remove(&self.key).is_some()
    }
}
