use crate::support::*;

#[test]
fn flat_fields_override_rules_which_override_the_preset() {
    let server = App::new();
    let cases = [
        (
            json!({"preset": "digits", "colors": 12}),
            json!({"colors": pegs("0 1 2 3 4 5 6 7 8 9 a b"), "repeats": false}),
        ),
        (
            json!({"preset": "Super", "rules": {"length": 3, "max_guesses": 5}, "length": 6.0}),
            json!({"length": 6, "max_guesses": 5}),
        ),
        (
            json!({"rules": {"preset": "easy"}, "guess_repeats": true}),
            json!({"repeats": false, "guess_repeats": true}),
        ),
        (
            json!({"rules": {"guess_repeats": true}, "repeats": false}),
            json!({"repeats": false, "guess_repeats": false}),
        ),
        (json!({"rules": {"colors": pegs("x y z")}, "colors": 2}), json!({"colors": pegs("x y")})),
        (
            json!({"rules": {"length": 99, "colors": 99}, "length": 2, "colors": 3}),
            json!({"length": 2}),
        ),
    ];
    for (request, rules) in cases {
        server.game(request).get().has(json!({"rules": rules}));
    }
}

#[test]
fn rules_that_cannot_be_played_are_refused_by_field() {
    let server = App::new();
    let cases = [
        (json!({"length": 5, "colors": 4, "repeats": false}), "length"),
        (json!({"length": 0}), "length"),
        (json!({"length": -1}), "length"),
        (json!({"length": 260}), "length"),
        (json!({"max_guesses": 101}), "max_guesses"),
        (json!({"guess_repeats": false}), "guess_repeats"),
        (json!({"colors": 17}), "colors"),
        (json!({"colors": ["one"]}), "colors"),
        (json!({"colors": ["Tea", "TEA"]}), "colors"),
        (json!({"colors": ["é", "e\u{301}"]}), "colors"),
        (json!({"colors": ["a", "light blue"]}), "colors"),
        (json!({"colors": ["a", "\u{200f}"]}), "colors"),
        (json!({"colors": ["a", "\u{1b}[0m"]}), "colors"),
        (json!({"colors": ["a", "b".repeat(33)]}), "colors"),
    ];
    for (request, field) in cases {
        server.post("/games", request).fails_with(422, "invalid_rules", json!({"field": field}));
    }
}

#[test]
fn hard_mode_sees_a_missing_second_copy() {
    let server = App::new();
    let game = server.game(json!({"secret": "r r g g", "hard": true}));
    game.guess("r r b b").has(json!({"bul": 2, "pgia": 0}));
    game.guess("r g g g").fails_with(422, "hard_mode", json!({"turn": 1}));
    game.guess("r r y y").has(json!({"turn": 2}));
}

#[test]
fn repeated_colors_are_scored_peg_for_peg() {
    let server = App::new();
    for (secret, guess, bul, pgia) in [
        ("r r pi pi", "r r r pi", 3, 0),
        ("r b g y", "r r r r", 1, 0),
        ("r r b b", "b b r r", 0, 4),
    ] {
        assert_eq!(
            server.post("/score", json!({"secret": secret, "guess": guess})).expect(200),
            json!({"bul": bul, "pgia": pgia})
        );
    }
    let repeated =
        json!({"preset": "easy", "guess_repeats": true, "secret": "r r b g", "guess": "r r b g"});
    server.post("/score", repeated).fails_with(422, "repeated_color", json!({"field": "secret"}));
    server.post("/score", json!({"secret": SECRET})).fails_with(
        422,
        "invalid_request",
        json!({"field": "guess"}),
    );
}

#[test]
fn a_digits_secret_never_repeats() {
    let server = App::new();
    for _ in 0..200 {
        let secret = server.game(json!({"preset": "digits"})).resign()["secret"].clone();
        assert_eq!(
            secret.as_array().unwrap().iter().collect::<std::collections::HashSet<_>>().len(),
            4
        );
    }
}

#[test]
fn presets_and_colors_go_back_in_as_they_come_out() {
    let server = App::new();
    let presets = server.get("/presets").expect(200);
    assert_eq!(presets.as_object().unwrap().len(), 4);
    for (name, rules) in presets.as_object().unwrap() {
        assert_eq!(server.game(json!({"preset": name})).get().body["rules"], *rules);
        assert_eq!(server.game(json!({"rules": rules})).get().body["rules"], *rules);
    }
    let colors = server.get("/colors").expect(200);
    assert_eq!(colors.as_array().unwrap().len(), 16);
    for color in colors.as_array().unwrap() {
        let other = if color["emoji"].is_null() { &color["name"] } else { &color["emoji"] };
        let score = json!({"colors": 16, "length": 2, "secret": [color["name"], color["name"]], "guess": [color["hebrew"], other]});
        server.post("/score", score).has(json!({"bul": 2}));
    }
}

#[test]
fn a_number_or_a_flag_is_read_in_quotes_and_text_without() {
    let server = App::new();
    let secret = |request| server.game(request).resign()["secret"].take();
    assert_eq!(
        secret(json!({"seed": 7, "length": "9"})),
        secret(json!({"seed": "7", "length": 9}))
    );
    let game = server.game(json!({"colors": [1, 2, 3, 4, 5, 6], "hard": "True", "daily": "false"}));
    game.get()
        .has(json!({"mode": "random", "rules": {"colors": pegs("1 2 3 4 5 6"), "hard": true}}));
    game.guess(json!({"guess": 1236, "turn": "1"})).has(json!({"guess": pegs("1 2 3 6")}));
    for (colors, names) in [("2", "red blue"), ("tea, coffee", "tea coffee")] {
        server.game(json!({"colors": colors})).get().has(json!({"rules": {"colors": pegs(names)}}));
    }
    server.post("/games", json!({"seed": 7.5})).fails(422, "invalid_request");
}
