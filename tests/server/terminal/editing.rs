//! Typing on a real terminal.

use super::*;

/// This seed's code is purple red purple yellow.
const SEEDED: [&str; 3] = ["play", "--seed", "our office"];

#[cfg(unix)]
#[test]
fn tab_arrows_and_history_edit_a_line() {
    let home = home();
    let mut tty = Tty::start(&home, &SEEDED);
    tty.is_typing("1/12>").press("hi\t").is_typing("> hint").press("\r").shows("Hint: ");
    tty.is_typing("1/12>").press("pu\tr\tp\t").shows("pink").is_typing("purple red p");
    tty.press("i\ty\t\r").shows("purple red pink yellow\nBul: 3, Pgia: 0");
    let back_over_yellow = "\x1b[D".repeat(" yellow ".len());
    tty.is_typing("2/12>").press(&format!("\x1b[A{back_over_yellow}\x7f\x7f\x7furple\r"));
    tty.shows("You win!").answer("over", "analysis");
    tty.shows("1. purple red pink yellow  3 bul, 0 pgia\n   20 codes left, regret 0.")
        .answer("over", "");
    assert!(tty.exit().success() && !tty.screen().contains("^["));
}

#[cfg(unix)]
#[test]
fn pasted_lines_are_all_played_and_leaving_asks_first() {
    let home = home();
    let mut tty = Tty::start(&home, &SEEDED);
    tty.is_typing("1/12>").press("rrrr\rbbbb\rgggg\r").answer("4/12", "exit");
    tty.shows("Give up and leave?").answer("y/n", "").answer("4/12", "quit");
    assert!(!tty.is_typing("y/n>").screen().contains("You lose!"));
    tty.answer("y/n", "y").shows("You lose!");
    assert!(tty.exit().success());
}

#[cfg(unix)]
#[test]
fn marks_stand_beside_their_pegs_with_color_and_without() {
    let home = home();
    let args = [&SEEDED[..], &["--feedback", "marks"]].concat();
    Tty::start(&home, &args)
        .answer("1/12", "rryb")
        .shows("red [miss]  red [bul]  yellow [pgia]  blue [miss]");
    let colored = Tty::with(&home, &[], &args);
    assert!(colored.answer("1/12", "rryb").shows(" yellow  [pgia]").has_sent("\x1b[48;5;"));
}

#[cfg(unix)]
#[test]
fn a_terminal_that_cannot_edit_still_plays() {
    let home = home();
    let mut tty = Tty::with(&home, &[("TERM", "dumb")], &SEEDED);
    tty.answer("1/12", "rrrr").shows("Bul: 1").is_typing("2/12>").press("\x04");
    assert!(tty.exit().success() && !tty.has_sent("\x1b"));
}

#[cfg(unix)]
#[test]
fn a_repeated_guess_is_a_question_and_another_game_can_follow() {
    let (server, home) = (Server::start(&[]), home());
    for more in [&[][..], &["--server", &server.address]] {
        let mut tty = Tty::start(&home, &[&SEEDED, more].concat());
        tty.answer("1/12", "rrrr").answer("2/12", "r r r r").shows("on the board already");
        tty.answer("y/n", "n").answer("2/12", "rrrr").answer("y/n", "y").answer("3/12", "board");
        tty.shows("2. red red red red  1 bul, 0 pgia\n10 guesses left.");
        tty.answer("3/12", "pu r pu y").answer("over", "again").answer("1/12", "board");
        tty.shows("12 guesses left.").answer("1/12", "resign").answer("over", "exit");
        assert!(tty.exit().success());
    }
}

#[cfg(unix)]
#[test]
fn in_reverse_another_game_can_follow() {
    let home = home();
    let mut tty = Tty::start(&home, &["play", "--reverse"]);
    tty.answer("bul pgia", "4").answer("over", "again").answer("bul pgia", "4").answer("over", "");
    assert!(tty.exit().success());
    assert_eq!(tty.screen().matches("I found it in 1 guess.").count(), 2);
}
