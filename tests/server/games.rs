//! A game's life, on every store.

use crate::support::*;

on_stores!(
    a_game_is_won_and_then_shows_its_secret,
    the_last_guess_wins_or_loses_for_good,
    a_guess_with_its_turn_is_safe_to_repeat,
    resigning_and_deleting,
    a_finished_game_is_copied_for_many_friends,
    an_evasive_game_gives_the_vaguest_true_score,
    a_hint_counts_once_for_each_position,
    no_reply_betrays_the_secret,
);

fn a_game_is_won_and_then_shows_its_secret(store: &Store) {
    set_clock(1_800_000_000_000);
    let server = store.app();
    let created = server.post("/games", json!({"secret": SECRET}));
    let game = server.resource("games", &created.body["id"]);
    assert_eq!(
        (created.header("location"), created.header("cache-control")),
        (&*game.path, "no-store")
    );
    let fields: Vec<_> = created.body.as_object().unwrap().keys().map(String::as_str).collect();
    assert_eq!(fields.len(), 10, "{fields:?}");
    assert_eq!(game.get().expect(200), created.expect(201));

    set_clock(1_800_000_005_250);
    let first = game.guess("r b g y").expect(200);
    let scored = json!({"turn": 1, "guess": pegs("red blue green yellow"), "bul": 1, "pgia": 1, "at": "2027-01-15T08:00:05Z", "status": "playing", "guesses_left": 11, "version": 2});
    assert_eq!(first, scored);
    let ending = json!({"status": "won", "guesses_left": 10, "version": 3, "secret": pegs(SECRET), "share": "Bul Pgia 2/12\n🟩🟨⬜⬜\n🟩🟩🟩🟩"});
    game.guess(SECRET).has(ending.clone());
    let over = game.get().has(ending);
    assert_has(
        &over,
        &json!({"mode": "chosen", "guesses": [{"turn": 1, "bul": 1}, {"turn": 2, "bul": 4}]}),
    );
    assert!(
        over["finished_at"].as_str() >= over["created_at"].as_str()
            && over["expires_at"].as_str() > over["finished_at"].as_str()
    );
}

fn the_last_guess_wins_or_loses_for_good(store: &Store) {
    let server = store.app();
    let [won, lost] = [(); 2].map(|()| server.game(json!({"secret": SECRET, "max_guesses": 1})));
    won.guess(SECRET).has(json!({"status": "won", "guesses_left": 0}));
    lost.guess(WRONG).has(json!({"status": "lost", "secret": pegs(SECRET)}));
    lost.guess(SECRET).fails(409, "game_over");
    lost.get().has(json!({"status": "lost", "secret": pegs(SECRET), "version": 2}));
    won.post("resign", "").fails(409, "game_over");
}

fn a_guess_with_its_turn_is_safe_to_repeat(store: &Store) {
    let server = store.app();
    let game = server.game(json!({"secret": SECRET}));
    let mut first = game.guess_turn(1, WRONG).expect(200);
    assert_eq!(game.guess_turn(1, "g g g g").expect(200), first);
    game.guess_turn(1, SECRET).fails_with(409, "turn_conflict", json!({"expected_turn": 2}));
    game.guess_turn(3, SECRET).fails_with(409, "turn_conflict", json!({"expected_turn": 2}));
    game.guess_turn(0, SECRET).fails(422, "invalid_request");

    let last = game.guess_turn(2, SECRET).has(json!({"status": "won"}));
    assert_eq!(game.guess_turn(2, SECRET).expect(200), last);
    first["version"] = 3.into();
    assert_eq!(game.guess_turn(1, WRONG).expect(200), first);
    game.guess_turn(3, WRONG).fails(409, "game_over");
}

fn resigning_and_deleting(store: &Store) {
    let server = store.app();
    let game = server.game(json!({"secret": SECRET}));
    let resigned = game.resign();
    assert_has(
        &resigned,
        &json!({"status": "lost", "resigned": true, "guesses_left": 12, "secret": pegs(SECRET)}),
    );
    assert_eq!(game.resign(), resigned);
    server.send("DELETE", &game.path, "").expect(204);
    for reply in [game.get(), game.guess(WRONG), server.send("DELETE", &game.path, "")] {
        reply.fails(404, "game_not_found");
    }

    let duel = server.duel(json!({}));
    server.send("DELETE", &format!("/games/{}", duel.id), "").fails(404, "game_not_found");
    duel.get().expect(200);
}

