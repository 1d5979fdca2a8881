use std::net::IpAddr;

use tokio_util::sync::CancellationToken;

/// Who sent a request, and whether they may still be waiting for its reply.
#[derive(Clone)]
pub struct Caller {
    pub client: Client,
    pub has_api_key: bool,
    /// Cancelled when the client stops sending. It has gone, or it only reads from now on, as
    /// `nc -N` does: the two look the same.
    pub input_ended: CancellationToken,
}

/// Who is asking, as far as an address tells. An IPv6 customer gets a whole /64, so that is one client.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Client {
    V4(u32),
    V6(u64),
}

impl Client {
    pub fn at(address: IpAddr) -> Self {
        match address.to_canonical() {
            IpAddr::V4(address) => Self::V4(address.to_bits()),
            IpAddr::V6(address) => Self::V6((address.to_bits() >> 64) as u64),
        }
    }
}
