//! What a teacher does over a lesson: the door, names, and a series of rounds.

use super::*;

on_stores!(
    the_host_opens_the_door_again_however_it_was_shut,
    only_the_host_renames,
    a_series_keeps_its_players_and_adds_up_their_points,
    a_round_with_no_place_for_everyone_keeps_nobody
);
#[cfg(unix)]
on_stores!(a_server_that_is_killed_while_it_keeps_players_keeps_all_or_none: sqlite redis);

fn the_host_opens_the_door_again_however_it_was_shut(store: &Store) {
    let server = store.app();
    let room = open(&server, json!({"lobby": true, "late_joins": false}));
    let early = join(&room, "early");
    room.post("start", "").has(json!({"open": false}));
    room.client
        .with_token(&token_of("early"))
        .post(&format!("{}/unlock", room.path), "")
        .fails(401, "unauthorized");
    let version = room.post("unlock", "").has(json!({"open": true}))["version"].take();
    room.post("unlock", "").has(json!({"open": true, "version": version}));
    room.post("start", "").has(json!({"open": true}));
    early.resign();
    room.get().has(json!({"status": "playing"}));
    store.advance(SECOND);
    join(&room, "late");
    room.get().has(json!({"players": [{"joined_late": false}, {"joined_late": true}]}));
    room.post("close", "").expect(200);
    room.post("unlock", "").fails(409, "room_closed");
}

fn only_the_host_renames(store: &Store) {
    let server = store.app();
    let room = open(&server, json!({}));
    join(&room, "Rude");
    let rename = |player: u16, body: Value| room.post(&format!("players/{player}/name"), body);
    let own = room.client.with_token(&token_of("Rude"));
    own.post(&format!("{}/players/0/name", room.path), json!({"name": "Ruder"}))
        .fails(401, "unauthorized");
    rename(0, json!({"name": "Dana"})).has(json!({"player": 0, "name": "Dana"}));
    rejoin(&room, "Rude").expect(201);
    room.get().has(json!({"players": [{"name": "Dana"}]}));
    rename(0, json!({})).fails_with(422, "invalid_request", json!({"reason": "missing"}));
    rename(0, json!({"name": "x".repeat(65)})).fails(422, "invalid_request");
    rename(0, json!({"name": " "})).has(json!({"name": null}));
    rename(1, json!({"name": "Nobody"})).fails(404, "player_not_found");
}

fn next_with_players(room: &Resource) -> Resource {
    hosted(&room.client, room.post("next", json!({"keep_players": true, "secret": SECRET})))
}

fn a_series_keeps_its_players_and_adds_up_their_points(store: &Store) {
    let servers = store.two_apps();
    let first = open(&servers[0], json!({"secret": SECRET, "hints": true, "max_guesses": 3}));
    let [quick, hinted, _, left, _] =
        ["quick", "hinted", "idle", "left", "rude"].map(|name| join(&first, name));
    quick.guess(SECRET).expect(200);
    for code in [WRONG, WRONG, SECRET] {
        hinted.post("hints", "").expect(200);
        hinted.guess(code).expect(200);
    }
    delete(&left, "").expect(204);
    delete(&first, "/players/4").expect(204);
    first.post("lock", "").expect(200);
    first.post("close", "").has(json!({"round": 1, "previous_room_id": null, "players": [
        {"points": 3, "total_rank": 1}, {"points": 1, "total_rank": 2},
        {"points": 0, "total_rank": 3}, {"points": 0, "total_rank": 3},
    ]}));

    let second = next_with_players(&first.via(&servers[servers.len() - 1]));
    assert_eq!(first.post("next", "").expect(201)["room"]["player_count"], 3);
    second.get().has(json!({
        "round": 2, "previous_room_id": first.id, "status": "waiting", "lobby": true, "open": false,
        "players": [
            {"player": 0, "name": "quick", "points": 0, "total_points": 3},
            {"player": 1, "name": "hinted", "total_points": 1},
            {"player": 2, "name": "idle", "total_points": 0},
        ],
    }));
    rejoin(&second, "left").fails(409, "room_closed");
    second.post("unlock", "").expect(200);
    assert_eq!(rejoin(&second, "left").expect(201)["player"], 5);
    second.post("start", "").expect(200);
    let game = join(&second, "hinted");
    assert_ne!(game.id, hinted.id);
    [WRONG, SECRET].iter().for_each(|code| drop(game.guess(code).expect(200)));
    get(&second, "players/1").has(json!({"points": 2, "total_points": 3, "total_rank": 1}));
    second.post("close", "").expect(200);
    assert!(get(&second, "results.csv").text.ends_with(",2,0,0,3\r\n"));

    let third = next_with_players(&second);
    rejoin(&third, "rude").fails(401, "unauthorized");
    third.post("close", "").has(json!({"round": 3, "player_count": 4}));
    let afresh = json!({"round": 1, "previous_room_id": null, "player_count": 0});
    assert_has(&third.post("next", "").expect(201)["room"], &afresh);
    assert_eq!(servers[0].metric("games_held"), f64::from(5 + 5 + 5 + 1));
}

