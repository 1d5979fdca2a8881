//! A client of a server's public API.

mod feed;
mod link;
pub mod read;
mod seats;
pub mod transport;

use std::io::{IsTerminal, Write};
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use axum::http::{Method, Response};
use bytes::Bytes;
pub use feed::{Feed, News};
use http_body_util::{BodyExt, Limited};
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
pub use link::{Access, Link, Target};
use reqwest::RequestBuilder;
pub use seats::{Seats, new_token};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use transport::{RUNTIME, Transport, base_url, is_loopback, root_cause};

use super::{CliError, Failure};
use crate::api::{self, ErrorCode};
use crate::clock::Clock;
use crate::game::{Code, Moment, Rules, Strategy, Turn};
use crate::text::{escape_controls, shorten};

const TIMEOUT: Duration = Duration::from_secs(10);
/// A search may wait 45 s for its turn.
const SEARCH_TIMEOUT: Duration = Duration::from_secs(50);
/// Long enough together for a restart. A server that has never answered gets only the first two.
const RETRY_PAUSES_MS: [u64; 12] =
    [200, 1000, 1000, 1000, 2000, 2000, 2000, 2000, 2000, 3000, 3000, 3000];
/// The `Date` header has whole seconds, so a smaller difference says nothing of the clocks.
const LEAST_SKEW_MS: i64 = 2500;
const MAX_REPLY_BYTES: usize = 10 << 20;

#[derive(Clone)]
pub struct Server {
    url: String,
    transport: Transport,
    api_key: Option<String>,
    token: Option<String>,
    seen: Arc<Seen>,
}

#[derive(Default)]
struct Seen {
    has_answered: AtomicBool,
    ahead_by_ms: AtomicI64,
    public_url: OnceLock<Option<String>>,
}

impl Server {
    pub fn new(url: &str) -> Result<Self, Failure> {
        let url = base_url(url);
        Ok(Self::through(Transport::to(&url)?, url))
    }

    /// One for this terminal alone, which listens on no port.
    pub fn in_process() -> Result<Self, Failure> {
        let router = RUNTIME.block_on(crate::Server::builder().open())?.router;
        Ok(Self::through(Transport::within(router)?, "http://localhost".into()))
    }

    fn through(transport: Transport, url: String) -> Self {
        Self { transport, url, api_key: None, token: None, seen: Arc::default() }
    }

    /// If so, there is no link to it, and no seat to come back to.
    pub fn is_in_process(&self) -> bool {
        self.transport.is_in_process()
    }

    pub fn with_api_key(self, api_key: Option<String>) -> Self {
        Self { api_key, ..self }
    }

    pub fn with_token(&self, token: &str) -> Self {
        Self { token: Some(token.to_owned()), ..self.clone() }
    }

    /// The page's link to a `game`, `duel` or `room`, without any login.
    pub fn link(&self, kind: &str, id: impl std::fmt::Display) -> String {
        format!("{}/#/{kind}/{id}", link::without_login(&self.url))
    }

    /// Where others reach the page, with no slash at the end.
    pub fn public_url(&self) -> String {
        let given =
            self.seen.public_url.get_or_init(|| self.get::<api::About>("about").ok()?.public_url);
        given.as_ref().map_or_else(
            || link::without_login(&self.url),
            |url| escape_controls(&shorten(url.trim_end_matches('/'), 300)),
        )
    }

    /// The link for others, as [`Self::link`] is the one for this user.
    pub fn invitation(&self, kind: &str, id: impl std::fmt::Display) -> String {
        format!("{}/#/{kind}/{id}", self.public_url())
    }

