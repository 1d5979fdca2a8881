//! Duels, on every store.

use crate::support::*;

const HOSTS: &str = SECRET;
const GUESTS: &str = "yellow blue blue purple";

on_stores!(
    a_round_is_fair_and_no_secret_shows_early,
    each_way_of_ending_has_its_result,
    a_refused_request_changes_nothing,
    of_thirty_joins_at_once_one_succeeds,
    the_clock_ends_a_duel_with_no_request,
    a_rematch_keeps_both_seats,
    the_computer_plays_each_strategy,
    the_first_round_can_have_a_clock,
    cancelling_never_loses,
    a_cancelled_rematch_can_be_asked_for_again,
    one_guess_sent_many_times_is_one_search,
);

fn started(server: &Client, mut request: Value) -> (Resource, Resource) {
    request["secret"] = HOSTS.into();
    let host = server.duel(request);
    let guest = host.join(json!({"secret": GUESTS, "name": "<b>Guest</b>"}));
    (host, guest)
}

#[track_caller]
fn assert_result(duel: &Resource, winner: Option<usize>, reason: &str) {
    duel.watched().get().has(
        json!({"status": "finished", "winner_seat": winner, "reason": reason, "deadline": null}),
    );
}

fn a_round_is_fair_and_no_secret_shows_early(store: &Store) {
    let servers = store.two_apps();
    let (host, guest) = started(&servers[0], json!({}));
    let guest = guest.via(servers.last().unwrap());
    let own = guest.get().has(json!({"seat": 1, "round": 1, "players": [{"name": null}, {"name": "<b>Guest</b>", "secret": pegs(GUESTS)}]}));
    assert!(own["players"][0].get("secret").is_none());

    let first = guest.guess_turn(1, "r r r r").has(
        json!({"turn": 1, "bul": 2, "duel": {"players": [{"to_move": true}, {"to_move": false}]}}),
    );
    assert_eq!(guest.guess_turn(1, "r r r r").expect(200), first);
    host.guess("b b b b").has(json!({"bul": 2, "duel": {"round": 2}}));
    guest.guess_turn(1, "r r r r").has(json!({"turn": 1, "duel": {"round": 2}}));

    host.guess(GUESTS).has(json!({"bul": 4, "duel": {"status": "playing"}}));
    for seen in [host.watched().get().body, host.events().event()] {
        assert!(!seen.to_string().contains("secret") && seen.get("seat").is_none(), "{seen}");
    }
    guest.guess(WRONG).expect(200);
    assert_result(&host, Some(0), "cracked");
    host.watched()
        .get()
        .has(json!({"round": 2, "players": [{"secret": pegs(HOSTS)}, {"secret": pegs(GUESTS)}]}));
}

fn each_way_of_ending_has_its_result(store: &Store) {
    let server = store.app();
    let cases = [
        ([(0, GUESTS), (1, HOSTS)].as_slice(), None, "cracked"),
        (&[(0, WRONG), (1, WRONG)], None, "out_of_guesses"),
        (&[(1, "resign")], Some(0), "resigned"),
        (&[(0, GUESTS), (1, "resign")], Some(0), "cracked"),
        (&[(0, GUESTS), (0, "resign")], Some(1), "resigned"),
    ];
    for (moves, winner, reason) in cases {
        let seats: [Resource; 2] = started(&server, json!({"max_guesses": 1})).into();
        for &(seat, action) in moves {
            match action {
                "resign" => assert_eq!(seats[seat].resign(), seats[seat].resign()),
                code => drop(seats[seat].guess(code).expect(200)),
            }
        }
        seats[winner.unwrap_or(0)].post("resign", "").fails(409, "game_over");
        assert_result(&seats[0], winner, reason);
    }

    let alone = server.duel(json!({}));
    alone.resign();
    assert_result(&alone, None, "cancelled");
    alone.post("players", "").fails(409, "game_over");
    alone.post("rematch", "").fails(409, "duel_not_started");
}