fn a_round_with_no_place_for_everyone_keeps_nobody(store: &Store) {
    let server = store.app_with(builder().max_games(7));
    let room = open(&server, json!({}));
    ["a", "b", "c"].iter().for_each(|name| drop(join(&room, name)));
    room.post("close", "").expect(200);
    room.post("next", json!({"keep_players": true})).fails(503, "server_full");
    room.get().has(json!({"next_room_id": null}));
    assert_eq!(server.metric("games_held"), 4.0);
}

#[cfg(unix)]
fn a_server_that_is_killed_while_it_keeps_players_keeps_all_or_none(store: &Store) {
    let survivor = store.serve(&[]);
    let mut room = open(&survivor, json!({"max_players": 1000}));
    at_once(20, |thread| (0..50).for_each(|at| drop(join(&room, &format!("{thread} {at}")))));
    // From before the request is read until after it is answered.
    for (round, millis) in (2..).zip([0, 5, 10, 20, 40, 80, 160]) {
        room.post("close", "").expect(200);
        let (doomed, path) = (store.serve(&[]), format!("{}/next", room.path));
        at_once(2, |thread| match thread {
            0 => drop(room.via(&doomed).client.try_send("POST", &path, r#"{"keep_players":true}"#)),
            _ => {
                std::thread::sleep(Duration::from_millis(millis));
                signal(&doomed.child, "KILL");
            }
        });
        room = next_with_players(&room);
        room.get().has(json!({"round": round, "player_count": 1000}));
    }
    assert_eq!(survivor.metric("games_held"), 8.0 * 1001.0);
}

#[test]
fn when_the_clock_goes_back_the_order_of_finishing_stands() {
    const START: i64 = 1_800_000_000_000;
    set_clock(START);
    let server = App::new();
    let room = open(&server, json!({"secret": SECRET}));
    let [third, second, first] = ["third", "second", "first"].map(|name| join(&room, name));
    for (game, seconds) in [(first, 40), (second, 50 - 3600), (third, 60 - 3600)] {
        set_clock(START + 1000 * seconds);
        game.guess(SECRET).expect(200);
    }
    room.get().has(json!({"players": [
        {"name": "first", "rank": 1}, {"name": "second", "rank": 2}, {"name": "third", "rank": 3},
    ]}));
}

on_stores!(a_round_inherits_only_the_last_100_removed_tokens);

fn a_round_inherits_only_the_last_100_removed_tokens(store: &Store) {
    let server = store.app();
    let room = open(&server, json!({}));
    for player in 0..=100 {
        join(&room, &player.to_string());
        delete(&room, &format!("/players/{player}")).expect(204);
    }
    room.post("close", "").expect(200);
    let next = hosted(&server, room.post("next", json!({"keep_players": true})));
    assert_eq!(["0", "1", "100"].map(|name| rejoin(&next, name).status), [201, 401, 401]);
}

#[test]
fn the_reply_to_a_join_lists_the_first_100_players() {
    let server = App::new();
    let room = open(&server, json!({"max_players": 1000}));
    (0..101).for_each(|player| drop(join(&room, &player.to_string())));
    let place = rejoin(&room, "100").expect(201);
    assert_has(&place, &json!({"player": 100, "room": {"player": 100, "player_count": 101}}));
    let listed = |room: &Value| room["players"].as_array().unwrap().len();
    assert_eq!([listed(&place["room"]), listed(&room.get().body)], [100, 101]);
}

on_stores!(a_player_who_leaves_a_lobby_has_their_points_on_coming_back);

fn a_player_who_leaves_a_lobby_has_their_points_on_coming_back(store: &Store) {
    let server = store.app();
    let next = |room: &Resource| {
        room.post("close", "").expect(200);
        hosted(&server, room.post("next", json!({"keep_players": true})))
    };
    let first = open(&server, json!({"secret": SECRET}));
    join(&first, "Ann").guess(SECRET).expect(200);
    let second = next(&first);
    for _ in 0..2 {
        let game = join(&second, "Ann");
        second.get().has(json!({"players": [{"total_points": 12}]}));
        delete(&game, "").expect(204);
    }
    let fourth = next(&next(&second));
    ["Bob", "Ann"].iter().for_each(|name| drop(join(&fourth, name)));
    fourth.get().has(json!({"players": [{"total_points": 0}, {"total_points": 12}]}));
}

on_stores!(a_series_goes_on_after_its_newest_round_is_deleted);

fn a_series_goes_on_after_its_newest_round_is_deleted(store: &Store) {
    let servers = store.two_apps();
    let first = open(&servers[0], json!({"secret": SECRET, "pin": true}));
    join(&first, "Ann").guess(SECRET).expect(200);
    let pin = first.post("close", "").expect(200)["pin"].take();
    let next = |at: usize| {
        let server = &servers[at % servers.len()];
        hosted(server, first.via(server).post("next", json!({"keep_players": true})))
    };
    let deleted = next(0);
    delete(&deleted, "").expect(204);
    let rounds = at_once(6, next);
    assert!(rounds.iter().all(|round| round.id == rounds[0].id));
    rounds[0].get().has(json!({"round": 2, "pin": pin, "players": [{"total_points": 12}]}));
    first.get().has(json!({"next_room_id": rounds[0].id}));
    deleted.get().fails(404, "room_not_found");
}
