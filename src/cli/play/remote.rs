//! Plays through a server's public API.

use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use ureq::Agent;
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use uuid::Uuid;

use super::Setback;
use super::breaker::{Codemaker, Scored};
use crate::game::{Code, Feedback, Mark, RuleValues, Rules, Score, Strategy, Turn};
use crate::text::shorten;

const PATIENCE: Duration = Duration::from_secs(10);
const RETRY_PAUSES: [Duration; 2] = [Duration::from_millis(200), Duration::from_secs(1)];

pub struct Server {
    url: String,
    agent: Agent,
}

pub struct RemoteGame {
    server: Server,
    rules: Rules,
    id: Uuid,
    turns: usize,
}

#[derive(Deserialize)]
struct Problem {
    code: String,
    detail: String,
    turn: Option<usize>,
}

#[derive(Deserialize)]
struct Advice {
    guess: Vec<String>,
    candidate_count: Option<u64>,
}

impl Server {
    pub fn new(url: &str) -> Self {
        let scheme = if url.contains("://") { "" } else { "http://" };
        let url = format!("{scheme}{}", url.trim_end_matches('/'));
        let config = Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_global(Some(PATIENCE));
        let config = if is_loopback(&url) { config.proxy(None) } else { config };
        let config =
            if url.starts_with("http://") { config } else { config.tls_config(system_trust()) };
        Self { url, agent: config.build().into() }
    }

    pub fn solve(
        &self,
        rules: &Rules,
        turns: &[Turn],
        strategy: Strategy,
    ) -> Result<Code, Setback> {
        let scored = |turn: &Turn| {
            let (guess, score) = (rules.names(turn.guess()).ok(), turn.score());
            match score.marks().map(Mark::name).collect::<Vec<_>>() {
                marks if marks.is_empty() => {
                    json!({"guess": guess, "bul": score.bul(), "pgia": score.pgia()})
                }
                marks => json!({"guess": guess, "marks": marks}),
            }
        };
        let request = json!({"rules": rules_json(rules), "guesses": turns.iter().map(scored).collect::<Value>(), "strategy": strategy.name()});
        read_code(rules, &self.post::<Advice>("solve", &request)?.guess)
    }

    /// Repeating does no harm here: a guess carries its turn, and a second new game is only left unused.
    fn post<T: DeserializeOwned>(&self, path: &str, body: &Value) -> Result<T, Setback> {
        let send = || self.agent.post(format!("{}/{path}", self.url)).send_json(body);
        let mut sent = send();
        for pause in RETRY_PAUSES {
            if sent.as_ref().is_ok_and(|response| response.status() != 503) {
                break;
            }
            std::thread::sleep(pause);
            sent = send();
        }
        let mut response =
            sent.map_err(|cause| Setback::Refused(format!("cannot reach the server: {cause}")))?;
        let status = response.status();
        if let Some(elsewhere) =
            response.headers().get("location").filter(|_| status.is_redirection())
        {
            let elsewhere = shorten(&String::from_utf8_lossy(elsewhere.as_bytes()), 200);
            return Err(Setback::Fatal(format!(
                "the server redirects to {elsewhere}; if that is bulpgia, give its address with --server"
            )));
        }
        let foreign = |_| {
            Setback::Refused(format!(
                "the server answered {status}, but not as bulpgia does; check --server"
            ))
        };
        if status.is_success() {
            return response.body_mut().read_json().map_err(foreign);
        }
        let Problem { code, detail, turn } = response.body_mut().read_json().map_err(foreign)?;
        Err(match (code.as_str(), turn) {
            ("contradiction", Some(turn)) => Setback::Contradiction(turn),
            ("game_not_found" | "game_over", _) => Setback::Fatal(shorten(&detail, 300)),
            ("turn_conflict", _) => Setback::Refused(
                "The guess whose answer was lost did arrive. Type it again to see its score."
                    .into(),
            ),
            _ => Setback::Refused(shorten(&detail, 300)),
        })
    }
}

