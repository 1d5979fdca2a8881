//! How the client connects.

use ureq::Agent;
use ureq::http::Uri;
use ureq::tls::{Certificate, RootCerts, TlsConfig};

pub fn for_server(url: &str) -> Agent {
    let config = Agent::config_builder().http_status_as_error(false).max_redirects(0);
    // A proxy from the environment would look for the server on its own machine.
    let config = if is_loopback(url) { config.proxy(None) } else { config };
    let config =
        if url.starts_with("http://") { config } else { config.tls_config(system_trust()) };
    config.build().into()
}

/// For any of this machine's own addresses, which no proxy should be asked for.
pub fn for_this_machine() -> Agent {
    for_server("http://localhost")
}

pub fn is_loopback(url: &str) -> bool {
    let url = url.parse::<Uri>().unwrap_or_default();
    let host = url.host().unwrap_or_default().trim_matches(['[', ']']).to_ascii_lowercase();
    host.rsplit('.').next() == Some("localhost")
        || host.parse().is_ok_and(|ip: std::net::IpAddr| ip.is_loopback() || ip.is_unspecified())
}

/// The system's authorities, or those in `SSL_CERT_FILE`. A system with none gets the public ones.
fn system_trust() -> TlsConfig {
    let found = rustls_native_certs::load_native_certs().certs;
    let found: Vec<_> = found.iter().map(|der| Certificate::from_der(der).to_owned()).collect();
    let roots =
        if found.is_empty() { RootCerts::WebPki } else { RootCerts::new_with_certs(&found) };
    #[expect(deprecated, reason = "it lacks only post-quantum key exchange, and builds far faster")]
    let provider = rustls::crypto::ring::default_provider().into();
    TlsConfig::builder().root_certs(roots).unversioned_rustls_crypto_provider(provider).build()
}
