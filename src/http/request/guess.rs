//! The body of a guess, which may also be the code alone.

use std::sync::Arc;

use axum::extract::{FromRequest, Request};

use super::body::Body;
use super::decode::decode;
use super::tree::{Tree, has_lost_its_quotes, is_form};
use super::{read_code, read_name};
use crate::api::{ErrorCode, GuessRequest, Problem};
use crate::game::{MAX_GUESSES, Moment, Submission};
use crate::http::App;

pub struct Guess {
    pub submission: Submission,
    /// A color's name may have an equals sign, so a form without a `guess` field is tried as a code.
    /// If that fails too, `explain` reports this, the form's error.
    form_problem: Option<Problem>,
}

impl FromRequest<Arc<App>> for Guess {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, Problem> {
        Self::read(&Body::of::<GuessRequest>(request, &[]).await?, app.service.clock().now())
    }
}

impl Guess {
    pub fn read(body: &Body, now: Moment) -> Result<Self, Problem> {
        let text = body.text()?;
        // Most guesses are clean JSON, for which the tree would cost a twentieth of the whole request.
        match text.starts_with('{').then(|| serde_json::from_str::<GuessRequest>(text)) {
            Some(Ok(clean)) if !clean.guess.0.is_null() => {
                Ok(Self { submission: submission(clean, now)?, form_problem: None })
            }
            _ => Self::read_leniently(text, now),
        }
    }

    fn read_leniently(text: &str, now: Moment) -> Result<Self, Problem> {
        let code_alone = |code| Tree::Object(vec![("guess".into(), code)]);
        let names_guess = || {
            form_urlencoded::parse(text.as_bytes())
                .any(|(name, _)| name.trim_end_matches("[]") == "guess")
        };
        let mut form_problem = None;
        let tree = match text.bytes().next() {
            None | Some(b'{') => Tree::parse(text)?,
            // `[5 0 2 7]` is not JSON, but is a code. Without its closing bracket it is broken JSON.
            Some(first @ (b'[' | b'"')) => match Tree::parse(text) {
                Err(_) if text[1..].contains(if first == b'[' { ']' } else { '"' }) => {
                    code_alone(Tree::text(text))
                }
                parsed => code_alone(parsed?),
            },
            _ if has_lost_its_quotes(text) || is_form(text) && names_guess() => Tree::parse(text)?,
            _ => {
                if is_form(text) {
                    form_problem = decode::<GuessRequest>(Tree::parse(text)?, &[]).err();
                }
                code_alone(Tree::text(text))
            }
        };
        Ok(Self { submission: submission(decode(tree, &[])?, now)?, form_problem })
    }

    /// The problem to answer with when the service has refused this guess.
    pub fn explain(self, refusal: impl Into<Problem>) -> Problem {
        let problem = refusal.into();
        self.form_problem.filter(|_| problem.code() == ErrorCode::UnknownColor).unwrap_or(problem)
    }
}

fn submission(
    GuessRequest { guess, turn, by }: GuessRequest,
    now: Moment,
) -> Result<Submission, Problem> {
    if turn.is_some_and(|turn| turn < 1) {
        let detail = "Turns count from 1. Send the turn of this guess, or leave it out.";
        return Err(Problem::out_of_range("turn", 1..=MAX_GUESSES, detail));
    }
    Ok(Submission {
        guess: read_code(guess, "guess")?,
        turn: turn.map(|turn| turn as usize),
        at: Some(now),
        by: read_name(by, "by")?,
    })
}
