//! `bulpgia play`, through pipes.

use crate::support::*;

fn play(args: &[&str], input: impl AsRef<[u8]>) -> String {
    let output = finish(binary(&["play"]).args(args), input.as_ref());
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(!text.contains('\x1b'), "{text}");
    text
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
fn in_reverse_labels_decide_and_a_doubt_is_a_question() {
    let text = play(&["--reverse"], "4B\n4 goats\n4 cows\n");
    assert!(text.contains("Is that 4 bul") && text.contains("'goats'"), "{text}");
    assert!(text.contains("Guess 2:") && !text.contains("I found it"), "{text}");
}

#[test]
fn a_server_that_is_not_there_is_one_clear_line() {
    let address = Server::start(&[]).address.clone();
    assert!(refusal(&["play", "--server", &address]).contains("cannot reach the server"));
}
