//! `key`: a creation that is safe to repeat, and finds its record again.

use crate::support::*;

on_stores!(
    of_many_at_once_exactly_one_creates,
    a_repeat_gets_the_record_as_it_stands_and_makes_nothing,
    a_duel_or_room_gives_its_token_only_to_its_creator,
    a_key_lasts_from_its_last_use_and_outlives_its_record,
);
on_stores!(no_key_is_stored_in_the_clear: sqlite redis);

const KEY: &str = "a-key-that-is-kept-secret";
const TOKEN: &str = "the-token-of-the-creator";
/// Each route, and where its reply has the id.
const ROUTES: [(&str, &str); 3] =
    [("/games", "/id"), ("/duels", "/duel/id"), ("/rooms", "/room/id")];

fn of_many_at_once_exactly_one_creates(store: &Store) {
    let servers = store.two_apps();
    for (round, (path, id)) in ROUTES.iter().cycle().take(12).enumerate() {
        let request = json!({"key": format!("{KEY}-{}", round / 3)});
        let replies = at_once(16, |index| servers[index % servers.len()].post(path, &request));
        let count = |status| replies.iter().filter(|reply| reply.status == status).count();
        assert_eq!([count(201), count(200)], [1, 15]);
        assert!(replies.iter().all(|reply| reply.body == replies[0].body));
        assert!(
            replies[0]
                .header("location")
                .ends_with(replies[0].body.pointer(id).unwrap().as_str().unwrap())
        );
        assert_eq!(
            servers[0].metric("games_held"),
            2.0 * (round + 1) as f64,
            "a loser's record is left"
        );
    }
}

fn a_repeat_gets_the_record_as_it_stands_and_makes_nothing(store: &Store) {
    let server = store.app_with(builder().max_games(3));
    let game = server.game(json!({"key": KEY, "secret": SECRET}));
    game.guess(WRONG).expect(200);
    server.post("/duels", json!({"key": KEY})).fails(503, "server_full");
    server.game(json!({}));
    for mut request in
        [json!({}), json!({"length": 9}), json!({"from": game.id}), json!({"from": "x"})]
    {
        request["key"] = KEY.into();
        assert_eq!(server.post("/games", request).expect(200), game.get().expect(200));
    }
    for key in ["marmalade", "marmalade with spaces"] {
        let refusal = server.post("/games", json!({"key": key}));
        assert!(!refusal.text.contains("marmalade"));
        refusal.fails_with(422, "invalid_request", json!({"field": "key"}));
    }
}

fn a_duel_or_room_gives_its_token_only_to_its_creator(store: &Store) {
    let server = store.app();
    for (path, _) in &ROUTES[1..] {
        let own = json!({"key": KEY, "token": TOKEN});
        assert_eq!(server.post(path, &own).expect(201)["token"], TOKEN);
        server.post(path, &own).has(json!({"token": TOKEN}));
        for token in [None, Some("the-token-of-another")] {
            server.post(path, json!({"key": KEY, "token": token})).fails(401, "unauthorized");
        }

        let key = KEY.to_uppercase();
        let made = server.post(path, json!({"key": key})).expect(201);
        server.post(path, json!({"key": key, "token": TOKEN})).has(json!({"token": made["token"]}));
    }
    let duel = server.post("/duels", json!({"key": KEY, "token": TOKEN})).expect(200);
    let guest = json!({"token": "the-token-of-the-guest"});
    server.resource("duels", &duel["duel"]["id"]).join(guest.clone());
    server.post("/duels", json!({"key": KEY, "token": guest["token"]})).fails(401, "unauthorized");
}

fn a_key_lasts_from_its_last_use_and_outlives_its_record(store: &Store) {
    let server = store.app_with(builder().ttl(3 * HOUR));
    let request = json!({"key": KEY, "secret": SECRET});
    let game = server.game(request.clone());
    for _ in 0..2 {
        store.advance(2 * HOUR);
        game.guess(WRONG).expect(200);
        server.post("/games", &request).has(json!({"id": game.id}));
    }
    for wait in [2 * HOUR, HOUR] {
        store.advance(wait);
        game.guess(WRONG).expect(200);
    }
    let next = server.game(request.clone());
    server.send("DELETE", &next.path, "").expect(204);
    assert!(![&game.id, &next.id].contains(&&server.game(request).id));

    let old = crate::rooms::open(&server, json!({"key": KEY}));
    let player = crate::rooms::join(&old, "player");
    old.client.send("DELETE", &old.path, "").expect(204);
    let new = crate::rooms::open(&server, json!({"key": KEY}));
    crate::rooms::join(&new, "player");
    player.get().fails(404, "game_not_found");
    old.client.post(&format!("{}/close", new.path), "").fails(401, "unauthorized");
}

fn no_key_is_stored_in_the_clear(store: &Store) {
    let server = store.app();
    ROUTES.iter().for_each(|(path, _)| drop(server.post(path, json!({"key": KEY})).expect(201)));
    let file = match store {
        Store::Sqlite(_) => store.file().with_extension("db-wal"),
        _ => {
            store.nodes()[0].run::<()>(&["CONFIG", "SET", "rdbcompression", "no"]);
            store.nodes()[0].run::<()>(&["SAVE"]);
            store.nodes()[0].folder.path().join("dump.rdb")
        }
    };
    let stored = String::from_utf8_lossy(&std::fs::read(file).unwrap()).into_owned();
    assert!(stored.contains("alias") && !stored.contains(KEY));
}
