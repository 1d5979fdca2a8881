//! What earlier releases stored still opens, and what is not ours is left alone.
//!
//! The samples hold games of every mode and duels in every state. They never change: a new format
//! gets a new folder. Each `expected` file has each record as the API showed it, and a move that goes on from it.

use std::path::PathBuf;

use crate::support::*;

fn sample(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/samples/format-1", name].iter().collect()
}

fn sample_json(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(sample(name)).unwrap()).unwrap()
}

fn assert_opens_whole(store: &Store, expected: &Value) {
    let server = store.serve(&[]);
    let format = match store {
        Store::Sqlite(_) => store.database().query_row("PRAGMA user_version", [], |row| row.get(0)),
        _ => Ok(store.nodes()[0].run::<u32>(&["HGET", "bulpgia:meta", "format"])),
    };
    assert_eq!(format, Ok(2), "a server of format 1 would start on this store");
    let mut upgraded = 0;
    for step in expected.as_array().unwrap() {
        let client =
            step["token"].as_str().map_or(server.clone(), |token| server.with_token(token));
        let path = step["path"].as_str().unwrap();
        let id = path.split('/').nth(2).unwrap();
        let before = store.record(id);
        let reply = if step["send"].is_null() {
            client.get(path)
        } else {
            client.post(path, &step["send"])
        };
        assert_has(&reply.body, &step["reply"]);
        // Reading leaves a record to any older server that still runs. A change upgrades it.
        let after = store.record(id);
        assert!(after == before || after.contains(r#"{"format":2,"#));
        upgraded += usize::from(after != before);
        let was_late = reply.body["reason"] == "timeout";
        assert!(after == before || was_late || !step["send"].is_null(), "{path}");
    }
    assert!(upgraded > 5);
    let daily =
        &expected.as_array().unwrap().iter().find(|step| step["reply"]["mode"] == "daily").unwrap()
            ["reply"];
    let twin = server.game(json!({"daily": daily["daily"], "rules": daily["rules"]}));
    assert_eq!(twin.resign()["secret"], daily["secret"], "the daily key was not kept");
}

#[test]
fn a_sqlite_file_of_format_1_opens_whole() {
    let store = Store::sqlite();
    std::fs::copy(sample("games.db"), store.file()).unwrap();
    assert_opens_whole(&store, &sample_json("sqlite-expected.json"));
}

#[test]
#[ignore = "needs redis-server"]
fn redis_values_of_format_1_open_whole() {
    let store = Store::redis();
    for command in sample_json("redis-commands.json").as_array().unwrap() {
        store.nodes()[0].run::<()>(
            &command
                .as_array()
                .unwrap()
                .iter()
                .map(|word| word.as_str().unwrap())
                .collect::<Vec<_>>(),
        );
    }
    assert_opens_whole(&store, &sample_json("redis-expected.json"));
}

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
