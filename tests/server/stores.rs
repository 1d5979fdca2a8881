//! What every store promises.

use crate::support::*;

on_stores!(
    fifty_guesses_at_once_take_turns_one_to_twelve,
    sixty_four_connections_are_all_served,
    a_game_expires_after_its_last_change,
    past_max_games_none_is_evicted,
);
#[cfg(unix)]
on_stores!(games_and_the_daily_key_outlive_the_server: sqlite redis cluster);
#[cfg(unix)]
on_stores!(a_corrupt_record_fails_alone: sqlite redis cluster);

fn fifty_guesses_at_once_take_turns_one_to_twelve(store: &Store) {
    let servers = store.two_apps();
    let game = servers[0].game(json!({"secret": SECRET}));
    let replies = at_once(50, |index| game.via(&servers[index % servers.len()]).guess(WRONG));
    let (scored, refused): (Vec<_>, Vec<_>) =
        replies.into_iter().partition(|reply| reply.status == 200);
    let mut turns: Vec<_> =
        scored.iter().map(|reply| reply.body["turn"].as_u64().unwrap()).collect();
    turns.sort_unstable();
    assert_eq!(turns, Vec::from_iter(1..=12));
    refused.into_iter().for_each(|reply| drop(reply.fails(409, "game_over")));
}

fn sixty_four_connections_are_all_served(store: &Store) {
    let server = store.serve(&[]);
    at_once(64, |_| {
        let game = Client::new(&server.address).game(json!({"secret": SECRET}));
        (1..=10).for_each(|turn| drop(game.guess(WRONG).has(json!({"turn": turn}))));
    });
    server.get("/readyz").expect(200);
    eventually("the games are counted", || server.metric("games_held") == 64.0);
}

fn a_game_expires_after_its_last_change(store: &Store) {
    let server = store.app_with(builder().ttl(3 * HOUR));
    let (busy, idle) =
        (server.game(json!({"secret": SECRET, "max_guesses": 100})), server.duel(json!({})));
    store.advance(2 * HOUR);
    busy.guess(WRONG).expect(200);
    idle.get().expect(200);
    store.advance(HOUR);
    idle.get().fails(404, "duel_not_found");
    busy.get().expect(200);
    store.advance(3 * HOUR);
    eventually("the store is empty", || server.metric("games_held") == 0.0);
    busy.guess(WRONG).fails(404, "game_not_found");
    store
        .app_with(builder().ttl(Duration::MAX))
        .game(json!({}))
        .get()
        .has(json!({"expires_at": null}));
}

fn past_max_games_none_is_evicted(store: &Store) {
    let server = store.app_with(builder().max_games(3));
    let (game, host) = (server.game(json!({})), server.duel(json!({})));
    let guest = host.join(json!({}));
    host.resign();
    host.post("rematch", "").expect(201);
    for path in ["/games", "/duels"] {
        let refusal = server.post(path, "");
        let days = refusal.header("retry-after").parse::<u64>().unwrap() / DAY.as_secs();
        assert_eq!(days, if matches!(store, Store::Memory | Store::Sqlite(_)) { 7 } else { 400 });
        refusal.fails(503, "server_full");
    }
    guest.post("rematch", "").expect(201);
    game.guess(WRONG).expect(200);
    server.send("DELETE", &game.path, "").expect(204);
    server.game(json!({}));
}

#[cfg(unix)]
fn games_and_the_daily_key_outlive_the_server(store: &Store) {
    let daily = |server: &Server| {
        server.game(json!({"daily": "2026-03-01", "length": 10})).resign()["secret"].take()
    };
    let servers = store.serve_twice();
    let (game, code) = (servers[0].game(json!({})), daily(&servers[0]));
    assert_eq!(daily(&servers[1]), code);
    game.guess(WRONG).expect(200);
    let before = game.get().expect(200);
    servers.into_iter().for_each(|server| drop(server.stop()));

    let server = store.serve(&[]);
    assert_eq!((game.via(&server).get().expect(200), daily(&server)), (before, code));
}

