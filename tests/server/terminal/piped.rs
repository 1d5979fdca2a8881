//! `bulpgia play`, through pipes.

use std::io::Write;

use super::*;

fn play(args: &[&str], input: impl AsRef<[u8]>) -> String {
    piped(&home(), &[&["play"], args].concat(), input)
}

fn code_in(text: &str) -> &str {
    text.split("The code was ").nth(1).unwrap().trim_end_matches(".\n")
}

#[test]
fn a_game_goes_alike_with_and_without_a_server() {
    let server = Server::start(&[]);
    let seeded = ["--seed", "terminal", "--max-guesses", "3"];
    let quit = play(&seeded, "quit\n");
    let secret = code_in(&quit);
    let input = format!(
        "r b\n\nrbgp\n\x1b[2J x x x\nhint\n[\"r\",\"r\",\"r\",\"r\"]\nאדום כחול ירוק ורוד\r\n{secret}\n"
    );
    let won = play(&seeded, &input);
    for line in [
        "this one has 2.",
        "purple or pink",
        "Hint: red red blue green (1296 codes left)",
        "red blue green pink\nBul: ",
    ] {
        assert!(won.contains(line), "{won}");
    }
    assert!(won.ends_with(&format!("Bul: 4, Pgia: 0\nYou win! The code was {secret}.\n")));
    let lost = play(&seeded, "rrrr\n".repeat(9));
    assert!(
        lost.ends_with(&format!("You lose! The code was {secret}.\n"))
            && lost.matches(", Pgia: ").count() == 3
    );

    let remote = [seeded.as_slice(), &["--server", &server.address]].concat();
    assert_eq!(
        [play(&remote, "quit"), play(&remote, &input), play(&remote, "rrrr\n".repeat(9))],
        [quit.clone(), won, lost]
    );
}

#[test]
fn help_lists_what_works_at_that_moment() {
    assert_eq!(
        helps_in(&play(&[], "help\nresign\nhelp\nagain\nhelp\nexit\nagain\nhelp\n")),
        [
            "hint resign board help quit",
            "again analysis board help quit",
            "hint resign board help quit"
        ]
    );
    assert_eq!(
        helps_in(&play(&["--duel", "--computer"], "\nhelp\nresign\nhelp\n")),
        ["resign board help quit", "rematch analysis board help quit"]
    );
    for args in [&["assist"][..], &["play", "--reverse"]] {
        assert_eq!(
            helps_in(&piped(&home(), args, "help\n1 0\nhelp\nagain\nhelp\n")),
            ["help quit", "undo list mend check again help quit", "help quit"]
        );
    }
}

#[test]
fn the_rules_and_the_daily_code_come_from_flags() {
    let server = Server::start(&["--daily-key", "k"]);
    eventually("both games start within one day", || {
        let text = play(
            &["--daily", "--server", &server.address, "--preset", "digits", "--length", "7"],
            "quit",
        );
        pegs(code_in(&text))
            == server.game(json!({"daily": true, "preset": "digits", "length": 7})).resign()["secret"]
    });
    assert!(
        play(
            &["--hard", "--colors", "tea,coffee", "--seed", "x", "--length", "9"],
            "ttttttttt\nttttttttt"
        )
        .contains("In hard mode")
    );
}

#[test]
fn the_end_of_input_is_a_clean_exit_whatever_came_before() {
    let text = play(&[], [b"\xff\xfe\n".as_slice(), &[b'r'; 10_000], b"\n"].concat());
    assert!(
        text.matches("is not a color here").count() == 2 && !text.contains("The code was"),
        "{text}"
    );
}

