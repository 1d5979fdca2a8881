use std::collections::HashMap;

use proptest::prelude::{
    ProptestConfig, any, prop, prop_assert, prop_assert_eq, prop_assume, proptest,
};
use proptest::strategy::Strategy as _;

use super::budget::Budget;
use super::kernel::{Candidate, Columns};
use super::position::SearchState;
use super::search::{EVERY_GUESS, Search};
use super::weigh::Split;
use super::{Quality, SolveError, book, census, constraint, position, regret, solve, split, tally};
use crate::game::arbitrary::{any_rules, pick, seeded};
use crate::game::secret::nth_code;
use crate::game::{Code, Feedback, Preset, Rules, Score, Strategy, Turn};

fn board(length: usize, colors: usize) -> Rules {
    Rules::builder(Preset::Classic).length(length).color_count(colors).build().unwrap()
}

fn total_and_worst(preset: Preset, strategy: Strategy) -> (u64, usize) {
    let rules = preset.rules();
    let tally = tally::play(&rules, strategy, &tally::every_secret(&rules), &|_| {}).unwrap();
    assert_eq!(tally.secrets(), rules.code_count());
    (tally.total(), tally.worst())
}

fn legal_guesses(rules: &Rules, turns: &[Turn]) -> Vec<Code> {
    let repeats = rules.guess_repeats();
    let all = (0..rules.count_codes(repeats))
        .map(|index| nth_code(rules.length(), rules.palette().size(), repeats, index));
    all.filter(|&guess| !rules.hard() || rules.feedback().fits(turns, guess)).collect()
}

fn truthful_turns(rules: &Rules, secret: u64, guesses: &[u64]) -> Vec<Turn> {
    guesses
        .iter()
        .map(|&guess| rules.feedback().turn(pick(rules, secret), pick(rules, guess)))
        .collect()
}

/// The least total by trying everything, with no bounds and no symmetry.
struct BruteForce {
    hard: bool,
    feedback: Feedback,
    known: HashMap<(Vec<Code>, Vec<Code>), u32>,
}

impl BruteForce {
    fn least(&mut self, codes: &[Code], guesses: &[Code]) -> u32 {
        let key = (codes.to_vec(), if self.hard { guesses.to_vec() } else { Vec::new() });
        if let Some(&least) = self.known.get(&key) {
            return least;
        }
        let least =
            guesses.iter().filter_map(|&guess| self.cost(guess, codes, guesses)).min().unwrap();
        self.known.insert(key, least);
        least
    }

    fn cost(&mut self, guess: Code, codes: &[Code], guesses: &[Code]) -> Option<u32> {
        let mut cost = codes.len() as u32;
        for (turn, part) in
            split::parts(self.feedback, guess, codes).into_iter().filter(|(turn, _)| !turn.wins())
        {
            let legal: Vec<_> = guesses
                .iter()
                .copied()
                .filter(|&next| !self.hard || self.feedback.allows(&turn, next))
                .collect();
            cost += (part.len() < codes.len()).then(|| self.least(&part, &legal))?;
        }
        Some(cost)
    }
}

#[test]
fn classic_takes_the_published_totals() {
    assert_eq!(total_and_worst(Preset::Classic, Strategy::Simple), (7471, 9));
    assert_eq!(total_and_worst(Preset::Classic, Strategy::Minimax), (5801, 5));
    assert_eq!(total_and_worst(Preset::Classic, Strategy::Best), (5625, 6));
}

#[test]
fn classic_with_marks_takes_its_optimum() {
    let rules = Rules::builder(Preset::Classic).feedback(Feedback::Marks).build().unwrap();
    let total = |strategy| {
        tally::play(&rules, strategy, &tally::every_secret(&rules), &|_| {}).unwrap().total()
    };
    assert_eq!(tally::optimum(&rules, &|_| {}).unwrap().cost, 4211);
    assert_eq!(Strategy::ALL.map(total), [4211, 4276, 6797]);
}

