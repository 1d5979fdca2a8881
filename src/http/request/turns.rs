//! Scored guesses, as the solver's routes take them.

use serde::Deserialize;
use serde::de::IgnoredAny;
use utoipa::ToSchema;

use super::values::named;
use super::{CodeInput, Object, Whole, required};
use crate::game::{Feedback, MAX_GUESSES, Mark, Rules, Score, Turn};
use crate::http::problem::{ErrorReason, Problem};
use crate::solver::SolveError;

const EXAMPLE: &str = r#"{"guess":"red red blue blue","bul":1,"pgia":0}"#;
const MARKED_EXAMPLE: &str =
    r#"{"guess":"red red blue blue","marks":["bul","miss","pgia","miss"]}"#;

named!(MarkName(Mark), "What one peg is told.");

/// A guess, and what the rules' feedback told it. A game's turn, or the whole reply to a guess, can be
/// sent as it is. Its number is its place in the list.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[expect(dead_code, reason = "it takes the fields that it ignores")]
pub struct ScoredGuess<'a> {
    /// Ignored.
    #[schema(value_type = Option<u32>)]
    turn: Option<Whole>,
    /// Ignored.
    #[schema(value_type = Option<String>)]
    at: Option<IgnoredAny>,
    /// Ignored.
    #[schema(value_type = Option<u32>)]
    conflict_clue: Option<Whole>,
    /// Ignored.
    #[schema(value_type = Option<String>)]
    by: Option<IgnoredAny>,
    /// Ignored.
    #[schema(value_type = Option<String>)]
    status: Option<IgnoredAny>,
    /// Ignored.
    #[schema(value_type = Option<u32>)]
    guesses_left: Option<IgnoredAny>,
    /// Ignored.
    #[schema(value_type = Option<u64>)]
    version: Option<IgnoredAny>,
    /// Ignored.
    #[schema(value_type = Option<Vec<String>>)]
    secret: Option<IgnoredAny>,
    /// Ignored.
    #[schema(value_type = Option<String>)]
    share: Option<IgnoredAny>,
    /// Ignored.
    #[schema(value_type = Option<Object>)]
    duel: Option<IgnoredAny>,
    #[serde(borrow)]
    #[schema(required, value_type = CodeInput)]
    guess: Option<CodeInput<'a>>,
    /// Needed unless there are `marks`.
    #[schema(value_type = Option<u8>, maximum = 10)]
    bul: Option<Whole>,
    /// Needed with the feedback `counts`.
    #[schema(value_type = Option<u8>, maximum = 10)]
    pgia: Option<Whole>,
    /// With the feedback `marks`: one for each peg.
    marks: Option<Vec<MarkName>>,
}

pub fn read_turns(
    sent: Option<Vec<Object<ScoredGuess<'_>>>>,
    rules: &Rules,
) -> Result<Vec<Turn>, Problem> {
    let sent = sent.unwrap_or_default();
    if sent.len() > MAX_GUESSES {
        return Err(SolveError::TooManyTurns.into());
    }
    let numbered = sent.into_iter().zip(1..);
    numbered
        .map(|(guess, turn)| guess.0.read(rules, turn).map_err(|problem| problem.turn(turn)))
        .collect()
}

impl ScoredGuess<'_> {
    fn read(self, rules: &Rules, turn: usize) -> Result<Turn, Problem> {
        let (field, length) =
            (|name: &str| format!("guesses[{}].{name}", turn - 1), rules.length());
        let guess = required(self.guess, &field("guess"), EXAMPLE)?;
        let guess =
            rules.read_guess(&guess.0).map_err(|cause| SolveError::BadGuess { turn, cause })?;
        let count = |sent: Option<Whole>, name: &str| {
            let detail = || format!("Turn {turn}: '{name}' must be from 0 to {length}.");
            u8::try_from(required(sent, &field(name), EXAMPLE)?.0)
                .map_err(|_| Problem::out_of_range(&field(name), 0..=length, detail()))
        };
        let score = match (rules.feedback(), self.marks) {
            (Feedback::Counts, None) => {
                Score::new(count(self.bul, "bul")?, count(self.pgia, "pgia")?)
            }
            (Feedback::Bul, None) => {
                Score::new(count(self.bul, "bul")?, count(self.pgia.or(Some(Whole(0))), "pgia")?)
            }
            (Feedback::Marks, marks) => {
                let marks = required(marks, &field("marks"), MARKED_EXAMPLE)?;
                if marks.len() != length {
                    let detail = format!(
                        "Turn {turn}: 'marks' must have one for each of the {length} pegs."
                    );
                    let problem = Problem::invalid(&field("marks"), ErrorReason::WrongSize, detail);
                    return Err(problem.within(length..=length).actual(marks.len()));
                }
                let score = Score::from_marks(marks.iter().map(|name| name.0));
                for (name, sent, marked) in
                    [("bul", self.bul, score.bul()), ("pgia", self.pgia, score.pgia())]
                {
                    if sent.is_some_and(|sent| sent.0 != i64::from(marked)) {
                        let detail = format!(
                            "Turn {turn}: the marks have {marked} {name}. Mend them, or leave '{name}' out."
                        );
                        return Err(Problem::conflict(&field(name), "marks", detail));
                    }
                }
                score
            }
            (_, Some(_)) => {
                let detail = format!(
                    "Turn {turn} has marks, and these rules give none. Add \"feedback\":\"marks\"."
                );
                return Err(Problem::conflict(&field("marks"), "feedback", detail));
            }
        };
        Ok(Turn::new(guess, score))
    }
}
