//! A connection's socket, which notices when the client stops sending.
//!
//! Hyper either drops a request when its input ends, and then `nc -N` gets no reply, or with
//! `half_close` never looks. Long searches and event streams need to know.

use std::io::{IoSlice, Result};
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio_io_timeout::TimeoutWriter;
use tokio_util::sync::CancellationToken;

pub struct Socket {
    /// Without a timeout on writes, a client that stops reading would stay connected for ever.
    stream: Pin<Box<TimeoutWriter<TcpStream>>>,
    input_ended: CancellationToken,
}

impl Socket {
    pub fn new(stream: TcpStream, write_timeout: Duration, input_ended: CancellationToken) -> Self {
        stream.set_nodelay(true).ok();
        let mut stream = TimeoutWriter::new(stream);
        stream.set_timeout(Some(write_timeout));
        Self { stream: Box::pin(stream), input_ended }
    }
}

type Polled<T> = Poll<Result<T>>;

impl AsyncRead for Socket {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context, buf: &mut ReadBuf) -> Polled<()> {
        self.stream.as_mut().poll_read(cx, buf)
    }
}

impl AsyncWrite for Socket {
    /// Hyper calls this before each wait, so the peek also wakes it when the input ends later.
    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Polled<()> {
        let peeked = self.stream.get_ref().poll_peek(cx, &mut ReadBuf::new(&mut [0]));
        if matches!(peeked, Poll::Ready(Ok(0) | Err(_))) {
            self.input_ended.cancel();
        }
        self.stream.as_mut().poll_flush(cx)
    }

    fn poll_write(mut self: Pin<&mut Self>, cx: &mut Context, buf: &[u8]) -> Polled<usize> {
        self.stream.as_mut().poll_write(cx, buf)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        bufs: &[IoSlice],
    ) -> Polled<usize> {
        self.stream.as_mut().poll_write_vectored(cx, bufs)
    }

    /// Otherwise hyper copies each reply into a buffer, which the connection then keeps.
    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Polled<()> {
        self.stream.as_mut().poll_shutdown(cx)
    }
}
