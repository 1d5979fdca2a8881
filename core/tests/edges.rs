//! Edges of the rules and the notation, and what each refusal tells.

use bulpgia_core::game::notation::{Written, score};
use bulpgia_core::game::{CodeError, Feedback, PartialRules, Preset, Rules, Score};

fn own(names: &[&str], length: usize) -> Rules {
    Rules::builder(Preset::Classic).color_names(names).length(length).build().unwrap()
}

/// The code's names, or the gist of its refusal.
fn read(rules: &Rules, written: impl Into<Written>) -> String {
    let prose = |in_prose| if in_prose { " in prose" } else { "" };
    match rules.read_guess(&written.into()) {
        Ok(code) => rules.names(code).unwrap().join(" "),
        Err(CodeError::UnknownColor { position, value, near, in_prose, .. }) => {
            format!("unknown {value} at {position}, near {near:?}{}", prose(in_prose))
        }
        Err(CodeError::WrongLength { found, in_prose, .. }) => {
            format!("{found} pegs{}", prose(in_prose))
        }
        Err(CodeError::AmbiguousSplit { matches, .. }) => format!("splits as {matches:?}"),
        Err(other) => format!("{other:?}").split(' ').next().unwrap().to_owned(),
    }
}

#[test]
fn a_refusal_names_its_cause() {
    for (text, gist) in [
        ("red blue gren pink", r#"unknown gren at 2, near ["green"]"#),
        ("red blue pnk pink", r#"unknown pnk at 2, near ["pink"]"#),
        ("red blue ed pink", "unknown ed at 2, near [] in prose"),
        ("red blue zebra pink", "unknown zebra at 2, near [] in prose"),
        ("rbgx", "unknown x at 3, near []"),
        ("rbxx", "unknown rbxx at 0, near []"),
        ("r b g", "3 pegs"),
        ("r b g y y", "5 pegs"),
        ("r b g y y y", "6 pegs in prose"),
        ("gre", "1 pegs"),
        ("", "0 pegs in prose"),
        ("1 2 3 4", "NumberForColor"),
        ("red blue or green pink", "ColorOrAnd"),
        ("red or g pi", "red orange green pink"),
        ("r or green pink", "red orange green pink"),
        ("Guess: r b g y. Or maybe rrbb", "TwoCodes"),
    ] {
        let rules =
            Rules::builder(Preset::Classic).color_count(if text.contains(" or ") { 8 } else { 6 });
        assert_eq!(read(&rules.build().unwrap(), text), gist, "{text}");
    }
    let digits = Rules::builder(Preset::Digits).color_count(6).build().unwrap();
    assert_eq!(read(&digits, "1283"), "unknown 8 at 2, near []");
    assert_eq!(read(&own(&["x", "a", "aa", "b"], 2), "aab"), r#"splits as ["a", "aa"]"#);
}

#[test]
fn a_label_starts_a_sentence_after_any_closing_mark() {
    for closer in ["*", "_", "\""] {
        let text = format!("{closer}That was close.{closer} Guess: r b g y");
        assert_eq!(read(&Rules::default(), &*text), "red blue green yellow", "{text}");
    }
}

#[test]
fn with_one_peg_a_prefix_is_never_a_run() {
    assert_eq!(read(&own(&["ab", "b", "abc"], 1), "a"), "AmbiguousColor");
    assert_eq!(read(&own(&["abc", "b"], 1), "ab"), "abc");
    assert_eq!(read(&own(&["abc", "b"], 2), "ab"), "abc b");
}

#[test]
fn a_number_is_a_code_only_where_no_zero_can_be_lost() {
    let digits = Preset::Digits.rules();
    assert_eq!(read(&digits, Written::Number(5027)), "5 0 2 7");
    assert_eq!(read(&digits, Written::Number(527)), "ShortNumber");
    assert_eq!(read(&digits, Written::Number(50271)), "5 pegs");
    assert_eq!(read(&own(&["1", "2"], 4), Written::Number(121)), "3 pegs");
    assert_eq!(read(&own(&["7", "x"], 1), Written::Number(7)), "7");
    assert_eq!(read(&Rules::default(), Written::Number(1234)), "NumberForColor");
}

#[test]
fn a_score_in_doubt_is_a_question_and_nonsense_is_not() {
    let counts = Rules::default();
    let is_question = |text| score::read(text, &counts).unwrap_err().is_question();
    assert!(is_question("2") && !is_question("zebra") && !is_question("b-2"));
    let bul = Rules::builder(Preset::Classic).feedback(Feedback::Bul).build().unwrap();
    assert_eq!(score::read("02", &bul), Ok(Score::new(2, 0)));
}

#[test]
fn rules_keep_what_they_were_given() {
    let told = |rules: &Rules| {
        (rules.max_guesses(), rules.guess_repeats(), rules.leading_zero(), rules.hard())
    };
    let strict = Rules::builder(Preset::Digits).max_guesses(7).leading_zero(false).hard(true);
    let strict = strict.build().unwrap();
    assert_eq!(
        [&Rules::default(), &strict].map(told),
        [(12, true, true, false), (7, false, false, true)]
    );
    assert_eq!(strict.code_count(), 9 * 9 * 8 * 7);
    assert_eq!(PartialRules::default().for_puzzle().build().unwrap().max_guesses(), 3);
    let is_secret = |text: &str| strict.read_secret(&text.into()).is_ok();
    assert!(is_secret("1023") && !is_secret("0123"));
}

#[test]
fn the_longest_code_may_have_an_and_between_all_its_pegs() {
    let rules = Rules::builder(Preset::Classic).length(10).build().unwrap();
    assert_eq!(read(&rules, &*["red"; 10].join(" and ")), ["red"; 10].join(" "));
}

#[test]
fn a_name_with_colons_is_no_emoji_code() {
    assert_eq!(read(&own(&[":one:", "x"], 2), ":one: x"), ":one: x");
}

#[test]
fn a_fence_loses_only_a_language_and_hearts_are_colors() {
    for text in ["```r b\ng y```", "```rbgy\n```", ":heart: b g y"] {
        assert_eq!(read(&Rules::default(), text), "red blue green yellow", "{text}");
    }
    assert_eq!(read(&own(&["blue", "cyan"], 1), ":light_blue_heart:"), "cyan");
}
