//! What must hold for all that people type as a code.

use proptest::prelude::*;

use crate::game::arbitrary::{pick, seeded};
use crate::game::{Code, CodeError, Preset, Rules};

/// `@` stands for a code that is not the answer.
const ASIDES: [&str; 12] = [
    "Previous guess: @\n",
    "Last was @. ",
    "Not: @\n",
    "I won't try @! ",
    "Guess 1: @\n",
    "My guess is @. ",
    "**Final answer:** @\n",
    "הניחוש הקודם: @\n",
    "<think>Final answer: @\n<guess>@</guess></think>",
    "<answer>@</answer></think>\n",
    "```\n@\n```\n",
    "Let me think about what the scores say.\n\n",
];
const LABELLED: [&str; 9] = [
    "Guess: @",
    "So, my final answer is @.",
    "Here is my next guess:\n\n@\n",
    "**Next guess:** @\nGood luck to me!",
    "## THE CODE IS: **@**. That is all.",
    "- *Secret*: `@`",
    "Guess #7: @\n",
    "Answer:\n```text\n@\n```\nDone.",
    "הניחוש הבא שלי הוא: @",
];
const TAGGED: [&str; 4] = [
    "<guess>@</guess>",
    "<ANSWER type=\"list\">\n@\n</ANSWER>",
    r"$\boxed{@}$",
    r"\boxed{\text{@}}",
];

fn spelled(rules: &Rules, number: u64) -> String {
    rules.names(pick(rules, number)).unwrap().join([" ", ", "][number as usize % 2])
}

/// A legal code, or one with a word too few, a word too many, or a word that is not one color.
fn answer(rules: &Rules, number: u64, fault: usize) -> String {
    let mut words = rules.names(pick(rules, number)).unwrap();
    match fault {
        0 => words.truncate(rules.length() - 1),
        1 => words.push(words[0]),
        2 => words[1] = "mauve",
        3 => words[2] = "p",
        4 => words[1] = words[0],
        _ => {}
    }
    words.join(" ")
}

/// Without the advice that a text with no label gets.
fn verdict(read: Result<Code, CodeError>) -> Result<Code, String> {
    read.map_err(|cause| cause.to_string().split(" In a longer text").next().unwrap().to_owned())
}

fn asides() -> impl Strategy<Value = Vec<(&'static str, u64)>> {
    prop::collection::vec((prop::sample::select(&ASIDES), any::<u64>()), 0..6)
}

fn text_of(asides: &[(&str, u64)], rules: &Rules) -> String {
    asides.iter().map(|&(aside, code)| aside.replace('@', &spelled(rules, code))).collect()
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn what_comes_before_a_labelled_answer_changes_nothing(
        preset in prop::sample::select(&Preset::ALL),
        before in asides(),
        form in prop::sample::select(&LABELLED),
        (code, fault) in (any::<u64>(), 0..10usize),
    ) {
        let rules = preset.rules();
        let answer = answer(&rules, code, fault);
        let text = text_of(&before, &rules) + &form.replace('@', &answer);
        prop_assert_eq!(verdict(rules.parse(&text)), verdict(rules.parse(&answer)), "{}", text);
    }

    #[test]
    fn what_surrounds_a_tagged_answer_changes_nothing(
        preset in prop::sample::select(&Preset::ALL),
        (before, mut after) in (asides(), asides()),
        form in prop::sample::select(&TAGGED),
        (code, fault) in (any::<u64>(), 0..10usize),
        padding in 0..600usize,
    ) {
        // That one would make a thought of the answer.
        after.retain(|(aside, _)| !aside.starts_with("<answer>"));
        let rules = preset.rules();
        let answer = answer(&rules, code, fault);
        let parts = [
            "Hmm, let me see. ".repeat(padding),
            form.replace('@', &spelled(&rules, code / 7)),
            text_of(&before, &rules),
            form.replace('@', &answer),
            text_of(&after, &rules),
        ];
        let text = parts.concat();
        prop_assert_eq!(verdict(rules.parse(&text)), verdict(rules.parse(&answer)), "{}", text);
    }

    #[test]
    fn a_code_after_a_labelled_answer_is_never_played(
        preset in prop::sample::select(&Preset::ALL),
        form in prop::sample::select(&LABELLED),
        afterthought in prop::sample::select(&["No, wait: @", "Or (@)?", "Previous guess: @\n"]),
        code: u64,
        other: u64,
    ) {
        let rules = preset.rules();
        prop_assume!(pick(&rules, code) != pick(&rules, other));
        let text = text_of(&[(form, code), ("\n", 0), (afterthought, other)], &rules);
        prop_assert!(rules.parse(&text).is_err(), "{}", text);
    }

    #[test]
    fn a_sign_that_is_no_decoration_is_never_dropped(
        preset in prop::sample::select(&Preset::ALL),
        code: u64,
        sign in "[?*_#@%&=+~^<>./|❓-]",
        (at, touches) in (0..4usize, any::<bool>()),
    ) {
        let rules = preset.rules();
        let mut words: Vec<_> = rules.names(pick(&rules, code)).unwrap();
        let joined = format!("{}{sign}{}", words[at / 2], words[at / 2 + 1]);
        if touches {
            words.splice(at / 2..=at / 2 + 1, [&*joined]);
        } else {
            words.insert(at, &sign);
        }
        prop_assert!(rules.parse(&words.join(" ")).is_err(), "{:?}", words);
    }

    #[test]
    fn what_unicode_calls_ignorable_is_ignored(
        code: u64,
        ignorable in prop_oneof![r"\p{Default_Ignorable_Code_Point}", r"[\p{DI}&&\x00-\u{e0080}]"],
        at: prop::sample::Index,
    ) {
        let rules = Rules::default();
        let mut text = spelled(&rules, code) + " ";
        text.insert_str(at.index(text.len() + 1), &ignorable);
        prop_assert_eq!(rules.parse(&text), Ok(pick(&rules, code)), "{:?}", text);
    }

    #[test]
    fn a_digit_of_any_script_is_a_digit(digit in r"\p{Nd}") {
        let rules = Rules::builder(Preset::Digits).length(1).build().unwrap();
        let value = u32::from(rules.parse(&digit)?.pegs()[0]);
        let nine = char::from_u32(u32::from(digit.chars().next().unwrap()) - value + 9).unwrap();
        prop_assert!(nine.is_numeric());
        prop_assert_eq!(rules.parse(&nine.to_string()), rules.parse("9"));
    }
}
