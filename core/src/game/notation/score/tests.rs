use super::{ScoreFault, read};
use crate::game::{Feedback, Preset, Rules, Score};

fn read_as(feedback: Feedback, line: &str) -> Result<Score, ScoreFault> {
    let rules = Rules::builder(Preset::Classic).feedback(feedback).build().unwrap();
    read(line, &rules).map_err(|error| error.fault)
}

fn counts(line: &str) -> Result<Score, ScoreFault> {
    read_as(Feedback::Counts, line)
}

#[test]
fn labels_decide_in_any_order_language_and_case() {
    let cases = [
        ((0, 4), "04|4 cows|4 white|4 פגיעות|4W|4C|0A4B|-4|ארבע פגיעות|○○○○|WWWW|Pgia: 4"),
        ((0, 3), "3 cows 0 bulls|pgia 3 bul 0|3w0b|3 cows, no bulls|COWS=3 BULLS=0"),
        ((2, 0), "2 bulls|two blacks|+2|שני בולים|2A|●●|20|bul 2|2 black pegs"),
        ((1, 0), "בול אחד|a bull|1 bul|🟩⬜⬜⬜|🟢🔴🔴🔴"),
        ((1, 1), "BW--|●○··|bul, pgia"),
        ((0, 0), "none|0|00|0 0|כלום|0B|no bulls and no cows|▫️▫️▫️▫️"),
        ((4, 0), "4|win|4 bulls|4A0B|++++|4 0|\"4.\""),
        ((1, 2), "1A2B|1B2C|2B1A|+1 -2|-2 +1|1+ 2-|1-2|1/2|1:2|1.2|(1, 2)|12|+--|BWW|W B W|ABB"),
        ((1, 2), "●○○|⚫⚪⚪|1● 2○|🟩🟨🟨⬛|١ ٢|１２|Bul: 1, Pgia: 2|bulls – 1; cows – 2"),
        ((1, 2), "בול ושתי פגיעות|בול אחד ו-2 פגיעות|שתי פגיעות ובול|a bull and two cows|1ב 2פ"),
        (
            (1, 2),
            "1 black peg(s), 2 white peg(s)|Feedback: 2 cow(s), 1 bull(s).|1 exact, 2 partial",
        ),
        ((1, 2), "1 correct, 2 misplaced|2 yellow 1 green|right place: 1, wrong place: 2"),
        ((1, 2), "2 in the wrong place and 1 in the right place|1 strike 2 balls"),
        ((1, 2), "Correct color and position: 1. Correct colour but wrong position: 2."),
        ((1, 2), "🎯⚪⚪▫️|🎯⚪⚪|⚫⚪⚪▫️|🎯⚪⚪⬛|🎯⚪⚪⬜|✅🟨🟨❌|🎯1 ⚪2|GYYB|🟦🟧⬛🟦"),
    ];
    for ((bul, pgia), forms) in cases {
        for form in forms.split('|') {
            assert_eq!(counts(form), Ok(Score::new(bul, pgia)), "{form}");
        }
    }
}

#[test]
fn marks_are_read_in_their_order() {
    let read = |form| read_as(Feedback::Marks, form).map(|score| score.to_string());
    let cases = [
        ("bul pgia miss miss", "GYBB|g y b b|GY--|GYXX|🟧🟦⬛⬛|['G', 'Y', 'B', 'B']"),
        ("bul pgia miss miss", "green yellow gray grey|correct present absent absent|bpmm|+-.."),
        ("bul bul bul bul", "GGGG|b b b b|B,B,B,B|++++|🟧🟧🟧🟧"),
        ("miss miss miss pgia", "BBBY|___y"),
        ("miss miss miss miss", "mmmm|⬜⬜⬜⬜|absent absent absent absent"),
        ("bul miss miss miss", "b..."),
    ];
    for (marks, forms) in cases {
        for form in forms.split('|') {
            assert_eq!(read(form).as_deref(), Ok(marks), "{form}");
        }
    }
    for form in ["BBBB", " \"bbbb\" ", "ＢＢＢＢ", "----"] {
        assert!(matches!(read(form), Err(ScoreFault::Ambiguous(..))), "{form}");
    }
    for form in ["GYB", "GPBB", "BBWW", "b-mm", "black black black black", "1 2"] {
        assert_eq!(read(form), Err(ScoreFault::Unreadable), "{form}");
    }
}

#[test]
fn with_bul_alone_one_number_is_enough() {
    for form in ["2", "2b", "2 bulls", "2 0", "++"] {
        assert_eq!(read_as(Feedback::Bul, form), Ok(Score::new(2, 0)), "{form}");
    }
    assert_eq!(read_as(Feedback::Bul, "2 cows"), Err(ScoreFault::Unreadable));
}

#[test]
fn what_has_two_readings_is_a_question() {
    for form in
        "4B|BB|2|3 correct|בול|בול פגיעה|bul 2 pgia|-|----|⬜⬜⬜⬜|🔴🔴🔴🔴|🎯⬜⬜⬜".split('|')
    {
        assert!(matches!(counts(form), Err(ScoreFault::Ambiguous(..))), "{form}");
    }
    let question = read("4B", &Rules::default()).unwrap_err().to_string();
    assert!(question.starts_with("Is that 4 bul, 0 pgia, or 0 bul, 4 pgia? Type"), "{question}");
}

#[test]
fn an_unknown_word_or_sign_is_named() {
    for (form, word) in
        [("4 goats", "goats"), ("**+", "*"), ("4🐐", "🐐"), ("1 999", "999"), ("1 2?", "?")]
    {
        assert_eq!(counts(form), Err(ScoreFault::UnknownWord(word.into())));
    }
    let long = format!("1 2{}", " peg".repeat(99));
    for form in [
        "",
        "1 2 3",
        "2 bulls 1 bull",
        "bulls",
        "none 2",
        "-1 2",
        "1 bul 2",
        "🎯▫️▫️",
        "green",
        &long,
    ] {
        assert!(
            matches!(counts(form), Err(ScoreFault::Unreadable | ScoreFault::UnknownWord(_))),
            "{form}"
        );
    }
}
