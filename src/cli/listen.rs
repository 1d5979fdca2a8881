//! `--listen`: the address that `serve` binds, and that `health` asks.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};

use clap::Args;
use tokio::net::{TcpListener, TcpSocket};

use super::Failure;

const BACKLOG: u32 = 4096;

#[derive(Args)]
pub struct ListenArgs {
    /// Where the server listens: HOST:PORT, PORT for this machine alone, or :PORT for all interfaces; port 0 picks a free one [default: 127.0.0.1:8080, or 0.0.0.0:$PORT if PORT is set]
    #[arg(long, env = "BULPGIA_LISTEN", value_name = "ADDR")]
    listen: Option<String>,
}

impl ListenArgs {
    /// Of a name's addresses, IPv4 comes first.
    pub fn resolve(&self) -> Result<SocketAddr, Failure> {
        let lowest = |all: std::vec::IntoIter<_>| all.min().ok_or(io::ErrorKind::NotFound.into());
        self.address().to_socket_addrs().and_then(lowest).map_err(|cause| self.failure(&cause))
    }

    /// With `is_for_lan`, an address that only this machine reaches gives its port alone.
    pub fn bind(&self, is_for_lan: bool) -> Result<TcpListener, Failure> {
        let mut address = self.resolve()?;
        if is_for_lan && address.ip().is_loopback() {
            address.set_ip(Ipv4Addr::UNSPECIFIED.into());
        }
        let bind = || {
            let socket =
                if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
            socket.set_reuseaddr(cfg!(unix))?;
            socket.bind(address)?;
            socket.listen(BACKLOG)
        };
        bind().map_err(|cause| self.failure(&cause))
    }

    fn address(&self) -> String {
        let port = std::env::var("PORT").ok().filter(|port| !port.is_empty());
        let hosted = port.map(|port| format!("0.0.0.0:{port}"));
        let address = self.listen.clone().or(hosted).unwrap_or_else(|| "8080".to_owned());
        match address.trim().split_once(':') {
            None if address.trim().parse::<u32>().is_ok() => {
                format!("127.0.0.1:{}", address.trim())
            }
            Some(("", port)) if !port.contains(':') => format!("0.0.0.0:{port}"),
            _ => address,
        }
    }

    fn failure(&self, cause: &io::Error) -> Failure {
        let address = self.address();
        format!("cannot listen on {address}: {cause}; give another HOST:PORT with --listen").into()
    }
}

/// A server that listens on all interfaces is reached on loopback.
pub fn local_url(mut address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        address.set_ip(match address {
            SocketAddr::V4(_) => Ipv4Addr::LOCALHOST.into(),
            SocketAddr::V6(_) => Ipv6Addr::LOCALHOST.into(),
        });
    }
    format!("http://{address}")
}