fn a_finished_game_is_copied_for_many_friends(store: &Store) {
    let server = store.app();
    let original = server.game(json!({"colors": ["Tea", "קפה"], "length": 3, "hard": true}));
    server.post("/games", json!({"from": original.id})).fails(409, "game_not_over");
    let ended = original.resign();
    for _friend in 0..2 {
        let copy = server.game(json!({"from": original.id}));
        copy.get().has(json!({"mode": "copied", "rules": ended["rules"], "guesses": []}));
        copy.guess(&ended["secret"]).has(json!({"status": "won"}));
    }
    server.post("/games", json!({"from": original.id, "hard": false})).fails_with(
        422,
        "invalid_request",
        json!({"field": "from"}),
    );
    server.post("/games", json!({"from": "nonsense"})).fails(404, "game_not_found");
}

fn an_evasive_game_gives_the_vaguest_true_score(store: &Store) {
    let server = store.app();
    let game = server.game(json!({"evasive": true}));
    // Three scores leave 256 codes each here, and the tie goes to the fewest bul and pgia.
    game.guess("r r b b").has(json!({"bul": 0, "pgia": 0}));
    let replies = at_once(6, |_| game.guess(&game.client.post("/solve", "").body["guess"]).status);
    assert_eq!(replies, [200; 6]);
    let ended = game.resign();
    for turn in ended["guesses"].as_array().unwrap() {
        let score = server
            .post("/score", json!({"secret": ended["secret"], "guess": turn["guess"]}))
            .expect(200);
        assert_has(turn, &score);
    }

    let tiny = server.game(json!({"evasive": true, "length": 1, "colors": 2}));
    tiny.guess("red").has(json!({"bul": 0}));
    tiny.guess("blue").has(json!({"status": "won"}));
    server.post("/games", json!({"evasive": true, "length": 10})).fails(422, "too_complex");
}

fn a_hint_counts_once_for_each_position(store: &Store) {
    let server = store.app();
    let game = server.game(json!({"secret": SECRET}));
    game.post("hints", "").has(json!({"candidate_count": 1296, "quality": "optimal"}));
    game.post("hints", json!({"strategy": "minimax"}))
        .has(json!({"guess": pegs("red red blue blue")}));
    game.get().has(json!({"hints_used": 1, "version": 2}));
    game.guess(WRONG).expect(200);
    game.post("hints", "").has(json!({"candidate_count": 625}));
    let won = game.guess(SECRET).expect(200);
    assert!(won["share"].as_str().unwrap().starts_with("Bul Pgia 2/12 (2 hints)"));
    game.post("hints", "").fails(409, "game_over");
}

fn without_ids_and_times(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(without_ids_and_times).collect(),
        Value::Object(fields) => fields
            .into_iter()
            .filter(|(name, _)| !["id", "at"].contains(&name.as_str()) && !name.ends_with("_at"))
            .map(|(name, field)| (name, without_ids_and_times(field)))
            .collect(),
        plain => plain,
    }
}

fn no_reply_betrays_the_secret(store: &Store) {
    let server = store.app();
    let transcript = |request: Value| {
        let game = server.game(request);
        let mut replies = vec![
            game.get(),
            game.guess(WRONG),
            game.guess("y y y y"),
            game.guess_turn(1, WRONG),
            game.guess("r r r r"),
        ];
        replies.extend([
            game.post("hints", ""),
            server.get(&format!("{}/analysis", game.path)),
            server.post("/games", json!({"from": game.id})),
            game.get(),
        ]);
        let bodies = replies.into_iter().map(|reply| reply.body).chain([game.events().event()]);
        bodies.map(without_ids_and_times).collect::<Vec<_>>()
    };
    for hard in [false, true] {
        assert_eq!(
            transcript(json!({"secret": "r r b pi", "hard": hard})),
            transcript(json!({"secret": "pu r b r", "hard": hard}))
        );
    }
    assert!(!json!(transcript(json!({"seed": "swordfish"}))).to_string().contains("swordfish"));
}

#[test]
fn a_seed_decides_the_secret_with_the_board_alone() {
    let (one, other) = (App::new(), App::new());
    let secret = one.game(json!({"seed": "שלום"})).resign()["secret"].clone();
    let twin = other.game(json!({"seed": "שלום", "max_guesses": 3, "hard": true}));
    twin.guess(secret).has(json!({"status": "won"}));
    twin.get().has(json!({"mode": "seeded"}));
    one.game(json!({"seed": "é".repeat(128)}));
    one.post("/games", json!({"seed": "é".repeat(129)})).fails_with(
        422,
        "invalid_request",
        json!({"field": "seed"}),
    );
}

