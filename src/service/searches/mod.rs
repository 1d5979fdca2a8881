//! Shares the solver's threads, so that no search waits for a costlier one, and no client for
//! another's backlog.
//!
//! Nobody knows what a search will cost, so each starts in the first of three lanes, and moves on when
//! it has run for that lane's time. If the next lane is full it is stopped, and starts again there in
//! its turn: one that merely paused would hold a thread and its memory.
//!
//! A client that has closed its sending side has probably gone, but may still be reading, as `nc -N`
//! does. Its search is stopped if it must wait for the second lane, or reaches the third.

mod lane;

use std::panic::resume_unwind;
use std::sync::Arc;
use std::time::{Duration, Instant};

use lane::{Lane, Permit};
use prometheus_client::metrics::counter::Counter;
use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio_util::sync::CancellationToken;
use tokio_util::task::task_tracker::{TaskTracker, TaskTrackerToken};

use super::{Caller, ServiceError};
use crate::solver::pace;

/// For each lane: the total running time at which a search leaves it, and how many searches one client
/// may have waiting for it.
pub const LANES: [(Duration, usize); 3] =
    [(Duration::from_millis(4), 1024), (Duration::from_millis(60), 256), (Duration::MAX, 128)];
/// The later lanes share their cores in slices of this length.
const SLICE: Duration = Duration::from_millis(5);
/// Long enough for a class that asks for analyses together, and within a proxy's usual minute.
const LONGEST_WAIT: Duration = Duration::from_secs(45);

pub struct Searches {
    lanes: [Arc<Lane>; LANES.len()],
    /// A lane's permit lets a search hold a thread. After the first lane it also needs one of these to run.
    cores: Arc<Semaphore>,
    pub started: Counter,
    /// Those that were cut short because their client had gone.
    pub stopped: Counter,
    /// Counts the searches that wait or run.
    pub open: TaskTracker,
}

/// Why a search was cut short. It unwinds the search's thread.
enum Stop {
    Abandoned,
    WaitFor { lane: usize },
}

/// One run of a search on a thread.
struct Run {
    searches: Arc<Searches>,
    caller: Caller,
    request_dropped: CancellationToken,
    lane: usize,
    permit: Permit,
    core: Option<OwnedSemaphorePermit>,
    earlier_slices: Duration,
    slice_began: Instant,
    _open: TaskTrackerToken,
}

impl Searches {
    pub fn new(threads: usize) -> Arc<Self> {
        Arc::new(Self {
            lanes: LANES.map(|(_, most_waiting)| Lane::new(threads, most_waiting)),
            cores: Arc::new(Semaphore::new(threads)),
            started: Counter::default(),
            stopped: Counter::default(),
            open: TaskTracker::new(),
        })
    }

    /// Runs `search`, perhaps more than once. Dropping the future stops it.
    pub async fn run<T: Send + 'static>(
        self: &Arc<Self>,
        caller: &Caller,
        search: impl Fn() -> T + Send + Sync + 'static,
    ) -> Result<T, ServiceError> {
        let search = Arc::new(search);
        let request_dropped = CancellationToken::new();
        let _cancel_on_drop = request_dropped.drop_guard_ref();
        let deadline = tokio::time::Instant::now() + LONGEST_WAIT;
        let mut lane = 0;
        loop {
            let open = self.open.token();
            let permit = tokio::time::timeout_at(deadline, self.acquire(lane, caller)).await;
            let run = Run {
                searches: Arc::clone(self),
                caller: caller.clone(),
                request_dropped: request_dropped.clone(),
                lane,
                permit: permit.ok().flatten().ok_or(ServiceError::Busy)?,
                core: None,
                earlier_slices: Duration::ZERO,
                slice_began: Instant::now(),
                _open: open,
            };
            self.started.inc_by((lane == 0).into());
            let search = Arc::clone(&search);
            // A `Stop` unwinds the thread, so it arrives here as a panic would.
            let unwound = match tokio::task::spawn_blocking(move || run.execute(&*search)).await {
                Ok(answer) => return Ok(answer),
                Err(unwound) => unwound.try_into_panic().ok(),
            };
            match unwound.as_ref().and_then(|cause| cause.downcast_ref()) {
                Some(&Stop::WaitFor { lane: next }) => lane = next,
                Some(Stop::Abandoned) => return Err(ServiceError::Busy),
                None => return Err(ServiceError::SearchPanicked),
            }
        }
    }

    async fn acquire(&self, lane: usize, caller: &Caller) -> Option<Permit> {
        tokio::select! {
            biased;
            permit = self.lanes[lane].acquire(caller.client) => permit,
            () = caller.input_ended.cancelled(), if lane > 0 => {
                self.stopped.inc();
                None
            }
        }
    }
}

