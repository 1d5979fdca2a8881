//! Every way of writing a code, and every ambiguity.

use crate::support::*;

#[test]
fn a_code_is_read_as_people_type_it() {
    let server = App::new();
    let game = server.game(json!({"secret": WRONG, "max_guesses": 100}));
    let bodies = [
        r#"{"guess":["red","blue","green","pink"]}"#,
        r#"{"guess":"red blue, green  pink","turn":null}"#,
        r#"[" Red ","\u0062","GR","pi"]"#,
        r#""R b GR pi""#,
        "\u{feff}{\"guess\":\"rbgpi\"}\r\n",
        "red;blue\tgreen\u{a0}pink\n",
        "RBGPI",
        "ｒｅｄ，Ｂ，ｇ，ｐｉ",
        "אדום כחול ירוק ורוד",
        "\u{200f}א כ \u{200e} י ו\u{200f}",
        "אכיו",
        "🔴\u{fe0f}🔵🟢🩷",
        "❤️ blue ירוק pi",
        "[red blue green pink]",
        "['red', 'blue', 'green', 'pink']",
        r#""red" "blue" "green" and "pink""#,
    ];
    for body in bodies {
        game.guess(body).has(json!({"guess": pegs("red blue green pink")}));
    }
    for content_type in ["application/x-www-form-urlencoded", "text/plain", "application/json"] {
        server
            .with("content-type", content_type)
            .post(&format!("{}/guesses", game.path), bodies[0])
            .expect(200);
    }
}

