//! `bulpgia play`, through pipes.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;

use crate::support::*;

fn play(args: &[&str], input: impl AsRef<[u8]>) -> String {
    let output = finish(binary(&["play"]).args(args), input.as_ref());
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(!text.contains('\x1b'), "{text}");
    text
}

fn code_in(text: &str) -> &str {
    text.split("The code was ").nth(1).unwrap().trim_end_matches(".\n")
}

#[test]
fn a_game_goes_alike_with_and_without_a_server() {
    let server = Server::start(&[]);
    let seeded = ["--seed", "terminal", "--max-guesses", "3"];
    let quit = play(&seeded, "quit\n");
    let secret = code_in(&quit);
    let input = format!(
        "r b\n\nrbgp\n\x1b[2J x x x\nhint\n[\"r\",\"r\",\"r\",\"r\"]\nאדום כחול ירוק ורוד\r\n{secret}\n"
    );
    let won = play(&seeded, &input);
    for line in [
        "this one has 2.",
        "purple or pink",
        "Hint: red red blue green (1296 codes left)",
        "red blue green pink\nBul: ",
    ] {
        assert!(won.contains(line), "{won}");
    }
    assert!(won.ends_with(&format!("Bul: 4, Pgia: 0\nYou win! The code was {secret}.\n")));
    let lost = play(&seeded, "rrrr\n".repeat(9));
    assert!(
        lost.ends_with(&format!("You lose! The code was {secret}.\n"))
            && lost.matches(", Pgia: ").count() == 3
    );

    let remote = [seeded.as_slice(), &["--server", &server.address]].concat();
    assert_eq!(
        [play(&remote, "quit"), play(&remote, &input), play(&remote, "rrrr\n".repeat(9))],
        [quit.clone(), won, lost]
    );
}

#[test]
fn the_rules_and_the_daily_code_come_from_flags() {
    let server = Server::start(&["--daily-key", "k"]);
    eventually("both games start within one day", || {
        let text = play(
            &["--daily", "--server", &server.address, "--preset", "digits", "--length", "7"],
            "quit",
        );
        pegs(code_in(&text))
            == server.game(json!({"daily": true, "preset": "digits", "length": 7})).resign()["secret"]
    });
    assert!(
        play(
            &["--hard", "--colors", "tea,coffee", "--seed", "x", "--length", "9"],
            "ttttttttt\nttttttttt"
        )
        .contains("In hard mode")
    );
}

#[test]
fn the_end_of_input_is_a_clean_exit_whatever_came_before() {
    let text = play(&[], [b"\xff\xfe\n".as_slice(), &[b'r'; 10_000], b"\n"].concat());
    assert!(
        text.matches("is not a color here").count() == 2 && !text.contains("The code was"),
        "{text}"
    );
}

#[test]
fn pegs_are_colored_only_where_color_is_wanted() {
    let is_colored = |variables: &[(&str, &str)]| {
        finish(binary(&["play"]).envs(variables.to_vec()), b"").stdout.contains(&0x1b)
    };
    assert!(is_colored(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_colored(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn in_reverse_a_wrong_score_is_mended() {
    let server = Server::start(&[]);
    let input = "what\n3 1\n0,0\n0 0\nundo\nBul: 0, Pgia: 4\n4\n";
    let text = play(&["--reverse"], input);
    for line in
        ["cannot occur", "No code fits the scores up to guess 2.", "I found it in 2 guesses."]
    {
        assert!(text.contains(line), "{text}");
    }
    assert_eq!(play(&["--reverse", "--server", &server.address], input), text);
    assert!(play(&["--reverse", "--max-guesses", "1"], "1 1").ends_with("You win!\n"));
}

#[test]
fn in_reverse_labels_decide_and_a_doubt_is_a_question() {
    let text = play(&["--reverse"], "4B\n4 goats\n4 cows\n");
    assert!(text.contains("Is that 4 bul") && text.contains("'goats'"), "{text}");
    assert!(text.contains("Guess 2:") && !text.contains("I found it"), "{text}");
}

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
    let [key, certificate] = self_signed(&folder);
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
    assert!(String::from_utf8_lossy(&trusted.stderr).contains("redirects to"), "{trusted:?}");
}
