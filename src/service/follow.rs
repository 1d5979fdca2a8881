//! Follows one game or duel as it changes.

use std::time::Duration;

use tokio::time::{Instant, timeout_at};
use uuid::Uuid;

use super::{Service, ServiceError, Subject};
use crate::clock;
use crate::game::duel::Duel;
use crate::game::{Game, Moment};
use crate::store::{Stamp, Stamped, StoreError, Wakeups};

const HEARTBEAT: Duration = Duration::from_secs(15);
const RETRY_STORE_AFTER: Duration = Duration::from_millis(500);

pub trait Followed: Subject {
    /// Whether nothing about it can change any more.
    fn is_final(&self) -> bool;

    /// When it changes by the clock alone.
    fn alarm(&self) -> Option<Moment> {
        None
    }
}

pub enum News<S> {
    Changed(Stamped<S>),
    /// Nothing has changed, and it is time to show that the stream is alive.
    Heartbeat,
}

/// Holds no queue: it reads the latest state when asked, so a slow reader only skips versions.
pub struct Follower {
    id: Uuid,
    wakeups: Wakeups,
    seen: Stamp,
    /// When to read again even without a wake-up: a deadline, the expiry, or a retry.
    alarm: Moment,
    heartbeat: Instant,
    done: bool,
}

impl Followed for Game {
    fn is_final(&self) -> bool {
        self.is_over()
    }
}

impl Followed for Duel {
    fn is_final(&self) -> bool {
        Duel::is_final(self)
    }

    fn alarm(&self) -> Option<Moment> {
        self.deadline()
    }
}

impl Service {
    /// The present state, and a follower for what comes after it.
    pub async fn follow<S: Followed>(
        &self,
        id: Uuid,
    ) -> Result<(Stamped<S>, Follower), ServiceError> {
        // Watch first and read second, so that no change falls between the two.
        let wakeups = self.store.watch(id);
        let first = self.read::<S>(id).await?;
        let heartbeat = Instant::now() + HEARTBEAT;
        let mut follower = Follower {
            id,
            wakeups,
            seen: first.stamp,
            alarm: Moment::NEVER,
            heartbeat,
            done: false,
        };
        follower.note(&first);
        Ok((first, follower))
    }
}

impl Follower {
    /// `None` after the final state, or once the record is gone.
    pub async fn next<S: Followed>(&mut self, service: &Service) -> Option<News<S>> {
        while !self.done {
            let alarm = Instant::now() + clock::now().until(self.alarm).min(HEARTBEAT);
            if let Ok(Err(_removed)) =
                timeout_at(alarm.min(self.heartbeat), self.wakeups.changed()).await
            {
                return None;
            }
            // Also on a heartbeat, in case a wake-up was lost on its way from another server.
            match service.read::<S>(self.id).await {
                Ok(current) if self.note(&current) => return Some(News::Changed(current)),
                Ok(_) => {}
                Err(ServiceError::Store(StoreError::Unavailable(_) | StoreError::OutOfSpace)) => {
                    self.alarm = clock::now().after(RETRY_STORE_AFTER);
                }
                Err(_) => return None,
            }
            if self.heartbeat <= Instant::now() {
                self.heartbeat = Instant::now() + HEARTBEAT;
                return Some(News::Heartbeat);
            }
        }
        None
    }

    /// Returns whether `current` is news. After a failover a version can recur, so its time counts too.
    fn note<S: Followed>(&mut self, current: &Stamped<S>) -> bool {
        self.done = current.value.is_final();
        self.alarm = current.value.alarm().unwrap_or(Moment::NEVER).min(current.stamp.expires_at);
        std::mem::replace(&mut self.seen, current.stamp) != current.stamp
    }
}
