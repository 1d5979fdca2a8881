//! A thread that owns a connection, and runs all waiting jobs in one transaction.

use std::iter::zip;
use std::sync::mpsc;
use std::thread::{JoinHandle, Thread};

use parking_lot::Mutex;
use rusqlite::{Connection, ErrorCode, TransactionBehavior};
use tokio::sync::oneshot;

use crate::store::StoreError;

type Work = Box<dyn FnOnce(&Connection) -> rusqlite::Result<()> + Send>;
type Outcome = Result<(), StoreError>;

enum Order {
    Run(Work, oneshot::Sender<Outcome>),
    Close(oneshot::Sender<()>),
}

/// The queue needs no bound of its own: each job in it has a request waiting, or is skipped.
pub struct Worker {
    orders: mpsc::Sender<Order>,
    thread: Thread,
    /// Taken by whoever waits for the connection to close.
    running: Mutex<Option<JoinHandle<()>>>,
}

impl Worker {
    /// `afterwards` follows each transaction, before its answers, and hears whether space ran short.
    pub fn start(
        name: &str,
        mut connection: Connection,
        behavior: TransactionBehavior,
        group: usize,
        mut afterwards: impl FnMut(&Connection, bool) + Send + 'static,
    ) -> std::io::Result<Self> {
        let (orders, key) = mpsc::channel();
        let thread = std::thread::Builder::new().name(name.into()).spawn(move || {
            let mut closed = None;
            while closed.is_none() {
                let Ok(first) = key.try_recv() else {
                    std::thread::park();
                    continue;
                };
                let mut jobs = (Vec::new(), Vec::new());
                for order in std::iter::once(first).chain(key.try_iter()).take(group) {
                    match order {
                        Order::Run(_, reply) if reply.is_closed() => {}
                        Order::Run(work, reply) => jobs.extend([(work, reply)]),
                        Order::Close(done) => closed = Some(done),
                    }
                }
                let (works, replies) = jobs;
                if works.is_empty() {
                    continue;
                }
                let outcomes = transact(&mut connection, behavior, works)
                    .unwrap_or_else(|cause| vec![Err(cause.into()); replies.len()]);
                let is_cramped = |outcome: &_| matches!(outcome, Err(StoreError::OutOfSpace));
                afterwards(&connection, outcomes.iter().any(is_cramped));
                zip(replies, outcomes).for_each(|(reply, outcome)| _ = reply.send(outcome));
            }
            drop(connection);
            drop(closed);
        })?;
        Ok(Self { orders, thread: thread.thread().clone(), running: Mutex::new(Some(thread)) })
    }

    /// Runs `work`, and returns only once its transaction is committed.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        let (keep, result) = oneshot::channel();
        let (reply, outcome) = oneshot::channel();
        let work = |connection: &Connection| work(connection).map(|value| _ = keep.send(value));
        self.orders.send(Order::Run(Box::new(work), reply)).ok();
        // The other requests that are ready add their jobs first, and so share one transaction.
        tokio::task::yield_now().await;
        self.thread.unpark();
        let closed = |_| StoreError::Unavailable("the database is closed".into());
        outcome.await.map_err(closed)??;
        result.await.map_err(closed)
    }

    pub async fn close(&self) {
        self.running.lock().take();
        self.order_close().await.ok();
    }

    fn order_close(&self) -> oneshot::Receiver<()> {
        let (done, closed) = oneshot::channel();
        self.orders.send(Order::Close(done)).ok();
        self.thread.unpark();
        closed
    }
}

/// Waits, since a program that exits next would leave the log beside the file.
impl Drop for Worker {
    fn drop(&mut self) {
        drop(self.order_close());
        self.running.get_mut().take().map(JoinHandle::join);
    }
}

/// A job that fails is left out and the rest go on, unless it took the transaction with it.
fn transact(
    connection: &mut Connection,
    behavior: TransactionBehavior,
    works: Vec<Work>,
) -> rusqlite::Result<Vec<Outcome>> {
    let transaction = connection.transaction_with_behavior(behavior)?;
    let mut outcomes = Vec::with_capacity(works.len());
    for work in works {
        match work(&transaction) {
            Err(cause) if transaction.is_autocommit() => return Err(cause),
            outcome => outcomes.push(outcome.map_err(StoreError::from)),
        }
    }
    transaction.commit()?;
    Ok(outcomes)
}

impl From<rusqlite::Error> for StoreError {
    fn from(cause: rusqlite::Error) -> Self {
        // A write past a quota or a limit on the size of files is this I/O error.
        let is_refused_write = cause
            .sqlite_error()
            .is_some_and(|error| error.extended_code.get() == rusqlite::ffi::SQLITE_IOERR_WRITE);
        match cause.sqlite_error_code() {
            Some(code) if code == ErrorCode::DiskFull || is_refused_write => Self::OutOfSpace,
            Some(ErrorCode::DatabaseBusy) => Self::NotYet(cause.to_string()),
            _ => Self::Unavailable(cause.to_string()),
        }
    }
}