#[cfg(unix)]
fn a_corrupt_record_fails_alone(store: &Store) {
    let server = store.serve(&[]);
    let (sound, corrupt) = (server.game(json!({})), server.game(json!({"secret": SECRET})));
    let record = store.record(&corrupt.id);
    let damaged = [
        "",
        "garbage",
        &record[..record.len() / 2],
        &record.replace("0014", "001f"),
        &record.replace("\"format\":4", "\"format\":999"),
        &record.replace("\"secret\"", "\"from_a_later_release\":1,\"secret\""),
    ];
    for text in damaged {
        store.overwrite(&corrupt.id, text);
        corrupt.guess(WRONG).fails(500, "internal");
        assert_eq!(store.record(&corrupt.id), text);
        sound.get().expect(200);
    }
    server.get("/readyz").expect(200);
    let log = server.stop();
    assert!(
        log.contains("corrupt") && log.contains("format 999") && !log.contains(&corrupt.id),
        "{log}"
    );
}

#[cfg(unix)]
#[test]
fn sqlite_files_are_for_their_owner_alone() {
    use std::os::unix::fs::PermissionsExt;

    let store = Store::sqlite();
    let server = Server::start_after("umask 0", &["--store", &store.url()]);
    server.game(json!({}));
    let files = || {
        std::fs::read_dir(store.file().parent().unwrap())
            .unwrap()
            .map(|file| file.unwrap().metadata().unwrap())
    };
    assert_eq!(
        files().map(|file| file.permissions().mode() & 0o777).collect::<Vec<_>>(),
        [0o600; 3]
    );
    server.stop();
    assert_eq!(files().count(), 1, "a clean exit folds the log into the file");
}

#[test]
#[ignore = "needs redis-server"]
fn guesses_at_once_on_one_record_take_at_most_three_scripts_each() {
    let store = Store::redis();
    let servers = store.two_apps();
    let game = servers[0].game(json!({"secret": SECRET, "max_guesses": 100}));
    at_once(100, |index| game.via(&servers[index % 2]).guess(WRONG).expect(200));
    let scripts = store.nodes()[0].calls("eval");
    assert!((100..=300).contains(&scripts), "{scripts}");
}

on_stores!(a_server_never_goes_by_its_own_stale_copy: sqlite redis cluster);

fn a_server_never_goes_by_its_own_stale_copy(store: &Store) {
    let servers = store.two_apps();
    let game = servers[0].game(json!({"secret": SECRET, "max_guesses": 50}));
    let elsewhere = game.via(&servers[1]);
    (0..20).for_each(|_| drop(elsewhere.guess(WRONG).expect(200)));
    game.guess(WRONG).has(json!({"turn": 21}));
    elsewhere.guess(WRONG).expect(200);
    game.guess_turn(23, WRONG).has(json!({"turn": 23}));
    elsewhere.client.send("DELETE", &game.path, "").expect(204);
    game.guess_turn(23, WRONG).fails(404, "game_not_found");
}

#[test]
fn the_memory_store_is_also_full_at_its_bytes_and_gets_them_all_back() {
    let key = "the-key-of-the-operator";
    let app = App::open(builder().max_games(100_000).api_key(key));
    let server = app.with("x-api-key", key);
    let colors: Vec<_> = ('a'..='p').map(|last| format!("{}{last}", "𓀀".repeat(31))).collect();
    let large = json!({"colors": colors, "max_guesses": 100});
    let fill = || {
        let game = server.game(large.clone());
        game.guess(json!({"guess": colors[..4], "by": "Ann"})).expect(200);
        server.duel(large.clone()).join(json!({"name": "Ann"}));
        let mut room = crate::rooms::open(&server, json!({"max_guesses": 100}));
        (0..100).for_each(|_| drop(room.post("players", "").expect(201)));
        let mut rounds = 0;
        loop {
            room.post("close", "").expect(200);
            let next = room.post("next", json!({"keep_players": true}));
            if next.status != 201 {
                break;
            }
            (room, rounds) = (room.client.resource("rooms", &next.body["room"]["id"]), rounds + 1);
        }
        server.post("/games", "").fails(503, "server_full");
        rounds
    };
    // A player with room for 100 guesses takes over 3 KB of the 64 MB.
    let rounds = fill();
    assert!((150..220).contains(&rounds), "{rounds}");
    Store::Memory.advance(7 * DAY);
    eventually("the store is empty", || server.metric("games_held") == 0.0);
    assert_eq!(fill(), rounds);
}
