//! Takes a stream's socket back from hyper once the head is sent. Hyper would keep 16 KB of buffers
//! for as long as the stream is open, which is most of what a stream costs.

use std::convert::Infallible;
use std::io;
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use axum::body::{Body, Bytes, HttpBody};
use axum::http::header::CONNECTION;
use axum::http::{HeaderValue, Method, Request, Version};
use axum::response::Response;
use futures_util::stream;
use http_body_util::BodyExt;
use parking_lot::Mutex;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};

/// Where one connection's stream waits for its head to go out.
#[derive(Default)]
pub struct Handover {
    stream: Mutex<Option<Stream>>,
    has_stream: AtomicBool,
    is_head_sent: AtomicBool,
}

pub struct Stream {
    body: Body,
    framing: Framing,
}

/// How hyper's head announces a body of unknown length.
#[derive(Clone, Copy, PartialEq)]
pub enum Framing {
    Chunked,
    UntilClose,
    NoBody,
}

impl Framing {
    pub fn of<B>(request: &Request<B>) -> Self {
        match (request.method(), request.version()) {
            (&Method::HEAD, _) => Self::NoBody,
            (_, Version::HTTP_10) => Self::UntilClose,
            _ => Self::Chunked,
        }
    }
}

impl Handover {
    /// Keeps the body of a stream, and leaves hyper one that never yields.
    pub fn keep_stream(&self, response: &mut Response, framing: Framing) {
        if response.body().size_hint().exact().is_none() && framing != Framing::NoBody {
            let silent = Body::from_stream(stream::pending::<Result<Bytes, Infallible>>());
            let body = std::mem::replace(response.body_mut(), silent);
            response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
            *self.stream.lock() = Some(Stream { body, framing });
            self.has_stream.store(true, Relaxed);
        }
    }

    /// Hyper flushes only when it has written all that it holds.
    pub fn note_flush(&self) {
        self.is_head_sent.store(self.has_stream.load(Relaxed), Relaxed);
    }

    /// The stream, once hyper has nothing left to write. Ask after each poll of the connection.
    pub fn take(&self) -> Option<Stream> {
        self.is_head_sent.load(Relaxed).then(|| self.stream.lock().take()).flatten()
    }
}

impl Stream {
    /// Until it ends, or the client hangs up.
    pub async fn send(
        mut self,
        mut socket: Pin<&mut (impl AsyncRead + AsyncWrite)>,
    ) -> io::Result<()> {
        let mut ignored = [0; 64];
        loop {
            let frame = tokio::select! {
                frame = self.body.frame() => frame,
                read = socket.read(&mut ignored) => if read? == 0 { return Ok(()) } else { continue },
            };
            // An empty chunk is the last.
            let data = frame.and_then(|frame| frame.ok()?.into_data().ok()).unwrap_or_default();
            if self.framing == Framing::Chunked {
                let size = format!("{:X}\r\n", data.len());
                socket.write_all(&[size.as_bytes(), &data, b"\r\n"].concat()).await?;
            } else {
                socket.write_all(&data).await?;
            }
            if data.is_empty() {
                return socket.shutdown().await;
            }
        }
    }
}
