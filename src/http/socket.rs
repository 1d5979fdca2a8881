//! A connection's socket, as it is lent to hyper.

use std::io;
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio_io_timeout::TimeoutWriter;

use super::handover::Handover;

/// Without a timeout on writes, a client that stops reading would keep its place for ever.
pub type Socket<'a> = Pin<&'a mut TimeoutWriter<TcpStream>>;

pub struct Lent<'a> {
    pub socket: Socket<'a>,
    pub handover: &'a Handover,
    /// Whether a request is waiting for its response.
    pub is_answering: &'a AtomicBool,
}

impl Lent<'_> {
    /// Hyper can watch for this itself, but takes a new buffer of 8 KB for it in every request.
    fn has_hung_up(&self, cx: &mut Context<'_>) -> bool {
        let peeked = self.socket.get_ref().poll_peek(cx, &mut ReadBuf::new(&mut [0]));
        matches!(peeked, Poll::Ready(Ok(0) | Err(_)))
    }
}

impl AsyncRead for Lent<'_> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        self.socket.as_mut().poll_read(cx, buffer)
    }
}

impl AsyncWrite for Lent<'_> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.socket.as_mut().poll_write(cx, bytes)
    }

    /// Hyper calls this before each wait. The error drops the request, and with it any search.
    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        if self.is_answering.load(Relaxed) && self.has_hung_up(cx) {
            return Poll::Ready(Err(io::ErrorKind::ConnectionAborted.into()));
        }
        ready!(self.socket.as_mut().poll_flush(cx))?;
        self.handover.note_flush();
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.socket.as_mut().poll_shutdown(cx)
    }
}
