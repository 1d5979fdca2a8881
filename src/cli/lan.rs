//! `--lan`: the address at which others on this network reach this machine. Nothing is sent to find it.

use std::net::{IpAddr, SocketAddr, UdpSocket};

use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

/// How the interfaces of containers, virtual machines and VPNs are named, in lower case.
const VIRTUAL: &[&str] = &[
    "br-",
    "bridge",
    "cali",
    "cni",
    "docker",
    "flannel",
    "ipsec",
    "lxc",
    "lxd",
    "nordlynx",
    "podman",
    "ppp",
    "tailscale",
    "tap",
    "tun",
    "utun",
    "vbox",
    "veth",
    "virbr",
    "virtualbox",
    "vmnet",
    "vmware",
    "wg",
    "zerotier",
    "zt",
];

/// The addresses of a server that is bound to `bound`, the likeliest first, or why it has none.
pub fn addresses(bound: SocketAddr) -> Result<Vec<SocketAddr>, String> {
    if !bound.ip().is_unspecified() {
        return Ok(vec![bound]);
    }
    let interfaces = if_addrs::get_if_addrs()
        .map_err(|cause| format!("its network interfaces cannot be listed: {cause}"))?;
    let up = interfaces.iter().filter(|interface| interface.is_oper_up());
    let found = ranked(up.map(|interface| (&*interface.name, interface.ip())), default_route());
    if found.is_empty() {
        return Err("it is on no IPv4 network; connect it to one, and start again".into());
    }
    Ok(found.into_iter().map(|address| SocketAddr::new(address, bound.port())).collect())
}

/// This machine's address on its default route. Connecting a UDP socket only looks that up.
fn default_route() -> Option<IpAddr> {
    const RESERVED_FOR_EXAMPLES: &str = "198.51.100.1:9";
    let socket = UdpSocket::bind("0.0.0.0:0").ok()?;
    socket
        .connect(RESERVED_FOR_EXAMPLES)
        .and_then(|()| socket.local_addr())
        .ok()
        .map(|own| own.ip())
}

/// IPv4 alone, since pupils have to type it. A VPN often has the default route, so names come first.
fn ranked<'a>(
    interfaces: impl Iterator<Item = (&'a str, IpAddr)>,
    default_route: Option<IpAddr>,
) -> Vec<IpAddr> {
    let doubts = |(name, address): (&str, IpAddr)| {
        let IpAddr::V4(own) = address else { return None };
        let name = name.to_lowercase();
        let is_virtual =
            name.contains("vpn") || VIRTUAL.iter().any(|start| name.starts_with(start));
        let doubts =
            [own.is_link_local(), is_virtual, Some(address) != default_route, !own.is_private()];
        (!own.is_loopback()).then_some((doubts, address))
    };
    let mut found: Vec<_> = interfaces.filter_map(doubts).collect();
    found.sort_by_key(|&(doubts, _)| doubts);
    found.into_iter().map(|(_, address)| address).collect()
}

/// Black on white, whatever the terminal's own colors, since not every camera reads the reverse.
pub fn qr_code(url: &str) -> Option<String> {
    let drawing = QrCode::new(url).ok()?.render::<Dense1x2>().build();
    Some(drawing.lines().map(|line| format!("\x1b[30;107m{line}\x1b[0m\n")).collect())
}

#[cfg(test)]
mod tests {
    use super::ranked;

    #[test]
    fn a_real_network_comes_before_a_containers_or_a_vpns() {
        let mut interfaces = vec![
            ("lo", "127.0.0.1"),
            ("wlan0", "fd00::1"),
            ("eth1", "169.254.3.3"),
            ("docker0", "172.17.0.1"),
            ("vEthernet (WSL)", "172.20.0.1"),
            ("ProtonVPN", "10.2.0.2"),
            ("eth0", "203.0.113.9"),
            ("Wi-Fi", "192.168.1.20"),
        ];
        for (count, expected) in
            [(8, "192.168.1.20"), (7, "203.0.113.9"), (6, "172.17.0.1"), (2, "")]
        {
            interfaces.truncate(count);
            let parsed = interfaces.iter().map(|&(name, address)| (name, address.parse().unwrap()));
            assert_eq!(ranked(parsed, None).first(), expected.parse().ok().as_ref());
        }
    }
}