impl Run {
    fn execute<T>(mut self, search: impl FnOnce() -> T) -> T {
        self.begin_slice();
        let check = move || {
            // A program that embeds the server and cannot unwind lets every search run to its end.
            if let (Err(stop), true) = (self.check(), cfg!(panic = "unwind")) {
                resume_unwind(Box::new(stop));
            }
        };
        pace::with_checks(check, search)
    }

    /// Called from inside the search. Stops it if its caller has gone, moves it to the next lane when its
    /// time is up, and gives up its core after each slice.
    fn check(&mut self) -> Result<(), Stop> {
        let is_long = self.lane == LANES.len() - 1;
        if self.request_dropped.is_cancelled() || is_long && self.caller.input_ended.is_cancelled()
        {
            self.searches.stopped.inc();
            return Err(Stop::Abandoned);
        }
        let slice = self.slice_began.elapsed();
        if self.earlier_slices + slice > LANES[self.lane].0 {
            let lane = self.lane + 1;
            let permit = self.searches.lanes[lane].try_acquire(self.caller.client);
            (self.lane, self.permit) = (lane, permit.ok_or(Stop::WaitFor { lane })?);
        } else if slice < SLICE {
            return Ok(());
        }
        self.earlier_slices += slice;
        self.begin_slice();
        Ok(())
    }

    /// The first lane waits for no core, since that would take longer than its searches do.
    fn begin_slice(&mut self) {
        if self.lane > 0 {
            // Released first, so that a waiting search goes before this one.
            self.core = None;
            let core = Arc::clone(&self.searches.cores).acquire_owned();
            self.core = Handle::current().block_on(core).ok();
        }
        self.slice_began = Instant::now();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

    use super::*;
    use crate::service::Client;

    /// A search that goes on until it is let go, and counts its runs.
    #[derive(Default)]
    struct Endless {
        runs: AtomicU64,
        is_let_go: AtomicBool,
    }

    fn start(
        searches: &Arc<Searches>,
    ) -> (Arc<Endless>, tokio::task::JoinHandle<Result<u64, ServiceError>>) {
        let (searches, endless) = (Arc::clone(searches), Arc::<Endless>::default());
        let shared = Arc::clone(&endless);
        let search = move || {
            let run = shared.runs.fetch_add(1, Relaxed) + 1;
            while !shared.is_let_go.load(Relaxed) {
                pace::tick(1000);
            }
            run
        };
        (endless, tokio::spawn(async move { searches.run(&caller(), search).await }))
    }

    fn caller() -> Caller {
        Caller {
            client: Client::at([10, 0, 0, 1].into()),
            has_api_key: false,
            input_ended: Default::default(),
        }
    }

    async fn until(is_so: impl Fn() -> bool) {
        let waiting = async {
            while !is_so() {
                tokio::time::sleep(Duration::from_millis(1)).await;
            }
        };
        tokio::time::timeout(Duration::from_secs(20), waiting).await.unwrap();
    }

    #[tokio::test]
    async fn a_cheap_search_passes_endless_ones_which_stop_with_their_requests() {
        let searches = Searches::new(1);
        let endless: Vec<_> = (0..5).map(|_| start(&searches)).collect();
        until(|| searches.started.get() == 5).await;
        assert_eq!(searches.run(&caller(), || "cheap").await.unwrap(), "cheap");
        endless.iter().for_each(|(_, request)| request.abort());
        until(|| searches.open.is_empty()).await;
        assert!(searches.stopped.get() >= 1);
    }

    #[tokio::test]
    async fn a_search_starts_again_only_if_the_next_lane_is_full() {
        let searches = Searches::new(1);
        let (first, first_answer) = start(&searches);
        let is_free = |lane: usize| searches.lanes[lane].is_free();
        until(|| !is_free(2)).await;
        let (second, second_answer) = start(&searches);
        until(|| second.runs.load(Relaxed) == 1 && is_free(0) && is_free(1)).await;
        [first, second].iter().for_each(|search| search.is_let_go.store(true, Relaxed));
        assert_eq!(first_answer.await.unwrap().unwrap(), 1);
        assert_eq!(second_answer.await.unwrap().unwrap(), 2);
    }

    #[tokio::test]
    async fn once_input_has_ended_only_a_long_search_stops() {
        let (searches, caller) = (Searches::new(1), caller());
        caller.input_ended.cancel();
        assert_eq!(searches.run(&caller, || "short").await.unwrap(), "short");
        let endless = || {
            loop {
                pace::tick(1000)
            }
        };
        assert!(matches!(searches.run::<()>(&caller, endless).await, Err(ServiceError::Busy)));
        assert_eq!(searches.stopped.get(), 1);
    }

    #[tokio::test]
    async fn a_panic_fails_its_own_search_alone() {
        let searches = Searches::new(1);
        let failed = searches.run::<()>(&caller(), || panic!()).await;
        assert!(matches!(failed, Err(ServiceError::SearchPanicked)));
        assert_eq!(searches.run(&caller(), || 7).await.unwrap(), 7);
    }
}
