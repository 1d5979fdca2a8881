//! Extractors for a body. Each reads JSON or a form, whatever the `Content-Type`.

use std::sync::LazyLock;

use axum::body::Bytes;
use axum::extract::{FromRequest, Request};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::decode::{DecodeError, as_integer, as_text, decode, field_names};
use super::tree::Tree;
use crate::api::{ErrorCode, ErrorReason, Problem, RuleFields, ScoredGuess};
use crate::game::PartialRules;
use crate::http::query;
use crate::text::quoted;

/// Like axum's `Json`, with the leniency and the errors that the API promises.
pub struct Fields<T>(pub T);

/// The same for a request that has rules too. Those at its top are laid over those under `rules`.
pub struct WithRules<T>(pub PartialRules, pub T);

/// A whole body.
pub struct Body(pub Bytes);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NestedRules {
    rules: Option<RuleFields>,
}

static RULE_FIELDS: LazyLock<Vec<&str>> =
    LazyLock::new(|| [field_names::<RuleFields>(), field_names::<NestedRules>()].concat());

impl<S: Sync + Send, T: DeserializeOwned> FromRequest<S> for Fields<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &S) -> Result<Self, Problem> {
        let body = Body::of::<T>(request, &[]).await?;
        decode(Tree::parse(body.text()?)?, &[]).map(Self)
    }
}

impl<S: Sync + Send, T: DeserializeOwned> FromRequest<S> for WithRules<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &S) -> Result<Self, Problem> {
        let body = Body::of::<T>(request, &RULE_FIELDS).await?;
        let (rules, rest) = take_rules(Tree::parse(body.text()?)?)?;
        Ok(Self(rules, decode(rest, &RULE_FIELDS)?))
    }
}

impl Body {
    /// Refuses a query that has a field of `T` or one of `other_fields`, since ignoring it would quietly
    /// play by other rules.
    pub async fn of<T: DeserializeOwned>(
        request: Request,
        other_fields: &[&str],
    ) -> Result<Self, Problem> {
        let is_field =
            |name: &str| other_fields.contains(&name) || field_names::<T>().contains(&name);
        if let Some((name, _)) = query::parameters(request.uri()).find(|(name, _)| is_field(name)) {
            let detail = format!(
                "{} belongs in the body, not in the query. With curl, use -d.",
                quoted(&name)
            );
            return Err(Problem::invalid(&name, ErrorReason::QueryParameter, detail));
        }
        // The guard has read all of it already, within its limits.
        axum::body::to_bytes(request.into_body(), usize::MAX)
            .await
            .map(Self)
            .map_err(Problem::internal)
    }

    /// Without its byte-order mark and the white space around it.
    pub fn text(&self) -> Result<&str, Problem> {
        let text = std::str::from_utf8(&self.0).map_err(|_| {
            Problem::new(ErrorCode::InvalidJson, "The body is not UTF-8. Send it in that encoding.")
        })?;
        if text.starts_with("--") && text.contains("\r\nContent-Disposition: form-data") {
            let detail =
                "The body is multipart. Send JSON or a plain form: with curl, -d in place of -F.";
            return Err(Problem::new(ErrorCode::InvalidJson, detail));
        }
        Ok(text.trim_start_matches('\u{feff}').trim())
    }
}

/// The rules in a body, and the rest of it.
fn take_rules(tree: Tree) -> Result<(PartialRules, Tree), Problem> {
    let Tree::Object(mut fields) = tree else { return Ok((PartialRules::default(), tree)) };
    let nested = fields.extract_if(.., |(name, _)| name == "rules").collect();
    let flat = fields.extract_if(.., |(name, _)| RULE_FIELDS.contains(&&**name)).collect();
    let flat = partial_rules(decode(Tree::Object(flat), &[])?, "colors")?;
    let NestedRules { rules } = decode(Tree::Object(nested), &[])?;
    let nested = rules.map(|rules| partial_rules(rules, "rules.colors")).transpose()?;
    for (name, value) in &mut fields {
        if let ("guesses", Tree::List(turns)) = (&**name, value) {
            turns.iter_mut().for_each(keep_only_guess_and_score);
        }
    }
    Ok((nested.into_iter().fold(flat, PartialRules::over), Tree::Object(fields)))
}

fn keep_only_guess_and_score(turn: &mut Tree) {
    if let Tree::Object(fields) = turn {
        fields.retain(|(name, _)| !ScoredGuess::OTHER_FIELDS.contains(&&**name));
    }
}

fn partial_rules(fields: RuleFields, colors_path: &str) -> Result<PartialRules, Problem> {
    // A negative number comes out too large for any limit.
    let count = |number: i32| number.try_into().unwrap_or(usize::MAX);
    let name = |(index, name)| {
        let wrong = DecodeError::WrongType("a string", &["string"]);
        as_text(name).ok_or_else(|| wrong.at(&format!("{colors_path}[{index}]")))
    };
    let (color_count, color_names) = match fields.colors {
        None => (None, None),
        Some(Value::Array(names)) => {
            (None, Some(names.into_iter().enumerate().map(name).collect::<Result<_, _>>()?))
        }
        Some(Value::String(names)) if names.contains(',') => {
            (None, Some(names.split(',').map(|name| name.trim().to_owned()).collect()))
        }
        Some(other) => {
            let wanted = "a count, or names in a list or between commas";
            let wrong = || DecodeError::WrongType(wanted, &["integer", "array"]).at(colors_path);
            (Some(count(as_integer(&other).ok_or_else(wrong)?)), None)
        }
    };
    Ok(PartialRules {
        preset: fields.preset.map(Into::into),
        length: fields.length.map(count),
        color_names,
        color_count,
        max_guesses: fields.max_guesses.map(count),
        repeats: fields.repeats,
        guess_repeats: fields.guess_repeats,
        leading_zero: fields.leading_zero,
        hard: fields.hard,
        feedback: fields.feedback.map(Into::into),
    })
}
