//! Reads a reply's rules, codes and turns back into the types of the rules.

use crate::api;
use crate::cli::CliError;
use crate::game::{Code, Mark, PartialRules, Rules, Score, Turn};

pub fn rules(sent: &api::Rules) -> Result<Rules, CliError> {
    let rules = PartialRules {
        length: Some(sent.length),
        color_names: Some(sent.colors.clone()),
        max_guesses: Some(sent.max_guesses),
        repeats: Some(sent.repeats),
        guess_repeats: Some(sent.guess_repeats),
        leading_zero: Some(sent.leading_zero),
        hard: Some(sent.hard),
        feedback: Some(sent.feedback.into()),
        ..PartialRules::default()
    };
    rules.build().map_err(|_| CliError::Fatal("the server sent rules that cannot be played".into()))
}

pub fn code(rules: &Rules, names: &[String]) -> Result<Code, CliError> {
    let peg = |name: &String| rules.colors().position(|color| color == name).map(|peg| peg as u8);
    let pegs = names.iter().map(peg).collect::<Option<Vec<_>>>();
    let code = pegs.filter(|pegs| pegs.len() == rules.length()).and_then(|pegs| Code::new(&pegs));
    code.ok_or_else(|| CliError::Fatal("the server sent a code that breaks the rules".into()))
}

pub fn secret(rules: &Rules, names: Option<&[String]>) -> Result<Option<Code>, CliError> {
    names.map(|names| code(rules, names)).transpose()
}

pub fn turn(rules: &Rules, guess: &[String], score: &api::Score) -> Result<Turn, CliError> {
    let marks: Vec<Mark> = score.marks.iter().map(|&mark| mark.into()).collect();
    let score = Score::marked(&marks).unwrap_or(Score::new(score.bul, score.pgia));
    Ok(Turn::new(code(rules, guess)?, score))
}

pub fn turns(rules: &Rules, sent: &[api::Turn]) -> Result<Vec<Turn>, CliError> {
    sent.iter().map(|sent| turn(rules, &sent.guess, &sent.score)).collect()
}
