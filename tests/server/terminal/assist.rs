use super::*;

fn assist(args: &[&str], input: &str) -> String {
    piped(&home(), &[&["assist"], args].concat(), input)
}

#[test]
fn scores_alone_lead_to_any_code_under_each_feedback() {
    let server = Server::start(&[]);
    for feedback in ["counts", "marks", "bul"] {
        let (args, mut input) = (["--feedback", feedback, "--colors", "5"], String::new());
        let found = (0..12).any(|_| {
            let text = assist(&args, &input);
            let Some(guess) = text.lines().last().unwrap().strip_prefix("Try: ") else {
                return text.contains("The code is red red blue pink, found in");
            };
            let request = json!({"secret": SECRET, "guess": guess, "feedback": feedback});
            let score = server.post("/score", request).expect(200);
            input += &match feedback {
                "marks" => score["marks"].to_string().replace(['"', '[', ']'], "") + "\n",
                "bul" => format!("{}\n", score["bul"]),
                _ => format!("{} cows, {} bulls\n", score["pgia"], score["bul"]),
            };
            false
        });
        assert!(found, "{feedback}: {input}");
    }
}

#[test]
fn few_codes_are_listed_and_undo_takes_a_turn_back() {
    let text = assist(&[], "undo\nr r b b 1 0\nundo\nrrbb\n0 4\n");
    let parts = [
        "1296 codes left.\nTry: red red blue green\n",
        "nothing to undo",
        "256 codes left.",
        "1296 codes left.",
        "What did red red blue blue score?",
        "1 code left:\n  blue blue red red\nTry: blue blue red red\n",
    ];
    assert_in_order(&text, &parts);
}

#[test]
fn wordles_letters_are_a_score_and_all_black_is_a_question() {
    let text = assist(&["--feedback", "marks"], "rbgy BBBB\nGYBB\nBBBB\nrrpupu\nGBYB\n");
    let parts = [
        "Is that bul bul bul bul, or miss miss miss miss?",
        "What did green yellow blue blue score?\nIf that was a score, type its guess too: ",
        "Is that bul bul bul bul",
        "1. red [bul]  red [miss]  purple [pgia]  purple [miss]",
    ];
    assert_in_order(&text, &parts);
}

#[cfg(unix)]
#[test]
fn when_nothing_fits_the_suspects_are_named_and_any_score_can_be_mended() {
    let home = home();
    let tty = Tty::start(&home, &["assist"]);
    tty.answer("1", "rrrr 1 0")
        .answer("2", "bbbb none")
        .answer("3", "r g g g 3 1")
        .shows("cannot occur");
    tty.answer("3", "r g g g: 0 0")
        .shows("would fit:\n  1. red red red red  1 bul, 0 pgia\n  3. red green");
    tty.answer("4", "1 1")
        .shows("Type both")
        .answer("4", "mend 1")
        .answer("score of guess 1", "0 0");
    tty.shows("81 codes left.");
}

#[test]
fn a_line_that_is_a_code_and_a_score_is_a_guess_unless_a_score_is_due() {
    let parts = ["What did red red green green score?", "1. red red green green  1 bul, 0 pgia"];
    assert_in_order(&assist(&[], "🔴🔴🟢🟢\n🟢🔴🔴🔴\n"), &parts);
}

#[test]
fn scores_that_look_like_others_are_read_as_they_were_meant() {
    let text = assist(&[], "rrbb **+\nrrbb 04\nundo\nrrbb BW--\n");
    assert_in_order(&text, &["'*' is no part", "blue  0 bul, 4 pgia", "blue  1 bul, 1 pgia"]);
}
