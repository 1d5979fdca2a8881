//! `bulpgia export`, and the recipes of docs/results.md.

use std::process::{Output, Stdio};

use crate::rooms::{join, open};
use crate::support::*;

on_stores!(each_line_is_what_its_player_would_be_shown: sqlite redis cluster);
on_stores!(a_corrupt_record_is_named_and_skipped: sqlite redis);

fn run(store: &Store, more: &[&str]) -> Output {
    if !matches!(store, Store::Sqlite(_)) {
        store.nodes().iter().for_each(|node| node.run(&["ACL", "SETUSER", "bulpgia", "+scan"]));
    }
    finish(binary(&["export", "--store", &store.url()]).args(more), b"")
}

fn parsed(text: &[u8]) -> Vec<Value> {
    str::from_utf8(text).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn export(store: &Store, more: &[&str]) -> Vec<Value> {
    let output = run(store, more);
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    parsed(&output.stdout)
}

fn each_line_is_what_its_player_would_be_shown(store: &Store) {
    set_clock("2024-03-01T23:59:30Z".parse::<jiff::Timestamp>().unwrap().as_millisecond());
    let server = store.app();
    let [won, playing, _untouched] = [(); 3].map(|()| server.game(json!({"secret": SECRET})));
    won.guess(json!({"guess": SECRET, "by": "Ann"})).expect(200);
    let duel = server.duel(json!({"name": "Ann", "secret": WRONG, "key": "the-key-of-the-duel"}));
    duel.join(json!({"secret": SECRET})).resign();
    let rematch = server.seated(duel.post("rematch", json!({"secret": WRONG})));
    let room = open(&server, json!({"title": "5b", "secret": SECRET, "pin": true}));
    let [winner, quitter] = ["Ann", "Bob"].map(|name| join(&room, name));
    winner.guess(SECRET).expect(200);
    quitter.resign();
    store.advance(HOUR);
    playing.guess(WRONG).expect(200);
    let late = server.duel(json!({"name": "Cy", "secret": WRONG, "seconds_first_round": 1}));
    late.join(json!({"secret": SECRET}));
    late.guess(WRONG).expect(200);

    let lines = export(store, &[]);
    assert_eq!(lines.len(), 6, "nobody guessed in {} or {}", duel.id, rematch.id);
    let line = |of: &Resource, player: Value| {
        lines.iter().find(|line| line["id"] == *of.id && line["player"] == player).unwrap()
    };
    let none = Value::Null;
    for (game, line) in [
        (&won, line(&won, none.clone())),
        (&playing, line(&playing, none)),
        (&winner, line(&room, 0.into())),
        (&quitter, line(&room, 1.into())),
    ] {
        let shown = game.get().expect(200);
        for field in "mode rules guesses status hints_used created_at finished_at secret".split(' ')
        {
            assert_eq!(line[field], shown[field], "{field}");
        }
        server
            .post(
                "/analysis",
                json!({"rules": line["rules"], "guesses": line["guesses"], "advice": false}),
            )
            .expect(200);
    }
    let seat =
        json!({"kind": "room", "name": "Ann", "title": "5b", "round": 1, "rank": 1, "points": 12});
    assert_has(line(&room, 0.into()), &seat);
    // Its clock has run out by now, though no server has looked.
    let seat = json!({"kind": "duel", "name": "Cy", "status": "won", "secret": pegs(SECRET)});
    assert_has(line(&late, 0.into()), &seat);
    assert_has(line(&late, 1.into()), &json!({"status": "lost", "secret": pegs(WRONG)}));

    room.post("close", "").expect(200);
    room.post("next", json!({"keep_players": true})).expect(201);
    let counts = ["2024-03-01", "2024-03-02", "2024-03-03"]
        .map(|day| export(store, &["--since", day]).len());
    assert_eq!(counts, [8, 5, 0]);
}

fn a_corrupt_record_is_named_and_skipped(store: &Store) {
    let server = store.app();
    let [sound, corrupt] = [(); 2].map(|()| server.game(json!({})));
    sound.guess(WRONG).expect(200);
    store.overwrite(&corrupt.id, "garbage");
    let room = open(&server, json!({}));
    store.edit_room(&room.id, |head| head["room"] = "garbage".into());
    let output = run(store, &[]);
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(errors.contains(&corrupt.id) && errors.contains(&room.id), "{errors}");
    assert_eq!((output.status.code(), parsed(&output.stdout).len()), (Some(1), 1));
}

fn assert_read_as_it_is(store: &Store, format: &str) {
    let steps = crate::formats::load_sample(store, format);
    let state = || match store {
        Store::Sqlite(_) => files_of(store),
        _ => vec![store.nodes()[0].run(&["DUMP", "bulpgia:meta"])],
    };
    let (before, lines) = (state(), export(store, &[]));
    assert!(state() == before);
    let replies = steps.iter().take_while(|step| step["send"].is_null()).map(|step| &step["reply"]);
    let played: Vec<_> =
        replies.filter(|game| game["guesses"][0].is_object() && game["id"].is_string()).collect();
    assert!(played.len() > 3);
    for game in played {
        let id = game.get("room_id").unwrap_or(&game["id"]);
        let is_its_line = |line: &Value| line["id"] == *id && line["guesses"] == game["guesses"];
        assert!(lines.iter().any(is_its_line), "{format}: {game}");
    }
}

#[test]
fn sqlite_files_of_earlier_formats_are_read_as_they_are() {
    ["1", "2", "3"].iter().for_each(|format| assert_read_as_it_is(&Store::sqlite(), format));
}

#[test]
#[ignore = "needs redis-server"]
fn redis_stores_of_earlier_formats_are_read_as_they_are() {
    ["1", "2", "3"].iter().for_each(|format| assert_read_as_it_is(&Store::redis(), format));
}

#[test]
fn a_store_that_cannot_be_read_gets_one_line_and_is_left_untouched() {
    let [missing, newer, foreign] = [(); 3].map(|()| Store::sqlite());
    newer.serve(&[]).stop();
    newer.database().execute_batch("PRAGMA user_version = 999").unwrap();
    foreign.database().execute_batch("CREATE TABLE recipes (name)").unwrap();
    for (store, cause) in
        [(missing, "No such file"), (newer, "format 999"), (foreign, "another program's")]
    {
        let before = files_of(&store);
        assert!(refusal(&["export", "--store", &store.url()]).contains(cause));
        assert!(files_of(&store) == before);
    }
    assert!(refusal(&["export"]).contains("bulpgia/games.db"));
    assert!(refusal(&["export", "--store", "memory"]).contains("its own server"));
    assert!(refusal(&["export", "--since", "3/1/2026"]).contains("2026-03-01"));
}

#[test]
#[ignore = "needs redis-server"]
fn an_empty_or_newer_redis_gets_one_line_and_is_left_untouched() {
    let redis = Redis::start(&[]);
    assert!(refusal(&["export", "--store", &redis.url()]).contains("it is empty"));
    assert_eq!(redis.run::<u32>(&["DBSIZE"]), 0);
    redis.run::<()>(&["HSET", "bulpgia:meta", "format", "999"]);
    assert!(refusal(&["export", "--store", &redis.url()]).contains("format 999"));
}

fn files_of(store: &Store) -> Vec<Vec<u8>> {
    let files = std::fs::read_dir(store.file().parent().unwrap()).unwrap();
    files.map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect()
}

#[test]
fn it_goes_through_many_batches_and_a_closed_pipe_ends_it_quietly() {
    let store = Store::sqlite();
    store.app().game(json!({})).guess(WRONG).expect(200);
    let copies =
        "WITH RECURSIVE copy (number) AS (SELECT 1 UNION ALL SELECT number + 1 FROM copy LIMIT 999)
                  INSERT INTO records SELECT randomblob(16), sweep_at, record FROM copy, records";
    store.database().execute_batch(copies).unwrap();
    assert_eq!(export(&store, &[]).len(), 1000);
    let mut command = binary(&["export", "--store", &store.url()]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
#[ignore = "needs jq"]
fn the_recipes_print_what_the_manual_shows() {
    let (key, store) = ("the-key-of-the-operator", Store::sqlite());
    set_clock(jiff::Timestamp::now().as_millisecond() - 3 * DAY.as_millis() as i64);
    let past = store.app();
    let play_day = |request: Value, plays: &[(&str, &[&str])]| {
        let room = open(&past, request);
        for (name, codes) in plays {
            let game = join(&room, name);
            codes.iter().for_each(|code| drop(game.guess(json!({"guess": code})).expect(200)));
        }
        store.advance(DAY);
    };
    play_day(json!({"secret": SECRET}), &[("Eli", &[SECRET])]);
    play_day(json!({"secret": SECRET, "title": "5b"}), &[("Dana", &[SECRET]), ("Eli", &[])]);
    past.game(json!({"secret": SECRET})).guess(json!({"guess": WRONG, "by": "Dana"})).expect(200);
    play_day(json!({"secret": SECRET}), &[("Dana", &[SECRET]), ("Eli", &[WRONG, SECRET])]);
    let server = store.serve(&["--api-key", key]);
    server.duel(json!({"name": "Dana", "computer": "simple"})).guess(WRONG).expect(200);
    join(&open(&server, json!({"name": "Dana", "secret": SECRET})), "Eli").guess(WRONG).expect(200);

    let shell = |script: &str| {
        let script = script.replace("bulpgia ", concat!("'", env!("CARGO_BIN_EXE_bulpgia"), "' "));
        let script = script.replace("localhost:8080", &server.address);
        let mut shell = isolated("/bin/sh", &["-ec", &script]);
        shell.envs([("PATH", env!("PATH")), ("KEY", key), ("BULPGIA_STORE", &store.url())]);
        let output = finish(shell.current_dir(data_home()), b"");
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    shell("bulpgia backup backup.db");
    for recipe in include_str!("../../docs/results.md").split("```sh\n").skip(1) {
        let (script, rest) = recipe.split_once("```").unwrap();
        let shown = rest.strip_prefix("\n\n```json\n").and_then(|rest| rest.split("```").next());
        assert_eq!(shell(script), shown.unwrap_or_default());
    }
    let left = shell("bulpgia export");
    assert!(!left.contains("Dana") && left.matches("Eli").count() == 3, "{left}");
}
