use std::collections::HashMap;

use proptest::prelude::*;
use rand::SeedableRng;

use super::arbitrary::{any_rules, pick, seeded};
use super::notation::Written;
use super::{Code, CodeError, Feedback, Game, Mark, Preset, Rules, Score, secret};

/// Scores as a person does: strike out the exact pegs, then pair off the rest one by one.
fn obvious_score(secret: Code, guess: Code) -> Score {
    let pairs = secret.pegs().iter().zip(guess.pegs());
    let (mut hidden, guessed): (Vec<u8>, Vec<u8>) =
        pairs.filter(|(hidden, guessed)| hidden != guessed).unzip();
    let bul = secret.pegs().len() - hidden.len();
    let paired = guessed
        .iter()
        .filter_map(|peg| Some(hidden.remove(hidden.iter().position(|other| other == peg)?)));
    Score::new(bul as u8, paired.count() as u8)
}

/// Strikes out the exact pegs, then goes through the rest from the first.
fn obvious_marks(secret: Code, guess: Code) -> Vec<Mark> {
    let pairs = || secret.pegs().iter().zip(guess.pegs());
    let mut hidden: Vec<_> =
        pairs().filter(|(hidden, guessed)| hidden != guessed).map(|pair| pair.0).collect();
    let mark = |(own, guessed)| match hidden.iter().position(|&other| other == guessed) {
        _ if own == guessed => Mark::Bul,
        Some(at) => {
            hidden.remove(at);
            Mark::Pgia
        }
        None => Mark::Miss,
    };
    pairs().map(mark).collect()
}

#[test]
fn scoring_is_the_obvious_one_on_every_classic_pair() {
    let codes: Vec<_> = (0..1296).map(|index| pick(&Rules::default(), index)).collect();
    for &secret in &codes {
        for &guess in &codes {
            assert_eq!(
                Score::of(secret, guess),
                obvious_score(secret, guess),
                "{secret:?} {guess:?}"
            );
        }
    }
}

#[test]
fn numbering_lists_each_legal_secret_once_in_order() {
    for preset in Preset::ALL {
        let rules = preset.rules();
        let codes: Vec<_> = (0..rules.code_count()).map(|index| pick(&rules, index)).collect();
        assert!(
            codes.is_sorted_by(|a, b| a < b)
                && codes.iter().all(|&code| rules.check_secret(code).is_ok())
        );
    }
    assert_eq!(Preset::ALL.map(|preset| preset.rules().code_count()), [1296, 360, 32768, 5040]);
}

#[test]
fn random_and_seeded_secrets_are_uniform() {
    let (rules, mut rng) = (Preset::Easy.rules(), rand::rngs::StdRng::seed_from_u64(1));
    let draws: [&mut dyn FnMut(u32) -> Code; 2] =
        [&mut |_| secret::random(&rules, &mut rng), &mut |seed| {
            secret::seeded(&rules, &seed.to_string())
        }];
    for draw in draws {
        let mut counts = HashMap::new();
        (0..36_000).for_each(|seed| *counts.entry(draw(seed)).or_insert(0.0) += 1.0);
        let chi_squared: f64 =
            counts.values().map(|count: &f64| (count - 100.0).powi(2) / 100.0).sum();
        // Five standard deviations above the mean for 359 degrees of freedom.
        assert!(counts.len() == 360 && chi_squared < 493.0, "{chi_squared}");
    }
}

/// The vectors come from a separate implementation of the recipe in `docs/internals.md`.
#[test]
fn seeded_and_daily_codes_never_change() {
    let largest = Rules::builder(Preset::Classic).length(10).color_count(16).build().unwrap();
    let vectors = [
        (Preset::Classic.rules(), "", "4021"),
        (Preset::Classic.rules(), "our office", "3035"),
        (Preset::Easy.rules(), "our office", "2543"),
        (Preset::Super.rules(), "שלום", "24442"),
        (Preset::Digits.rules(), "42", "7495"),
        (largest.clone(), "42", "137943cb27"),
    ];
    for (rules, seed, code) in vectors {
        assert_eq!(secret::seeded(&rules, seed).to_hex(), code);
    }
    assert_eq!(
        secret::Source::Daily { key: "key", date: "2026-03-01".parse().unwrap() }
            .secret(&largest)
            .to_hex(),
        "194a5821bf"
    );
}

#[test]
fn a_code_from_other_rules_is_refused_and_debug_keeps_the_secret() {
    let rules = Rules::default();
    let mut game = Game::new(rules.clone(), Code::from_hex("5432").unwrap()).unwrap();
    assert!(matches!(
        rules.names(Code::from_hex("012f").unwrap()),
        Err(CodeError::UnknownColor { position: 3, .. })
    ));
    assert!(game.guess(Code::from_hex("012").unwrap()).is_err() && game.turns().is_empty());
    assert!(!format!("{game:?}").contains("5432"));
    assert_eq!([Code::new(&[]), Code::new(&[16]), Code::new(&[0; 11])], [None; 3]);
}

fn custom_rules() -> impl Strategy<Value = Rules> {
    let names = prop::collection::vec("[abAB0-2rßσςİאב🔴\u{301}\u{fe0f}]{1,3}|\\PC{1,4}", 2..=8);
    (names, 1..=10usize).prop_filter_map("the names are refused", |(names, length)| {
        Rules::builder(Preset::Classic).color_names(&names).length(length).build().ok()
    })
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn scoring_is_the_obvious_one_on_every_board(rules in any_rules(), secret: u64, guess: u64) {
        let (secret, guess) = (pick(&rules, secret), pick(&rules, guess));
        prop_assert_eq!(Score::of(secret, guess), obvious_score(secret, guess));
        prop_assert!(rules.feedback().can_give(rules.feedback().score(secret, guess), rules.length()));
        let (marked, counted) = (Feedback::Marks.score(secret, guess), Score::of(secret, guess));
        prop_assert_eq!(marked.marks().collect::<Vec<_>>(), obvious_marks(secret, guess));
        prop_assert_eq!(Score::new(marked.bul(), marked.pgia()), counted);
        prop_assert_eq!(Feedback::Bul.score(secret, guess), Score::new(counted.bul(), 0));
    }

    #[test]
    fn the_parser_reads_back_what_the_server_writes(rules in prop_oneof![any_rules(), custom_rules()], code: u64) {
        let code = pick(&rules, code);
        let names = rules.names(code).unwrap();
        let list = Written::List(names.iter().map(|&name| name.into()).collect());
        prop_assert_eq!(rules.read_guess(&list), Ok(code));
        prop_assert_eq!(rules.parse(&names.join(", ")), Ok(code));
        prop_assert_eq!(rules.parse(&names.join(" ").to_uppercase()), Ok(code));
    }

    #[test]
    fn the_parser_gives_a_legal_code_or_a_short_error(
        rules in prop_oneof![any_rules(), custom_rules()],
        text in "[rbgpiuy0-9aß ,אכי🔴\u{200f}\u{301}]{0,12}|.{0,200}",
    ) {
        match rules.parse(&text) {
            Ok(code) => prop_assert!(rules.check_guess(code).is_ok()),
            Err(cause) => prop_assert!(cause.to_string().len() < 1000),
        }
    }
}