fn a_refused_request_changes_nothing(store: &Store) {
    let server = store.app();
    for (field, value) in [
        ("name", json!("א".repeat(65))),
        ("token", json!("short")),
        ("token", json!("sixteen with spaces")),
        ("seconds_per_guess", json!(0)),
    ] {
        server.post("/duels", json!({field: value})).fails_with(
            422,
            "invalid_request",
            json!({"field": field}),
        );
    }
    let host = server.duel(json!({"name": "א".repeat(64), "secret": HOSTS}));
    host.guess(WRONG).fails(409, "duel_not_started");
    host.post("players", json!({"name": "x".repeat(65)})).fails(422, "invalid_request");
    host.post("players", json!({"secret": "r b"})).fails_with(
        422,
        "wrong_length",
        json!({"field": "secret"}),
    );
    host.get().has(json!({"version": 1, "status": "waiting", "round": 0, "players": [{"seat": 0, "to_move": false}]}));

    let entry = json!({"token": "a-token-of-my-own", "secret": GUESTS});
    let guest = host.join(entry.clone());
    host.guess(WRONG).expect(200);
    let before = guest.get().expect(200);
    assert_eq!(
        host.post("players", entry).expect(201),
        json!({"seat": 1, "token": "a-token-of-my-own", "duel": before})
    );
    let stranger = Resource { client: server.with_token("a-token-of-nobody"), ..host.clone() };
    for action in ["guesses", "resign", "rematch"] {
        let body = if action == "guesses" { WRONG } else { "" };
        assert_eq!(host.watched().post(action, body).header("www-authenticate"), "Bearer");
        stranger.post(action, body).fails(401, "unauthorized");
    }
    stranger.get().fails(401, "unauthorized");
    stranger.post("players", "").fails(409, "duel_full");
    host.guess(GUESTS).fails(409, "already_guessed");
    guest.guess_turn(2, WRONG).fails_with(409, "turn_conflict", json!({"expected_turn": 1}));
    guest.guess("r b").fails(422, "wrong_length");
    guest.post("rematch", "").fails(409, "game_not_over");
    assert_eq!(guest.get().expect(200), before);

    let ended = host.resign();
    guest.guess(HOSTS).fails(409, "game_over");
    assert_eq!(host.get().expect(200), ended);
    if !matches!(store, Store::Memory) {
        assert!(!store.record(&host.id).contains("a-token-of-my-own"));
    }
}

fn of_thirty_joins_at_once_one_succeeds(store: &Store) {
    let servers = store.two_apps();
    let duel = servers[0].duel(json!({}));
    let mut statuses =
        at_once(30, |index| duel.via(&servers[index % servers.len()]).post("players", "").status);
    statuses.sort_unstable();
    assert_eq!(statuses, [[201].as_slice(), &[409; 29]].concat());
}

fn the_clock_ends_a_duel_with_no_request(store: &Store) {
    let servers = store.two_apps();
    let cases = [
        (Some(WRONG), Some(0), "timeout"),
        (Some(GUESTS), Some(0), "cracked"),
        (None, None, "timeout"),
    ];
    for (in_time, winner, reason) in cases {
        let (host, guest) = started(&servers[0], json!({"seconds_per_guess": 3}));
        host.guess(WRONG).has(json!({"duel": {"deadline": null}}));
        let mut streams: Vec<_> = servers.iter().map(|server| host.via(server).events()).collect();
        assert!(guest.guess(WRONG).expect(200)["duel"]["deadline"].is_string());
        if let Some(code) = in_time {
            host.guess(code).expect(200);
        }
        store.advance(3 * SECOND);
        for stream in &mut streams {
            let ending =
                std::iter::repeat_with(|| stream.event()).find(|duel| duel["status"] == "finished");
            assert_eq!(ending.unwrap(), host.watched().get().body);
        }
        guest.guess(HOSTS).fails(409, "game_over");
        assert_result(&host, winner, reason);
    }
}

fn a_rematch_keeps_both_seats(store: &Store) {
    let servers = store.two_apps();
    let (host, guest) = started(&servers[0], json!({"preset": "classic", "seconds_per_guess": 60}));
    host.resign();
    let opened = guest.post("rematch", json!({"secret": "g g y y"})).expect(201);
    assert_has(
        &opened,
        &json!({"seat": 1, "duel": {"status": "waiting", "seconds_per_guess": 60, "players": [{"seat": 1, "name": "<b>Guest</b>"}]}}),
    );
    assert_eq!(guest.post("rematch", "").expect(201), opened);
    host.get().has(json!({"rematch_id": opened["duel"]["id"]}));
    servers[0].resource("duels", &opened["duel"]["id"]).post("players", "").fails(409, "duel_full");
    let host = servers[0].seated(host.post("rematch", ""));
    host.guess("g g y y").has(json!({"bul": 4, "duel": {"seat": 0, "id": opened["duel"]["id"]}}));

    host.resign();
    let guest = guest.client.resource("duels", &opened["duel"]["id"]);
    let asked = at_once(8, |index| {
        [&host, &guest][index % 2]
            .via(&servers[index / 2 % servers.len()])
            .post("rematch", "")
            .expect(201)
    });
    assert!(asked.iter().all(|seat| seat["duel"]["id"] == asked[0]["duel"]["id"]));
    servers[0]
        .resource("duels", &asked[0]["duel"]["id"])
        .get()
        .has(json!({"status": "playing", "version": 2}));
}

