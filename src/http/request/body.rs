//! Reads a body as JSON or a form, whatever its `Content-Type`, and says exactly what is wrong with it.

use std::sync::OnceLock;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{FromRequest, Request};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::Object;
use super::misfit::diagnose;
use crate::http::problem::{ErrorCode, Problem};

const MAX_BYTES: usize = 64 * 1024;
/// How much of a refused body is still read, and for how long.
const MAX_DISCARDED_BYTES: usize = 16 << 20;
const DISCARD_TIMEOUT: Duration = Duration::from_secs(3);

/// A whole body.
pub struct Payload {
    bytes: Bytes,
    form_as_json: OnceLock<String>,
    /// The one field of a form that may be empty without being absent.
    may_be_empty: &'static str,
}

impl From<Bytes> for Payload {
    fn from(bytes: Bytes) -> Self {
        Self { bytes, form_as_json: OnceLock::new(), may_be_empty: "" }
    }
}

impl<S: Sync> FromRequest<S> for Payload {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &S) -> Result<Self, Problem> {
        // The guard has made it one frame, with `buffer_body`.
        let frame = request.into_body().frame().await.transpose().map_err(Problem::internal)?;
        Ok(frame.and_then(|frame| frame.into_data().ok()).unwrap_or_default().into())
    }
}

/// The same body as one frame, once all of it has arrived.
pub async fn buffer_body(mut body: Body, timeout: Duration) -> Result<Body, Problem> {
    if body.is_end_stream() {
        return Ok(body);
    }
    let detail = "The body did not arrive in time. Send it again, all at once.";
    let late = |_| Problem::new(ErrorCode::RequestTimeout, detail);
    let whole = tokio::time::timeout(timeout, read(&mut body)).await.map_err(late)?;
    if whole.is_err() {
        tokio::spawn(tokio::time::timeout(DISCARD_TIMEOUT, discard(body)));
    }
    whole.map(Body::from)
}

/// Closing a connection while a body is arriving resets it, and the client never sees the refusal.
async fn discard(body: Body) {
    let mut rest = Limited::new(body, MAX_DISCARDED_BYTES);
    while let Some(Ok(_)) = rest.frame().await {}
}

async fn read(body: &mut Body) -> Result<Bytes, Problem> {
    let too_large =
        || Problem::new(ErrorCode::BodyTooLarge, "The body is larger than 64 KiB. Send less.");
    // A `Content-Length` that is too large is refused before the body is sent.
    if body.size_hint().lower() > MAX_BYTES as u64 {
        return Err(too_large());
    }
    match Limited::new(body, MAX_BYTES).collect().await {
        Ok(whole) => Ok(whole.to_bytes()),
        Err(cause) if cause.is::<LengthLimitError>() => Err(too_large()),
        Err(_) => Err(Problem::new(
            ErrorCode::InvalidJson,
            "The body broke off before its end. Send it again.",
        )),
    }
}

impl Payload {
    /// The body without its byte-order mark and the white space around it.
    pub fn text(&self) -> Result<&str, Problem> {
        let text = std::str::from_utf8(&self.bytes).map_err(|_| {
            Problem::new(ErrorCode::InvalidJson, "The body is not UTF-8. Send it in that encoding.")
        })?;
        if text.starts_with("--") && text.contains("\r\nContent-Disposition: form-data") {
            let detail =
                "The body is multipart. Send JSON or a plain form: with curl, -d in place of -F.";
            return Err(Problem::new(ErrorCode::InvalidJson, detail));
        }
        Ok(text.trim_start_matches('\u{feff}').trim())
    }

    pub fn object<'a, T: Deserialize<'a>>(&'a self) -> Result<T, Problem> {
        parse_object(self.form().unwrap_or(self.text()?))
    }

    pub fn keeping_empty(self, field: &'static str) -> Self {
        Self { may_be_empty: field, ..self }
    }

    /// The body as a JSON object, if it is a form such as `length=5&colors=8`.
    pub fn form(&self) -> Option<&str> {
        let is_in_a_name = |byte: u8| byte.is_ascii_alphanumeric() || b"_-.%[]".contains(&byte);
        let is_pair = |pair: &str| {
            pair.split_once('=')
                .is_some_and(|(name, _)| !name.is_empty() && name.bytes().all(is_in_a_name))
        };
        let text =
            self.text().ok().filter(|text| text.trim_matches('&').split('&').all(is_pair))?;
        Some(self.form_as_json.get_or_init(|| form_as_json(text, self.may_be_empty)))
    }

    /// For a route that takes no fields.
    pub fn no_fields(&self) -> Result<(), Problem> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct NoFields {}
        self.object().map(|NoFields {}| ())
    }
}

fn form_as_json(form: &str, may_be_empty: &str) -> String {
    let is_absent = |name: &str, value: &str| {
        let is_false =
            ["secret", "seed", "from"].contains(&name) && value.eq_ignore_ascii_case("false");
        is_false || value.is_empty() && name != may_be_empty
    };
    // Not a map, which would drop a repeated name.
    let mut fields = Vec::new();
    let mut lists = ["guess", "secret", "colors"].map(|name| (name, Vec::new(), false));
    for (name, value) in
        form_urlencoded::parse(form.as_bytes()).filter(|(name, value)| !is_absent(name, value))
    {
        match lists.iter_mut().find(|list| list.0 == name.trim_end_matches("[]")) {
            Some((_, items, has_brackets)) => {
                items.push(value);
                *has_brackets |= name.ends_with("[]");
            }
            None => fields.push((json!(name), json!(value))),
        }
    }
    fields.extend(lists.into_iter().filter_map(|(name, items, has_brackets)| match &items[..] {
        [] => None,
        [text] if !has_brackets => Some((json!(name), json!(text))),
        _ => Some((json!(name), Value::from(items))),
    }));
    let fields: Vec<_> = fields.iter().map(|(name, value)| format!("{name}:{value}")).collect();
    format!("{{{}}}", fields.join(","))
}

/// `text` as a JSON object. No text, or `null`, is `{}`.
pub fn parse_object<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Problem> {
    parse::<Object<T>>(if matches!(text, "" | "null") { "{}" } else { text }).map(|object| object.0)
}

pub fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Problem> {
    serde_json::from_str(text).or_else(|_| {
        // Only a faulty body pays for a second look.
        if let Err(cause) = serde_json::from_str::<IgnoredAny>(text) {
            return Err(not_json(text, &cause));
        }
        diagnose(text)
    })
}

/// For JSON whose double quotes a shell has taken, as those of Windows do: `'{guess:[red,blue]}'`.
pub fn shell_problem(text: &str) -> Option<Problem> {
    let (name, _) = text.trim_start_matches('\'').strip_prefix('{')?.split_once(':')?;
    let is_bare_name = name.trim().bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
    let detail = r#"The body has lost its double quotes, as happens in Windows' shells. In cmd, write -d "{\"guess\":\"red red blue blue\"}". In any shell, a guess alone needs no JSON: -d "red red blue blue"."#;
    (is_bare_name && text.trim_end_matches('\'').ends_with('}'))
        .then(|| Problem::new(ErrorCode::InvalidJson, detail))
}

fn not_json(text: &str, cause: &serde_json::Error) -> Problem {
    shell_problem(text).unwrap_or_else(|| {
        Problem::new(
            ErrorCode::InvalidJson,
            format!("The body is not valid JSON: {cause}. Check its quotes, commas and brackets, or send a form such as length=5&hard=true."),
        )
    })
}
