//! `--listen`: the address that `serve` binds, and that `health` asks.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};

use clap::Args;
use tokio::net::{TcpListener, TcpSocket};

use super::Failure;
use super::variables::variable;

const BACKLOG: u32 = 4096;

#[derive(Args)]
pub struct ListenArgs {
    /// Where the server listens: HOST:PORT, PORT for this machine alone, or :PORT for all interfaces; port 0 picks a free one [default: 127.0.0.1:8080, or :$PORT if PORT is set]
    #[arg(long, env = "BULPGIA_LISTEN", value_name = "ADDR")]
    listen: Option<String>,
}

impl ListenArgs {
    /// Of a name's addresses, IPv4 comes first.
    pub fn resolve(&self) -> Result<SocketAddr, Failure> {
        let lowest = |all: std::vec::IntoIter<_>| all.min().ok_or(io::ErrorKind::NotFound.into());
        self.address().to_socket_addrs().and_then(lowest).map_err(|cause| self.failure(&cause))
    }

    /// With `is_for_lan`, an address that only this machine reaches gives its port alone. Also returns
    /// the address to show, which for all interfaces is `0.0.0.0`.
    pub fn bind(&self, is_for_lan: bool) -> Result<(TcpListener, SocketAddr), Failure> {
        let mut address = self.resolve()?;
        let is_everywhere =
            is_all_interfaces(&self.given()) || is_for_lan && address.ip().is_loopback();
        let bound = if is_everywhere {
            address.set_ip(Ipv4Addr::UNSPECIFIED.into());
            match bind((Ipv6Addr::UNSPECIFIED, address.port()).into()) {
                // This machine has no IPv6.
                Err(cause) if cause.kind() != io::ErrorKind::AddrInUse => bind(address),
                bound => bound,
            }
        } else {
            bind(address)
        };
        let listener = bound.map_err(|cause| self.failure(&cause))?;
        address.set_port(listener.local_addr()?.port());
        Ok((listener, address))
    }

    fn given(&self) -> String {
        let hosted = || Some(format!(":{}", variable("PORT")?));
        self.listen.clone().or_else(hosted).map_or("8080".into(), |given| given.trim().to_owned())
    }

    fn address(&self) -> String {
        match self.given() {
            port if port.parse::<u32>().is_ok() => format!("127.0.0.1:{port}"),
            port if is_all_interfaces(&port) => format!("0.0.0.0{port}"),
            address => address,
        }
    }

    fn failure(&self, cause: &io::Error) -> Failure {
        let address = self.address();
        format!("cannot listen on {address}: {cause}; give another HOST:PORT with --listen").into()
    }
}

/// As in `:8080`.
fn is_all_interfaces(given: &str) -> bool {
    given.strip_prefix(':').is_some_and(|port| !port.contains(':'))
}

fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    if address.ip() == Ipv6Addr::UNSPECIFIED {
        socket2::SockRef::from(&socket).set_only_v6(false)?;
    }
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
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
