//! The router as another program mounts it, with none of axum's types in its signature.

use std::convert::Infallible;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use axum::BoxError;
use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{ConnectInfo, OriginalUri};
use axum::http::header::AUTHORIZATION;
use axum::http::{Request, Response, request::Parts};
use futures_util::TryFutureExt;
use http_body::{Frame, SizeHint};

use super::Server;
use crate::http::Peer;

pub type ClientAddress = Arc<dyn Fn(&Parts) -> Option<IpAddr> + Send + Sync>;

/// A tower service of `http` requests with any body, from [`Server::service`].
#[derive(Clone, Debug)]
pub struct HttpService(pub(super) Server);

/// The body of an [`HttpService`]'s response.
#[derive(Debug, Default)]
pub struct ResponseBody(Body);

impl HttpService {
    fn peer(&self, head: &Parts) -> Peer {
        let Server { app, client_address, .. } = &self.0;
        let connected = head.extensions.get::<ConnectInfo<SocketAddr>>().map(|info| info.ip());
        let address = client_address.as_ref().and_then(|of| of(head)).or(connected);
        if address.is_none() && app.settings.trusted_proxies == 0 {
            self.0.no_address_warning.call_once(|| {
                tracing::warn!(
                    "requests come without an address, so all count as one client; use axum's \
                     into_make_service_with_connect_info, or the builder's client_address"
                )
            });
        }
        Peer::at(address.unwrap_or(Ipv4Addr::UNSPECIFIED.into()))
    }
}

impl<B> tower::Service<Request<B>> for HttpService
where
    B: HttpBody<Data = Bytes, Error: Into<BoxError>> + Send + 'static,
{
    type Response = Response<ResponseBody>;
    type Error = Infallible;
    type Future = Pin<Box<dyn Future<Output = Result<Self::Response, Infallible>> + Send>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: Request<B>) -> Self::Future {
        let (mut head, body) = request.into_parts();
        let peer = self.peer(&head);
        // The host's router has left its own pattern and parameters here, which would mix with ours.
        let original_uri = std::mem::take(&mut head.extensions).remove::<OriginalUri>();
        head.extensions.insert(original_uri.unwrap_or_else(|| OriginalUri(head.uri.clone())));
        head.extensions.insert(peer);
        if self.0.ignores_authorization {
            head.headers.remove(AUTHORIZATION);
        }
        let response = self.0.router.call(Request::from_parts(head, body));
        Box::pin(response.map_ok(|response| response.map(ResponseBody)))
    }
}

impl HttpBody for ResponseBody {
    type Data = Bytes;
    type Error = BoxError;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, BoxError>>> {
        Pin::new(&mut self.0).poll_frame(cx).map_err(axum::Error::into_inner)
    }

    fn is_end_stream(&self) -> bool {
        self.0.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.0.size_hint()
    }
}