    /// What to say beside an invitation that others cannot open.
    pub fn reach_warning(&self) -> Option<&'static str> {
        let warning =
            "Only this machine can open that link. For others, start the server with --lan.";
        is_loopback(&self.public_url()).then_some(warning)
    }

    pub fn time_until(&self, time: Timestamp) -> Duration {
        self.now().until(Moment::from_millis(time.as_millisecond()))
    }

    /// In this user's time zone.
    pub fn today(&self) -> Result<Date, CliError> {
        // Any answer tells the server's time.
        self.get::<api::About>("about")?;
        Ok(TimeZone::system().to_datetime(self.now().timestamp()).date())
    }

    /// By the server's clock, which is the one that counts.
    fn now(&self) -> Moment {
        Moment::from_millis(Clock::System.now().millis() + self.seen.ahead_by_ms.load(Relaxed))
    }

    pub fn solve(
        &self,
        rules: &Rules,
        turns: &[Turn],
        strategy: Strategy,
    ) -> Result<Code, CliError> {
        let scored = |turn: &Turn| api::ScoredGuess {
            guess: api::WrittenCode::of(rules, turn.guess()),
            bul: Some(turn.score().bul().into()),
            pgia: Some(turn.score().pgia().into()),
            marks: Some(api::Score::from(turn.score()).marks).filter(|marks| !marks.is_empty()),
        };
        let (guesses, strategy) = (Some(turns.iter().map(scored).collect()), Some(strategy.into()));
        let advice: api::Advice =
            self.post_with_rules("solve", rules, api::SolveRequest { guesses, strategy })?;
        read::code(rules, &advice.guess)
    }

    pub fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T, CliError> {
        self.call(&Method::GET, path, "")
    }

    /// Every request of ours bears repeating: a guess carries its turn, a join its token, and a second
    /// new game is only left unused.
    pub fn post<T: DeserializeOwned>(
        &self,
        path: &str,
        body: impl Serialize,
    ) -> Result<T, CliError> {
        self.call(&Method::POST, path, &json!(body).to_string())
    }

    pub fn post_with_rules<T: DeserializeOwned>(
        &self,
        path: &str,
        rules: &Rules,
        fields: impl Serialize,
    ) -> Result<T, CliError> {
        let mut body = json!(fields);
        body["rules"] = json!(api::Rules::from(rules));
        self.post(path, body)
    }

    pub fn delete(&self, path: &str) -> Result<(), CliError> {
        self.call(&Method::DELETE, path, "")
    }

    fn call<T: DeserializeOwned>(
        &self,
        method: &Method,
        path: &str,
        body: &str,
    ) -> Result<T, CliError> {
        let retries = if self.seen.has_answered.load(Relaxed) { RETRY_PAUSES_MS.len() } else { 2 };
        let mut sent = self.send(method, path, body);
        for (retry, &pause) in RETRY_PAUSES_MS[..retries].iter().enumerate() {
            if sent.as_ref().is_ok_and(|reply| !matches!(reply.status().as_u16(), 502..=504)) {
                break;
            }
            if retry == 2 && std::io::stderr().is_terminal() {
                writeln!(std::io::stderr(), "The server does not answer. Trying again…").ok();
            }
            std::thread::sleep(Duration::from_millis(pause));
            sent = self.send(method, path, body);
        }
        let reply =
            sent.map_err(|cause| CliError::Refused(format!("cannot reach the server: {cause}")))?;
        let answer = decode(&reply)?;
        self.note_answer(&reply);
        Ok(answer)
    }

    fn send(&self, method: &Method, path: &str, body: &str) -> Result<Response<Bytes>, String> {
        let is_search = path == "solve" || path.ends_with("/hints");
        let request = self.request(method, path).header("content-type", "application/json");
        let request =
            request.body(body.to_owned()).timeout(if is_search { SEARCH_TIMEOUT } else { TIMEOUT });
        RUNTIME.block_on(async {
            whole(self.transport.send(request).await.map_err(root_cause)?).await
        })
    }

    fn request(&self, method: &Method, path: &str) -> RequestBuilder {
        let mut request =
            self.transport.client.request(method.clone(), format!("{}/{path}", self.url));
        // Not in `Authorization`, which a login in the address takes.
        for (name, value) in [("x-api-key", &self.api_key), ("x-bulpgia-token", &self.token)] {
            if let Some(value) = value {
                request = request.header(name, value);
            }
        }
        request
    }

    fn note_answer(&self, reply: &Response<Bytes>) {
        self.seen.has_answered.store(true, Relaxed);
        let parser = jiff::fmt::rfc2822::DateTimeParser::new();
        let date = reply.headers().get("date").and_then(|date| parser.parse_timestamp(date).ok());
        let ahead = date.map_or(0, |date| date.as_millisecond() - Clock::System.now().millis());
        self.seen.ahead_by_ms.store(if ahead.abs() < LEAST_SKEW_MS { 0 } else { ahead }, Relaxed);
    }
}

async fn whole(reply: reqwest::Response) -> Result<Response<Bytes>, String> {
    let (head, body) = Response::from(reply).into_parts();
    let body =
        Limited::new(body, MAX_REPLY_BYTES).collect().await.or(Err("its reply broke off"))?;
    Ok(Response::from_parts(head, body.to_bytes()))
}

fn decode<T: DeserializeOwned>(reply: &Response<Bytes>) -> Result<T, CliError> {
    let status = reply.status();
    if let Some(elsewhere) = reply.headers().get("location").filter(|_| status.is_redirection()) {
        let elsewhere = shorten(&String::from_utf8_lossy(elsewhere.as_bytes()), 200);
        return Err(CliError::Fatal(format!(
            "the server redirects to {elsewhere}; if that is bulpgia, use that address"
        )));
    }
    let foreign = |_| {
        CliError::Refused(format!(
            "the server answered {status}, but not as bulpgia does; check its address"
        ))
    };
    let body = if status == 204 { b"null" } else { &reply.body()[..] };
    if status.is_success() {
        return serde_json::from_slice(body).map_err(foreign);
    }
    let api::Details { code, detail, facts, .. } = serde_json::from_slice(body).map_err(foreign)?;
    let detail = shorten(&detail, 300);
    Err(match (code, facts.turn) {
        (ErrorCode::Contradiction, Some(turn)) => CliError::Contradiction { turn, suspects: facts.suspects },
        (ErrorCode::GameNotFound, _) => CliError::Gone("game"),
        (ErrorCode::DuelNotFound, _) => CliError::Gone("duel"),
        (ErrorCode::RoomNotFound, _) => CliError::Gone("room"),
        (ErrorCode::TurnConflict | ErrorCode::GameOver | ErrorCode::AlreadyGuessed, _) => CliError::Behind(detail),
        (ErrorCode::Unauthorized, _) if facts.field.as_deref() == Some("X-Api-Key") => CliError::Fatal(
            "this needs one of the server's keys: give it with --api-key, or play by a link that you were sent".into(),
        ),
        (ErrorCode::Unauthorized, _) => CliError::Stranger,
        _ => CliError::Refused(detail),
    })
}
