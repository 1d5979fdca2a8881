//! Puzzles. Their clues are checked in depth beside the solver's source.

use crate::rooms;
use crate::support::*;

on_stores!(a_puzzle_has_clues_that_cost_no_turn, a_room_shows_the_same_clues_to_all_at_its_start);

fn a_puzzle_has_clues_that_cost_no_turn(store: &Store) {
    let server = store.app();
    for feedback in ["counts", "marks", "bul"] {
        let game = server.game(json!({"puzzle": true, "secret": SECRET, "feedback": feedback}));
        let state = game.get().has(json!({"guesses": [], "guesses_left": 3}));
        let (clues, answer) =
            (&state["clues"], json!({"guess": pegs(SECRET), "candidate_count": 1}));
        assert!(clues[0].get("turn").is_none());
        server
            .post("/solve", json!({"rules": state["rules"], "guesses": clues}))
            .has(answer.clone());
        game.post("hints", "").has(answer);

        let wrong = &clues[0]["guess"];
        let weighed = json!({"consistent": false, "conflict_clue": 1, "conflict_turn": null});
        game.post("position", json!({"guess": wrong}))
            .has(json!({"candidate_count": 1, "guess": weighed}));
        game.guess(wrong).has(json!({"turn": 1, "conflict_clue": 1}));
        let won = game.guess(SECRET).has(json!({"status": "won"}));
        assert!(won.get("conflict_clue").is_none() && won["share"].to_string().contains("puzzle"));
        server
            .post("/position", json!({"feedback": feedback, "guesses": game.get().body["guesses"]}))
            .expect(200);
        server.get(&format!("{}/analysis", game.path)).has(json!({"turns": [
            {"turn": 1, "consistent": false, "conflict_clue": 1, "candidates_before": 1, "regret": 1.0},
            {"turn": 2, "consistent": true, "best_guess": pegs(SECRET), "regret": 0.0},
        ]}));
        server.game(json!({"from": game.id})).get().has(json!({"clues": clues, "guesses_left": 3}));
    }
}

fn a_room_shows_the_same_clues_to_all_at_its_start(store: &Store) {
    let server = store.app();
    let room = rooms::open(&server, json!({"puzzle": true, "lobby": true}));
    let games = ["a", "b"].map(|name| rooms::join(&room, name));
    assert!(games[0].get().expect(200).get("clues").is_none());
    let started = room.post("start", "").has(json!({"puzzle": true, "rules": {"max_guesses": 3}}));
    let clues = games[0].get().body["clues"].take();
    assert!(clues.is_array() && started.get("clues").is_none());
    games[1]
        .guess(&server.post("/solve", json!({"guesses": clues})).body["guess"])
        .has(json!({"status": "won"}));
    games[1].get().has(json!({"clues": clues}));
    rooms::open(&server, json!({"from": games[1].id})).get().has(json!({"puzzle": true}));
    room.post("close", "").expect(200);
    assert_has(&room.post("next", "").expect(201), &json!({"room": {"puzzle": true}}));
}

#[test]
fn a_seed_or_a_date_gives_one_puzzle_and_not_the_plain_games_code() {
    let server = App::new();
    for source in [json!({"seed": "s"}), json!({"daily": "2026-03-01"})] {
        let ended = |puzzle: bool| {
            let mut request = source.clone();
            (request["puzzle"], request["rules"]) =
                (puzzle.into(), json!({"length": 8, "colors": 8}));
            let mut state = server.game(request).resign();
            (state["secret"].take(), state["clues"].take())
        };
        assert_eq!(ended(true), ended(true));
        assert_ne!(ended(true).0, ended(false).0);
    }
    let over = server.game(json!({"puzzle": true, "max_guesses": 7})).resign();
    assert_eq!(over["guesses_left"], 7);
    for (field, value) in
        [("hard", json!(true)), ("evasive", json!(true)), ("from", over["id"].clone())]
    {
        server.post("/games", json!({"puzzle": true, field: value})).fails_with(
            422,
            "invalid_request",
            json!({"reason": "conflict"}),
        );
    }
    server.post("/games", json!({"puzzle": true, "length": 10})).fails(422, "too_complex");
}
