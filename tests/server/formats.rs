//! What earlier releases stored still opens, and what is not ours is left alone.
//!
//! The samples hold games of every mode, and duels and rooms in every state. They never change: a new
//! format gets a new folder. Each `expected` file has each record as the API showed it, and moves
//! that go on from there.

use std::path::PathBuf;

use crate::support::*;

const STORE_FORMAT: u32 = 4;
const FORMAT: u32 = 4;
const MINUTE_AFTER_FORMAT_3: i64 = 1_798_695_166_000;

on_stores!(a_store_of_format_1_opens_whole: sqlite redis);
on_stores!(a_store_of_format_2_opens_whole: sqlite redis);
on_stores!(a_store_of_format_3_opens_whole: sqlite redis);
on_stores!(rooms_that_format_2_made_from_a_closed_game_come_right: sqlite redis);

/// Fills `store` from the sample of `format`, and returns the steps that are expected of it.
pub fn load_sample(store: &Store, format: &str) -> Vec<Value> {
    let folder: PathBuf =
        [env!("CARGO_MANIFEST_DIR"), "tests/samples", &format!("format-{format}")].iter().collect();
    let read = |name| std::fs::read(folder.join(name)).unwrap();
    if let Store::Sqlite(_) = store {
        std::fs::write(store.file(), read("games.db")).unwrap();
        return serde_json::from_slice(&read("sqlite-expected.json")).unwrap();
    }
    let commands = read("redis-commands.json");
    for command in serde_json::from_slice::<Vec<Vec<String>>>(&commands).unwrap() {
        store.nodes()[0].run::<()>(&command.iter().map(String::as_str).collect::<Vec<_>>());
    }
    serde_json::from_slice(&read("redis-expected.json")).unwrap()
}

fn assert_step(server: &Client, step: &Value) -> Value {
    let client = step["token"].as_str().map_or(server.clone(), |token| server.with_token(token));
    let path = step["path"].as_str().unwrap();
    let reply =
        if step["send"].is_null() { client.get(path) } else { client.post(path, &step["send"]) };
    let mut expected = step["reply"].clone();
    // A cancelled duel's code used to show to anyone.
    if expected["reason"] == "cancelled" && step["token"].is_null() {
        expected["players"][0].as_object_mut().unwrap().remove("secret");
    }
    assert_has(&reply.body, &expected);
    reply.body
}

fn assert_upgraded_with_its_daily_key(store: &Store, server: &Client, steps: &[Value]) {
    let format = match store {
        Store::Sqlite(_) => store.database().query_row("PRAGMA user_version", [], |row| row.get(0)),
        _ => Ok(store.nodes()[0].run::<u32>(&["HGET", "bulpgia:meta", "format"])),
    };
    assert_eq!(format, Ok(STORE_FORMAT), "an older server would start on this store");
    let daily = &steps.iter().find(|step| step["reply"]["mode"] == "daily").unwrap()["reply"];
    let twin = server.game(json!({"daily": daily["daily"], "rules": daily["rules"]}));
    assert_eq!(twin.resign()["secret"], daily["secret"], "the daily key was not kept");
}

