//! Scored guesses, as the solver's routes take them.

use super::decode::DecodeError;
use super::read_code;
use crate::api::{ErrorReason, Problem, ScoredGuess};
use crate::game::{Feedback, MAX_GUESSES, Rules, Score, Turn};
use crate::solver::SolveError;

pub fn read_turns(sent: Option<Vec<ScoredGuess>>, rules: &Rules) -> Result<Vec<Turn>, Problem> {
    let sent = sent.unwrap_or_default();
    if sent.len() > MAX_GUESSES {
        return Err(SolveError::TooManyTurns.into());
    }
    let numbered = sent.into_iter().zip(1..);
    numbered
        .map(|(guess, turn)| read_turn(guess, rules, turn).map_err(|problem| problem.turn(turn)))
        .collect()
}

fn read_turn(sent: ScoredGuess, rules: &Rules, turn: usize) -> Result<Turn, Problem> {
    let (path, length) = (format!("guesses[{}]", turn - 1), rules.length());
    let field = |name: &str| format!("{path}.{name}");
    let missing = |name| DecodeError::Missing(name).at(&path);
    let guess = rules.read_guess(&read_code(sent.guess, &field("guess"))?);
    let guess = guess.map_err(|cause| SolveError::BadGuess { turn, cause })?;
    let count = |sent: Option<i32>, name| {
        let detail = || format!("Turn {turn}: '{name}' must be from 0 to {length}.");
        u8::try_from(sent.ok_or_else(|| missing(name))?)
            .map_err(|_| Problem::out_of_range(&field(name), 0..=length, detail()))
    };
    let score = match (rules.feedback(), sent.marks) {
        (Feedback::Counts, None) => Score::new(count(sent.bul, "bul")?, count(sent.pgia, "pgia")?),
        (Feedback::Bul, None) => {
            Score::new(count(sent.bul, "bul")?, count(sent.pgia.or(Some(0)), "pgia")?)
        }
        (Feedback::Marks, None) => return Err(missing("marks")),
        (Feedback::Marks, Some(marks)) if marks.len() == length => {
            Score::from_marks(marks.into_iter().map(Into::into))
        }
        (Feedback::Marks, Some(marks)) => {
            let detail =
                format!("Turn {turn}: 'marks' must have one for each of the {length} pegs.");
            let problem = Problem::invalid(&field("marks"), ErrorReason::WrongSize, detail);
            return Err(problem.within(length..=length).actual(marks.len()));
        }
        (_, Some(_)) => {
            let detail = format!(
                r#"Turn {turn} has marks, and these rules give none. Add "feedback":"marks"."#
            );
            return Err(Problem::conflict(&field("marks"), "feedback", detail));
        }
    };
    for (name, sent, marked) in [("bul", sent.bul, score.bul()), ("pgia", sent.pgia, score.pgia())]
    {
        if sent.is_some_and(|sent| sent != i32::from(marked)) {
            let detail = format!(
                "Turn {turn}: the marks have {marked} {name}. Mend them, or leave '{name}' out."
            );
            return Err(Problem::conflict(&field(name), "marks", detail));
        }
    }
    Ok(Turn::new(guess, score))
}
