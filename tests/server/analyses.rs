//! `POST /analysis`: grading a game that was played anywhere.

use crate::support::*;

fn turn(guess: &str, bul: u8, pgia: u8) -> Value {
    json!({"guess": guess, "bul": bul, "pgia": pgia})
}

#[test]
fn it_answers_as_a_games_own_analysis_does_finished_or_not() {
    let server = App::new();
    let game = server.game(json!({"secret": SECRET}));
    ["r b g y", WRONG, SECRET].iter().for_each(|code| drop(game.guess(code).expect(200)));
    let own = server.get(&format!("{}/analysis", game.path)).expect(200);
    let played = game.get().expect(200);
    let mut request = json!({"rules": played["rules"], "guesses": played["guesses"]});
    assert_eq!(server.post("/analysis", &request).expect(200), own);

    request["guesses"].as_array_mut().unwrap().pop();
    server.post("/analysis", &request).has(json!({"turns": own["turns"].as_array().unwrap()[..2]}));
    request["advice"] = false.into();
    let counted = json!({
        "candidates_after": own["turns"][0]["candidates_after"],
        "best_guess": null, "best_bits_expected": null, "regret": null,
    });
    server.post("/analysis", &request).has(json!({"turns": [counted, {"consistent": false}]}));
    server.post("/analysis", "").has(json!({"turns": []}));
}

#[test]
fn scores_that_cannot_be_are_refused_as_the_solver_refuses_them() {
    let server = App::new();
    for guesses in
        [[turn("r r r r", 1, 0), turn("r r r r", 2, 0)], [turn(WRONG, 0, 0), turn("r r b b", 3, 1)]]
    {
        let refusal =
            server.post("/solve", json!({"guesses": guesses})).fails(422, "contradiction");
        for advice in [true, false] {
            let reply = server.post("/analysis", json!({"guesses": guesses, "advice": advice}));
            assert_eq!(reply.expect(422), refusal);
        }
    }
    server.post("/analysis", json!({"length": 10, "colors": 16})).fails(422, "too_complex");
}

#[test]
fn with_two_codes_left_there_is_a_regret_on_a_board_too_large_to_list() {
    let server = App::new();
    let regret_of = |last: Value| {
        // Five zeros and a one, which is not in the first four places.
        let guesses = [turn("000000", 5, 0), turn("111111", 1, 0), turn("111122", 0, 1), last];
        let request = json!({"preset": "digits", "length": 6, "colors": 9, "repeats": true, "guesses": guesses});
        let mut review = server.post("/analysis", request).expect(200)["turns"][3].take();
        assert_eq!(review["candidates_before"], 2);
        review["regret"].take()
    };
    assert_eq!(regret_of(turn("000001", 6, 0)), 0.0);
    assert_eq!(regret_of(turn("222221", 1, 0)), 0.5);
    assert_eq!(regret_of(turn("222222", 0, 0)), 1.0);
}

#[test]
fn a_first_move_has_a_regret_on_each_proved_board_in_any_disguise() {
    let server = App::new();
    for (mut request, guess, regret) in [
        (json!({"colors": 7}), "y g y y", (11_590.0 - 11_228.0) / 2401.0),
        (json!({"colors": 8}), "y g r b", 0.0),
        (json!({"preset": "digits"}), "9507", 0.0),
        (json!({"preset": "digits", "hard": true}), "9507", 0.0),
    ] {
        request["guesses"] = json!([turn(guess, 0, 1)]);
        server.post("/analysis", request).has(json!({"turns": [{"regret": regret}]}));
    }
}
