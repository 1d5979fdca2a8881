//! Rules and scores in English, as both the terminal game and the plain-text replies put them.

use super::{Feedback, Rules, Score};
use crate::text::counted;

/// Three lines. `colors` is the palette as the reader is to see it.
pub fn rules(rules: &Rules, colors: &str) -> String {
    let repeats = if rules.repeats() { "colors may repeat" } else { "no color repeats" };
    let zero =
        if rules.leading_zero() { "" } else { " It does not start with the first of the colors." };
    let hard = if rules.hard() { ", and each must fit all earlier scores" } else { "" };
    let (pegs, guesses) = (counted(rules.length(), "peg"), counted(rules.max_guesses(), "guess"));
    let pgia = match rules.feedback() {
        Feedback::Bul => "Nothing else is told.",
        Feedback::Counts | Feedback::Marks => "Pgia: right color, wrong place.",
    };
    format!(
        "The code has {pegs}, and {repeats}.{zero} {guesses}{hard}.\nColors: {colors}\nBul: right color, right place. {pgia}"
    )
}

pub fn counts(feedback: Feedback, score: Score) -> String {
    match feedback {
        Feedback::Bul => format!("Bul: {}", score.bul()),
        Feedback::Counts | Feedback::Marks => {
            format!("Bul: {}, Pgia: {}", score.bul(), score.pgia())
        }
    }
}
