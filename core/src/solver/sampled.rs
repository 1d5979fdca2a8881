//! Chooses a guess where not every guess can be ranked on every code: ranks many guesses on a sample
//! of the codes, then tries small changes to the best. The turns seed it, so answers repeat.

use super::kernel::{Candidate, Columns};
use super::mix::Dice;
use super::rank::{Aim, MOST_WEIGHED};
use crate::game::secret::nth_code;
use crate::game::{Code, Rules, Turn};

/// How many codes to ask a census for.
pub const SAMPLE: usize = MOST_WEIGHED / 2;
/// For the first ranking. The changes after it take about as much again.
const STEPS: u64 = 5_000_000;
const MOST_GUESSES: u64 = 4096;
const ROUNDS_OF_CHANGES: usize = 6;

/// A legal guess. `codes` fit the turns, and are not empty.
pub fn choose(rules: &Rules, turns: &[Turn], codes: &[Code], aim: Aim) -> Code {
    let mut dice = Dice::seeded_by(turns);
    let mut codes = codes.to_vec();
    dice.shuffle(&mut codes);
    codes.truncate(MOST_WEIGHED);
    let aim = if aim == Aim::LeastUncertainty { Aim::LeastEntropy } else { aim };
    let candidates: Vec<_> = codes.iter().copied().map(Candidate::from).collect();
    let columns =
        |guesses| Columns::new(guesses, rules.length(), rules.palette().size(), rules.feedback());
    let is_legal = |guess: &Code| {
        (rules.guess_repeats() || guess.first_repeat().is_none())
            && (!rules.hard() || rules.feedback().fits(turns, *guess))
    };

    let per_guess = columns(vec![codes[0]; 64]).partition_steps(codes.len()) / 64 + 1;
    let count = (STEPS / per_guess).clamp(64, MOST_GUESSES) as usize;
    let mut guesses: Vec<_> = codes.iter().copied().take(count / 2).collect();
    let others = (guesses.len()..count).map(|index| match index % 2 {
        0 => any_guess(rules, &mut dice),
        _ => blend(&codes, &mut dice),
    });
    guesses.extend(others.filter(is_legal).collect::<Vec<_>>());
    let mut best = aim.lowest(&columns(guesses), &candidates);
    for _ in 0..ROUNDS_OF_CHANGES {
        let mut nearby: Vec<_> = changes(best.1, rules).filter(is_legal).collect();
        dice.shuffle(&mut nearby);
        nearby.truncate(count / 2);
        match aim.lowest(&columns(nearby), &candidates) {
            better if better.0 < best.0 => best = better,
            _ => break,
        }
    }
    best.1
}

fn any_guess(rules: &Rules, dice: &mut Dice) -> Code {
    let repeats = rules.guess_repeats();
    nth_code(
        rules.length(),
        rules.palette().size(),
        repeats,
        dice.roll() % rules.count_codes(repeats),
    )
}

/// Each peg from some code that fits, and now and then from another place of it.
fn blend(codes: &[Code], dice: &mut Dice) -> Code {
    let length = codes[0].pegs().len();
    Code::from_fn(length, |place| {
        let place = if dice.below(4) == 0 { dice.below(length) } else { place };
        codes[dice.below(codes.len())].pegs()[place]
    })
}

/// `guess` with one peg recolored, or two swapped.
fn changes(guess: Code, rules: &Rules) -> impl Iterator<Item = Code> {
    let (length, pegs) = (rules.length(), *guess.padded_pegs());
    (0..length).flat_map(move |place| {
        let recolor =
            move |color| Code::from_fn(length, |at| if at == place { color } else { pegs[at] });
        let swap = move |other| {
            let mut swapped = pegs;
            swapped.swap(place, other);
            Code::from_fn(length, |at| swapped[at])
        };
        rules.palette().colors().map(recolor).chain((0..place).map(swap))
    })
}
