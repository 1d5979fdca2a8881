//! What a server does with no flags, by whether others can reach it.

use std::os::unix::fs::PermissionsExt;

use crate::faults::{Ledger, assert_nothing_lost, play_until_refused};
use crate::support::*;

const SHARED: [&[&str]; 4] = [
    &["--listen", ":0"],
    &["--lan"],
    &["--public-url", "https://play.example.org/"],
    &["--trusted-proxies", "1"],
];

fn daily_code(server: &Server) -> Value {
    server.game(json!({"daily": "2026-03-01", "length": 10})).resign()["secret"].take()
}

fn kept_files() -> Vec<String> {
    let folder = data_home().join("bulpgia");
    assert_eq!(folder.metadata().unwrap().permissions().mode() & 0o777, 0o700);
    let files = std::fs::read_dir(folder).unwrap().map(Result::unwrap);
    let files =
        files.inspect(|file| assert_eq!(file.metadata().unwrap().permissions().mode() & 0o77, 0));
    files.map(|file| file.file_name().into_string().unwrap()).collect()
}

#[test]
fn a_shared_server_loses_no_guess_and_no_daily_code_to_kill_9() {
    let (ledger, mut codes) = (Ledger::default(), Vec::new());
    for flags in SHARED {
        let server = Server::start(flags);
        codes.push(daily_code(&server));
        let enough = ledger.lock().unwrap().len() + 50;
        at_once(4, |player| {
            if player > 0 {
                return assert!(play_until_refused(&server, &ledger).is_none());
            }
            eventually("the load is up", || ledger.lock().unwrap().len() >= enough);
            signal(&server.child, "KILL");
        });
    }
    assert!(codes.iter().all(|code| *code == codes[0]));
    let server = Server::start(SHARED[0]);
    assert_nothing_lost(&server, &ledger);

    let copy = data_home().join("copy.db");
    assert!(finish(binary(&["backup"]).arg(&copy), b"").status.success());
    assert_nothing_lost(&Server::start(&["--store", copy.to_str().unwrap()]), &ledger);
    let file = data_home().join("bulpgia/games.db");
    assert!(server.stop().lines().next().unwrap().contains(file.to_str().unwrap()));
    assert_eq!(kept_files(), ["games.db"]);
}

#[test]
fn a_server_in_memory_keeps_only_its_daily_key() {
    let home = data_home();
    let start = |_| Server::spawn(binary(&["--listen", "0"]).env("XDG_DATA_HOME", &home));
    let servers = at_once(4, start);
    let (game, code) = (servers[0].game(json!({})), daily_code(&servers[0]));
    assert!(servers.iter().all(|server| daily_code(server) == code));
    drop(servers);
    for flags in [&[][..], &["--lan", "--store", "memory"]] {
        let server = Server::start(flags);
        game.via(&server).get().fails(404, "game_not_found");
        assert_eq!(daily_code(&server), code);
    }
    assert_eq!(kept_files(), ["daily-key"]);
    assert_ne!(daily_code(&Store::sqlite().serve(&[])), code);
}

#[test]
fn a_data_folder_that_cannot_be_used_stops_only_a_shared_server() {
    let folder = data_home().join("bulpgia");
    std::fs::write(&folder, "a file").unwrap();
    assert!(refusal(&["--lan"]).contains("--store memory"));
    assert!(Server::start(&[]).stop().contains("the daily key cannot be kept"));

    std::fs::remove_file(&folder).unwrap();
    std::fs::create_dir_all(folder.join("games.db")).unwrap();
    assert!(refusal(&["--lan"]).contains("--store memory"));
    assert!(!refusal(&["--lan", "--api-key", "short"]).contains("--store"));
}

#[test]
fn a_shared_server_shows_its_metrics_only_to_its_own_machine() {
    let proxied = |server: &Server| server.with("x-forwarded-for", "127.0.0.1").get("/metrics");
    proxied(&Server::start(&[])).expect(200);
    for flags in SHARED {
        let server = Server::start(flags);
        server.get("/metrics").expect(200);
        proxied(&server).fails(401, "unauthorized");
    }
    let key = "the-key-of-the-operator";
    let server = Server::start(&["--lan", "--api-key", key]);
    server.get("/metrics").fails(401, "unauthorized");
    server.with("x-forwarded-for", "192.0.2.1").with_token(key).get("/metrics").expect(200);
}

#[test]
fn all_interfaces_include_ipv6_where_the_machine_has_it() {
    let has_ipv6 = std::net::TcpListener::bind("[::1]:0").is_ok();
    let hosted = Server::spawn(binary(&[]).env("PORT", "0"));
    let [lan, port_alone, ipv4] =
        [&["--lan"][..], &["--listen", ":0"], &["--listen", "0.0.0.0:0"]].map(Server::start);
    for (server, expected) in [(hosted, true), (lan, true), (port_alone, true), (ipv4, false)] {
        let port = server.address.strip_prefix("0.0.0.0:").unwrap();
        let ask = |host| Client::new(&format!("{host}:{port}")).try_send("GET", "/metrics", "");
        ask("127.0.0.1").unwrap().expect(200);
        assert_eq!(ask("[::1]").is_ok_and(|reply| reply.status == 200), expected && has_ipv6);
    }
}

#[test]
fn an_empty_variable_is_unset_unless_that_could_lose_games_or_open_the_server() {
    let help = finish(&mut binary(&["serve", "--help"]), b"").stdout;
    let words = str::from_utf8(&help).unwrap().split([' ', '=', ',', ']', '\n']);
    let (grave, harmless): (Vec<_>, Vec<_>) = words
        .filter(|word| word.starts_with("BULPGIA_"))
        .partition(|name| ["BULPGIA_STORE", "BULPGIA_PRIVATE"].contains(name));
    assert!(grave.len() == 2 && harmless.len() > 10);
    for (command, blank) in [(&[][..], ""), (&["serve"], " \r")] {
        let mut serve = binary(command);
        serve.envs(harmless.iter().map(|name| (name, blank))).env("PORT", "0");
        Server::spawn(&mut serve).game(json!({}));
        for name in &grave {
            let output = finish(binary(command).env(name, blank).env("PORT", "none"), b"");
            assert!(
                String::from_utf8(output.stderr).unwrap().contains(&format!("{name} is empty"))
            );
        }
    }
    let overridden = ["--listen", "0", "--store", "memory"];
    Server::spawn(binary(&overridden).env("BULPGIA_STORE", "")).game(json!({}));
}
