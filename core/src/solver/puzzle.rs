//! Clues that exactly one code fits.
//!
//! A seed must give the same puzzle in every release. So this asks only which codes fit, and no
//! heuristic of the solver has a say. `docs/internals.md` gives the recipe, and tests pin it.

use std::ops::RangeInclusive;

use super::census::first_codes;
use super::mix::Dice;
use crate::game::secret::numbered;
use crate::game::{Code, Rules, Turn};

/// As many clues as a person enjoys.
const PLEASANT: RangeInclusive<usize> = 3..=5;
/// Sets of clues to try for a pleasant one, on a board where that is cheap.
const ATTEMPTS: usize = 24;
const CHEAP_CODES: u64 = 10_000;
const DRAWS_PER_CLUE: usize = 20;

/// None of them is `secret`, and without any one more codes would fit. The rules must be countable.
pub fn clues(rules: &Rules, secret: Code, salt: u64) -> Vec<Turn> {
    let mut dice = Dice::new(salt);
    let distance = |clues: &Vec<Turn>| {
        clues.len().abs_diff(clues.len().clamp(*PLEASANT.start(), *PLEASANT.end()))
    };
    let mut best = attempt(rules, secret, &mut dice);
    for _ in 1..ATTEMPTS {
        if distance(&best) == 0 || rules.code_count() > CHEAP_CODES {
            break;
        }
        best = std::cmp::min_by_key(best, attempt(rules, secret, &mut dice), distance);
    }
    best
}

fn attempt(rules: &Rules, secret: Code, dice: &mut Dice) -> Vec<Turn> {
    let feedback = rules.feedback();
    let rival =
        |clues: &[Turn]| first_codes(rules, clues, 0, 2).into_iter().find(|&code| code != secret);
    let mut clues = Vec::new();
    while let Some(rival) = rival(&clues) {
        let mut draws =
            (0..DRAWS_PER_CLUE).map(|_| numbered(rules, dice.roll() % rules.code_count()));
        let rules_it_out = |&guess: &Code| {
            guess != secret && feedback.score(secret, guess) != feedback.score(rival, guess)
        };
        clues.push(feedback.turn(secret, draws.find(rules_it_out).unwrap_or(rival)));
    }
    let mut next = 0;
    while next < clues.len() {
        let clue = clues.remove(next);
        if rival(&clues).is_some() {
            clues.insert(next, clue);
            next += 1;
        }
    }
    clues
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::arbitrary::{any_rules, pick, seeded};
    use crate::game::{Feedback, Preset, secret};
    use crate::solver::tests::plain_filter;

    fn of_seed(rules: &Rules, seed: &str) -> (Code, Vec<Turn>) {
        let (secret, salt) = secret::Source::Seed(seed).puzzle(rules);
        (secret, clues(rules, secret, salt))
    }

    fn assert_sound(rules: &Rules, secret: Code, clues: &[Turn]) {
        assert_eq!(plain_filter(rules, clues), [secret]);
        for (index, clue) in clues.iter().enumerate() {
            assert!(clue.guess() != secret && rules.check_guess(clue.guess()).is_ok());
            assert!(
                plain_filter(rules, &[&clues[..index], &clues[index + 1..]].concat()).len() > 1
            );
        }
    }

    #[test]
    fn classic_puzzles_have_one_answer_and_three_to_five_clues() {
        for (feedback, seed) in Feedback::ALL
            .into_iter()
            .flat_map(|feedback| (0..300).map(move |seed| (feedback, seed)))
        {
            let rules = Rules::builder(Preset::Classic).feedback(feedback).build().unwrap();
            let (secret, clues) = of_seed(&rules, &seed.to_string());
            assert_sound(&rules, secret, &clues);
            assert!(feedback != Feedback::Counts || PLEASANT.contains(&clues.len()), "{clues:?}");
        }
    }

    /// The vectors come from a separate implementation of the recipe in `docs/internals.md`.
    #[test]
    fn seeded_puzzles_never_change() {
        let vectors = [
            (Preset::Classic, Feedback::Counts, "our office", "1044: 0354 2540 0421 5335"),
            (Preset::Classic, Feedback::Marks, "our office", "1044: 0354 2540 0421"),
            (Preset::Classic, Feedback::Bul, "42", "0055: 0335 0152 1002 2035"),
            (Preset::Digits, Feedback::Counts, "42", "4021: 9654 7315 5926 9061"),
            (Preset::Super, Feedback::Counts, "שלום", "37737: 77364 70463 56415 52371"),
        ];
        for (preset, feedback, seed, expected) in vectors {
            let (secret, clues) =
                of_seed(&Rules::builder(preset).feedback(feedback).build().unwrap(), seed);
            let guesses: Vec<_> = clues.iter().map(|clue| clue.guess().to_hex()).collect();
            assert_eq!(format!("{}: {}", secret.to_hex(), guesses.join(" ")), expected);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { max_local_rejects: u32::MAX, ..seeded(150) })]

        #[test]
        fn every_puzzle_has_one_answer_and_no_spare_clue(
            rules in any_rules().prop_filter("too many codes", |rules| rules.code_count() <= 20_000),
            secret: u64,
            salt: u64,
        ) {
            let secret = pick(&rules, secret);
            assert_sound(&rules, secret, &clues(&rules, secret, salt));
        }
    }
}
