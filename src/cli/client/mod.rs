//! A client of a server's public API.

pub mod agent;
mod feed;
mod link;
mod seats;
pub mod wire;

use std::io::{IsTerminal, Write};
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

pub use feed::{Feed, News};
use jiff::civil::Date;
use jiff::tz::TimeZone;
pub use link::{Link, Shape, Target};
pub use seats::{Seats, new_token};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use ureq::http::{Method, Request, Response, request};
use ureq::{Agent, Body};

use super::Setback;
use crate::clock::Clock;
use crate::game::{Code, Moment, Rules, Strategy, Turn};
use crate::text::{inert, shorten};

const TIMEOUT: Duration = Duration::from_secs(10);
/// A search may wait 45 s for its turn.
const SEARCH_TIMEOUT: Duration = Duration::from_secs(50);
/// Long enough together for a restart. A server that has never answered gets only the first two.
const RETRY_PAUSES_MS: [u64; 12] =
    [200, 1000, 1000, 1000, 2000, 2000, 2000, 2000, 2000, 3000, 3000, 3000];
/// The `Date` header has whole seconds, so a smaller difference says nothing of the clocks.
const LEAST_SKEW_MS: i64 = 2500;

#[derive(Clone)]
pub struct Server {
    url: String,
    agent: Agent,
    api_key: Option<String>,
    token: Option<String>,
    seen: Arc<Seen>,
}

#[derive(Default)]
struct Seen {
    has_answered: AtomicBool,
    ahead_by_ms: AtomicI64,
    about: OnceLock<Option<wire::About>>,
}

#[derive(Deserialize)]
struct Problem {
    code: String,
    detail: String,
    field: Option<String>,
    turn: Option<usize>,
    suspects: Option<Vec<usize>>,
}

impl Server {
    pub fn new(url: &str) -> Result<Self, Setback> {
        let scheme = if url.contains("://") { "" } else { "http://" };
        let url = format!("{scheme}{}", url.trim_end_matches('/'));
        let agent = agent::for_server(&url)?;
        Ok(Self { agent, url, api_key: None, token: None, seen: Arc::default() })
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
        let given = self.about().and_then(|about| about.public_url.as_deref());
        given.map_or_else(
            || link::without_login(&self.url),
            |url| inert(&shorten(url.trim_end_matches('/'), 300)),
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
        agent::is_loopback(&self.public_url()).then_some(warning)
    }

    /// `None` for a release that has no `/about`, and so no PINs.
    pub fn about(&self) -> Option<&wire::About> {
        self.seen.about.get_or_init(|| self.get("about").ok()).as_ref()
    }

    pub fn time_until(&self, moment: Moment) -> Duration {
        self.now().until(moment)
    }

    /// In this user's time zone.
    pub fn today(&self) -> Result<Date, Setback> {
        // Any answer tells the server's time.
        self.get::<Value>("presets")?;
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
    ) -> Result<Code, Setback> {
        let turns: Vec<_> = turns.iter().map(|&turn| wire::Row::of(rules, turn)).collect();
        let request =
            json!({"rules": wire::rules(rules), "guesses": turns, "strategy": strategy.name()});
        self.post::<wire::Advice>("solve", &request)?.guess.read(rules)
    }

    pub fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T, Setback> {
        self.call(&Method::GET, path, "")
    }

    /// Every request of ours bears repeating: a guess carries its turn, a join its token, and a second
    /// new game is only left unused.
    pub fn post<T: DeserializeOwned>(&self, path: &str, body: &Value) -> Result<T, Setback> {
        self.call(&Method::POST, path, &body.to_string())
    }

    pub fn delete(&self, path: &str) -> Result<(), Setback> {
        self.call(&Method::DELETE, path, "")
    }

    fn call<T: DeserializeOwned>(
        &self,
        method: &Method,
        path: &str,
        body: &str,
    ) -> Result<T, Setback> {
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
            sent.map_err(|cause| Setback::Refused(format!("cannot reach the server: {cause}")))?;
        let answer = read(&reply)?;
        self.note_answer(&reply);
        Ok(answer)
    }

    fn send(
        &self,
        method: &Method,
        path: &str,
        body: &str,
    ) -> Result<Response<Vec<u8>>, ureq::Error> {
        let is_search = path == "solve" || path.ends_with("/hints");
        let request = self.request(method, path).header("content-type", "application/json");
        let request =
            self.agent.configure_request(request.body(body)?).timeout_connect(Some(TIMEOUT));
        let timeout = if is_search { SEARCH_TIMEOUT } else { TIMEOUT };
        whole(self.agent.run(request.timeout_global(Some(timeout)).build())?)
    }

    fn request(&self, method: &Method, path: &str) -> request::Builder {
        let request = Request::builder().method(method).uri(format!("{}/{path}", self.url));
        let request =
            self.api_key.iter().fold(request, |request, key| request.header("x-api-key", key));
        let Some(token) = &self.token else { return request };
        let request = request.header("x-bulpgia-token", token);
        // The first release reads only `Authorization`, but a login in the address takes that.
        if self.url.contains('@') {
            request
        } else {
            request.header("authorization", format!("Bearer {token}"))
        }
    }

    fn note_answer(&self, reply: &Response<Vec<u8>>) {
        self.seen.has_answered.store(true, Relaxed);
        let parser = jiff::fmt::rfc2822::DateTimeParser::new();
        let date = reply.headers().get("date").and_then(|date| parser.parse_timestamp(date).ok());
        let ahead = date.map_or(0, |date| date.as_millisecond() - Clock::System.now().millis());
        self.seen.ahead_by_ms.store(if ahead.abs() < LEAST_SKEW_MS { 0 } else { ahead }, Relaxed);
    }
}

fn whole(reply: Response<Body>) -> Result<Response<Vec<u8>>, ureq::Error> {
    let (head, mut body) = reply.into_parts();
    Ok(Response::from_parts(head, body.read_to_vec()?))
}

fn read<T: DeserializeOwned>(reply: &Response<Vec<u8>>) -> Result<T, Setback> {
    let status = reply.status();
    if let Some(elsewhere) = reply.headers().get("location").filter(|_| status.is_redirection()) {
        let elsewhere = shorten(&String::from_utf8_lossy(elsewhere.as_bytes()), 200);
        return Err(Setback::Fatal(format!(
            "the server redirects to {elsewhere}; if that is bulpgia, use that address"
        )));
    }
    let foreign = |_| {
        Setback::Refused(format!(
            "the server answered {status}, but not as bulpgia does; check its address"
        ))
    };
    let body = if status == 204 { b"null" } else { &reply.body()[..] };
    if status.is_success() {
        return serde_json::from_slice(body).map_err(foreign);
    }
    let Problem { code, detail, field, turn, suspects } =
        serde_json::from_slice(body).map_err(foreign)?;
    let detail = shorten(&detail, 300);
    Err(match (code.as_str(), turn) {
        ("contradiction", Some(turn)) => Setback::Contradiction { turn, suspects },
        ("game_not_found" | "duel_not_found" | "room_not_found", _) => {
            Setback::Gone(code.replace("_not_found", ""))
        }
        ("turn_conflict" | "game_over" | "already_guessed", _) => Setback::Behind(detail),
        ("unauthorized", _) if field.as_deref() == Some("X-Api-Key") => Setback::Fatal(
            "this needs one of the server's keys: give it with --api-key, or play by a link that you were sent".into(),
        ),
        ("unauthorized", _) => Setback::Stranger,
        _ => Setback::Refused(detail),
    })
}