#[test]
fn easy_and_digits_take_their_optima() {
    assert_eq!(total_and_worst(Preset::Easy, Strategy::Best), (1446, 5));
    assert_eq!(total_and_worst(Preset::Digits, Strategy::Best), (26274, 7));
}

#[test]
fn seven_and_eight_colors_take_their_optima() {
    for (rules, optimum) in [(board(4, 7), 11_228), (board(4, 8), 20_471)] {
        let tally = tally::play(&rules, Strategy::Best, &tally::every_secret(&rules), &|_| {});
        assert_eq!(tally.unwrap().total(), optimum);
        assert_eq!(solve(&rules, &[], Strategy::Best).unwrap().quality(), Quality::Optimal);
    }
}

#[test]
fn super_takes_the_documented_total() {
    assert_eq!(total_and_worst(Preset::Super, Strategy::Best), (178_462, 7));
}

#[test]
fn the_other_rules_with_a_book_take_their_documented_totals() {
    let digits = || Rules::builder(Preset::Digits);
    for (rules, total) in [
        (digits().hard(true), 26_688),
        (digits().leading_zero(false), 23_283),
        (Rules::builder(Preset::Super).hard(true), 179_929),
    ] {
        let rules = rules.build().unwrap();
        let tally = tally::play(&rules, Strategy::Best, &tally::every_secret(&rules), &|_| {});
        assert_eq!(tally.unwrap().total(), total);
    }
}

#[test]
fn the_exact_search_finds_the_known_optima_without_a_book() {
    for (length, colors, optimum) in [
        (3, 6, 854),
        (3, 7, 1474),
        (3, 8, 2359),
        (4, 4, 905),
        (4, 5, 2463),
        (5, 3, 816),
        (5, 4, 3954),
    ] {
        let rules = board(length, colors);
        assert_eq!(tally::optimum(&rules, &|_| {}).unwrap().cost, optimum);
        assert_eq!(
            tally::play(&rules, Strategy::Best, &tally::every_secret(&rules), &|_| {})
                .unwrap()
                .total(),
            u64::from(optimum)
        );
    }
}

/// From the start, where the search has the most symmetries to get wrong.
#[test]
fn without_a_leading_zero_the_exact_search_agrees_with_brute_force() {
    let boards = [(2, 4, true), (2, 5, false), (3, 3, true), (3, 4, false)];
    for (length, colors, repeats) in boards {
        for (feedback, hard) in
            Feedback::ALL.into_iter().flat_map(|kind| [(kind, false), (kind, true)])
        {
            let board =
                Rules::builder(Preset::Digits).length(length).color_count(colors).repeats(repeats);
            let rules = board.leading_zero(false).feedback(feedback).hard(hard).build().unwrap();
            let (codes, legal) = (plain_filter(&rules, &[]), legal_guesses(&rules, &[]));
            let least = BruteForce { hard, feedback, known: HashMap::new() }.least(&codes, &legal);
            assert_eq!(tally::optimum(&rules, &|_| {}).unwrap().cost, least, "{rules:?}");
            let played = tally::play(&rules, Strategy::Best, &codes, &|_| {}).unwrap();
            assert_eq!(played.total(), u64::from(least), "{rules:?}");
        }
    }
}

#[test]
fn after_any_classic_opening_the_advice_is_optimal() {
    let rules = Rules::default();
    for opening in ["0000", "0001", "0011", "0012", "0123"].map(|hex| Code::from_hex(hex).unwrap())
    {
        for (turn, _) in split::parts(rules.feedback(), opening, &tally::every_secret(&rules)) {
            assert_eq!(
                solve(&rules, &[turn], Strategy::Best).unwrap().quality(),
                Quality::Optimal,
                "{turn:?}"
            );
        }
    }
}

