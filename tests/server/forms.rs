//! Bodies that are forms, as browsers and HTTP libraries send them.

use crate::support::*;

#[test]
fn an_empty_box_is_absent() {
    let server = App::new();
    for body in [
        "length=4&seed=",
        "length=&colors=&preset=&secret=&seed=+&daily=&from=&key=&hard=",
        "secret=false&seed=False&from=false",
        "secret[]=&secret[]=",
        r#"{"seed":""}"#,
        r#"{"seed":" "}"#,
    ] {
        assert_has(&server.post("/games", body).expect(201), &json!({"mode": "random"}));
    }
    let seeded = server.post("/games", r#"{"seed":"false"}"#).expect(201);
    assert_eq!(seeded["mode"], "seeded");
    server.post("/duels", "name=&secret=false&token=&seconds_per_guess=").expect(201);
    let game = server.game(json!({"secret": SECRET}));
    game.guess("guess=&turn=").fails_with(422, "invalid_request", json!({"reason": "missing"}));
    game.guess("guess=r+b+g+y&turn=&by=").has(json!({"turn": 1}));
}

#[test]
fn an_empty_name_erases_a_players_name() {
    let room = crate::rooms::open(&App::new(), json!({}));
    crate::rooms::join(&room, "Ann");
    room.post("players/0/name", "name=").has(json!({"name": null}));
}

#[test]
fn a_repeated_name_is_a_list_of_colors_or_a_duplicate() {
    let server = App::new();
    let body = "colors=tea&length=2&colors=milk&secret%5B%5D=milk&secret%5B%5D=tea";
    let game = server.resource("games", &server.post("/games", body).expect(201)["id"]);
    game.guess("guess=tea&turn=1&guess=milk").has(json!({"pgia": 2}));
    game.guess("guess[]=milk+tea").fails(422, "unknown_color");
    game.guess("guess[]=milk&guess[]=tea").has(json!({"status": "won"}));
    let duplicate = json!({"reason": "duplicate", "field": "length"});
    server.post("/games", "length=4&length=5").fails_with(422, "invalid_request", duplicate);
}

#[test]
fn a_misspelt_field_is_named_unless_the_body_is_a_code() {
    let server = App::new();
    let unknown = json!({"reason": "unknown_field", "field": "gues"});
    for game in [server.game(json!({})), server.duel(json!({"computer": "simple"}))] {
        game.guess("gues=r+b+g+y").fails_with(422, "invalid_request", unknown.clone());
    }
    server.game(json!({"colors": ["x=1", "x=2"]})).guess("x=1 x=2 x=1 x=1").expect(200);
}
