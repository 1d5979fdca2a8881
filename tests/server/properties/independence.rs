//! No reply depends on what others did: a session goes alike on a used server and on a fresh one.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::one_of;
use crate::rooms;
use crate::support::*;

/// So few that sessions often ask the same question, or nearly the same.
const GUESSES: [&str; 3] = ["r r b b", "r b g pu", "y pi g g"];
const SESSIONS: u64 = 60;

fn open() -> App {
    App::open(builder().daily_key("the same on both").trusted_proxies(1))
}

/// A game of any mode whose scores do not depend on chance.
fn any_game(client: &Client, rng: &mut StdRng) -> Resource {
    let mut request = one_of(
        rng,
        &[json!({}), json!({"max_guesses": 2}), json!({"feedback": "marks"}), json!({"colors": 7})],
    );
    match rng.random_range(0..8) {
        0 => request["secret"] = SECRET.into(),
        1 => request["evasive"] = true.into(),
        2 => {
            (request["secret"], request["hints"]) = (SECRET.into(), true.into());
            request["reveal"] = "at_finish".into();
            return rooms::join(&rooms::open(client, request), "player");
        }
        3 => {
            let first = client.game(json!({"puzzle": true, "seed": "s"}));
            request = json!({"from": first.resign()["id"]});
        }
        mode => {
            request["puzzle"] = (mode >= 6).into();
            request[["seed", "daily"][mode % 2]] = "2026-03-01".into();
        }
    }
    client.game(request)
}

fn play_game(client: &Client, rng: &mut StdRng) -> Vec<Reply> {
    let (game, mut replies) = (any_game(client, rng), Vec::new());
    for _ in 0..rng.random_range(1..=2) {
        let strategy = json!({"strategy": one_of(rng, &["best", "simple"])});
        replies.push(game.guess(one_of(rng, &GUESSES)));
        replies.push(game.post("hints", strategy));
        replies.push(game.post("position", json!({"limit": 3})));
    }
    game.post("resign", "");
    replies.push(client.get(&format!("{}/analysis", game.path)));
    let played = game.get().expect(200);
    let turns = json!({"rules": played["rules"], "guesses": played["guesses"]});
    replies.extend(["/solve", "/analysis", "/position"].map(|path| client.post(path, &turns)));
    // An evasive game ends on any code that fits.
    replies.iter_mut().for_each(|reply| _ = reply.body.get_mut("secret").map(Value::take));
    replies
}

/// The computer's guesses. Its own code is random, so the person's scores are left out.
fn play_computer(client: &Client, rng: &mut StdRng) -> Vec<Value> {
    let strategy = one_of(rng, &["best", "minimax"]);
    // Its code has no repeats, so the person cannot end the duel by luck.
    let rules = json!({"repeats": false, "guess_repeats": true});
    let duel = client.duel(json!({"rules": rules, "computer": strategy, "secret": "y b r pi"}));
    let guess = || duel.guess(WRONG).expect(200)["duel"]["players"][1]["guesses"].take();
    vec![guess(), guess()]
}

/// All that one client is told, and how many searches that took: the metrics show anyone as much.
fn session(server: &App, seed: u64) -> Vec<Value> {
    let client = server.with("x-forwarded-for", &format!("10.0.0.{seed}"));
    let (rng, searches) = (&mut StdRng::seed_from_u64(seed), server.metric("searches_total"));
    let mut told = match rng.random_range(0..8) {
        0 => play_computer(&client, rng),
        _ => play_game(&client, rng).into_iter().map(|reply| reply.body).collect(),
    };
    told.push(json!({"searches": server.metric("searches_total") - searches}));
    told.into_iter().map(without_ids_and_times).collect()
}

#[test]
fn no_reply_depends_on_what_others_did() {
    let used = open();
    for seed in 0..SESSIONS {
        for (used, fresh) in session(&used, seed).iter().zip(&session(&open(), seed)) {
            assert_eq!(used, fresh, "seed {seed}");
        }
    }
}

#[test]
fn a_stored_game_leaves_nothing_for_even_its_own_address_to_find() {
    let server = App::new();
    let game = server.game(json!({"secret": SECRET}));
    let turns = json!({"guesses": [game.guess(WRONG).expect(200)]});
    game.post("hints", "").expect(200);
    game.resign();
    for _ in 0..2 {
        server.get(&format!("{}/analysis", game.path)).expect(200);
    }
    server.duel(json!({"computer": "best"})).guess(WRONG).expect(200);
    assert_eq!(server.metric("searches_total"), 3.0);
    for (path, body) in [("/solve", &turns), ("/analysis", &turns), ("/solve", &json!({}))] {
        server.post(path, body).expect(200);
    }
    assert_eq!(server.metric("searches_total"), 6.0);
}