#[test]
fn digits_keep_their_leading_zero() {
    let server = App::new();
    let game = server.game(json!({"preset": "digits", "secret": 9876}));
    for body in ["0123", r#""0123""#, "[0,1,2,3]", r#"{"guess":"0 1 2 3"}"#, "0️⃣1️⃣2️⃣3️⃣"]
    {
        game.guess(body).has(json!({"guess": pegs("0 1 2 3")}));
    }
    game.guess(r#"{"guess":1234}"#).has(json!({"guess": pegs("1 2 3 4")}));
    let short = game.guess(r#"{"guess":123}"#).fails(422, "wrong_length");
    assert!(short["detail"].as_str().unwrap().contains("\"0123\""));
    game.guess(r#""1123""#).fails_with(422, "repeated_color", json!({"value": "1", "position": 1}));
    game.guess("12x4").fails_with(422, "unknown_color", json!({"value": "x", "position": 2}));
}

#[test]
fn a_refusal_names_its_cause_and_costs_no_turn() {
    let server = App::new();
    let game = server.game(json!({}));
    let purple_or_pink =
        json!({"field": "guess", "position": 3, "value": "p", "matches": ["purple", "pink"]});
    let cases = [
        ("r b g p", "ambiguous_color", purple_or_pink.clone()),
        ("rbgp", "ambiguous_color", purple_or_pink),
        ("[0,1,2,3]", "ambiguous_color", json!({"position": 0})),
        ("1234", "ambiguous_color", json!({"value": "1234"})),
        ("r b g", "wrong_length", json!({})),
        ("red", "wrong_length", json!({})),
        ("r r r r r r r r r r r r", "wrong_length", json!({})),
        (r#""""#, "wrong_length", json!({})),
        ("[]", "wrong_length", json!({})),
        ("x x x x", "unknown_color", json!({"position": 0, "value": "x"})),
        ("r b orange g", "unknown_color", json!({"position": 2, "value": "orange"})),
        (r#"["r","","g","g"]"#, "unknown_color", json!({"position": 1})),
        ("redbluegreenpink", "unknown_color", json!({"value": "redbluegreenpink"})),
        ("", "invalid_request", json!({"field": "guess"})),
        (r#"{"guess":{"a":1}}"#, "invalid_request", json!({"field": "guess"})),
    ];
    for (body, code, fields) in cases {
        game.guess(body).fails_with(422, code, fields);
    }
    game.get().has(json!({"guesses_left": 12, "version": 1}));
}

#[test]
fn quotes_that_a_shell_took_are_named() {
    let server = App::new();
    let game = server.game(json!({}));
    for reply in [
        game.guess("'{guess:[red,red,blue,blue]}'"),
        game.guess("{guess:red red blue blue}"),
        server.post("/games", "'{length:5}'"),
    ] {
        let detail = reply.fails(400, "invalid_json")["detail"].to_string();
        assert!(detail.contains("double quotes") && detail.contains("Windows"), "{detail}");
    }
    game.guess("red red blue blue").expect(200);
}

#[test]
fn an_exact_name_wins_and_a_word_must_split_one_way() {
    let server = App::new();
    let game =
        server.game(json!({"colors": ["a", "ab", "B", "Cat"], "length": 3, "secret": "c c c"}));
    game.guess("A ab b").has(json!({"guess": pegs("a ab B")}));
    game.guess("bca").has(json!({"guess": pegs("B Cat a")}));
    game.guess("aab").fails(422, "ambiguous_color");
}

#[test]
fn only_the_answer_of_a_longer_text_is_read() {
    let server = App::new();
    let game = server.game(json!({"secret": SECRET}));
    let thought = "Perhaps red red blue blue? No. ".repeat(2000);
    for before in ["Last was red red blue blue. ", "[Step 1] Hmm. ", &thought] {
        let text = format!("{before}<guess>red green green pink</guess>");
        for body in [json!({"guess": text}).to_string(), text] {
            game.guess(body).has(json!({"guess": pegs("red green green pink")}));
        }
    }
    let text = "Previous guess: red red blue blue\nNext guess: green orange yellow pink";
    game.guess(text).fails_with(422, "unknown_color", json!({"value": "orange", "position": 1}));
    let two = json!({"reason": "two_codes", "expected": 4, "actual": 8});
    game.guess("Guess: r r b b. No, rbgy!").fails_with(422, "wrong_length", two);
    for text in
        ["Not: r r b b", "I won't try r r b b", "<think>I could try r r b b", "4 left: rrbb"]
    {
        let detail = game.guess(text).expect(422)["detail"].to_string();
        assert!(detail.contains("Guess:") && detail.contains("<guess>"), "{detail}");
    }
    game.get().has(json!({"guesses_left": 6}));
}

#[test]
fn a_misspelt_color_is_refused_with_the_one_that_is_near() {
    let near = json!({"value": "gren", "matches": ["green"]});
    let refusal =
        App::new().game(json!({})).guess("r b gren y").fails_with(422, "unknown_color", near);
    assert!(refusal["detail"].as_str().unwrap().contains("Did you mean green?"));
}

#[test]
fn a_whole_number_may_have_a_fraction_of_zero() {
    let server = App::new();
    let game = server.game(json!({"preset": "digits", "secret": [9.0, 8.0, 7.0, 6.0]}));
    for body in ["[1.0,2.0,3.0,5.0]", r#"{"guess":1235.0}"#] {
        game.guess(body).has(json!({"guess": pegs("1 2 3 5")}));
    }
    for body in ["[1.5,2,3,4]", "[-1,2,3,4]", "[-1.0,2,3,4]", r#"{"guess":1e30}"#] {
        game.guess(body).fails(422, "invalid_request");
    }
    let [whole, float] = [
        json!({"colors": [1, 2, 3], "seed": 7, "length": 9}),
        json!({"colors": [1.0, 2.0, 3.0], "seed": 7.0, "length": 9}),
    ]
    .map(|request| server.game(request).resign()["secret"].take());
    assert_eq!(whole, float);
    server.post("/games", r#"{"seed":1e30}"#).fails(422, "invalid_request");
}

#[test]
fn a_colors_name_is_limited_in_characters() {
    let server = App::new();
    server.game(json!({"colors": ["א".repeat(32), "ב"]})).guess("אאאב").expect(200);
    let long = server.post("/games", json!({"colors": ["א".repeat(33), "ב"]}));
    long.fails_with(422, "invalid_rules", json!({"reason": "wrong_size", "max": 32}));
}

#[test]
fn a_pgia_may_be_on_either_of_two_equal_pegs() {
    let server = App::new();
    let [rule, swapped] =
        [["pgia", "miss", "miss", "miss"], ["miss", "pgia", "miss", "miss"]].map(|marks| {
            let turns =
                json!({"feedback": "marks", "guesses": [{"guess": "r r b g", "marks": marks}]});
            ["/solve", "/position", "/analysis"].map(|path| server.post(path, &turns).expect(200))
        });
    assert_eq!(rule, swapped);
}
