use super::*;

on_stores!(
    a_class_gathers_plays_and_goes_on_to_the_next_round,
    beat_my_score_shows_the_code_at_ones_own_finish,
    the_clock_closes_a_room_with_no_request,
    leaving_and_being_removed_free_a_place,
    a_room_in_use_keeps_its_quiet_players_and_then_expires_whole,
    each_player_counts_in_max_games,
    a_refused_request_changes_nothing,
);

fn a_class_gathers_plays_and_goes_on_to_the_next_round(store: &Store) {
    let servers = store.two_apps();
    let room = open(
        &servers[0],
        json!({"secret": SECRET, "lobby": true, "late_joins": false, "title": "5b"}),
    );
    let mut standings = room.watched().via(servers.last().unwrap()).events();
    assert_has(
        &standings.event(),
        &json!({"status": "waiting", "open": true, "host_sees": true, "players": []}),
    );
    let [quitter, winner] = ["q", "w"].map(|name| join(&room.via(servers.last().unwrap()), name));
    let mut events = quitter.via(&servers[0]).events();
    assert_has(
        &events.event(),
        &json!({"mode": "room", "room_id": room.id, "room_status": "waiting", "version": 1}),
    );
    for action in ["resign", "hints"] {
        quitter.post(action, "").fails(409, "room_not_started");
    }
    quitter.guess(WRONG).fails(409, "room_not_started");

    let started = room
        .post("start", "")
        .has(json!({"status": "playing", "open": false, "secret": pegs(SECRET)}));
    assert_eq!(room.post("start", "").expect(200), started);
    assert_has(&events.event(), &json!({"room_status": "playing", "version": 2, "deadline": null}));
    rejoin(&room, "late").fails(409, "room_closed");
    quitter.post("hints", "").fails(409, "hints_off");
    assert!(quitter.resign().get("secret").is_none());
    assert_has(&events.event(), &json!({"status": "lost"}));
    quitter.post("watch", "").fails(409, "game_not_over");
    room.post("next", "").fails(409, "game_not_over");

    winner.guess("r r b b").has(json!({"bul": 3}));
    get(&room, "players/1").has(json!({"best_bul": 3, "guesses": [{"bul": 3}]}));
    winner.guess(SECRET).has(json!({"status": "won", "secret": pegs(SECRET)}));
    assert_has(&events.event(), &json!({"room_status": "finished", "secret": pegs(SECRET)}));
    assert_eq!(events.block(), None);
    let players = json!([{"player": 1, "name": "w", "rank": 1, "turns": 2}, {"player": 0, "status": "lost", "rank": null}]);
    room.watched()
        .get()
        .has(json!({"status": "finished", "secret": pegs(SECRET), "players": players}));
    get(&room.watched(), "players/1").has(json!({"guesses": [{"turn": 1}, {"turn": 2}]}));
    let watched = servers[0].resource("watch", &winner.post("watch", "").expect(200)["watch_id"]);
    assert!(watched.get().expect(200).get("room_id").is_none());
    assert_has(&rejoin(&room, "w").expect(201), &json!({"player": 1, "game": {"id": winner.id}}));
    for reply in [room.post("start", ""), room.post("lock", "")] {
        reply.fails(409, "room_closed");
    }

    let rounds = at_once(4, |index| {
        hosted(&servers[0], room.via(&servers[index % servers.len()]).post("next", ""))
    });
    assert!(rounds.iter().all(|round| round.id == rounds[0].id));
    rounds[0].post("start", "").has(json!({"title": "5b", "late_joins": false, "player_count": 0}));
    let mut rest = std::iter::repeat_with(|| standings.event());
    assert!(rest.any(|room| room["next_room_id"] == rounds[0].id));
    assert_eq!(standings.block(), None);
    delete(&room, "").expect(204);
    room.get().fails(404, "room_not_found");
    winner.get().fails(404, "game_not_found");
}

