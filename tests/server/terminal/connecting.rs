//! How `bulpgia play` reaches a server: proxies, logins, redirects and TLS.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;

use super::*;

#[test]
fn a_server_that_is_not_there_is_one_clear_line() {
    let address = Server::start(&[]).address.clone();
    assert!(refusal(&["play", "--server", &address]).contains("cannot reach the server"));
}

#[test]
fn a_server_on_loopback_is_reached_directly_whatever_proxy_is_set() {
    let (server, proxy) = (Server::start(&[]), format!("http://{}", Server::start(&[]).address));
    let mut command = binary(&["play", "--server", &server.address]);
    let output =
        finish(command.envs(["ALL_PROXY", "http_proxy"].map(|name| (name, &proxy))), b"quit");
    assert!(output.status.success(), "{output:?}");
}

/// A server that answers one request with a redirect, on whatever `wrap` makes of the connection.
fn redirecting<S: Read + Write>(wrap: impl Fn(TcpStream) -> S + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten().map(wrap) {
            let reply = "HTTP/1.1 301 Moved\r\nLocation: https://moved.example/games\r\nContent-Length: 0\r\n\r\n";
            if stream.read(&mut [0; 4096]).is_ok() && stream.write_all(reply.as_bytes()).is_ok() {
                stream.read_to_end(&mut Vec::new()).ok();
            }
        }
    });
    address
}

#[test]
fn a_redirect_is_named() {
    let line = refusal(&["play", "--server", &redirecting(|stream| stream)]);
    assert!(line.contains("redirects to https://moved.example/games"), "{line}");
}

#[test]
#[ignore = "needs openssl"]
#[expect(deprecated, reason = "this is how to get the provider that is compiled in")]
fn https_trusts_the_certificates_that_the_system_does() {
    use rustls::pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject};

    let folder = tempfile::TempDir::new().unwrap();
    for (is_authority, said) in [(false, "redirects to"), (true, "basicConstraints=CA:FALSE")] {
        let [key, certificate] = self_signed(&folder, is_authority);
        let chain = vec![CertificateDer::from_pem_file(&certificate).unwrap()];
        let config = rustls::ServerConfig::builder().with_no_client_auth();
        let config = Arc::new(
            config.with_single_cert(chain, PrivateKeyDer::from_pem_file(key).unwrap()).unwrap(),
        );
        let address = redirecting(move |stream| {
            rustls::StreamOwned::new(rustls::ServerConnection::new(config.clone()).unwrap(), stream)
        });
        let args = ["play", "--server", &format!("https://{address}")];
        assert!(refusal(&args).contains("certificate"));
        let trusted = finish(binary(&args).env("SSL_CERT_FILE", certificate), b"");
        assert!(String::from_utf8_lossy(&trusted.stderr).contains(said), "{trusted:?}");
    }
}

/// A listener that refuses each request, and reports how it began.
fn recording() -> (String, std::sync::mpsc::Receiver<String>) {
    let (listener, (report, heard)) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), std::sync::mpsc::channel());
    let address = listener.local_addr().unwrap().to_string();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let (mut start, mut piece) = (String::new(), [0; 4096]);
            // A head may come in pieces. A TLS or SOCKS handshake has no blank line to wait for.
            while !start.contains("\r\n\r\n")
                && !start.starts_with(['\x16', '\x05'])
                && let Ok(count @ 1..) = stream.read(&mut piece)
            {
                start += &String::from_utf8_lossy(&piece[..count]);
            }
            report.send(start).ok();
            stream.write_all(b"HTTP/1.1 403 No\r\nContent-Length: 0\r\n\r\n").ok();
        }
    });
    (address, heard)
}

/// The one line that `play` fails with.
fn failure_with(server: &str, variables: &[(&str, &str)]) -> String {
    let output = finish(binary(&["play", "--server", server]).envs(variables.to_vec()), b"");
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn the_proxy_follows_the_servers_scheme() {
    // A stock Squid refuses a `CONNECT` to port 80.
    for (scheme, own, other, request) in [
        ("http", "http_proxy", "https_proxy", "POST http://game.invalid/games "),
        ("https", "HTTPS_PROXY", "http_proxy", "CONNECT game.invalid:443 "),
    ] {
        let ((right, asked), (wrong, not_asked)) = (recording(), recording());
        let variables = [(own, &*right), (other, &*wrong), ("ALL_PROXY", &*wrong)];
        failure_with(&format!("{scheme}://game.invalid"), &variables);
        assert!(asked.try_recv().unwrap().starts_with(request));
        assert!(not_asked.try_recv().is_err());
    }
}

#[test]
fn a_proxy_is_reached_over_tls_or_socks() {
    for (scheme, first_bytes) in [("https", "\x16\x03"), ("socks5h", "\x05")] {
        let (proxy, asked) = recording();
        let line =
            failure_with("game.invalid", &[("all_proxy", &format!("{scheme}://me:hush@{proxy}"))]);
        assert!(line.contains("cannot reach the server") && !line.contains("hush"), "{line}");
        assert!(asked.try_recv().unwrap().starts_with(first_bytes), "{scheme}");
    }
}

#[test]
fn a_login_in_the_address_is_decoded() {
    // `me:p@ss`, and `me:`.
    for (login, sent) in [("me:p%40ss", "bWU6cEBzcw=="), ("m%65", "bWU6")] {
        let (address, heard) = recording();
        failure_with(&format!("http://{login}@{address}"), &[]);
        let request = heard.try_recv().unwrap();
        assert!(request.contains(&format!("authorization: Basic {sent}\r\n")), "{request}");
    }
}