#[test]
fn a_daily_code_follows_the_date_and_the_key_and_no_time_zone() {
    let server = |zone: &str, key: &str| {
        Server::spawn(binary(&["--listen", "127.0.0.1:0", "--daily-key", key]).env("TZ", zone))
    };
    let (east, west, rekeyed) =
        (server("EAST-14", "k"), server("WEST+12", "k"), server("UTC", "other"));
    let daily =
        |server: &Server, daily: Value| server.game(json!({"daily": daily, "length": 10})).resign();
    let march = daily(&east, json!("2026-03-01"));
    assert_has(&march, &json!({"mode": "daily", "daily": "2026-03-01"}));
    assert_eq!(march["secret"], daily(&west, json!("2026-03-01"))["secret"]);
    assert_ne!(march["secret"], daily(&east, json!("2026-03-02"))["secret"]);
    assert_ne!(march["secret"], daily(&rekeyed, json!("2026-03-01"))["secret"]);
    assert_ne!(
        march["secret"],
        east.game(json!({"seed": "2026-03-01", "length": 10})).resign()["secret"]
    );
    for server in [&east, &west] {
        eventually("a game starts within one day", || {
            let today = daily(server, json!(true));
            today["daily"] == today["created_at"].as_str().unwrap()[..10]
        });
    }
    for bad in [json!("9000-01-01"), json!("2026-02-30"), json!("2026-03-01T10:00:00"), json!(5)] {
        east.post("/games", json!({"daily": bad})).fails_with(
            422,
            "invalid_request",
            json!({"field": "daily"}),
        );
    }
}

#[test]
fn one_source_of_the_secret_at_most_and_false_is_none() {
    let server = App::new();
    server.post("/games", json!({"seed": "a", "daily": true})).fails(422, "invalid_request");
    let none = json!({"secret": false, "seed": null, "daily": false, "from": false, "evasive": false, "rules": null, "length": null});
    server.game(none).get().has(json!({"mode": "random"}));
}

on_stores!(a_turn_keeps_its_time);

fn a_turn_keeps_its_time(store: &Store) {
    let server = store.app();
    let game = server.game(json!({"secret": SECRET}));
    store.advance(5 * SECOND);
    let at = game.guess(WRONG).expect(200)["at"].take();
    store.advance(5 * SECOND);
    let mut state = game.get().has(json!({"guesses": [{"at": at}]}));
    assert!(at.as_str() > state["created_at"].as_str() && at.as_str().unwrap().len() == 20);
    game.guess_turn(1, WRONG).has(json!({"at": at}));
    server.post("/solve", json!({"guesses": state["guesses"].take()})).expect(200);
    let duel = server.duel(json!({"computer": "simple"})).guess(WRONG).expect(200);
    assert!(duel["at"].is_string());
    assert_eq!(duel["duel"]["players"][1]["guesses"][0]["at"], duel["at"]);
}

on_stores!(a_turn_carries_who_played_it);

fn a_turn_carries_who_played_it(store: &Store) {
    let server = store.app();
    let room = crate::rooms::open(&server, json!({"secret": SECRET, "puzzle": true}));
    let turns = json!([{"turn": 1}, {"by": "דנה <b>"}, {"turn": 3}]);
    let assert_named = |shown: &Value| {
        assert_has(shown, &turns);
        assert!(shown[0].get("by").is_none() && shown[2].get("by").is_none());
    };
    for game in [server.game(json!({"secret": SECRET})), crate::rooms::join(&room, "team")] {
        game.guess(json!({"guess": WRONG, "by": " "})).expect(200);
        for by in ["דנה <b>", "A retry"] {
            game.guess(json!({"guess": WRONG, "turn": 2, "by": by})).has(turns[1].clone());
        }
        game.guess(json!({"guess": SECRET, "by": "x".repeat(65)})).fails(422, "invalid_request");
        game.guess(SECRET).expect(200);
        let guesses = game.get().expect(200)["guesses"].take();
        assert_named(&guesses);
        assert_named(&server.get(&format!("{}/analysis", game.path)).expect(200)["turns"]);
        server.post("/solve", json!({"guesses": guesses})).expect(200);
        assert!(!server.game(json!({"from": game.id})).guess(WRONG).text.contains("by"));
    }
    assert_named(&room.client.get(&format!("{}/players/0", room.path)).expect(200)["guesses"]);
    server.duel(json!({})).guess(json!({"guess": WRONG, "by": "x"})).fails(422, "invalid_request");
}
