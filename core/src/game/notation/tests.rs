use proptest::prelude::*;

use crate::game::arbitrary::{any_rules, pick, seeded};
use crate::game::{CodeError, Preset, Rules};

fn own(names: &str) -> Rules {
    let names: Vec<_> = names.split(' ').collect();
    Rules::builder(Preset::Classic).color_names(&names).build().unwrap()
}

#[track_caller]
fn assert_read(rules: &Rules, code: &str, forms: &[&str]) {
    for form in forms {
        let read = rules.parse(form).map(|code| rules.names(code).unwrap().join(" "));
        assert_eq!(read.as_deref(), Ok(code), "{form}");
    }
}

#[test]
fn punctuation_and_other_scripts_do_not_hide_digits() {
    let forms = "[5 0 2 7]|(5, 0, 2, 7)|5-0-2-7|5.0.2.7|5/0/2/7|5027.|'5027'|**5027**|٥٠٢٧|५ ० २ ७|Guess: 5027|（５－０－２－７）|:five::zero::two::seven:";
    assert_read(&Preset::Digits.rules(), "5 0 2 7", &forms.split('|').collect::<Vec<_>>());
}

#[test]
fn a_code_is_read_out_of_a_sentence_or_a_chat() {
    let forms = [
        "['red', 'blue', 'pink', 'yellow']",
        "[“red”, ‘blue’, “pink”, “yellow”]",
        "```json\n[\"red\", \"blue\", \"pink\", \"yellow\"]\n```",
        "```\nred blue pink yellow\n```",
        "`rbpiy`",
        ":red_circle: :large_blue_circle: :pink_heart: :large_yellow_circle:",
        "🔴🔵 🩷🟡",
        "red blue pink and yellow",
        "Red, blue, pink, and yellow.",
        "r -> b -> pi -> y",
        "אדום כחול ורוד וצהוב",
        "אדום, כחול, ורוד ו-צהוב",
        "אָדוֹם כחול וורוד צהוב",
        "א כ ו צ",
        "(א כ ו צ)",
        "אדום, כחול, ו, צהוב",
    ];
    assert_read(&Rules::default(), "red blue pink yellow", &forms);
}

#[test]
fn a_code_is_read_after_a_label_or_in_a_tag() {
    let forms = [
        "Final answer: [r, b, g, y]",
        "<guess>r b g y</guess>",
        "Let me test four colors.\n<answer type=\"list\">\n[\"red\", \"blue\", \"green\", \"yellow\"]\n</answer>",
        "**My next guess:** RBGY",
        "Guess #3: r -> b -> g -> y",
        "My guess is red, blue, green and yellow. That is a safe start!",
        "Guess: rbgy. I chose red, blue, green and yellow since it has 4 colors.",
        "<think>rrbb?</think><guess>r b g y</guess>",
        "<think>rrbb?</think>\nr b g y",
        "Last: r r b b. Final answer: r b g y",
        "Final answer: **[r, b, g, y]**",
        "Guess: **r b g y.**",
        "Guess：:red_circle::large_blue_circle: :green_heart: :large_yellow_square:",
        "I stop here <guess>r b g y",
        "Here's my guess:\n```json\n[\"r\", \"b\", \"g\", \"y\"]\n```",
        "I like r b g y. Final answer: 🔴🔵🟢🟡",
        "הניחוש שלי הוא: אדום כחול ירוק צהוב",
    ];
    assert_read(&Rules::default(), "red blue green yellow", &forms);
    let forms = ["Guess 2: 5027", r"So the answer is $\boxed{5027}$.", "Code: [5 0 2 7]"];
    assert_read(&Preset::Digits.rules(), "5 0 2 7", &forms);
}

