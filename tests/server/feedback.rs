//! Marks, and bul alone, in every mode.

use crate::rooms;
use crate::support::*;

const CODE: &str = "red blue blue green";
const GUESS: &str = "blue blue red blue";

on_stores!(every_mode_follows_the_feedback);

fn every_mode_follows_the_feedback(store: &Store) {
    let server = store.app();
    let marked = json!({"bul": 1, "pgia": 2, "marks": pegs("pgia bul pgia miss")});
    for (feedback, told, share) in [
        ("marks", marked, "Bul Pgia marks hard X/12\n🟨🟩🟨⬜"),
        ("bul", json!({"bul": 1, "pgia": 0}), "Bul Pgia bul only hard X/12\n🟩⬜⬜⬜"),
    ] {
        let rules = json!({"feedback": feedback, "secret": CODE, "hard": true});
        let (game, host) = (server.game(rules.clone()), server.duel(rules.clone()));
        let in_room = rooms::join(&rooms::open(&server, rules), "player");
        for played in [&game, &host.join(json!({})), &in_room] {
            assert_eq!(played.guess(GUESS).has(told.clone()).get("marks"), told.get("marks"));
        }
        game.guess("g g g g").fails_with(422, "hard_mode", json!({"expected": told}));
        let state = game.get().has(json!({"rules": {"feedback": feedback}, "guesses": [told]}));
        let advice =
            server.post("/solve", json!({"rules": state["rules"], "guesses": state["guesses"]}));
        assert_eq!(game.post("hints", "").expect(200), advice.expect(200));
        assert_eq!(game.resign()["share"].as_str().unwrap().replace(" (1 hint)", ""), share);
        server.get(&format!("{}/analysis", game.path)).has(json!({"turns": [told]}));
        let request = json!({"feedback": feedback, "secret": CODE, "guess": GUESS});
        assert_eq!(server.post("/score", request).expect(200), told);

        let seeded = |request| server.game(request).resign()["secret"].take();
        assert_eq!(
            seeded(json!({"seed": "s", "feedback": feedback})),
            seeded(json!({"seed": "s"}))
        );
        let person = server.duel(
            json!({"feedback": feedback, "computer": "best", "secret": CODE, "max_guesses": 30}),
        );
        eventually("the computer wins", || {
            person.guess(WRONG).expect(200)["duel"]["reason"] == "cracked"
        });
    }
    let evasive = server.game(json!({"feedback": "marks", "evasive": true}));
    evasive.guess("r r b b").has(json!({"marks": pegs("miss miss miss miss")}));
    server
        .game(json!({"feedback": "bul", "evasive": true}))
        .guess("r b g y")
        .has(json!({"bul": 0, "pgia": 0}));
}

#[test]
fn a_turn_needs_only_what_its_feedback_tells() {
    let server = App::new();
    let solve = |feedback: &str, mut turn: Value| {
        turn["guess"] = "r r b b".into();
        server.post("/solve", json!({"feedback": feedback, "guesses": [turn]}))
    };
    solve("marks", json!({"marks": pegs("bul miss miss miss")}))
        .has(json!({"candidate_count": 64}));
    solve("bul", json!({"bul": 0})).has(json!({"candidate_count": 625}));
    for (feedback, turn, field) in [
        ("marks", json!({"bul": 1, "pgia": 0}), "marks"),
        ("marks", json!({"marks": ["bul"]}), "marks"),
        ("marks", json!({"marks": pegs("bul miss miss hit")}), "marks[3]"),
        ("marks", json!({"marks": pegs("bul miss miss miss"), "bul": 2}), "bul"),
        ("counts", json!({"marks": pegs("bul miss miss miss")}), "marks"),
    ] {
        solve(feedback, turn).fails_with(
            422,
            "invalid_request",
            json!({"field": format!("guesses[0].{field}")}),
        );
    }
    solve("bul", json!({"bul": 1, "pgia": 1})).fails(422, "contradiction");
    solve("marks", json!({"marks": pegs("miss pgia bul bul")})).fails(422, "contradiction");
}

#[test]
fn the_terminal_shows_and_reads_each_feedback() {
    let server = Server::start(&[]);
    let play = |args: &[&str], input: &str| {
        let run = |more: &[&str]| {
            finish(binary(&["play"]).args(args).args(more), input.as_bytes()).stdout
        };
        assert_eq!(run(&[]), run(&["--server", &server.address]));
        String::from_utf8(run(&[])).unwrap()
    };
    // This seed's code is purple red purple yellow.
    let seeded = |feedback| play(&["--seed", "our office", "--feedback", feedback], "r r y b");
    assert!(seeded("marks").ends_with("Marks: miss bul pgia miss\nBul: 1, Pgia: 1\n"));
    assert!(seeded("bul").ends_with("red red yellow blue\nBul: 1\n"));
    for (feedback, input) in
        [("marks", "1 2\nb . . .\nundo\n🟩🟩🟩🟩"), ("bul", "what\n1\nundo\n4")]
    {
        let text = play(&["--reverse", "--feedback", feedback], input);
        assert!(
            text.contains(" Type ") && text.contains("Guess 2") && text.ends_with("in 1 guess.\n"),
            "{text}"
        );
    }
}
