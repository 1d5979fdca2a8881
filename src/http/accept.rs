//! The accept loop. `axum::serve` has no header timeout and no cap on connections, and its
//! shutdown waits for ever.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::{GracefulShutdown, Watcher};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{sleep, timeout};
use tokio_util::task::task_tracker::TaskTrackerToken;
use tower::Service;

use super::App;
use super::client::Peer;
use super::connections::Held;
use super::socket::Socket;
use crate::api::Limit;
use crate::service::Client;

/// Connections past the cap that get a 503. Any more wait in the kernel's backlog.
pub const OVERFLOW: usize = 32;
const OVERFLOW_TIMEOUT: Duration = Duration::from_secs(1);
/// For requests in flight at shutdown. With the store's closing, the process is gone within 8 s.
const GRACE_PERIOD: Duration = Duration::from_secs(7);
/// For a request's head, and for what waits to be written to a slow reader.
const MAX_BUFFER_BYTES: usize = 32 * 1024;

/// What a connection counts in while it is open.
struct Place {
    _permit: OwnedSemaphorePermit,
    _open: TaskTrackerToken,
    _share: Option<Held>,
}

/// Serves until the app's shutdown, then lets the requests in flight finish.
pub async fn serve(listener: TcpListener, router: Router, app: &Arc<App>) {
    let graceful = GracefulShutdown::new();
    let accepting = accept_all(listener, router, app, &graceful);
    app.shutdown.run_until_cancelled(accepting).await;
    if timeout(GRACE_PERIOD, graceful.shutdown()).await.is_err() {
        tracing::warn!("closing the connections that did not finish in time");
    }
}

async fn accept_all(
    listener: TcpListener,
    router: Router,
    app: &Arc<App>,
    graceful: &GracefulShutdown,
) {
    let regular = Arc::new(Semaphore::new(app.connections.most));
    let overflow = Arc::new(Semaphore::new(OVERFLOW));
    loop {
        let (stream, address) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(cause) if cause.kind() == std::io::ErrorKind::ConnectionAborted => continue,
            Err(cause) => {
                tracing::warn!("cannot accept a connection: {cause}");
                sleep(Duration::from_millis(200)).await;
                continue;
            }
        };
        let counts_for_client = app.settings.trusted_proxies == 0;
        let share = counts_for_client.then(|| app.connections.hold(Client::at(address.ip())));
        let (permit, refusal) = if let Some(None) = share {
            // Its refusals must not hold up the others, or use the last quarter of the connections.
            let is_spare = regular.available_permits() > app.connections.most / 4;
            let permits = if is_spare { &regular } else { &overflow };
            let Ok(permit) = Arc::clone(permits).try_acquire_owned() else { continue };
            (permit, Some(Limit::ShareOfConnections))
        } else {
            tokio::select! {
                biased;
                Ok(permit) = Arc::clone(&regular).acquire_owned() => (permit, None),
                Ok(permit) = Arc::clone(&overflow).acquire_owned() => (permit, Some(Limit::Connections)),
            }
        };
        let place =
            Place { _permit: permit, _open: app.connections.open.token(), _share: share.flatten() };
        let peer = Peer { refusal, ..Peer::at(address.ip()) };
        let serving =
            serve_connection(stream, peer, router.clone(), app.clone(), graceful.watcher(), place);
        if refusal.is_some() {
            tokio::spawn(timeout(OVERFLOW_TIMEOUT, serving));
        } else {
            tokio::spawn(serving);
        }
    }
}

async fn serve_connection(
    stream: TcpStream,
    peer: Peer,
    router: Router,
    app: Arc<App>,
    shutdown: Watcher,
    _place: Place,
) {
    let socket = Socket::new(stream, app.settings.read_timeout, peer.input_ended.clone());
    let service = service_fn(|mut request: hyper::Request<_>| {
        request.extensions_mut().insert(peer.clone());
        router.clone().call(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(app.settings.read_timeout)
        .max_header_size(MAX_BUFFER_BYTES)
        .max_buf_size(MAX_BUFFER_BYTES)
        .half_close(true)
        .keep_alive(peer.refusal.is_none())
        .serve_connection(TokioIo::new(socket), service);
    shutdown.watch(connection).await.ok();
}