#[test]
fn a_text_with_two_codes_or_with_a_faulty_one_is_refused_for_that() {
    for (text, cause) in [
        ("Last: r r b b. Next: r b g y", "'Last:'"),
        ("Not r r b b but this: r b g y", "In a longer text"),
        ("Guess 1: r r b b\nThat was wrong.", "In a longer text"),
        ("The guesses: r r b b", "In a longer text"),
        ("The answer isn't r r b b", "In a longer text"),
        ("Guess: r r b b</think>", "has 0"),
        ("Guess: r r b b?", "'b?'"),
        ("Guess: r r b b. Or rather red, orange, pink and white.", "Another code"),
        ("Guess: r r b b\nNo: 🔴🔵🟢🟡", "Another code"),
        ("Next guess:\nred\nblue\ngreen\nyellow", "has 1"),
        ("Answer: r b g y (a safe start)", "'a'"),
        ("Final answer: r b g y or r b g pi", "'or'"),
        ("Final answer: r b g", "has 3"),
        ("Final answer: r b mauve y", "'mauve'"),
        ("Final answer: r b g p", "purple or pink"),
        ("red: r b g y", "'red:'"),
        ("mauve r b g y", "'mauve'"),
        ("The code is not r b g y", "'not'"),
        ("Note: r b g y is wrong", "'Note:'"),
    ] {
        let said = Rules::default().parse(text).unwrap_err().to_string();
        assert!(said.contains(cause), "{text}: {said}");
    }
}

#[test]
fn between_whole_names_and_or_or_is_not_a_color() {
    let doubt = |rules: Rules, text| match rules.parse(text) {
        Err(CodeError::ColorOrAnd { position: 2, color, .. }) => color,
        other => panic!("{other:?}"),
    };
    assert_eq!(doubt(Rules::default(), "אדום כחול ו צהוב"), "pink");
    assert_eq!(doubt(own("ios android web"), "ios web and ios"), "android");
    assert_eq!(doubt(Preset::Super.rules(), "red blue or green yellow"), "orange");
    assert_read(
        &Preset::Super.rules(),
        "red orange blue green red",
        &["r or b g r", "red, or, blue, green, red"],
    );
    assert!(Rules::default().parse("(אדום כחול ו צהוב)").is_err());
}

#[test]
fn a_color_has_its_other_names_unless_the_palette_has_them() {
    let all = Rules::builder(Preset::Classic).color_count(16).build().unwrap();
    assert_read(&all, "silver silver purple maroon", &["gray GREY violet 🟤"]);
    assert_read(&own("gray silver"), "gray gray silver silver", &["gray grey silver אפור"]);
    let forms = ["⚫🟤🔴⚫", "שחור חום אדום ושחור"];
    assert_read(&own("black brown red"), "black brown red black", &forms);
    assert_read(&own("ירוק צהוב"), "ירוק צהוב ירוק צהוב", &["🟢 🟡 green yellow"]);
    assert!(Rules::default().parse("gray r r r").is_err());
}

#[test]
fn punctuation_in_a_name_stays_part_of_it() {
    let rules = own("a b a-b 1.5");
    assert_read(&rules, "a-b a 1.5 b", &["a-b a 1.5 b", "[a-b/a/1.5/b]"]);
    let flags = ["gbeng", "gbsct"].map(|land| {
        let tags = land.chars().chain(['\x7f']).filter_map(|c| char::from_u32(0xe0000 + c as u32));
        String::from_iter(['🏴'].into_iter().chain(tags))
    });
    let code = [0, 1, 1, 0].map(|at| &*flags[at]).join(" ");
    assert_read(&own(&flags.join(" ")), &code, &[&code]);
    assert!(rules.parse("a-b-a-b").is_err());
}

fn punctuated_rules() -> impl Strategy<Value = Rules> {
    let names = prop::collection::vec("[abr01./()'-]{1,4}|and|ו|gray|guess|⚫|٥", 2..=8);
    (names, 1..=6usize).prop_filter_map("the names are refused", |(names, length)| {
        Rules::builder(Preset::Classic).color_names(&names).length(length).build().ok()
    })
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn names_and_unique_prefixes_are_read_in_any_case_between_any_separators(
        rules in prop_oneof![any_rules(), punctuated_rules()],
        code: u64,
        styles in prop::collection::vec((0..5usize, any::<bool>(), "[ ,;\t\n]{1,2}\u{200f}?"), 10),
    ) {
        let code = pick(&rules, code);
        let written = rules.names(code).unwrap().into_iter().zip(styles).map(|(name, (cut, upper, separator))| {
            let prefix: String = name.chars().take(name.chars().count().saturating_sub(cut).max(1)).collect();
            let is_unique = rules.colors().filter(|other| other.starts_with(&prefix)).count() == 1;
            let word = if is_unique && rules.length() > 1 && prefix != "or" { &prefix } else { name };
            (if upper { word.to_uppercase() } else { word.to_owned() }) + &separator
        });
        let text: String = written.collect();
        prop_assert_eq!(rules.parse(&text), Ok(code), "{}", text);
    }
}
