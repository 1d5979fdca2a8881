//! Problems for every error, and what browsers need to read them.

use crate::support::*;

#[test]
fn whatever_is_wrong_the_answer_is_a_problem() {
    let server = App::new();
    let game = server.game(json!({}));
    server.get("/games/6f1c2a9e-3b7d-4c55-9a41-0d8e5f7b2c13").fails(404, "game_not_found");
    server.get("/games/%ff%00").fails(404, "game_not_found");
    server.get("/duels/nonsense/events").fails(404, "duel_not_found");
    server.get(&format!("/duels/{}", game.id)).fails(404, "duel_not_found");
    for path in ["/nothing", "/games/", "/assets/mod.rs", "/assets/../Cargo.toml"] {
        server.get(path).fails(404, "route_not_found");
    }
    for (method, path, allowed) in
        [("GET", "/games", "POST"), ("OPTIONS", "/solve", "POST"), ("POST", "/", "GET,HEAD")]
    {
        let reply = server.send(method, path, "");
        assert_eq!(reply.header("allow"), allowed);
        reply.fails(405, "method_not_allowed");
    }
    for body in [&b"{\"guess\":"[..], b"{} {}", b"\xff\xfe{\0}\0", "[".repeat(5000).as_bytes()] {
        server.send("POST", &format!("{}/guesses", game.path), body).fails(400, "invalid_json");
    }
    server.post("/games", "[]").fails(422, "invalid_request");
}

#[test]
fn a_mistyped_route_is_shown_beside_the_nearest() {
    let server = App::new();
    let id = server.game(json!({})).id;
    for (path, shown, nearest) in [
        (format!("/games/{id}/gueses"), "/games/{id}/gueses", "/games/{id}/guesses"),
        (format!("/game/{id}"), "/game/{id}", "/games/{id}"),
        ("/games/".into(), "/games/", "/games"),
    ] {
        let fields = json!({"value": shown, "matches": [nearest]});
        let problem = server.post(&path, "").fails_with(404, "route_not_found", fields);
        assert!([shown, nearest].iter().all(|part| problem["detail"].to_string().contains(part)));
    }
    let far = server.get("/wp-admin").fails(404, "route_not_found");
    assert_eq!(far["detail"], "There is nothing at '/wp-admin'. See /help for how to play.");
}

#[test]
fn the_token_header_wins_over_a_proxys_own_login() {
    let server = App::new();
    let host = server.duel(json!({"token": "the-token-of-the-host"}));
    let proxied = server.with_token("the-proxys-own-token");
    proxied.get(&host.path).fails(401, "unauthorized");
    proxied
        .with("x-bulpgia-token", "the-token-of-the-host")
        .get(&host.path)
        .has(json!({"seat": 0}));
}