#[test]
fn a_book_is_found_through_any_disguise() {
    let rules = Preset::Digits.rules();
    let sizes_after = |opening: &str| {
        let turns = [Turn::new(rules.parse(opening).unwrap(), Score::new(0, 1))];
        let (guess, quality) = book::look_up(&rules, &turns).unwrap();
        (
            split::sizes(rules.feedback(), guess, &position::candidates(&rules, &turns).unwrap()),
            quality,
        )
    };
    assert_eq!(sizes_after("9507"), sizes_after("0123"));
    for other in [
        Rules::builder(Preset::Classic).hard(true),
        Rules::builder(Preset::Classic).leading_zero(false),
    ] {
        assert_eq!(book::look_up(&other.build().unwrap(), &[]), None);
    }
}

#[test]
fn on_large_boards_best_is_well_ahead_of_a_code_that_fits() {
    // The documented means, and three standard errors of so small a sample.
    for (length, colors, hundredths) in [(5, 10, 640), (6, 9, 660), (8, 12, 870), (10, 16, 1140)] {
        let rules = Rules::builder(Preset::Classic)
            .length(length)
            .color_count(colors)
            .max_guesses(100)
            .build()
            .unwrap();
        let tally =
            tally::play(&rules, Strategy::Best, &tally::sample_secrets(&rules, 50), &|_| {})
                .unwrap();
        assert!(
            tally.total() * 100 <= tally.secrets() * hundredths,
            "{length}x{colors}: {tally:?}"
        );
    }
}

/// A position's regret counts once for each secret that leads through it.
#[test]
fn a_strategys_regrets_add_up_to_its_distance_from_the_optimum() {
    fn summed(rules: &Rules, strategy: Strategy, turns: &[Turn], codes: &[Code]) -> f64 {
        let guess = solve(rules, turns, strategy).unwrap().guess();
        let parts = split::parts(rules.feedback(), guess, codes);
        let regret =
            regret::regrets(rules, &[turns, &[parts[0].0]].concat(), turns.len())[0].unwrap();
        let later = parts.iter().filter(|(turn, _)| !turn.wins());
        regret * codes.len() as f64
            + later
                .map(|(turn, part)| summed(rules, strategy, &[turns, &[*turn]].concat(), part))
                .sum::<f64>()
    }
    let rules = Rules::default();
    for (strategy, total) in [(Strategy::Simple, 7471.0), (Strategy::Minimax, 5801.0)] {
        let sum = summed(&rules, strategy, &[], &tally::every_secret(&rules));
        assert!((sum - (total - 5625.0)).abs() < 1e-6, "{sum}");
    }
}

#[test]
fn a_search_out_of_budget_claims_no_contradiction() {
    let rules = board(10, 16);
    let turns = truthful_turns(&rules, 7, &[1 << 39, 123_456_789_012, 987_654_321_098]);
    let sample = census::sample(&rules, &turns, 1, &mut Budget::of(50));
    assert_eq!(sample.err(), Some(SolveError::TooComplex));
}

#[test]
fn slips_in_scoring_a_large_board_are_proved_contradictions() {
    let turn =
        |hex: &str, bul, pgia| Turn::new(Code::from_hex(hex).unwrap(), Score::new(bul, pgia));
    let slips = [
        [turn("0123456789", 1, 4), turn("0123456789", 2, 3)],
        [turn("0123456789", 0, 6), turn("0123456798", 4, 2)],
        [turn("0011223344", 1, 3), turn("0011223434", 4, 0)],
    ];
    for turns in slips {
        assert_eq!(
            solve(&board(10, 16), &turns, Strategy::Best),
            Err(SolveError::Contradiction { turn: 2, suspects: Some(vec![1, 2]) })
        );
    }
}

pub fn plain_filter(rules: &Rules, turns: &[Turn]) -> Vec<Code> {
    let (length, colors) = (rules.length(), rules.palette().size());
    (0..rules.board_size())
        .map(|index| nth_code(length, colors, rules.repeats(), index))
        .filter(|code| rules.leading_zero() || code.pegs()[0] != 0)
        .filter(|&code| rules.feedback().fits(turns, code))
        .collect()
}