fn beat_my_score_shows_the_code_at_ones_own_finish(store: &Store) {
    let server = store.app();
    let original = server.game(json!({"secret": SECRET, "max_guesses": 2}));
    let request =
        json!({"from": original.id, "name": "Sender", "reveal": "at_finish", "hints": true});
    original.guess(WRONG).expect(200);
    server.post("/rooms", &request).fails(409, "game_not_over");
    original.guess(SECRET).expect(200);
    let room = open(&server, request);
    let sender = json!({"player": 0, "name": "Sender", "status": "won", "rank": 1, "turns": 2});
    let seen = room.watched().get().has(json!({"rules": {"max_guesses": 2}, "players": [sender]}));
    assert!(
        !seen.to_string().contains(&original.id) && seen["players"][0]["seconds_taken"].is_number()
    );

    let [loser, helped] = ["l", "h"].map(|name| join(&room, name));
    loser.guess(WRONG).expect(200);
    loser.guess(WRONG).has(json!({"status": "lost", "secret": pegs(SECRET)}));
    server.game(json!({"from": loser.id})).guess(SECRET).has(json!({"status": "won"}));
    helped.post("hints", "").expect(200);
    helped.guess(WRONG).expect(200);
    helped.guess(SECRET).expect(200);
    get(&room.watched(), "players/2").has(json!({"rank": 2, "hints_used": 1, "best_bul": null}));
    room.post("lock", "").has(json!({"status": "finished"}));
}

fn the_clock_closes_a_room_with_no_request(store: &Store) {
    let servers = store.two_apps();
    let room = open(&servers[0], json!({"secret": SECRET, "time_limit": 2, "lobby": true}));
    let game = join(&room, "slow");
    let mut events = game.via(servers.last().unwrap()).events();
    let deadline = room.post("start", "").expect(200)["deadline"].take();
    store.advance(2 * SECOND);
    let ending = std::iter::repeat_with(|| events.event()).find(|game| game["status"] != "playing");
    assert_has(
        &ending.unwrap(),
        &json!({"status": "lost", "closed": true, "deadline": deadline, "version": 3}),
    );
    game.guess(SECRET).fails(409, "game_over");
    room.get().has(
        json!({"finished_at": deadline, "players": [{"status": "lost", "seconds_taken": 2.0}]}),
    );
}

fn leaving_and_being_removed_free_a_place(store: &Store) {
    let server = store.app();
    let room = open(&server, json!({"lobby": true, "max_players": 2}));
    let [leaver, rogue] = ["leaver", "rogue"].map(|name| join(&room, name));
    rejoin(&room, "third").fails(409, "room_full");
    rejoin(&room, "rogue").expect(201);
    let mut events = rogue.events();
    events.event();
    delete(&leaver, "").expect(204);
    delete(&room, "/players/1").expect(204);
    assert_eq!(events.block(), None);
    for gone in [&leaver, &rogue] {
        gone.get().fails(404, "game_not_found");
    }
    rejoin(&room, "rogue").fails(401, "unauthorized");
    rogue.client.get(&room.path).fails(401, "unauthorized");
    delete(&room, "/players/1").fails(404, "player_not_found");

    let [back, other] = ["leaver", "other"].map(|name| join(&room, name));
    room.post("start", "")
        .has(json!({"status": "playing", "players": [{"player": 2}, {"player": 3}]}));
    delete(&back, "").expect(204);
    rejoin(&room, "leaver").fails(404, "game_not_found");
    get(&room, "players/2").has(json!({"status": "lost"}));
    let results = room.post("close", "").expect(200)["players"].take();
    delete(&other, "").expect(204);
    room.get().has(json!({"players": results}));
}

fn a_room_in_use_keeps_its_quiet_players_and_then_expires_whole(store: &Store) {
    let server = store.app_with(builder().ttl(3 * HOUR));
    let room = open(&server, json!({"secret": SECRET, "max_guesses": 100}));
    let [quiet, busy] = ["quiet", "busy"].map(|name| join(&room, name));
    let (timed, yardstick) = (open(&server, json!({"time_limit": 600})), server.game(json!({})));
    store.advance(2 * HOUR);
    busy.guess(WRONG).expect(200);
    store.advance(HOUR);
    yardstick.get().fails(404, "game_not_found");
    quiet.get().expect(200);
    room.get().has(json!({"player_count": 2}));
    delete(&timed, "").expect(204);
    store.advance(2 * HOUR);
    eventually("the store is empty", || server.metric("games_held") == 0.0);
    quiet.get().fails(404, "game_not_found");
    room.get().fails(404, "room_not_found");
}