#[test]
fn a_wrong_field_is_named() {
    let server = App::new();
    let cases = [
        ("/games", r#"{"lenght":4}"#, "lenght"),
        ("/games", r#"{"rules":{"seed":"x"}}"#, "rules.seed"),
        ("/games", r#"{"rules":[]}"#, "rules"),
        ("/games", r#"{"length":"four"}"#, "length"),
        ("/games", r#"{"length":4,"length":5}"#, "length"),
        ("/games", r#"{"preset":"hard"}"#, "preset"),
        ("/games?preset=easy", "", "preset"),
        ("/solve", r#"{"guesses":[{"guess":"rrrr","bul":0}]}"#, "guesses[0].pgia"),
    ];
    for (path, body, field) in cases {
        server.post(path, body).fails_with(422, "invalid_request", json!({"field": field}));
    }
    server.get("/?from=a-chat-app").expect(200);
}

#[test]
fn a_422_can_be_worded_from_its_fields_alone() {
    let server = App::new();
    let new_games = [
        (r#"{"length":11}"#, json!({"reason": "out_of_range", "min": 1, "max": 10})),
        (
            r#"{"colors":["a","A"]}"#,
            json!({"reason": "duplicate", "value": "A", "conflicts_with": "a"}),
        ),
        (r#"{"colors":["a b","c"]}"#, json!({"reason": "bad_character", "value": "a b"})),
        (
            r#"{"preset":"easy","length":7}"#,
            json!({"reason": "too_few_colors", "max": 6, "actual": 7}),
        ),
        (
            r#"{"preset":"x"}"#,
            json!({"reason": "not_allowed", "allowed": pegs("classic easy super digits")}),
        ),
        (r#"{"hard":[]}"#, json!({"reason": "wrong_type", "allowed": ["boolean"]})),
        (r#"{"secret":{}}"#, json!({"reason": "wrong_type", "allowed": ["array", "string"]})),
        (r#"{"seed":"a","daily":true}"#, json!({"field": "daily", "conflicts_with": "seed"})),
        (r#"{"secret":"r b"}"#, json!({"expected": 4, "actual": 2})),
        (
            r#"{"secret":[2,1,1,1]}"#,
            json!({"reason": "number_for_color", "matches": ["blue", "green"]}),
        ),
        (r#"{"colors":["a","ab","b"],"secret":"aab"}"#, json!({"matches": ["ab", "b"]})),
        (r#"{"colors":2,"secret":"r b g r"}"#, json!({"value": "g", "allowed": ["red", "blue"]})),
    ];
    for (body, fields) in new_games {
        assert_has(&server.post("/games", body).expect(422), &fields);
    }
    let game = server.game(json!({"secret": SECRET, "hard": true}));
    game.guess(r#"{"gess":1}"#).fails_with(
        422,
        "invalid_request",
        json!({"allowed": ["guess", "turn", "by"]}),
    );
    game.guess("rrrr").expect(200);
    let scores = json!({"expected": {"bul": 2, "pgia": 0}, "actual": {"bul": 4, "pgia": 0}});
    game.guess("rrrr").fails_with(422, "hard_mode", scores);
}

#[test]
fn an_error_echoes_only_a_short_piece_of_the_input() {
    let server = App::new();
    let (game, long) = (server.game(json!({})), "z".repeat(20_000));
    let fields =
        ["preset", "length", "colors", "hard", "secret", "seed", "daily", "from", "rules", &long];
    let bodies = fields.into_iter().flat_map(|field| {
        [json!({field: long}), json!({field: [long, long]}), json!({field: {&long: 1}})]
    });
    let mut replies: Vec<_> = bodies.map(|body| server.post("/games", body)).collect();
    replies.extend([
        game.guess(&long),
        game.guess(format!("guess={long}")),
        server.get(&format!("/{long}")),
    ]);
    for reply in replies {
        assert!(
            (400..500).contains(&reply.status)
                && reply.text.len() < 800
                && !reply.text.contains(&long[..40]),
            "{}",
            reply.text
        );
    }
}

#[test]
fn browsers_on_other_origins_are_let_in_errors_included() {
    let server = App::new();
    let browser = server.with("origin", "https://game.example");
    let asking = browser
        .with("access-control-request-method", "POST")
        .with("access-control-request-headers", "authorization,traceparent");
    let preflight = asking.send("OPTIONS", "/duels/x/guesses", "");
    assert_eq!((preflight.status, preflight.header("access-control-allow-origin")), (200, "*"));
    assert_eq!(preflight.header("access-control-allow-headers"), "authorization,traceparent");
    assert!(preflight.header("access-control-allow-methods").contains("DELETE"));
    for reply in [browser.post("/games", ""), browser.get("/nothing"), browser.get("/colors?x")] {
        assert_eq!(reply.header("access-control-allow-origin"), "*");
        assert_eq!(reply.header("access-control-expose-headers"), "location,retry-after,date");
    }
}

#[test]
fn cors_origins_can_be_limited() {
    let server = App::open(
        builder().cors_origin("https://A.example:443/").cors_origin("http://b.example:3000"),
    );
    for (origin, allowed) in
        [("https://a.example", true), ("http://b.example:3000", true), ("https://c.example", false)]
    {
        let reply = server.with("origin", origin).get("/presets");
        assert_eq!(reply.header("access-control-allow-origin"), if allowed { origin } else { "" });
        assert_eq!(reply.header("vary"), "origin, access-control-request-headers");
    }
}

#[test]
fn a_panic_is_a_500_for_that_request_alone() {
    let routes = axum::Router::new()
        .route("/panic", axum::routing::get(async || -> String { panic!("swordfish") }))
        .route("/", axum::routing::get("fine"));
    let ordinary = block_on(builder().open()).unwrap();
    let server = App::of(bulpgia::internals::with_routes(ordinary.clone(), routes));
    let reply = server.with("origin", "null").get("/panic");
    assert_eq!(reply.header("access-control-allow-origin"), "*");
    assert!(!reply.fails(500, "internal").to_string().contains("swordfish"));
    server.get("/").expect(200);
    assert_eq!(
        App::of(ordinary)
            .metric(r#"http_requests_total{route="/panic",method="GET",status="500"}"#),
        1.0
    );
}