impl RemoteGame {
    pub fn start(
        server: Server,
        rules: Rules,
        seed: Option<&str>,
        daily: bool,
    ) -> Result<Self, Setback> {
        #[derive(Deserialize)]
        struct Created {
            id: Uuid,
        }
        let Created { id } = server
            .post("games", &json!({"rules": rules_json(&rules), "seed": seed, "daily": daily}))?;
        Ok(Self { server, rules, id, turns: 0 })
    }

    fn post<T: DeserializeOwned>(&self, action: &str, body: &Value) -> Result<T, Setback> {
        self.server.post(&format!("games/{}/{action}", self.id), body)
    }
}

impl Codemaker for RemoteGame {
    fn guess(&mut self, guess: Code) -> Result<Scored, Setback> {
        #[derive(Deserialize)]
        struct Answer {
            bul: u8,
            pgia: u8,
            #[serde(default)]
            marks: Vec<String>,
            status: String,
            secret: Option<Vec<String>>,
        }
        let Answer { bul, pgia, marks, status, secret } = self.post(
            "guesses",
            &json!({"guess": self.rules.names(guess).ok(), "turn": self.turns + 1}),
        )?;
        self.turns += 1;
        let secret = secret.map(|names| read_code(&self.rules, &names)).transpose()?;
        let marks =
            marks.iter().filter_map(|name| Mark::ALL.into_iter().find(|mark| mark.name() == name));
        let score = Score::marked(&marks.collect::<Vec<_>>()).unwrap_or(Score::new(bul, pgia));
        Ok(Scored { turn: Turn::new(guess, score), is_over: status != "playing", secret })
    }

    fn hint(&mut self, strategy: Strategy) -> Result<(Code, Option<u64>), Setback> {
        let advice: Advice = self.post("hints", &json!({"strategy": strategy.name()}))?;
        Ok((read_code(&self.rules, &advice.guess)?, advice.candidate_count))
    }

    fn reveal(&mut self) -> Result<Option<Code>, Setback> {
        #[derive(Deserialize)]
        struct Resigned {
            secret: Option<Vec<String>>,
        }
        let Resigned { secret } = self.post("resign", &json!({}))?;
        secret.map(|names| read_code(&self.rules, &names)).transpose()
    }
}

/// A proxy from the environment would look for the server on its own machine.
fn is_loopback(url: &str) -> bool {
    let url = url.parse::<ureq::http::Uri>().unwrap_or_default();
    let host = url.host().unwrap_or_default().trim_matches(['[', ']']).to_ascii_lowercase();
    host.rsplit('.').next() == Some("localhost")
        || host.parse().is_ok_and(|ip: std::net::IpAddr| ip.is_loopback() || ip.is_unspecified())
}

/// The system's authorities, or those in `SSL_CERT_FILE`. A system with none gets the public ones.
fn system_trust() -> TlsConfig {
    let found = rustls_native_certs::load_native_certs().certs;
    let found: Vec<_> = found.iter().map(|der| Certificate::from_der(der).to_owned()).collect();
    let roots =
        if found.is_empty() { RootCerts::WebPki } else { RootCerts::new_with_certs(&found) };
    #[expect(deprecated, reason = "it lacks only post-quantum key exchange, and builds far faster")]
    let provider = rustls::crypto::ring::default_provider().into();
    TlsConfig::builder().root_certs(roots).unversioned_rustls_crypto_provider(provider).build()
}

fn rules_json(rules: &Rules) -> Value {
    let RuleValues { length, palette, max_guesses, repeats, guess_repeats, hard, feedback } =
        rules.values();
    let mut json = json!({
        "length": length, "colors": palette.names().collect::<Vec<_>>(), "max_guesses": max_guesses,
        "repeats": repeats, "guess_repeats": guess_repeats, "hard": hard,
    });
    // An older server would refuse the field.
    if feedback != Feedback::Counts {
        json["feedback"] = feedback.name().into();
    }
    json
}

fn read_code(rules: &Rules, names: &[String]) -> Result<Code, Setback> {
    rules
        .parse(&names.join(" "))
        .map_err(|_| Setback::Fatal("the server sent a code that breaks the rules".into()))
}
