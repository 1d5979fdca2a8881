use proptest::prelude::*;

use super::{ScoreError, read};
use crate::game::Score;
use crate::game::tests::seeded;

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
