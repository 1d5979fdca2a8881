//! A thread that owns a connection, and runs all waiting jobs in one transaction.

use std::sync::mpsc;
use std::thread::{JoinHandle, Thread};

use parking_lot::Mutex;
use rusqlite::{Connection, ErrorCode, TransactionBehavior};
use tokio::sync::oneshot;

use crate::store::StoreError;

enum Order {
    Run(Box<dyn Job>),
    Close(oneshot::Sender<()>),
}

/// Hides the type of a job's result from the thread.
trait Job: Send {
    fn is_abandoned(&self) -> bool;
    fn run(&mut self, connection: &Connection) -> rusqlite::Result<()>;
    fn answer(self: Box<Self>, outcome: Result<(), StoreError>);
}

struct Request<W, T> {
    work: Option<W>,
    result: Option<T>,
    reply: oneshot::Sender<Result<T, StoreError>>,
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
        let (orders, queue) = mpsc::channel();
        let thread = std::thread::Builder::new().name(name.into()).spawn(move || {
            let mut closed = None;
            while closed.is_none() {
                let Ok(first) = queue.try_recv() else {
                    std::thread::park();
                    continue;
                };
                let mut jobs = Vec::new();
                for order in std::iter::once(first).chain(queue.try_iter()).take(group) {
                    match order {
                        Order::Run(job) if job.is_abandoned() => {}
                        Order::Run(job) => jobs.push(job),
                        Order::Close(done) => closed = Some(done),
                    }
                }
                if jobs.is_empty() {
                    continue;
                }
                let outcomes = transact(&mut connection, behavior, &mut jobs)
                    .unwrap_or_else(|cause| vec![Err(cause.into()); jobs.len()]);
                let is_cramped = |outcome: &_| matches!(outcome, Err(StoreError::OutOfSpace));
                afterwards(&connection, outcomes.iter().any(is_cramped));
                jobs.into_iter().zip(outcomes).for_each(|(job, outcome)| job.answer(outcome));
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
        let (reply, answer) = oneshot::channel();
        self.orders
            .send(Order::Run(Box::new(Request { work: Some(work), result: None, reply })))
            .ok();
        // The other requests that are ready add their jobs first, and so share one transaction.
        tokio::task::yield_now().await;
        self.thread.unpark();
        answer
            .await
            .unwrap_or_else(|_| Err(StoreError::Unavailable("the database is closed".into())))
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

impl<T: Send, W: FnOnce(&Connection) -> rusqlite::Result<T> + Send> Job for Request<W, T> {
    fn is_abandoned(&self) -> bool {
        self.reply.is_closed()
    }

    fn run(&mut self, connection: &Connection) -> rusqlite::Result<()> {
        self.result = self.work.take().map(|work| work(connection)).transpose()?;
        Ok(())
    }

    fn answer(self: Box<Self>, outcome: Result<(), StoreError>) {
        let Self { result, reply, .. } = *self;
        if let Some(answer) = outcome.map(|()| result).transpose() {
            reply.send(answer).ok();
        }
    }
}

/// A job that fails is left out and the rest go on, unless it took the transaction with it.
fn transact(
    connection: &mut Connection,
    behavior: TransactionBehavior,
    jobs: &mut [Box<dyn Job>],
) -> rusqlite::Result<Vec<Result<(), StoreError>>> {
    let transaction = connection.transaction_with_behavior(behavior)?;
    let mut outcomes = Vec::with_capacity(jobs.len());
    for job in jobs {
        match job.run(&transaction) {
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