fn each_player_counts_in_max_games(store: &Store) {
    let server = store.app_with(builder().max_games(3));
    let room = open(&server, json!({}));
    let games = ["a", "b"].map(|name| join(&room, name));
    for reply in [rejoin(&room, "c"), server.post("/games", ""), server.post("/rooms", "")] {
        reply.fails(503, "server_full");
    }
    rejoin(&room, "a").expect(201);
    games[0].guess(WRONG).expect(200);
    delete(&room, "/players/1").expect(204);
    join(&room, "c");
    assert_eq!(
        [server.metric("rooms_opened_total"), server.metric("room_joins_total")],
        [1.0, 3.0]
    );
    delete(&room, "").expect(204);
    (0..3).for_each(|_| drop(server.game(json!({}))));
}

fn a_refused_request_changes_nothing(store: &Store) {
    let server = store.app();
    let over = server.game(json!({})).resign()["id"].take();
    for (field, request) in [
        ("title", json!({"title": "א".repeat(65)})),
        ("time_limit", json!({"time_limit": 0})),
        ("max_players", json!({"max_players": 1001})),
        ("late_joins", json!({"late_joins": false})),
        ("reveal", json!({"reveal": "never"})),
        ("token", json!({"token": "short"})),
        ("from", json!({"from": over, "length": 5})),
        ("from", json!({"from": over, "secret": SECRET})),
        ("seed", json!({"seed": "x"})),
    ] {
        server.post("/rooms", request).fails_with(422, "invalid_request", json!({"field": field}));
    }
    let room = open(&server, json!({}));
    let game = join(&room, "player");
    let before = room.get().expect(200);
    let as_player = Resource { client: game.client.clone(), ..room.clone() };
    for outsider in [room.watched(), as_player] {
        for action in ["start", "lock", "close", "next"] {
            outsider.post(action, "").fails(401, "unauthorized");
        }
        for rest in ["", "/players/0"] {
            delete(&outsider, rest).fails(401, "unauthorized");
        }
    }
    room.post("players", json!({"name": "x".repeat(65)})).fails(422, "invalid_request");
    room.post("close", json!({"now": true})).fails(422, "invalid_request");
    game.guess("r b").fails(422, "wrong_length");
    for player in ["1", "-1", "x", "99999999999"] {
        get(&room, &format!("players/{player}")).fails(404, "player_not_found");
    }
    server.get(&format!("/games/{}", room.id)).fails(404, "game_not_found");
    server.get(&format!("/rooms/{}", game.id)).fails(404, "room_not_found");
    server.get("/games/6f1c2a9e-3b7d-8c55-0a41-0d8e5f7b2c13").fails(404, "game_not_found");
    assert_eq!(room.get().expect(200), before);
}

#[test]
fn joins_have_ten_times_the_allowance() {
    let server = App::open(builder().rate_limit(1));
    let room = open(&server, json!({}));
    server.post("/rooms", "").fails(429, "rate_limited");
    (0..10).for_each(|_| drop(room.post("players", "").expect(201)));
    let refusal = (0..5).map(|_| room.post("players", "")).find(|reply| reply.status != 201);
    refusal.unwrap().fails(429, "rate_limited");
}

#[test]
fn events_are_coalesced_and_carry_the_first_hundred_players() {
    let server = App::new();
    let room = open(&server, json!({"max_players": 120}));
    let (started, mut events) = (std::time::Instant::now(), room.events());
    (0..120).for_each(|_| drop(room.post("players", "").expect(201)));
    let mut seen = std::iter::repeat_with(|| events.event()).zip(0..);
    let (full, after_the_first) = seen.find(|(room, _)| room["player_count"] == 120).unwrap();
    assert_eq!(full["players"].as_array().unwrap().len(), 100);
    assert!(after_the_first <= started.elapsed().as_millis() / 250);
}