fn a_store_of_format_1_opens_whole(store: &Store) {
    let steps = load_sample(store, "1");
    let server = store.app();
    let mut upgraded = 0;
    for step in &steps {
        let id = step["path"].as_str().unwrap().split('/').nth(2).unwrap();
        let before = store.record(id);
        let reply = assert_step(&server, step);
        // Reading leaves a record as it is. A change upgrades it.
        let after = store.record(id);
        assert!(after == before || after.contains(&format!(r#"{{"format":{FORMAT},"#)));
        upgraded += usize::from(after != before);
        let was_late = reply["reason"] == "timeout";
        assert!(after == before || was_late || !step["send"].is_null(), "{step}");
    }
    assert!(upgraded > 5);
    assert_upgraded_with_its_daily_key(store, &server, &steps);
}

fn a_store_of_format_2_opens_whole(store: &Store) {
    let steps = load_sample(store, "2");
    let server = store.app_with(builder().ttl(Duration::MAX));
    // 10 games, 7 duels, 7 rooms and their 14 players.
    eventually("all are counted", || server.metric("games_held") == 38.0);
    for step in &steps {
        assert_step(&server, step);
    }
    assert_upgraded_with_its_daily_key(store, &server, &steps);
}

/// It has callers' keys, a PIN, a series with points, `by`, `leading_zero`, and color names that
/// differ only in invisible characters. Its records expire a week after they were written.
fn a_store_of_format_3_opens_whole(store: &Store) {
    set_clock(MINUTE_AFTER_FORMAT_3);
    let steps = load_sample(store, "3");
    let server = store.app_with(builder().ttl(7 * DAY));
    // 8 games, a duel, 3 rooms and their 8 players, 3 keys and a PIN.
    eventually("all are counted", || server.metric("games_held") == 24.0);
    for step in &steps {
        assert_step(&server, step);
    }
    assert_upgraded_with_its_daily_key(store, &server, &steps);
}

/// Whether somebody has guessed in this game, duel or room, or in the room of this game.
fn is_played(server: &Client, reply: &Value) -> bool {
    if let Some(room) = reply["room_id"].as_str() {
        return is_played(server, &server.get(&format!("/rooms/{room}")).expect(200));
    }
    let mut boards = reply["players"].as_array().into_iter().flatten().chain([reply]);
    boards.any(|board| {
        let counts = [&board["turns"], &board["total_points"]];
        board["guesses"].get(0).is_some() || counts.iter().any(|count| count.as_u64() > Some(0))
    })
}

#[test]
fn a_month_old_sqlite_store_has_all_that_was_played_and_with_ttl_never_all_the_rest() {
    const MONTH_AFTER_WRITING: i64 = 1_801_400_000_000;
    set_clock(MONTH_AFTER_WRITING);
    for format in ["1", "2", "3"] {
        let [whole, usual] = [(); 2].map(|()| Store::sqlite());
        let [steps, _] = [&whole, &usual].map(|store| {
            let steps = load_sample(store, format);
            // As if it had been written with no --ttl.
            let records = "UPDATE records SET expires_at = 604800000 + (record ->> 'changed_at');
                           UPDATE records SET record = json_set(record, '$.expires_at', expires_at)";
            let rooms = "UPDATE rooms SET expires_at = 604800000 + changed_at";
            store.database().execute_batch(records).unwrap();
            assert_eq!(store.database().execute_batch(rooms).is_ok(), format != "1");
            steps
        });
        let servers = [whole.app_with(builder().ttl(Duration::MAX)), usual.app()];
        let due = "SELECT (SELECT count(*) FROM records WHERE sweep_at <= ?1)
                        + (SELECT count(*) FROM rooms WHERE sweep_at <= ?1)";
        for store in [&whole, &usual] {
            let count = || store.database().query_row(due, [MONTH_AFTER_WRITING], |row| row.get(0));
            eventually("the sweep has seen every row", || count() == Ok(0));
        }
        let mut counts = [0, 0];
        let reads = steps.iter().take_while(|step| step["send"].is_null());
        for step in reads.filter(|step| step["reply"]["id"].is_string()) {
            let path = step["path"].as_str().unwrap();
            let [kept, found] = servers.each_ref().map(|server| server.get(path));
            let (kept, is_found) = (kept.expect(200), found.status == 200);
            assert_eq!(kept["guesses"], step["reply"]["guesses"]);
            assert_eq!(is_found, is_played(&servers[0], &kept), "{format}: {kept}");
            if is_found {
                let mut found = found.body;
                assert!(found["expires_at"].take().as_str().unwrap().starts_with("2028-0"));
                assert_eq!(found, kept);
            }
            counts[usize::from(is_found)] += 1;
        }
        assert!(counts[0] > 0 && counts[1] > 5, "{format}: {counts:?}");
    }
}

on_stores!(a_seat_in_an_older_room_keeps_its_game_id_until_the_next_round: sqlite redis);

fn a_seat_in_an_older_room_keeps_its_game_id_until_the_next_round(store: &Store) {
    set_clock(MINUTE_AFTER_FORMAT_3);
    let steps = load_sample(store, "3");
    let server = store.app();
    let is_a_hosts = |step: &&Value| step["path"].as_str().unwrap().ends_with("/close");
    let step = steps.iter().find(is_a_hosts).unwrap();
    let host = server.with_token(step["token"].as_str().unwrap());
    let old = host.resource("rooms", &step["path"].as_str().unwrap().split('/').nth(2).into());
    let player = old.get().expect(200)["players"][0]["player"].take();
    let game_ids = |room: &Resource, tokens: [&str; 2]| {
        tokens.map(|token| {
            room.post(&format!("players/{player}/token"), json!({"token": token})).expect(200);
            room.post("players", json!({"token": token})).expect(201)["game"]["id"].take()
        })
    };
    let [before, after] = game_ids(&old, ["the-first-new-token", "the-second-new-token"]);
    assert_eq!(before, after);
    old.post("close", "").expect(200);
    let next = old.post("next", json!({"keep_players": true})).expect(201);
    let next = host.resource("rooms", &next["room"]["id"]);
    let [before, after] = game_ids(&next, ["the-third-new-token", "the-fourth-new-token"]);
    assert_ne!(before, after);
}

/// Its server took the result for a game in play, and once that was removed, counted one too few.
/// So here the steps have the right replies, not the ones that it gave.
fn rooms_that_format_2_made_from_a_closed_game_come_right(store: &Store) {
    let steps = load_sample(store, "2-closed-result");
    let server = store.app();
    steps.iter().for_each(|step| drop(assert_step(&server, step)));
}

#[cfg(unix)]
#[test]
fn a_newer_or_foreign_file_is_refused_and_left_untouched() {
    let [newer, foreign, text] = [(); 3].map(|()| Store::sqlite());
    newer.serve(&[]).stop();
    newer.database().execute_batch("PRAGMA user_version = 999").unwrap();
    foreign.database().execute_batch("CREATE TABLE recipes (name)").unwrap();
    std::fs::write(text.file(), "Dear diary, ".repeat(100)).unwrap();
    for (store, cause) in
        [(newer, "format 999"), (foreign, "another program's"), (text, "not a database")]
    {
        let before = std::fs::read(store.file()).unwrap();
        assert!(refusal(&["--store", &store.url()]).contains(cause));
        assert!(std::fs::read(store.file()).unwrap() == before);
        assert_eq!(std::fs::read_dir(store.file().parent().unwrap()).unwrap().count(), 1);
    }
}

#[test]
#[ignore = "needs redis-server"]
fn a_newer_or_foreign_redis_is_refused_and_left_untouched() {
    let cases = [
        (["HSET", "bulpgia:meta", "format", "999"].as_slice(), "format 999"),
        (&["HSET", "bulpgia:meta", "color", "blue"], "another program's"),
        (&["SET", "bulpgia:meta", "mine"], "another program's"),
    ];
    for (command, cause) in cases {
        let redis = Redis::start(&[]);
        redis.run::<()>(command);
        let contents =
            || (redis.run::<u32>(&["DBSIZE"]), redis.run::<Vec<u8>>(&["DUMP", "bulpgia:meta"]));
        let before = contents();
        assert!(refusal(&["--store", &redis.url()]).contains(cause));
        assert_eq!(contents(), before);
    }
}
