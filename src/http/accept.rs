//! The accept loop. `axum::serve` has no header timeout and no cap on connections, and its
//! shutdown waits for ever.

use std::convert::Infallible;
use std::future::poll_fn;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{
    AtomicBool,
    Ordering::{Relaxed, SeqCst},
};
use std::task::Poll;
use std::time::Duration;

use futures_util::FutureExt;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore};
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutWriter;
use tokio_util::task::TaskTracker;

use super::gateway::{Caller, Gateway};
use super::handover::{Framing, Handover, Stream};
use super::socket::{Lent, Socket};

/// Connections past the cap that are told so. Any more wait in the kernel's backlog.
pub const OVERFLOW: usize = 32;
const OVERFLOW_PATIENCE: Duration = Duration::from_secs(1);
/// For requests in flight at shutdown. With the store's closing, the process is gone within 8 s.
const GRACE: Duration = Duration::from_secs(7);
/// For a request's head, and for what waits to be written to a slow reader.
const MAX_BUFFER_BYTES: usize = 32 * 1024;

/// Tells the connections to end after their present request.
#[derive(Default)]
struct Closing {
    has_begun: AtomicBool,
    bell: Notify,
}

/// Serves until the app's shutdown, then lets the requests in flight finish.
pub async fn serve(listener: TcpListener, gateway: Arc<Gateway>, max_connections: usize) {
    let (connections, closing) = (TaskTracker::new(), Arc::<Closing>::default());
    gateway
        .app
        .shutdown
        .run_until_cancelled(accept_all(
            listener,
            &gateway,
            max_connections,
            &connections,
            &closing,
        ))
        .await;
    closing.has_begun.store(true, SeqCst);
    closing.bell.notify_waiters();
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
    closing: &Arc<Closing>,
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
            Arc::clone(closing),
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
    closing: Arc<Closing>,
    _place: OwnedSemaphorePermit,
) {
    let _open = gateway.app.metrics.connection_opened();
    stream.set_nodelay(true).ok();
    let mut socket = pin!(TimeoutWriter::new(stream));
    socket.as_mut().set_timeout_pinned(Some(gateway.app.read_timeout));
    // Boxed, so that a stream does not go on holding its size.
    let answering = Box::pin(answer_requests(socket.as_mut(), caller, &gateway, &closing));
    if let Some(stream) = answering.await {
        stream.send(socket).await.ok();
    }
}

/// Until the connection ends, or a request is answered with a stream.
async fn answer_requests(
    socket: Socket<'_>,
    caller: Caller,
    gateway: &Gateway,
    closing: &Closing,
) -> Option<Stream> {
    let (handover, is_answering) = (&Handover::default(), &AtomicBool::new(false));
    let service = service_fn(|request: hyper::Request<_>| {
        let framing = Framing::of(&request);
        is_answering.store(true, Relaxed);
        gateway.answer(caller, request).map(move |mut response| {
            is_answering.store(false, Relaxed);
            handover.keep_stream(&mut response, framing);
            Ok::<_, Infallible>(response)
        })
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(gateway.app.read_timeout)
        .max_header_size(MAX_BUFFER_BYTES)
        .max_buf_size(MAX_BUFFER_BYTES)
        // Replies are small: one copy and a plain send cost less than a vectored write.
        .writev(false)
        // The socket notices a client that has gone.
        .half_close(true)
        .keep_alive(!caller.turned_away)
        .serve_connection(TokioIo::new(Lent { socket, handover, is_answering }), service);
    let (mut connection, mut is_closing) = (pin!(connection), false);
    // Polled once, to be woken by it. After that the flag is enough, and takes no lock.
    let mut bell = pin!(closing.bell.notified());
    let _ = futures_util::future::poll_immediate(bell.as_mut()).await;
    poll_fn(|cx| {
        if !is_closing && closing.has_begun.load(SeqCst) {
            is_closing = true;
            connection.as_mut().graceful_shutdown();
        }
        match connection.as_mut().poll(cx) {
            Poll::Ready(_) => Poll::Ready(None),
            Poll::Pending => {
                handover.take().map_or(Poll::Pending, |stream| Poll::Ready(Some(stream)))
            }
        }
    })
    .await
}
