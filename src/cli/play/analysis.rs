//! A finished game beside best play.

use crate::cli::CliError;
use crate::cli::terminal::{Terminal, codes};
use crate::game::Turn;
use crate::solver::{Review, analyse};

/// Less than this rounds to no regret at all.
const LEAST_REGRET: f64 = 0.005;

pub fn show(terminal: &mut Terminal, clues: &[Turn], turns: &[Turn]) -> Result<(), CliError> {
    if turns.is_empty() {
        return Err(CliError::refusal("There is no guess to look back at."));
    }
    for (review, number) in analyse(&terminal.rules, clues, turns)?.iter().zip(1..) {
        let (row, verdict) = (terminal.row(review.turn), verdict(terminal, review));
        terminal.say(&format!(
            "{number}. {row}\n   {} left, {verdict}",
            codes(review.candidates_after)
        ));
    }
    terminal.say("Regret is how many more guesses a guess costs, on average, than the best one.");
    Ok(())
}

fn verdict(terminal: &Terminal, review: &Review) -> String {
    let regret = review.regret.map_or("not known".into(), |regret| format!("{regret:.2}"));
    let better = review.best.map(|(guess, _)| guess).filter(|&guess| {
        guess != review.turn.guess() && review.regret.is_none_or(|regret| regret >= LEAST_REGRET)
    });
    match better {
        Some(guess) => format!("regret {regret}; the solver plays {}", terminal.code(guess)),
        None => format!("regret {regret}"),
    }
}
