//! Who sent a request.

use std::convert::Infallible;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName};
use tokio_util::sync::CancellationToken;

use super::App;
use crate::api::Limit;
use crate::service::{Caller, Client};

pub const FORWARDED_FOR: HeaderName = HeaderName::from_static("x-forwarded-for");

/// The other end of a request's connection, as an extension of the request.
#[derive(Clone)]
pub struct Peer {
    pub address: IpAddr,
    pub input_ended: CancellationToken,
    /// If set, the connection is served only to say so.
    pub refusal: Option<Limit>,
}

impl Peer {
    pub fn at(address: IpAddr) -> Self {
        Self { address, input_ended: CancellationToken::new(), refusal: None }
    }
}

/// True if a program on this machine sent the request for itself, and not as a proxy.
pub fn is_from_this_machine(parts: &Parts) -> bool {
    let peer = parts.extensions.get::<Peer>();
    peer.is_some_and(|peer| peer.address.to_canonical().is_loopback())
        && !parts.headers.contains_key(FORWARDED_FOR)
}

impl FromRequestParts<Arc<App>> for Caller {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Infallible> {
        let peer = parts.extensions.get().cloned();
        let Peer { address, input_ended, .. } =
            peer.unwrap_or_else(|| Peer::at(Ipv4Addr::UNSPECIFIED.into()));
        let forwarded = forwarded_for(&parts.headers, app.settings.trusted_proxies);
        // The guard has refused a wrong key.
        let has_api_key = app.has_api_key(&parts.headers).unwrap_or(false);
        Ok(Self { client: Client::at(forwarded.unwrap_or(address)), has_api_key, input_ended })
    }
}

/// Each trusted proxy appends the address that it heard from. What is further left, a client wrote.
fn forwarded_for(headers: &HeaderMap, trusted_proxies: usize) -> Option<IpAddr> {
    let lines = headers.get_all(FORWARDED_FOR).into_iter().rev();
    let hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
    hops.take(trusted_proxies).map_while(parse_hop).last()
}

fn parse_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = std::str::from_utf8(hop).ok()?.trim();
    hop.parse::<SocketAddr>()
        .map(|with_port| with_port.ip())
        .or_else(|_| hop.trim_matches(['[', ']']).parse())
        .ok()
}
