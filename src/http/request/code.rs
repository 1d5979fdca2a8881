//! Codes and guesses in requests.

use std::borrow::Cow;

use serde::Deserialize;
use utoipa::openapi::RefOr;
use utoipa::openapi::schema::{ArrayBuilder, ObjectBuilder, OneOfBuilder, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use super::body::{Payload, parse, parse_object, shell_problem};
use super::{Text, Whole, read_name, required};
use crate::game::notation::Written;
use crate::game::{MAX_GUESSES, Moment, Submission};
use crate::http::problem::{ErrorCode, Problem};

const EXAMPLE: &str = r#"{"guess":["red","blue","green","pink"]}"#;

/// A code in any of its JSON forms, borrowed from the body where it can be.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct CodeInput<'a>(#[serde(borrow)] pub Written<'a>);

/// A guess. The body may also be the code alone: a JSON list or string, or plain text.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"guess": ["red", "blue", "green", "pink"], "turn": 1})))]
pub struct GuessRequest<'a> {
    #[serde(borrow)]
    #[schema(required, value_type = CodeInput)]
    guess: Option<CodeInput<'a>>,
    /// The turn that this guess is for, from 1. With it, sending the guess again is safe: the
    /// first answer is repeated and nothing changes.
    #[schema(value_type = Option<u32>, minimum = 1)]
    turn: Option<Whole>,
    /// In a game that people share: who guesses. The turn then carries it. Not in a duel.
    #[schema(value_type = Option<String>, max_length = 64)]
    by: Option<Text>,
}

/// The guess in a body, and the turn that it is for.
pub fn read_guess(payload: &Payload, now: Moment) -> Result<Submission<'_>, Problem> {
    let text = payload.text()?;
    // A code may have an equals sign in it, so only this field makes a form.
    let is_guess = |(name, _): (Cow<'_, str>, _)| name.trim_end_matches("[]") == "guess";
    let form = payload.form().filter(|_| form_urlencoded::parse(text.as_bytes()).any(is_guess));
    let (text, at) = (form.unwrap_or(text), Some(now));
    match text.bytes().next() {
        None | Some(b'{') => Ok(Submission { at, ..read_fields(text)? }),
        Some(b'[' | b'"') => {
            // `[5 0 2 7]` is no JSON but a whole code. What breaks off before its end is neither.
            let is_closed = text[1..].contains(if text.starts_with('[') { ']' } else { '"' });
            let guess = match parse::<CodeInput<'_>>(text) {
                Err(problem) if is_closed && problem.code() == ErrorCode::InvalidJson => {
                    text.into()
                }
                parsed => parsed?.0,
            };
            Ok(Submission { at, ..guess.into() })
        }
        Some(_) => {
            shell_problem(text).map_or(Ok(Submission { at, ..Written::from(text).into() }), Err)
        }
    }
}

/// A form without a `guess` field was tried as a code. If it is none, its fields are at fault.
pub fn or_form_problem(payload: &Payload, refusal: impl Into<Problem>) -> Problem {
    let problem = refusal.into();
    let form = payload.form().filter(|_| problem.code() == ErrorCode::UnknownColor);
    form.and_then(|form| read_fields(form).err()).unwrap_or(problem)
}

fn read_fields(json: &str) -> Result<Submission<'_>, Problem> {
    let GuessRequest { guess, turn, by } = parse_object(json)?;
    if turn.is_some_and(|turn| turn.0 < 1) {
        let detail = "Turns count from 1. Send the turn of this guess, or leave it out.";
        return Err(Problem::out_of_range("turn", 1..=MAX_GUESSES, detail));
    }
    Ok(Submission {
        guess: required(guess, "guess", EXAMPLE)?.0,
        turn: turn.map(Whole::count),
        at: None,
        by: read_name(by, "by")?,
    })
}

impl PartialSchema for CodeInput<'_> {
    fn schema() -> RefOr<Schema> {
        let text = || ObjectBuilder::new().schema_type(Type::String);
        let forms = OneOfBuilder::new().item(ArrayBuilder::new().items(text())).item(text());
        let description = "A code as people type it: a list, or text split on spaces, commas or semicolons. A color is its \
            name in any case, a prefix that fits it alone, its Hebrew name or its emoji. Shortest prefixes may run together. \
            In a longer text it stands in `<guess></guess>`, or after a label such as `Guess:`.";
        let examples = [serde_json::json!(["red", "blue", "green", "pink"]), "r b g pi".into()];
        forms.description(Some(description)).examples(examples).into()
    }
}

impl ToSchema for CodeInput<'_> {
    fn name() -> Cow<'static, str> {
        "WrittenCode".into()
    }
}