pub fn true_and_false_scores() -> impl proptest::strategy::Strategy<Value = (Rules, Vec<Turn>)> {
    let guess = || (any::<u64>(), prop::option::weighted(0.1, any::<u64>()));
    let guesses = proptest::prop_oneof![4 => prop::collection::vec(guess(), 0..6), 1 => prop::collection::vec(guess(), 0..40)];
    (rules_of_at_most(20_000), any::<u64>(), guesses).prop_map(|(rules, secret, guesses)| {
        let scored = |(guess, liar): (u64, Option<u64>)| {
            rules.feedback().turn(pick(&rules, liar.unwrap_or(secret)), pick(&rules, guess))
        };
        let turns = guesses.into_iter().map(scored).collect();
        (rules, turns)
    })
}

fn rules_of_at_most(codes: u64) -> impl proptest::strategy::Strategy<Value = Rules> {
    any_rules().prop_filter("too many codes", move |rules| {
        rules.count_codes(rules.guess_repeats()) <= codes
    })
}

proptest! {
    #![proptest_config(ProptestConfig { max_local_rejects: u32::MAX, max_global_rejects: u32::MAX, ..seeded(300) })]

    #[test]
    fn the_kernel_counts_what_the_plain_scorer_does(
        rules in any_rules(),
        guesses in prop::collection::vec(any::<u64>(), 1..140),
        codes in prop::collection::vec(any::<u64>(), 1..600),
    ) {
        let [guesses, codes] = [guesses, codes].map(|numbers| numbers.iter().map(|&number| pick(&rules, number)).collect::<Vec<_>>());
        let columns = Columns::new(guesses.clone(), rules.length(), rules.palette().size(), rules.feedback());
        let mut counted = Vec::new();
        columns.partition(&codes.iter().copied().map(Candidate::from).collect::<Vec<_>>(), |_, block, sizes| {
            for lane in 0..block.len() {
                let mut parts: Vec<_> = sizes.iter().map(|sizes| usize::from(sizes[lane])).filter(|&size| size > 0).collect();
                parts.sort_unstable();
                counted.push((usize::from(sizes[0][lane]), parts));
            }
        });
        let plainly = |&guess: &Code| {
            let mut parts = split::sizes(rules.feedback(), guess, &codes);
            parts.sort_unstable();
            (codes.iter().filter(|&&code| code == guess).count(), parts)
        };
        prop_assert_eq!(counted, guesses.iter().map(plainly).collect::<Vec<_>>());
        let turn = rules.feedback().turn(guesses[0], codes[0]);
        prop_assert_eq!(columns.fitting(&[turn]), guesses.into_iter().filter(|&code| rules.feedback().allows(&turn, code)).collect::<Vec<_>>());
    }

    #[test]
    fn the_exact_search_agrees_with_brute_force(rules in rules_of_at_most(125), secret: u64, guesses in prop::collection::vec(any::<u64>(), 0..3)) {
        let turns = truthful_turns(&rules, secret, &guesses);
        let (codes, legal) = (position::candidates(&rules, &turns).unwrap(), legal_guesses(&rules, &turns));
        // Bul alone splits so little that brute force meets far more sets.
        let most = if rules.feedback() == Feedback::Bul { 10 } else { 20 };
        prop_assume!(rules.length() > 1 && (4..=most).contains(&codes.len()));
        let plan = Search::new(&SearchState::new(&rules, &turns).unwrap(), EVERY_GUESS, &mut Budget::unlimited()).run().unwrap();
        let mut brute_force = BruteForce { hard: rules.hard(), feedback: rules.feedback(), known: HashMap::new() };
        prop_assert_eq!(plan.cost, brute_force.least(&codes, &legal));
        prop_assert_eq!(Some(plan.cost), brute_force.cost(plan.guess, &codes, &legal));
        let played = rules.feedback().turn(codes[0], *codes.last().unwrap());
        let excess = brute_force.cost(played.guess(), &codes, &legal).unwrap() - plan.cost;
        let regret = regret::regrets(&rules, &[&turns[..], &[played]].concat(), turns.len());
        prop_assert_eq!(regret, [Some(f64::from(excess) / codes.len() as f64)]);
    }

    #[test]
    fn minimax_is_knuths_rule(rules in rules_of_at_most(1300), secret: u64, guesses in prop::collection::vec(any::<u64>(), 0..3)) {
        let turns = truthful_turns(&rules, secret, &guesses);
        let codes = position::candidates(&rules, &turns).unwrap();
        let rank = |&guess: &Code| (split::sizes(rules.feedback(), guess, &codes).into_iter().max(), !codes.contains(&guess));
        prop_assert_eq!(Some(solve(&rules, &turns, Strategy::Minimax).unwrap().guess()), legal_guesses(&rules, &turns).into_iter().min_by_key(rank));
    }

}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn advice_is_legal_and_the_last_guess_can_win(rules in any_rules(), secret: u64, guesses in prop::collection::vec(any::<u64>(), 2..12)) {
        let turns = truthful_turns(&rules, secret, &guesses);
        for strategy in Strategy::ALL {
            let advice = solve(&rules, &turns, strategy).unwrap();
            let fits = rules.feedback().fits(&turns, advice.guess());
            prop_assert!(rules.check_guess(advice.guess()).is_ok());
            prop_assert!(fits || !(rules.hard() || turns.len() == 11 || advice.quality() == Quality::Consistent));
            prop_assert_eq!(solve(&rules, &turns, strategy), Ok(advice));
        }
    }

}

