use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use tokio::sync::Semaphore;

use super::ServiceError;

/// A job that has waited this long is turned away, as if the queue had been full.
const LONGEST_WAIT: Duration = Duration::from_secs(4);

/// Runs a bounded number of jobs off the async threads, behind a bounded queue.
pub struct Pool {
    running: Arc<Semaphore>,
    admitted: Arc<Semaphore>,
    capacity: usize,
    started: AtomicU64,
}

impl Pool {
    pub fn new(threads: usize, queue: usize) -> Self {
        let capacity = threads + queue;
        Self {
            running: Arc::new(Semaphore::new(threads)),
            admitted: Arc::new(Semaphore::new(capacity)),
            capacity,
            started: AtomicU64::new(0),
        }
    }

    pub fn started(&self) -> u64 {
        self.started.load(Relaxed)
    }

    /// Jobs running or waiting.
    pub fn load(&self) -> usize {
        self.capacity - self.admitted.available_permits()
    }

    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, ServiceError> {
        let admitted =
            Arc::clone(&self.admitted).try_acquire_owned().map_err(|_| ServiceError::Busy)?;
        let Ok(Ok(running)) =
            tokio::time::timeout(LONGEST_WAIT, Arc::clone(&self.running).acquire_owned()).await
        else {
            return Err(ServiceError::Busy);
        };
        self.started.fetch_add(1, Relaxed);
        // The job holds the permits, so a client that hangs up does not free a thread still at work.
        let job = tokio::task::spawn_blocking(move || {
            let _permits = (admitted, running);
            job()
        });
        job.await.map_err(|_| ServiceError::SearchPanicked)
    }
}
