//! What stock clients, proxies and browsers send without being asked.

use crate::support::*;

#[test]
fn a_query_is_ignored_unless_it_names_a_field_of_the_body() {
    let server = App::new();
    let game = server
        .resource("games", &server.post("/games?_=17&utm_source=x&guess", "").expect(201)["id"]);
    server.get(&format!("{}?length=5&%ff=%", game.path)).expect(200);
    game.post("resign?guess=rrrr", "").expect(200);
    for (path, field) in [
        ("/games?_=1&%6cength=5", "length"),
        ("/duels?computer=best", "computer"),
        ("/solve?strategy", "strategy"),
        (&format!("{}/guesses?turn=1", game.path), "turn"),
    ] {
        let fields = json!({"reason": "query_parameter", "field": field});
        server.post(path, WRONG).fails_with(422, "invalid_request", fields);
    }
}

#[test]
fn a_polyfill_can_say_in_the_query_which_event_it_saw_last() {
    let server = App::new();
    let game = server.game(json!({}));
    game.resign();
    let status = |client: &Client, seen| {
        client.get(&format!("{}/events?lastEventId={seen}&r=5", game.path)).status
    };
    assert_eq!(["", "1", "2"].map(|seen| status(&server, seen)), [200, 200, 204]);
    assert_eq!(status(&server.with("last-event-id", "1"), "2"), 200);
}

#[test]
fn a_form_is_an_object_of_strings() {
    let server = App::new();
    let created = server.post("/games", "length=3&colors=a%3D,%D7%90,c&hard=on&secret=c+c+%D7%90&");
    let game = server.resource("games", &created.expect(201)["id"]);
    game.get().has(json!({"rules": {"length": 3, "colors": ["a=", "א", "c"], "hard": true}}));
    game.guess("a= a= a=").has(json!({"bul": 0}));
    game.guess("turn=2&guess=c%2Cc+א").has(json!({"status": "won"}));

    let game = server.game(json!({"length": 4, "secret": "y y y y"}));
    game.guess("guess=r b g pi").has(json!({"guess": pegs("red blue green pink")}));
    let multipart = "--x\r\nContent-Disposition: form-data; name=\"guess\"\r\n\r\nrbgy\r\n--x--";
    assert!(game.guess(multipart).fails(400, "invalid_json")["detail"].to_string().contains("-F"));
    for (body, reason, field) in [
        ("length=5&length=5", "duplicate", "length"),
        ("Length=5", "unknown_field", "Length"),
        ("length=five", "wrong_type", "length"),
        ("rules=%7B%7D", "wrong_type", "rules"),
    ] {
        let fields = json!({"reason": reason, "field": field});
        server.post("/games", body).fails_with(422, "invalid_request", fields);
    }
}

#[test]
fn the_whole_reply_to_a_guess_is_a_turn() {
    let server = App::new();
    let (game, duel) =
        (server.game(json!({"secret": SECRET})), server.duel(json!({"computer": "simple"})));
    let replies = [WRONG, SECRET].map(|code| game.guess(code).expect(200));
    server.post("/solve", json!({"guesses": replies})).has(json!({"guess": pegs(SECRET)}));
    server.post("/position", json!({"guesses": [duel.guess(WRONG).expect(200)]})).expect(200);
}

#[test]
fn what_every_browser_and_crawler_asks_for_exists() {
    let server = App::new();
    assert!(server.get("/favicon.ico").bytes.starts_with(&[0, 0, 1, 0]));
    assert!(server.get("/robots.txt").text.contains("Disallow: /games/"));
}
