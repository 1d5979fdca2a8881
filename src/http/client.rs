//! Finds a request's client behind the trusted proxies.

use std::net::{IpAddr, SocketAddr};

use axum::http::{HeaderMap, HeaderName};

use crate::service::Client;

const FORWARDED_FOR: HeaderName = HeaderName::from_static("x-forwarded-for");

/// Each trusted proxy appends the address that it heard from. What is further left, a client wrote.
pub fn identify(peer: IpAddr, headers: &HeaderMap, trusted_proxies: usize) -> Client {
    let lines = headers.get_all(FORWARDED_FOR).into_iter().rev();
    let hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
    Client::at(hops.take(trusted_proxies).map_while(parse_hop).last().unwrap_or(peer))
}

fn parse_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = std::str::from_utf8(hop).ok()?.trim();
    hop.parse::<SocketAddr>()
        .map(|with_port| with_port.ip())
        .or_else(|_| hop.trim_matches(['[', ']']).parse())
        .ok()
}
