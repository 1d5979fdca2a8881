use proptest::prelude::*;

use super::{ScoreError, read, read_for};
use crate::game::tests::seeded;
use crate::game::{Feedback, Preset, Rules, Score};

#[test]
fn labels_decide_in_any_order_language_and_case() {
    let cases = [
        ((0, 4), "4 cows|4 white|4 פגיעות|4W|4C|0A4B|-4|ארבע פגיעות|○○○○|Pgia: 4"),
        ((0, 3), "3 cows 0 bulls|pgia 3 bul 0|3w0b|3 cows, no bulls|3 cows, 0|COWS=3 BULLS=0"),
        ((2, 0), "2 bulls|two blacks|+2|שני בולים|2A|●●|20|bul 2|2 black pegs"),
        ((1, 0), "בול אחד|a bull|1 bul|🟩⬜⬜⬜"),
        ((0, 0), "none|0|00|0 0|כלום|0B|no bulls and no cows"),
        ((4, 0), "4|win|4 bulls|4A0B|++++|4 0"),
        ((1, 2), "1A2B|1B2C|2B1A|+1 -2|-2 +1|1+ 2-|1-2|1/2|1:2|1.2|(1, 2)|12|+--|BWW|W B W|ABB"),
        ((1, 2), "●○○|⚫⚪⚪|1● 2○|🟩🟨🟨⬛|١ ٢|１２|Bul: 1, Pgia: 2|1 bul 2|1 pgia: 2|1b 2"),
        ((1, 2), "בול ושתי פגיעות|בול אחד ו-2 פגיעות|שתי פגיעות ובול|a bull and two cows|1ב 2פ"),
    ];
    for ((bul, pgia), forms) in cases {
        for form in forms.split('|') {
            assert_eq!(read(form, 4), Ok(Score::new(bul, pgia)), "{form}");
        }
    }
}

#[test]
fn scores_are_read_as_language_models_are_told_them() {
    let forms = [
        "1 black peg(s), 2 white peg(s)|Feedback: 2 cow(s), 1 bull(s).|1 exact, 2 partial",
        "1 correct, 2 misplaced|2 yellow 1 green|Correct position: 1, Wrong position: 2",
        "2 in the wrong place and 1 in the right place|1 strike 2 balls",
        "Correct color and position: 1. Correct colour but wrong position: 2.",
        "🎯⚪⚪▫️|🎯⚪⚪|⚫⚪⚪▫️|🎯⚪⚪⬛|🎯⚪⚪⬜|✅🟨🟨❌|🎯1 ⚪2|GYYB|🟦🟧⬛🟦",
    ];
    for form in forms.join("|").split('|') {
        assert_eq!(read_for(form, &Rules::default()), Ok(Score::new(1, 2)), "{form}");
    }
    assert_eq!(read("▫️▫️▫️▫️", 4), Ok(Score::new(0, 0)));
    assert!(matches!(read("🎯⬜⬜⬜", 4), Err(ScoreError::Ambiguous(..))));
    for form in ["🎯▫️▫️", "correct color: 3, correct position: 1", "g", "green"] {
        assert!(read_for(form, &Rules::default()).is_err(), "{form}");
    }
}

#[test]
fn marks_are_read_in_wordles_letters_where_those_are_plain() {
    let rules = Rules::builder(Preset::Classic).feedback(Feedback::Marks).build().unwrap();
    let read = |form| read_for(form, &rules).map(|score| score.to_string());
    let cases = [
        ("bul pgia miss miss", "GYBB|g y b b|GY--|GYXX|GYWW|G-Y-B-B|🟧🟦⬛⬛|['G', 'Y', 'B', 'B']"),
        ("bul pgia miss miss", "green yellow gray black|correct present absent absent|bpmm|+-.."),
        ("bul bul bul bul", "GGGG|b b b b|B,B,B,B|++++|🟧🟧🟧🟧"),
        ("miss miss miss pgia", "BBBY|___y"),
        ("bul bul bul pgia", "BBBP|bbb-"),
    ];
    for (marks, forms) in cases {
        for form in forms.split('|') {
            assert_eq!(read(form).as_deref(), Ok(marks), "{form}");
        }
    }
    for form in ["BBBB", "bbbb", " \"BBBB\" ", "ＢＢＢＢ"] {
        assert_eq!(read(form), Err(ScoreError::BulOrBlack), "{form}");
    }
    for form in ["GYB", "GPBB", "WWWW", "BBWW", "black black black black"] {
        assert_eq!(read(form), Err(ScoreError::NotMarks(4)), "{form}");
    }
}

#[test]
fn what_has_two_readings_is_a_question() {
    for form in ["4B", "BB", "2", "3 cows 0", "בול", "בול פגיעה", "bul 2 pgia", "-", "⬜⬜"]
    {
        assert!(matches!(read(form, 4), Err(ScoreError::Ambiguous(..))), "{form}");
    }
    let question = read("4B", 4).unwrap_err().to_string();
    assert!(question.starts_with("Is that 4 bul, 0 pgia, or 0 bul, 4 pgia?"), "{question}");
}

#[test]
fn an_unknown_word_is_named() {
    for (form, word) in [("4 goats", "goats"), ("1 x 2", "x"), ("4🐐", "🐐"), ("1 999", "999")]
    {
        assert_eq!(read(form, 4), Err(ScoreError::UnknownWord(word.into())));
    }
    for form in ["1 2 3", "2 bulls 1 bull", "bulls", "none 2", "-1 2", "?"] {
        assert_eq!(read(form, 4), Err(ScoreError::Unreadable), "{form}");
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn the_released_forms_keep_their_meaning(
        length in 1..=10usize,
        (bul, pgia) in (0..=9u8, 0..=9u8),
        [before, after] in ["[ (\\[\"'.!]{0,2}", "[ )\\]\"'.!]{0,2}"],
        between in " ?[ ,;:/|.+&_*] ?",
    ) {
        let score = Ok(Score::new(bul, pgia));
        for form in [
            format!("{bul}{between}{pgia}"),
            format!("Bul: {bul}{between}Pgia: {pgia}"),
            format!("{bul} bul, {pgia} pgia"),
        ] {
            prop_assert_eq!(&read(&format!("{before}{form}{after}"), length), &score, "{}", form);
        }
        let win = Ok(Score::new(length as u8, 0));
        let joined = if usize::from(10 * bul + pgia) == length { &win } else { &score };
        prop_assert_eq!(&read(&format!("{bul}{pgia}"), length), joined);
        prop_assert_eq!(read(&format!("{before}{length}{after}"), length), win);
    }
}
