//! The host hands a seat to another token.

use super::*;

on_stores!(a_seat_moves_with_its_game_and_points, of_racing_claims_to_a_token_one_wins);

pub fn hand_over(room: &Resource, player: usize, name: &str) -> Reply {
    room.post(&format!("players/{player}/token"), json!({"token": token_of(name)}))
}

fn a_seat_moves_with_its_game_and_points(store: &Store) {
    let servers = store.two_apps();
    let room = open(&servers[0], json!({"secret": SECRET}));
    let elsewhere = room.via(&servers[servers.len() - 1]);
    let [lost, bob] = ["lost phone", "Bob"].map(|name| join(&elsewhere, name));
    lost.guess(WRONG).expect(200);
    let mut events = lost.events();
    events.event();
    let conflict = json!({"reason": "conflict", "field": "token"});
    hand_over(&room, 0, "Bob").fails_with(422, "invalid_request", conflict);
    hand_over(&room, 9, "new phone").fails(404, "player_not_found");
    hand_over(&bob.client.resource("rooms", &json!(room.id)), 0, "x").fails(401, "unauthorized");

    hand_over(&room, 0, "new phone").has(json!({"player": 0, "name": "lost phone", "turns": 1}));
    let new = join(&elsewhere, "new phone");
    hand_over(&room, 0, "new phone").expect(200);
    events.ends();
    lost.guess(SECRET).fails(404, "game_not_found");
    lost.client.get(&room.path).fails(401, "unauthorized");
    new.guess(SECRET).has(json!({"turn": 2, "status": "won"}));
    new.client.get(&room.path).has(json!({"player": 0, "player_count": 2}));

    room.post("close", "").expect(200);
    hand_over(&room, 0, "third phone").expect(200);
    let next = hosted(&room.client, room.post("next", json!({"keep_players": true})));
    for round in [&room, &next] {
        assert_eq!(["lost phone", "new phone"].map(|old| rejoin(round, old).status), [401; 2]);
    }
    // It turns up again.
    hand_over(&next, 0, "lost phone").has(json!({"total_points": 11}));
    assert_eq!(rejoin(&next, "lost phone").expect(201)["player"], 0);
    assert_eq!(rejoin(&next, "Cyd").expect(201)["player"], 2);
    eventually("no token takes a place", || servers[0].metric("games_held") == 7.0);
}

fn of_racing_claims_to_a_token_one_wins(store: &Store) {
    let servers = store.two_apps();
    let room = open(&servers[0], json!({}));
    ["a", "b", "c"].iter().for_each(|name| drop(join(&room, name)));
    for round in 0..15 {
        let name = &format!("round {round}");
        let seats = at_once(4, |at| {
            let room = room.via(&servers[at % servers.len()]);
            let reply = if at == 3 { rejoin(&room, name) } else { hand_over(&room, at, name) };
            assert!(matches!(reply.status, 200 | 201 | 422), "{}", reply.text);
            reply.body["player"].as_u64()
        });
        let seats: Vec<_> = seats.into_iter().flatten().collect();
        assert!(seats.iter().all(|&seat| seat == seats[0]), "{seats:?}");
    }
}
