//! What the scores say. The counts are checked in depth beside the solver's source.

use crate::support::*;

on_stores!(a_games_position_counts_as_a_hint);

#[test]
fn a_position_counts_lists_and_weighs() {
    let server = App::new();
    let guesses = json!([{"guess": "r r b b", "bul": 0, "pgia": 0}]);
    let request = json!({"guesses": guesses, "limit": 2, "guess": "red green purple pink"});
    let position = server.post("/position", request).has(json!({
        "candidate_count": 256,
        "places": vec![[0, 0, 64, 64, 64, 64]; 4],
        "candidates": [pegs("green green green green"), pegs("green green green purple")],
        "guess": {"consistent": false, "conflict_turn": 1, "worst_case": 63},
    }));
    assert_eq!(position["color_counts"][2], json!({"color": "green", "min": 0, "max": 4}));
    assert_eq!(format!("{:.3}", position["guess"]["bits_expected"].as_f64().unwrap()), "2.874");
    assert!(
        server
            .post("/position", "")
            .has(json!({"candidate_count": 1296, "candidates": []}))
            .get("guess")
            .is_none()
    );

    server.post("/position", json!({"length": 10, "colors": 16, "guess": "r r r r r r r r r r"})).has(json!({
        "candidate_count": null, "places": null, "color_counts": null,
        "guess": {"consistent": true, "conflict_turn": null, "bits_expected": null, "worst_case": null},
    }));
    let slip = json!({"guesses": [guesses[0], {"guess": "r b r b", "bul": 1, "pgia": 0}]});
    server.post("/position", slip).fails_with(
        422,
        "contradiction",
        json!({"turn": 2, "suspects": [1, 2]}),
    );
    server.post("/position", json!({"limit": 1001})).fails_with(
        422,
        "invalid_request",
        json!({"max": 1000}),
    );
    server.post("/position", json!({"guess": "r b"})).fails_with(
        422,
        "wrong_length",
        json!({"field": "guess"}),
    );
}

fn a_games_position_counts_as_a_hint(store: &Store) {
    let server = store.app();
    let game = server.game(json!({"secret": SECRET}));
    game.post("position", json!({"guess": "x"})).expect(422);
    game.guess(WRONG).has(json!({"version": 2}));
    game.post("position", json!({"guess": WRONG}))
        .has(json!({"candidate_count": 625, "guess": {"conflict_turn": 1}}));
    game.post("hints", "").expect(200);
    game.get().has(json!({"hints_used": 1, "guesses_left": 11}));
    game.resign();
    game.post("position", "").fails(409, "game_over");
    let review = server.get(&format!("{}/analysis", game.path)).expect(200);
    assert!(review["turns"][0]["regret"].as_f64().unwrap() > 0.5);

    let room = crate::rooms::open(&server, json!({"lobby": true}));
    let game = crate::rooms::join(&room, "player");
    game.post("position", "").fails(409, "room_not_started");
    room.post("start", "").expect(200);
    game.post("position", "").fails(409, "hints_off");
}
