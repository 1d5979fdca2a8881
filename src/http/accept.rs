//! The accept loop. `axum::serve` has no header timeout and no cap on connections, and its
//! shutdown waits for ever.

use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutWriter;
use tokio_util::task::TaskTracker;

use super::gateway::{Caller, Gateway};

/// Connections past the cap that are told so. Any more wait in the kernel's backlog.
pub const OVERFLOW: usize = 32;
const OVERFLOW_PATIENCE: Duration = Duration::from_secs(1);
/// For requests in flight at shutdown. With the store's closing, the process is gone within 8 s.
const GRACE: Duration = Duration::from_secs(7);
/// For a request's head, and for what waits to be written to a slow reader.
const MAX_BUFFER_BYTES: usize = 32 * 1024;

/// Serves until the app's shutdown, then lets the requests in flight finish.
pub async fn serve(listener: TcpListener, gateway: Arc<Gateway>, max_connections: usize) {
    let connections = TaskTracker::new();
    gateway
        .app
        .shutdown
        .run_until_cancelled(accept_all(listener, &gateway, max_connections, &connections))
        .await;
    connections.close();
    if timeout(GRACE, connections.wait()).await.is_err() {
        tracing::warn!("closing {} connections that did not finish in time", connections.len());
    }
}

async fn accept_all(
    listener: TcpListener,
    gateway: &Arc<Gateway>,
    max_connections: usize,
    connections: &TaskTracker,
) {
    let (places, overflow) =
        (Arc::new(Semaphore::new(max_connections)), Arc::new(Semaphore::new(OVERFLOW)));
    loop {
        let (stream, peer) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(cause) if cause.kind() == std::io::ErrorKind::ConnectionAborted => continue,
            Err(cause) => {
                tracing::warn!("cannot accept a connection: {cause}");
                sleep(Duration::from_millis(200)).await;
                continue;
            }
        };
        let (place, turned_away) = tokio::select! {
            biased;
            Ok(place) = Arc::clone(&places).acquire_owned() => (place, false),
            Ok(place) = Arc::clone(&overflow).acquire_owned() => (place, true),
        };
        let conversation = converse(
            stream,
            Caller { address: peer.ip(), turned_away },
            Arc::clone(gateway),
            place,
        );
        if turned_away {
            connections.spawn(timeout(OVERFLOW_PATIENCE, conversation));
        } else {
            connections.spawn(conversation);
        }
    }
}

async fn converse(
    stream: TcpStream,
    caller: Caller,
    gateway: Arc<Gateway>,
    _place: OwnedSemaphorePermit,
) {
    let app = &gateway.app;
    let _open = app.metrics.connection_opened();
    let service = service_fn(|request: hyper::Request<_>| {
        gateway.answer(caller, request).map(Ok::<_, Infallible>)
    });
    stream.set_nodelay(true).ok();
    // Without a timeout on writes, a client that stops reading would keep its place for ever.
    let mut socket = pin!(TimeoutWriter::new(stream));
    socket.as_mut().set_timeout_pinned(Some(app.read_timeout));
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(app.read_timeout)
        .max_header_size(MAX_BUFFER_BYTES)
        .max_buf_size(MAX_BUFFER_BYTES)
        // Replies are small: one copy and a plain send cost less than a vectored write.
        .writev(false)
        .keep_alive(!caller.turned_away)
        .serve_connection(TokioIo::new(socket), service);
    let mut connection = pin!(connection);
    // A token of its own, so that connections do not all take one lock each time they wake.
    let shutdown = app.shutdown.child_token();
    if shutdown.run_until_cancelled(connection.as_mut()).await.is_none() {
        connection.as_mut().graceful_shutdown();
        connection.await.ok();
    }
}
