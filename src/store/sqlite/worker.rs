//! A thread that owns a connection, and runs all waiting jobs in one transaction.

use std::sync::mpsc;

use rusqlite::{Connection, ErrorCode, TransactionBehavior};
use tokio::sync::oneshot;

use crate::store::StoreError;

type Work<T> = Box<dyn FnOnce(&Connection) -> rusqlite::Result<T> + Send>;
type Reply<T> = oneshot::Sender<Result<T, StoreError>>;

enum Order<T> {
    Run(Work<T>, Reply<T>),
    Close(oneshot::Sender<()>),
}

/// The queue needs no bound of its own: each job in it has a request waiting, or is skipped.
pub struct Worker<T>(mpsc::Sender<Order<T>>);

impl<T: Send + 'static> Worker<T> {
    pub fn start(
        name: &str,
        mut connection: Connection,
        behavior: TransactionBehavior,
        group: usize,
    ) -> std::io::Result<Self> {
        let (orders, queue) = mpsc::channel();
        std::thread::Builder::new().name(name.into()).spawn(move || {
            let mut closed = None;
            while closed.is_none()
                && let Ok(first) = queue.recv()
            {
                let (mut works, mut replies) = (Vec::new(), Vec::new());
                for order in std::iter::once(first).chain(queue.try_iter()).take(group) {
                    match order {
                        Order::Run(_, reply) if reply.is_closed() => {}
                        Order::Run(work, reply) => {
                            works.push(work);
                            replies.push(reply);
                        }
                        Order::Close(done) => closed = Some(done),
                    }
                }
                if !works.is_empty() {
                    answer(replies, transact(&mut connection, behavior, works));
                }
            }
            drop(connection);
            drop(closed);
        })?;
        Ok(Self(orders))
    }

    /// Runs `work`, and returns only once its transaction is committed.
    pub async fn run(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        let (reply, answer) = oneshot::channel();
        self.0.send(Order::Run(Box::new(work), reply)).ok();
        answer
            .await
            .unwrap_or_else(|_| Err(StoreError::Unavailable("the database is closed".into())))
    }

    pub async fn close(&self) {
        let (done, closed) = oneshot::channel();
        self.0.send(Order::Close(done)).ok();
        closed.await.ok();
    }
}

/// A job that fails is left out and the rest go on, unless it took the transaction with it.
fn transact<T>(
    connection: &mut Connection,
    behavior: TransactionBehavior,
    works: Vec<Work<T>>,
) -> Result<Vec<Result<T, StoreError>>, StoreError> {
    let transaction = connection.transaction_with_behavior(behavior)?;
    let mut results = Vec::with_capacity(works.len());
    for work in works {
        match work(&transaction) {
            Err(cause) if transaction.is_autocommit() => return Err(cause.into()),
            result => results.push(result.map_err(StoreError::from)),
        }
    }
    transaction.commit()?;
    Ok(results)
}

fn answer<T>(replies: Vec<Reply<T>>, committed: Result<Vec<Result<T, StoreError>>, StoreError>) {
    let results =
        committed.unwrap_or_else(|cause| replies.iter().map(|_| Err(cause.clone())).collect());
    for (reply, result) in replies.into_iter().zip(results) {
        reply.send(result).ok();
    }
}

impl From<rusqlite::Error> for StoreError {
    fn from(cause: rusqlite::Error) -> Self {
        match cause.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Self::OutOfSpace,
            _ => Self::Unavailable(cause.to_string()),
        }
    }
}
