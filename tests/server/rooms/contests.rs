//! What keeps a contest fair: own codes, and seats that only the host makes.

use std::collections::HashSet;

use super::*;

on_stores!(each_player_breaks_a_code_of_their_own, only_the_host_makes_seats_in_every_round);

/// So large that two own codes are never the same.
fn large_board() -> Value {
    json!({"length": 10, "colors": 16, "repeats": false, "own_codes": true})
}

fn each_player_breaks_a_code_of_their_own(store: &Store) {
    let servers = store.two_apps();
    let mut request = large_board();
    request["host_sees"] = true.into();
    let room = open(&servers[0], request).via(&servers[servers.len() - 1]);
    let [spy, cheat, honest] = ["spy", "cheat", "honest"].map(|name| join(&room, name));
    let code_of = |player: u16, asker: &Resource| {
        asker
            .client
            .get(&format!("{}/players/{player}", room.path))
            .expect(200)
            .get("secret")
            .cloned()
    };
    assert_eq!(code_of(0, &spy), None);
    let learnt = spy.resign()["secret"].take();
    cheat.guess(&learnt).has(json!({"status": "playing"}));
    assert_eq!(
        [code_of(0, &spy), code_of(0, &cheat), code_of(1, &cheat)],
        [Some(learnt), None, None]
    );
    honest.guess(code_of(2, &room).unwrap()).has(json!({"status": "won"}));
    assert_eq!(code_of(2, &room.watched()), None);

    let mut codes = HashSet::from([0, 1, 2].map(|player| code_of(player, &room)));
    let closed = room.post("close", "").has(json!({"own_codes": true}));
    assert!(closed.get("secret").is_none() && !closed.to_string().contains("secret"));
    assert_eq!(code_of(1, &room.watched()).as_ref(), cheat.get().body.get("secret"));
    let next = hosted(&room.client, room.post("next", json!({"keep_players": true})));
    let kept = |player| get(&next, &format!("players/{player}")).body.get("secret").cloned();
    codes.extend([0, 1, 2].map(kept));
    assert!(codes.len() == 6 && !codes.contains(&None));
}

#[test]
fn a_round_with_a_secret_goes_without_own_codes_and_the_next_has_them_again() {
    let server = App::new();
    let mut room = open(&server, json!({"own_codes": true}));
    for (secret, own_codes) in [(Some(SECRET), false), (None, true)] {
        room.post("close", "").expect(200);
        room = hosted(&server, room.post("next", json!({"secret": secret})));
        let shown = room.get().has(json!({"own_codes": own_codes}));
        assert_eq!(shown.get("secret").is_none(), own_codes);
    }
    for (other, value) in
        [("secret", json!(SECRET)), ("from", json!("any")), ("puzzle", json!(true))]
    {
        let conflict = json!({"reason": "conflict", "field": "own_codes", "conflicts_with": other});
        let refusal = server.post("/rooms", json!({"own_codes": true, other: value}));
        refusal.fails_with(422, "invalid_request", conflict);
    }
}

fn only_the_host_makes_seats_in_every_round(store: &Store) {
    let key = "the-key-of-the-operator";
    let server = store.app_with(builder().api_key(key));
    let mut room = open(&server, json!({"invite_only": true}));
    for keeps_players in [true, false, true] {
        room.get().has(json!({"invite_only": true}));
        let seat = json!({"token": token_of("Ann")});
        let game = room.post("players", &seat).expect(201)["game"]["id"].take();
        assert_eq!(rejoin(&room, "Ann").expect(201)["game"]["id"], game);
        let path = format!("{}/players", room.path);
        rejoin(&room, "Bob").fails(401, "unauthorized");
        server.with_token(&token_of("Ann")).post(&path, "").fails(401, "unauthorized");
        server.with("x-api-key", key).post(&path, "").expect(201);
        room.post("close", "").expect(200);
        room = hosted(&server, room.post("next", json!({"keep_players": keeps_players})));
    }
}

#[test]
fn after_the_finish_the_operator_erases_a_name_a_cheat_and_a_duel() {
    let key = "the-key-of-the-operator";
    let server = App::open(builder().api_key(key));
    let operator = server.with("x-api-key", key);
    let room = open(&server, json!({"secret": SECRET}));
    let [cheat, honest] = ["cheat", "honest"].map(|name| join(&room, name));
    for (game, code) in [(&cheat, SECRET), (&honest, WRONG), (&honest, SECRET)] {
        game.guess(code).expect(200);
    }
    room.post("close", "").expect(200);
    let next = hosted(&server, room.post("next", json!({"keep_players": true})));
    operator.send("DELETE", &format!("{}/players/0", room.path), "").expect(204);
    let renamed = operator.post(&format!("{}/players/1/name", room.path), json!({"name": " "}));
    renamed.has(json!({"name": null, "rank": 1, "total_rank": 1}));
    assert!(!get(&room, "results.csv").text.contains("honest"));
    next.get().has(json!({"players": [{"name": "cheat"}, {"name": "honest"}]}));

    let (duel, game) = (server.duel(json!({})), server.game(json!({})));
    let mut events = duel.events();
    delete(&duel, "").fails(401, "unauthorized");
    operator.send("DELETE", &format!("/duels/{}", game.id), "").fails(404, "duel_not_found");
    events.event();
    operator.send("DELETE", &duel.path, "").expect(204);
    events.ends();
    duel.get().fails(404, "duel_not_found");
}
