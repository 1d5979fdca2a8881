//! How the client connects.

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::percent_decode_str;
use ureq::http::header::AUTHORIZATION;
use ureq::http::{HeaderValue, Request, Response, Uri};
use ureq::middleware::MiddlewareNext;
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::{Agent, Body, Proxy, ProxyProtocol, SendBody};

use crate::cli::Setback;

pub fn for_server(url: &str) -> Result<Agent, Setback> {
    let uri = url.parse::<Uri>().unwrap_or_default();
    // A proxy would look for a server on loopback on its own machine.
    let proxy = if is_loopback(url) { None } else { proxy_for(&uri)? };
    let needs_tls = uri.scheme_str() != Some("http")
        || proxy.as_ref().is_some_and(|proxy| proxy.protocol() == ProxyProtocol::Https);
    let config = Agent::config_builder().http_status_as_error(false).max_redirects(0);
    let config = config.proxy(proxy).middleware(log_in);
    Ok(if needs_tls { config.tls_config(system_trust()) } else { config }.build().into())
}

/// For any of this machine's own addresses, which no proxy should be asked for.
pub fn for_this_machine() -> Result<Agent, Setback> {
    for_server("http://localhost")
}

/// The variables as curl reads them. Ureq would ignore the scheme, and skip a proxy that it cannot use.
fn proxy_for(server: &Uri) -> Result<Option<Proxy>, Setback> {
    let variable = |name: &str| {
        let value = |name: String| Some((std::env::var(&name).ok()?, name));
        let spellings = [name.to_owned(), name.to_uppercase()];
        spellings.into_iter().filter_map(value).find(|(value, _)| !value.trim().is_empty())
    };
    let exceptions = variable("no_proxy").unwrap_or_default().0;
    let exceptions = exceptions.split(',').map(str::trim);
    let direct =
        exceptions.fold(Proxy::builder(ProxyProtocol::Http), |all, host| all.no_proxy(host));
    let own = format!("{}_proxy", server.scheme_str().unwrap_or("http"));
    let chosen = variable(&own).or_else(|| variable("all_proxy"));
    let Some((address, name)) =
        chosen.filter(|_| !direct.build().is_ok_and(|direct| direct.is_no_proxy(server)))
    else {
        return Ok(None);
    };
    match Proxy::new(address.trim()) {
        Ok(proxy) if matches!(proxy.protocol(), ProxyProtocol::Http | ProxyProtocol::Https) => {
            Ok(Some(proxy))
        }
        // The address is not repeated, since it may hold a password.
        _ => Err(Setback::Fatal(format!(
            "{name} is not an http:// or https:// proxy, and SOCKS is not supported; change it, or list the server in no_proxy"
        ))),
    }
}

/// Ureq would send an address's login without decoding it.
fn log_in(
    mut request: Request<SendBody>,
    next: MiddlewareNext,
) -> Result<Response<Body>, ureq::Error> {
    if let Some((login, _)) =
        request.uri().authority().and_then(|all| all.as_str().rsplit_once('@'))
    {
        let login = if login.contains(':') { login.to_owned() } else { format!("{login}:") };
        let login = BASE64_STANDARD.encode(percent_decode_str(&login).collect::<Vec<_>>());
        let header =
            HeaderValue::try_from(format!("Basic {login}")).map_err(ureq::http::Error::from)?;
        request.headers_mut().insert(AUTHORIZATION, header);
    }
    next.handle(request)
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
