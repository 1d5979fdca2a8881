//! Bulls and Cows with numbers, where no secret starts with a zero.

use crate::rooms::{join, open};
use crate::support::*;

on_stores!(the_rule_holds_in_every_mode);

fn digits(mut request: Value) -> Value {
    (request["preset"], request["leading_zero"]) = ("digits".into(), false.into());
    request
}

/// The vectors come from a separate implementation of the recipe in `docs/internals.md`.
#[test]
fn seeds_never_change() {
    let server = App::new();
    for (request, secret) in [
        (digits(json!({"seed": "a"})), "6 8 0 3"),
        (digits(json!({"seed": "בול"})), "6 0 3 7"),
        (json!({"seed": "a", "leading_zero": false}), "purple blue pink red"),
    ] {
        assert_eq!(server.game(request).resign()["secret"], pegs(secret));
    }
}

#[test]
fn a_chosen_secret_cannot_start_with_zero_but_a_guess_can() {
    let server = App::new();
    let refusal = json!({"reason": "starts_with_zero", "field": "secret", "value": "0"});
    for path in ["/games", "/duels", "/rooms"] {
        let reply = server.post(path, digits(json!({"secret": "0123"})));
        reply.fails_with(422, "invalid_request", refusal.clone());
    }
    let game = server.game(digits(json!({"secret": "1023", "hard": true})));
    game.guess("4567").expect(200);
    game.guess("0123").has(json!({"bul": 2, "pgia": 2}));
}

#[test]
fn the_solver_counts_only_the_secrets() {
    let server = App::new();
    server.post("/solve", digits(json!({}))).has(json!({"candidate_count": 4536}));
    let position = server.post("/position", digits(json!({"limit": 1})));
    assert_eq!(position.has(json!({"candidates": [pegs("1 0 2 3")]}))["places"][0][0], 0);
    let won = json!({"guesses": [{"guess": "0123", "bul": 4, "pgia": 0}]});
    server.post("/solve", digits(won)).fails(422, "contradiction");
}

/// With one peg of two digits there is one secret, so any mode that forgets the rule soon shows it.
fn the_rule_holds_in_every_mode(store: &Store) {
    let server = store.app();
    let tiny = |mut request: Value| {
        (request["length"], request["colors"]) = (1.into(), 2.into());
        digits(request)
    };
    for day in 10..20 {
        let daily = json!({"daily": format!("2026-01-{day}")});
        for request in [
            json!({}),
            json!({"seed": day}),
            daily,
            json!({"evasive": true}),
            json!({"puzzle": true}),
        ] {
            let game = server.game(tiny(request));
            game.get().has(json!({"rules": {"leading_zero": false}}));
            game.guess("1").has(json!({"status": "won"}));
            server
                .game(json!({"from": game.id}))
                .get()
                .has(json!({"rules": {"leading_zero": false}}));
        }
        join(&open(&server, tiny(json!({}))), "one").guess("1").has(json!({"status": "won"}));
        let duel = server.duel(tiny(json!({"computer": "best"})));
        duel.guess("1").expect(200);
        duel.get().has(json!({"status": "finished", "winner_seat": null}));
    }
}