proptest! {
    #![proptest_config(ProptestConfig { max_local_rejects: u32::MAX, ..seeded(500) })]

    #[test]
    fn the_sieve_and_the_constraint_search_agree_with_a_plain_filter(
        (rules, turns) in true_and_false_scores(),
        guess: u64,
    ) {
        let (codes, guess) = (plain_filter(&rules, &turns), pick(&rules, guess));
        let unlimited = &mut Budget::unlimited();
        let (mut listed, are_all) = constraint::searcher(&rules, &turns).list(usize::MAX, unlimited);
        listed.sort_unstable();
        prop_assert_eq!((&listed, are_all), (&codes, true));
        let found = constraint::searcher(&rules, &turns).find(unlimited).unwrap();
        prop_assert!(found.map_or(codes.is_empty(), |code| codes.contains(&code)));

        prop_assert_eq!(&census::first_codes(&rules, &turns, 0, usize::MAX), &codes);
        let split = census::sifting(&rules, &turns, unlimited, |sieve, budget| Split::of_sifted(rules.feedback(), guess, sieve, budget));
        prop_assert_eq!(split, Some(Split::of_listed(rules.feedback(), guess, &codes)));
        match census::sample(&rules, &turns, 8, unlimited) {
            Ok(sample) => {
                prop_assert_eq!((sample.count, sample.first), (Some(codes.len() as u64), codes[0]));
                prop_assert!(sample.codes.len() >= codes.len().min(8) && sample.codes.iter().all(|code| codes.contains(code)));
            }
            Err(error) => {
                let fit = |turns: &[Turn]| !plain_filter(&rules, turns).is_empty();
                let turn = (1..=turns.len()).find(|&count| !fit(&turns[..count])).unwrap();
                let suspects = (1..=turns.len()).filter(|&turn| fit(&[&turns[..turn - 1], &turns[turn..]].concat()));
                prop_assert_eq!(error, SolveError::Contradiction { turn, suspects: Some(suspects.collect()) });
            }
        }
    }
}

#[test]
fn with_one_guess_left_even_minimax_plays_a_code_that_can_win() {
    let turns = [Turn::new(Code::from_hex("0011").unwrap(), Score::new(3, 0))];
    let can_win = |max_guesses| {
        let rules = Rules::builder(Preset::Classic).max_guesses(max_guesses).build().unwrap();
        rules.feedback().fits(&turns, solve(&rules, &turns, Strategy::Minimax).unwrap().guess())
    };
    assert_eq!((can_win(12), can_win(2)), (false, true));
}
