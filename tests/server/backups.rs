//! The steps of docs/stores.md, run as they stand, under writes.

use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

use crate::faults::{Ledger, play_until_refused};
use crate::rooms::{join, open};
use crate::support::*;

/// Runs the first (0) or second (1) block of commands under `heading`, in `folder`.
fn follow(heading: &str, block: usize, folder: &Path, redis_port: u16) {
    let section = include_str!("../../docs/stores.md").split(heading).nth(1).unwrap();
    let script = section.split("```sh\n").nth(block + 1).unwrap().split("```").next().unwrap();
    let script = script.replace("6379", &redis_port.to_string());
    let script = script.replace("bulpgia ", concat!("'", env!("CARGO_BIN_EXE_bulpgia"), "' "));
    let mut shell = isolated("/bin/sh", &["-ec", &script]);
    shell.env("BULPGIA_STORE", "games.db");
    let output = finish(shell.env("PATH", env!("PATH")).current_dir(folder), b"");
    assert!(output.status.success(), "{output:?}");
}

/// Runs `back_up` under load and then crashes the server. Returns what was acknowledged before it began.
fn under_writes(server: Server, back_up: impl Fn() + Sync) -> Vec<(Resource, usize)> {
    let ledger = Ledger::default();
    let length = || ledger.lock().unwrap().len();
    let before = at_once(5, |index| {
        if index > 0 {
            play_until_refused(&server, &ledger);
            return 0;
        }
        eventually("the load is up", || length() > 600);
        let before = length();
        back_up();
        let after = length();
        eventually("play has gone on", || length() > after + 100);
        signal(&server.child, "KILL");
        before
    });
    ledger.into_inner().unwrap()[..before[0]].to_vec()
}

fn assert_all_back(server: &Client, acknowledged: Vec<(Resource, usize)>) {
    for (game, guesses) in acknowledged {
        assert!(game.via(server).get().expect(200)["guesses"].as_array().unwrap().len() >= guesses);
    }
}

fn assert_private(file: &Path) {
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_sqlite_backup_restores_every_game() {
    let store = Store::sqlite();
    store.link_to_another_folder();
    let (file, server) = (store.file(), store.serve(&[]));
    let folder = file.parent().unwrap();
    let daily = |server: &Server| {
        server.game(json!({"daily": "2026-03-01", "length": 10})).resign()["secret"].take()
    };
    let code = daily(&server);
    let acknowledged = under_writes(server, || follow("Backing up SQLite", 0, folder, 0));
    assert_private(&folder.join("backup.db"));
    std::fs::write(&file, "lost").unwrap();

    follow("Backing up SQLite", 1, folder, 0);
    let server = store.serve(&[]);
    let copy = rusqlite::Connection::open(folder.join("backup.db")).unwrap();
    let held: u32 = copy.query_row("SELECT held FROM meta", [], |row| row.get(0)).unwrap();
    assert_eq!(server.metric("games_held"), f64::from(held), "the old log was replayed");
    assert_eq!(daily(&server), code);
    assert_all_back(&server, acknowledged);
}

#[test]
fn a_backup_that_cannot_be_made_says_why_and_touches_nothing() {
    let store = Store::sqlite();
    let (url, file) = (store.url(), store.file().display().to_string());
    let copy = format!("{file}.copy");
    assert!(refusal(&["backup", "--store", &url, &copy]).contains("there is no store at"));
    store.serve(&[]).stop();
    for (args, cause) in [
        ([&url, &file], "exists already"),
        ([&url, &format!("{file}.missing/copy")], "No such file"),
        ([&"redis://:hunter2@localhost".to_owned(), &copy], "redis-cli --rdb"),
    ] {
        assert!(refusal(&["backup", "--store", args[0], args[1]]).contains(cause));
    }
    assert_eq!(std::fs::read_dir(store.file().parent().unwrap()).unwrap().count(), 1);
}

#[test]
fn a_restore_keeps_what_it_replaces_and_refuses_what_would_lose_games() {
    let store = Store::sqlite();
    let (url, file) = (store.url(), store.file().display().to_string());
    let [backup, damaged] = ["backup", "damaged"].map(|name| format!("{file}.{name}"));
    let run = |command| finish(&mut binary(&[command, "--store", &url, &backup]), b"");
    let server = store.serve(&[]);
    let early = server.game(json!({}));
    assert!(run("backup").status.success());
    let late = server.game(json!({"secret": SECRET}));
    assert!(refusal(&["restore", "--store", &url, &backup]).contains("stop every server"));
    late.guess(WRONG).expect(200);
    drop(server);

    let bytes = std::fs::read(&backup).unwrap();
    std::fs::write(&damaged, &bytes[..bytes.len() / 2]).unwrap();
    for (source, cause) in [(&damaged, "malformed"), (&file, "same file"), (&url, "No such file")] {
        assert!(refusal(&["restore", "--store", &url, source]).contains(cause), "{cause}");
    }
    // Only root can give a file away. For others, the owner stays their own.
    std::os::unix::fs::chown(&file, Some(65532), Some(65532)).ok();
    let owner = || std::fs::metadata(&file).map(|file| (file.uid(), file.gid())).unwrap();
    let (before, said) = (owner(), String::from_utf8(run("restore").stdout).unwrap());
    assert_eq!(owner(), before);
    assert_private(&store.file());

    let kept = said.trim_end().trim_end_matches('.').rsplit(' ').next().unwrap();
    let [restored, replaced] = [store.serve(&[]), Server::start(&["--store", kept])];
    assert_eq!([&early, &late].map(|game| game.via(&restored).get().status), [200, 404]);
    late.via(&replaced).get().has(json!({"guesses_left": 11}));

    assert!(finish(&mut binary(&["restore", &backup]), b"").status.success());
    early.via(&Server::start(&["--lan"])).get().expect(200);
}

#[test]
fn after_a_restore_a_newcomer_does_not_get_a_lost_players_game() {
    let store = Store::sqlite();
    let backup = data_home().join("backup.db");
    let run = |command| finish(binary(&[command, "--store", &store.url()]).arg(&backup), b"");
    let server = store.serve(&[]);
    let room = open(&server, json!({}));
    let ann = join(&room, "Ann");
    assert!(run("backup").status.success());
    let bob = join(&room, "Bob");
    drop(server);
    assert!(run("restore").status.success());

    let server = store.serve(&[]);
    let cyd = join(&room.via(&server), "Cyd");
    bob.via(&server).post("resign", "").fails(404, "game_not_found");
    server.send("DELETE", &bob.path, "").fails(404, "game_not_found");
    assert_eq!([ann, bob, cyd].map(|game| game.via(&server).get().status), [200, 404, 200]);
}

#[test]
#[ignore = "needs redis-server and redis-cli"]
fn a_redis_backup_restores_every_game() {
    let mut redis = Redis::start(&[
        "--appendonly",
        "yes",
        "--appendfsync",
        "always",
        "--repl-diskless-sync-delay",
        "0",
    ]);
    let serve = |redis: &Redis| Server::start(&["--store", &redis.url()]);
    let (folder, port) = (redis.folder.path().to_owned(), redis.port);
    let acknowledged = under_writes(serve(&redis), || follow("Backing up Redis", 0, &folder, port));
    assert_private(&folder.join("backup.rdb"));
    redis.run::<()>(&["FLUSHALL"]);
    redis.kill();

    follow("Backing up Redis", 1, &folder, port);
    redis.restart();
    // What is written after the restore has to last too.
    let later = serve(&redis).game(json!({}));
    redis.kill();
    redis.restart();
    assert_all_back(&serve(&redis), [acknowledged, vec![(later, 0)]].concat());
}
