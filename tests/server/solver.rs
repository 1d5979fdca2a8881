//! The solver's routes. Its answers are checked in depth beside its source.

use crate::support::*;

fn turn(guess: &str, bul: i64, pgia: i64) -> Value {
    json!({"guess": guess, "bul": bul, "pgia": pgia})
}

#[test]
fn a_game_is_posted_to_solve_as_it_is_until_it_is_won() {
    let server = App::new();
    let boards = [
        json!({}),
        json!({"colors": pegs("x y z w"), "hard": true}),
        json!({"length": 10, "colors": 16, "max_guesses": 30, "hard": true}),
    ];
    for rules in boards {
        let game = server.game(json!({"rules": rules, "seed": "solved"}));
        let advice = |state: &Value| {
            server
                .post("/solve", json!({"rules": state["rules"], "guesses": state["guesses"]}))
                .expect(200)
        };
        let mut state = game.get().expect(200);
        while state["status"] == "playing" {
            assert_eq!(advice(&state), game.post("hints", "").expect(200));
            game.guess(&advice(&state)["guess"]).expect(200);
            state = game.get().expect(200);
        }
        assert_eq!((&state["status"], &advice(&state)["guess"]), (&json!("won"), &state["secret"]));
    }
}

#[test]
fn each_strategy_says_how_good_its_guess_is() {
    let server = App::new();
    let solve = |request: Value| server.post("/solve", request);
    solve(json!({"guesses": [turn("r r b b", 1, 0)]}))
        .has(json!({"candidate_count": 256, "quality": "optimal"}));
    solve(json!({"strategy": "minimax"}))
        .has(json!({"guess": pegs("red red blue blue"), "quality": "heuristic"}));
    solve(json!({"strategy": "simple"}))
        .has(json!({"guess": pegs("red red red red"), "quality": "consistent"}));
    solve(json!({"preset": "super"}))
        .has(json!({"candidate_count": 32768, "quality": "heuristic"}));
    solve(json!({"length": 8, "colors": 8}))
        .has(json!({"candidate_count": 16_777_216, "quality": "heuristic"}));
    solve(json!({"length": 10, "colors": 16}))
        .has(json!({"candidate_count": null, "quality": "heuristic"}));
}

#[test]
fn bad_scores_are_refused_by_turn() {
    let server = App::new();
    let fine = turn("r r r r", 0, 0);
    for (second, code) in [
        (turn("r r b b", 3, 0), "contradiction"),
        (turn("b b g g", 3, 1), "contradiction"),
        (turn("b b g g", 2, 3), "contradiction"),
        (turn("b b g g", 255, 255), "contradiction"),
        (turn("b b g g", -1, 0), "invalid_request"),
        (turn("b b g x", 0, 0), "unknown_color"),
    ] {
        server.post("/solve", json!({"guesses": [fine, second, fine]})).fails_with(
            422,
            code,
            json!({"turn": 2}),
        );
    }
    server.post("/solve", json!({"guesses": vec![&fine; 100]})).expect(200);
    let too_many =
        server.post("/solve", json!({"guesses": vec![&fine; 101]})).fails(422, "invalid_request");
    assert!(too_many["detail"].as_str().unwrap().contains("100"));
}

#[test]
fn an_analysis_sets_each_guess_beside_best_play() {
    let server = App::new();
    let analysis = |game: &Resource| server.get(&format!("{}/analysis", game.path));
    let game = server.game(json!({"secret": SECRET}));
    game.guess(WRONG).expect(200);
    analysis(&game).fails(409, "game_not_over");
    game.guess(WRONG).expect(200);
    game.guess(SECRET).expect(200);
    let best = server.post("/solve", json!({"guesses": [turn(WRONG, 0, 0)]})).expect(200);
    let turns = analysis(&game).has(json!({"turns": [
        {"turn": 1, "consistent": true, "candidates_before": 1296, "candidates_after": 625, "best_guess": pegs("red red blue green")},
        {"consistent": false, "candidates_after": 625, "bits_expected": 0.0, "bits_gained": 0.0, "best_guess": best["guess"]},
        {"bul": 4, "consistent": true, "candidates_after": 1},
    ]}));
    let bits = |field: &str| turns["turns"][0][field].as_f64().unwrap();
    let entropy: f64 = [625.0, 500.0, 150.0, 20.0, 1.0]
        .map(|size: f64| size / 1296.0 * (1296.0 / size).log2())
        .iter()
        .sum();
    assert!(
        (bits("bits_expected") - entropy).abs() < 1e-9
            && (bits("bits_gained") - (1296.0f64 / 625.0).log2()).abs() < 1e-9
    );
    assert!(bits("best_bits_expected") > 3.0);

    let large = server.game(json!({"length": 10}));
    large.resign();
    analysis(&large).fails(422, "too_complex");
}

#[test]
fn a_long_analysis_stops_advising_when_its_budget_is_spent() {
    let server = App::new();
    let game = server.game(json!({"preset": "super", "secret": "b b g g y", "max_guesses": 100}));
    (0..100).for_each(|_| drop(game.guess("r r r r r").expect(200)));
    let turns = server.get(&format!("{}/analysis", game.path)).expect(200)["turns"].take();
    assert!(turns[0]["best_guess"].is_array());
    assert_has(
        &turns[99],
        &json!({"candidates_after": 16807, "best_guess": null, "best_bits_expected": null}),
    );
}

#[test]
fn the_largest_counted_board_has_evasive_games_analyses_and_hard_computers() {
    let server = App::new();
    let board = json!({"length": 8, "colors": 8});
    let game = server.game(json!({"rules": board, "evasive": true}));
    // Of all codes, those with exactly one red are most: 8 × 7^7.
    game.guess("r r r r r r r r").has(json!({"bul": 1, "pgia": 0}));
    game.resign();
    let review =
        json!({"candidates_before": 16_777_216, "candidates_after": 6_588_344, "regret": null});
    server.get(&format!("{}/analysis", game.path)).has(json!({"turns": [review]}));
    server
        .duel(json!({"rules": board, "computer": "best", "hard": true}))
        .guess("r r r r r r r r")
        .expect(200);
}

#[test]
fn a_contradiction_names_its_suspects() {
    let guesses = [turn("r r r r", 1, 0), turn("b b b b", 0, 0), turn("r g g g", 0, 0)];
    let fields = json!({"turn": 3, "suspects": [1, 3]});
    App::new().post("/solve", json!({"guesses": guesses})).fails_with(422, "contradiction", fields);
}