#[test]
fn pegs_are_colored_only_where_color_is_wanted() {
    let is_colored = |variables: &[(&str, &str)]| {
        finish(binary(&["play"]).envs(variables.to_vec()), b"").stdout.contains(&0x1b)
    };
    assert!(is_colored(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_colored(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn in_reverse_a_wrong_score_is_mended() {
    let server = Server::start(&[]);
    let input = "what\n3 1\n0,0\n0 0\nundo\nBul: 0, Pgia: 4\n4\n";
    let text = play(&["--reverse"], input);
    for line in
        ["cannot occur", "No code fits the scores up to guess 2.", "I found it in 2 guesses."]
    {
        assert!(text.contains(line), "{text}");
    }
    assert_eq!(play(&["--reverse", "--server", &server.address], input), text);
    assert!(play(&["--reverse", "--max-guesses", "1"], "1 1").ends_with("You win!\n"));
}

#[test]
fn in_reverse_suspects_are_named_and_an_early_slip_is_found_and_mended() {
    // The code is blue blue red red, and two scores are wrong.
    let input = "0 0\n0 0\n0 0\ncheck b b r r\nmend 9 1 1\n";
    let text = play(&["--reverse", "--strategy", "simple", "--colors", "3"], input);
    let parts = [
        "No code fits the scores up to guess 3.",
        "Suspects",
        "  1. red red red red  0 bul, 0 pgia\n  2. blue blue blue blue  0 bul, 0 pgia\n  3.",
        "Guess 1, red red red red, scores 2 bul, 0 pgia, not 0 bul, 0 pgia. Type: mend 1 2 0\nGuess 2,",
        "from 1 to 3",
    ];
    assert_in_order(&text, &parts);
    let mended = play(
        &["--reverse", "--strategy", "simple", "--colors", "3"],
        "0 0\n0 0\n0 0\nmend 1 4 0\n",
    );
    assert!(
        mended.ends_with("  1. red red red red  4 bul, 0 pgia\nGuess 4: red red red red\n"),
        "{mended}"
    );
}

#[test]
fn a_puzzle_and_its_analysis_go_alike_with_and_without_a_server() {
    let server = Server::start(&[]);
    let puzzle = server.game(json!({"puzzle": true, "seed": "s"})).resign();
    let secret = puzzle["secret"].to_string();
    let input = format!("analysis\n{}\nhint\n{secret}\nanalysis\n", puzzle["clues"][0]["guess"]);
    let text = play(&["--puzzle", "--seed", "s"], &input);
    let parts = [
        "3 guesses",
        "Clue 1: ",
        "Clue 2: ",
        "after the game",
        "not fit clue 1.",
        "(1 code left)",
        "You win!",
        "1 code left, regret 1.00",
        "1 code left, regret 0.00\n",
    ];
    assert_in_order(&text, &parts);
    assert_eq!(play(&["--puzzle", "--seed", "s", "--server", &server.address], &input), text);
}

#[test]
fn a_script_that_keeps_its_pipe_open_is_not_waited_for_after_the_game() {
    let mut command = binary(&["play", "--max-guesses", "1"]);
    let mut child = command
        .stdin(std::process::Stdio::piped())
        .stdout(std::process::Stdio::null())
        .spawn()
        .unwrap();
    child.stdin.as_ref().unwrap().write_all(b"rrrr\n").unwrap();
    eventually("it exits", || child.try_wait().unwrap().is_some());
    assert!(child.wait().unwrap().success());
}

#[test]
fn in_reverse_labels_decide_and_a_doubt_is_a_question() {
    let text = play(&["--reverse"], "4B\n4 goats\n4 cows\n");
    assert!(text.contains("Is that 4 bul") && text.contains("'goats'"), "{text}");
    assert!(text.contains("Guess 2:") && !text.contains("I found it"), "{text}");
}

#[test]
fn a_long_line_is_read_whole_or_not_at_all() {
    let line = |bytes| format!("Guess: r r r r. {}. Final answer: b b b b\n", "x".repeat(bytes));
    let output = finish(&mut binary(&["play"]), (line(70_000) + &line(5000)).as_bytes());
    let [text, errors] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(
        text.matches("blue blue blue blue\nBul").count() == 1
            && !text.contains("red red red red\nBul"),
        "{text}"
    );
    assert!(errors.contains("64 KiB"), "{errors}");
}