fn the_computer_plays_each_strategy(store: &Store) {
    let server = store.app();
    for strategy in ["best", "minimax", "simple"] {
        let person =
            server.duel(json!({"computer": strategy, "secret": HOSTS, "preset": "classic"}));
        let mut duel = person.get().has(
            json!({"status": "playing", "players": [{"to_move": true}, {"computer": strategy}]}),
        );
        while duel["status"] == "playing" {
            // It plays what `/solve` plays, and `/solve` is told no secret.
            let expected = server
                .post(
                    "/solve",
                    json!({"guesses": duel["players"][1]["guesses"], "strategy": strategy}),
                )
                .expect(200);
            let version = duel["version"].as_u64().unwrap();
            duel =
                person.guess(WRONG).has(json!({"duel": {"version": version + 1}}))["duel"].take();
            assert_eq!(
                duel["players"][1]["guesses"].as_array().unwrap().last().unwrap()["guess"],
                expected["guess"]
            );
        }
        assert_eq!(duel["reason"], "cracked");
        assert_has(
            &person.post("rematch", "").expect(201),
            &json!({"seat": 0, "duel": {"status": "playing"}}),
        );
    }
    server
        .duel(json!({"computer": "best", "length": 10, "colors": 16}))
        .guess("r r r r r r r r r r")
        .expect(200);
    server
        .post("/duels", json!({"computer": "best", "length": 10, "hard": true}))
        .fails(422, "too_complex");
}

#[test]
fn a_person_who_is_late_loses_to_the_computer() {
    let server = App::new();
    let person = server.duel(json!({"computer": "simple", "length": 10, "secret": "b b b b b b b b b y", "seconds_per_guess": 1}));
    person.guess("r r r r r r r r r r").expect(200);
    Store::Memory.advance(SECOND);
    assert_result(&person, Some(1), "timeout");
}

fn the_first_round_can_have_a_clock(store: &Store) {
    let server = store.app();
    let host = server.duel(json!({"seconds_first_round": 2}));
    host.get().has(json!({"seconds_first_round": 2, "deadline": null, "open": true}));
    let guest = host.join(json!({"secret": GUESTS}));
    host.guess(WRONG).has(json!({"duel": {"open": false}}));
    store.advance(2 * SECOND - Duration::from_millis(1));
    guest.get().has(json!({"status": "playing"}));
    store.advance(Duration::from_millis(1));
    assert_result(&host, Some(0), "timeout");
}

fn cancelling_never_loses(store: &Store) {
    let servers = store.two_apps();
    for _ in 0..10 {
        let host = servers[0].duel(json!({}));
        let replies = at_once(2, |index| match index {
            0 => host.post("cancel", ""),
            _ => host.via(servers.last().unwrap()).post("players", ""),
        });
        if replies[0].status == 200 {
            assert_eq!((host.post("cancel", "").body, replies[1].status), (host.get().body, 409));
            assert_result(&host, None, "cancelled");
        } else {
            host.get().has(json!({"status": "playing"}));
        }
    }
    let (host, _) = started(&servers[0], json!({}));
    host.watched().post("cancel", "").fails(401, "unauthorized");
    host.post("cancel", "").fails(409, "duel_full");
    host.get().has(json!({"status": "playing"}));
}

fn a_cancelled_rematch_can_be_asked_for_again(store: &Store) {
    let server = store.app();
    let (host, guest) = started(&server, json!({}));
    host.resign();
    let mut offer = server.seated(host.post("rematch", ""));
    for asker in [&guest, &guest, &host] {
        offer.get().has(json!({"status": "waiting", "open": false}));
        offer.post("cancel", "").expect(200);
        let again = server.seated(asker.post("rematch", ""));
        assert_ne!(again.id, offer.id);
        for earlier in [&host, &offer] {
            earlier.get().has(json!({"rematch_id": again.id}));
        }
        offer = again;
    }
    let filled = guest.post("rematch", "").expect(201);
    assert_has(&filled, &json!({"duel": {"id": offer.id, "status": "playing"}}));
}

fn one_guess_sent_many_times_is_one_search(store: &Store) {
    let server = store.app();
    let evasive = server.game(json!({"evasive": true, "preset": "super"}));
    let duel = server.duel(json!({"computer": "minimax", "preset": "super"}));
    for (searches, played) in [(1.0, evasive), (2.0, duel)] {
        at_once(30, |_| played.guess_turn(1, "r r b b g").has(json!({"turn": 1})));
        assert_eq!(server.metric("searches_total"), searches);
    }
}

#[test]
fn a_guess_that_came_in_time_outlasts_the_computers_thinking() {
    let server = Server::start(&[]);
    // This opening is a search that takes its whole budget.
    let rules = json!({
        "computer": "best", "length": 6, "repeats": false, "guess_repeats": true, "colors": 6,
        "seconds_first_round": 1, "secret": "yellow green red pink blue purple"
    });
    let slow = at_once(30, |_| {
        let person = server.duel(rules.clone());
        let reply = person.guess("r r r r r r");
        assert!(matches!(reply.status, 200 | 503), "{}", reply.text);
        person.get().has(json!({"status": "playing"}))["version"].as_u64()
    });
    assert!(slow.contains(&Some(3)), "no clock was held");
}
