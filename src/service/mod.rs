//! Each use case, once: what joins the rules, the solver, the store, the clock and the ids.

mod advice;
mod duels;
mod error;
mod follow;
mod followed;
mod games;
mod ids;
mod pool;
mod rooms;
mod shown;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub use advice::Weighed;
pub use duels::{Entrant, Seated};
pub use error::ServiceError;
use follow::Feeds;
pub use followed::Followed;
pub use games::{Guessed, Origin};
use pool::Pool;
pub use rooms::Joined;
pub use shown::Shown;
use uuid::Uuid;

use crate::game::{Code, Rules, secret};
use crate::queues::Queues;
use crate::solver;
use crate::store::{Change, Kind, Stamp, Stamped, State, Store};

const QUEUE_PER_THREAD: usize = 64;

pub struct Service {
    store: Store,
    /// In place of the store's own key.
    daily_key: Option<Arc<str>>,
    /// For `/solve`, hints and analyses.
    searches: Pool,
    /// For the computer's moves in duels, so that no flood of hints holds a duel up.
    computer_moves: Pool,
    /// For evasions, positions and puzzles on small boards, which take a millisecond or two and should
    /// never wait on a search.
    counts: Pool,
    /// The guesses in one game or duel that need a search take turns.
    searchers: Queues<Uuid>,
    feeds: Feeds,
    events_rendered: AtomicU64,
    rooms_opened: AtomicU64,
    room_joins: AtomicU64,
    games_won: AtomicU64,
    games_lost: AtomicU64,
}

/// Counts for `/metrics`.
pub struct Figures {
    pub held: u64,
    pub games_won: u64,
    pub games_lost: u64,
    pub events_rendered: u64,
    pub rooms_opened: u64,
    pub room_joins: u64,
    pub searches: u64,
    pub solver_jobs: usize,
}

/// What an id can name.
pub trait Subject {
    const NOT_FOUND: ServiceError;
}

impl Service {
    pub fn new(store: Store, daily_key: Option<String>) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = (cores / 2).max(1);
        Self {
            daily_key: daily_key.map(Arc::from),
            store,
            searches: Pool::new(threads, threads * QUEUE_PER_THREAD),
            computer_moves: Pool::new(threads, threads * QUEUE_PER_THREAD),
            counts: Pool::new(threads, 16 * threads * QUEUE_PER_THREAD),
            searchers: Queues::default(),
            feeds: Feeds::default(),
            events_rendered: AtomicU64::new(0),
            rooms_opened: AtomicU64::new(0),
            room_joins: AtomicU64::new(0),
            games_won: AtomicU64::new(0),
            games_lost: AtomicU64::new(0),
        }
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn figures(&self) -> Figures {
        let pools = [&self.searches, &self.computer_moves, &self.counts];
        Figures {
            held: self.store.held(),
            games_won: self.games_won.load(Relaxed),
            games_lost: self.games_lost.load(Relaxed),
            rooms_opened: self.rooms_opened.load(Relaxed),
            room_joins: self.room_joins.load(Relaxed),
            events_rendered: self.events_rendered.load(Relaxed),
            searches: pools.map(Pool::started).iter().sum(),
            solver_jobs: pools.map(Pool::load).iter().sum(),
        }
    }

    fn pool_for_counting(&self, rules: &Rules) -> &Pool {
        if solver::is_listable(rules) { &self.counts } else { &self.searches }
    }

    pub async fn read<S: Subject + Kind + Clone>(
        &self,
        id: Uuid,
    ) -> Result<Stamped<S>, ServiceError> {
        self.store.read(id).await?.ok_or(S::NOT_FOUND)
    }

    async fn update<S: Subject + Kind, T: Send>(
        &self,
        id: Uuid,
        change: impl Change<S, T, ServiceError>,
    ) -> Result<Stamped<T>, ServiceError> {
        self.store.update(id, change).await?.ok_or(S::NOT_FOUND)
    }

    async fn insert(&self, state: impl Fn() -> State) -> Result<(Uuid, Stamp), ServiceError> {
        loop {
            let id = Uuid::new_v4();
            if let Some(stamp) = self.store.insert(id, state()).await? {
                return Ok((id, stamp));
            }
        }
    }
}

fn random_secret(rules: &Rules) -> Code {
    secret::random(rules, &mut rand::rng())
}
