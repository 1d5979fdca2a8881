use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::sync::Arc;

use bulpgia::HttpService;
use ureq::Agent;
use ureq::http::{HeaderMap, Request, Response};

use super::{TIMEOUT, Value, assert_has, json};

#[derive(Clone)]
pub struct Client {
    pub address: String,
    transport: Transport,
    headers: Vec<(String, String)>,
}

#[derive(Clone)]
enum Transport {
    Socket(Agent),
    Direct(Arc<HttpService>),
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub bytes: Vec<u8>,
    pub text: String,
    pub body: Value,
}

/// A game, or one player's side of a duel.
#[derive(Clone)]
pub struct Resource {
    pub client: Client,
    pub id: String,
    pub path: String,
}

pub struct Events(std::io::Lines<BufReader<Box<dyn Read>>>);

impl Client {
    pub fn new(address: &str) -> Self {
        let config = Agent::config_builder()
            .proxy(None)
            .http_status_as_error(false)
            .timeout_global(Some(TIMEOUT));
        let transport = Transport::Socket(config.build().into());
        Self { address: address.to_owned(), transport, headers: Vec::new() }
    }

    pub fn direct(service: Arc<HttpService>) -> Self {
        Self {
            address: "localhost".into(),
            transport: Transport::Direct(service),
            headers: Vec::new(),
        }
    }

    pub fn with(&self, header: &str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.retain(|(name, _)| name != header);
        client.headers.push((header.to_owned(), value.to_owned()));
        client
    }

    pub fn with_token(&self, token: &str) -> Self {
        self.with("authorization", &format!("Bearer {token}"))
    }

    fn open(
        &self,
        method: &str,
        path: &str,
        body: &[u8],
    ) -> Result<Response<Box<dyn Read>>, ureq::Error> {
        let request =
            Request::builder().method(method).uri(format!("http://{}{path}", self.address));
        let request =
            self.headers.iter().fold(request, |request, (name, value)| request.header(name, value));
        let response = match &self.transport {
            Transport::Direct(service) => {
                return Ok(super::app::call(service, request.body(body.to_vec())?));
            }
            Transport::Socket(agent) if method == "POST" => agent.run(request.body(body)?)?,
            Transport::Socket(agent) => agent.run(request.body(())?)?,
        };
        Ok(response.map(|body| Box::new(body.into_reader()) as _))
    }

    pub fn try_send(
        &self,
        method: &str,
        path: &str,
        body: impl AsRef<[u8]>,
    ) -> Result<Reply, ureq::Error> {
        let (head, mut body) = self.open(method, path, body.as_ref())?.into_parts();
        let mut bytes = Vec::new();
        body.read_to_end(&mut bytes)?;
        let text = String::from_utf8_lossy(&bytes).into_owned();
        Ok(Reply {
            status: head.status.as_u16(),
            headers: head.headers,
            body: serde_json::from_str(&text).unwrap_or_default(),
            bytes,
            text,
        })
    }

    #[track_caller]
    pub fn send(&self, method: &str, path: &str, body: impl AsRef<[u8]>) -> Reply {
        self.try_send(method, path, body).unwrap()
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, "")
    }

    #[track_caller]
    pub fn post(&self, path: &str, body: impl ToString) -> Reply {
        self.send("POST", path, body.to_string())
    }

    #[track_caller]
    pub fn game(&self, request: Value) -> Resource {
        self.resource("games", &self.post("/games", request).expect(201)["id"])
    }

    #[track_caller]
    pub fn duel(&self, request: Value) -> Resource {
        self.seated(self.post("/duels", request))
    }

    #[track_caller]
    pub fn seated(&self, reply: Reply) -> Resource {
        let seat = reply.expect(201);
        self.with_token(seat["token"].as_str().unwrap()).resource("duels", &seat["duel"]["id"])
    }

    pub fn resource(&self, kind: &str, id: &Value) -> Resource {
        let id = id.as_str().unwrap().to_owned();
        Resource { client: self.clone(), path: format!("/{kind}/{id}"), id }
    }

    /// A bare connection on which `start` has been sent.
    pub fn raw(&self, start: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        stream.write_all(start.as_bytes()).unwrap();
        stream
    }

    /// The same from another address of loopback, which only Linux has.
    pub fn raw_from(&self, source: [u8; 4], start: &str) -> TcpStream {
        let connecting = async {
            let socket = tokio::net::TcpSocket::new_v4()?;
            socket.bind((source, 0).into())?;
            socket.connect(self.address.parse().unwrap()).await?.into_std()
        };
        let mut stream = super::block_on(connecting).unwrap();
        stream.set_nonblocking(false).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        stream.write_all(start.as_bytes()).unwrap();
        stream
    }

    /// The value of one series of `/metrics`.
    #[track_caller]
    pub fn metric(&self, series: &str) -> f64 {
        let text = self.get("/metrics").text;
        let value = text.lines().find_map(|line| line.strip_prefix(&format!("bulpgia_{series} ")));
        value.unwrap_or_else(|| panic!("no {series} in {text}")).parse().unwrap()
    }
}

/// All that the server sends until it closes the connection.
#[track_caller]
pub fn read_to_end(mut stream: TcpStream) -> String {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    text
}

impl Reply {
    #[track_caller]
    pub fn expect(self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text);
        self.body
    }

    /// Asserts a 200 with these fields.
    #[track_caller]
    pub fn has(self, fields: Value) -> Value {
        let body = self.expect(200);
        assert_has(&body, &fields);
        body
    }

    /// Asserts a well-formed problem.
    #[track_caller]
    pub fn fails(self, status: u16, code: &str) -> Value {
        self.fails_with(status, code, json!({}))
    }

    #[track_caller]
    pub fn fails_with(self, status: u16, code: &str, fields: Value) -> Value {
        assert_has(&self.body, &json!({"status": status, "code": code}));
        assert_has(&self.body, &fields);
        assert_eq!(self.header("content-type"), "application/problem+json");
        assert!(self.body["title"].is_string() && self.body["detail"].as_str().unwrap().len() > 10);
        assert_eq!(self.headers.contains_key("retry-after"), matches!(status, 429 | 503));
        let has = |field| self.body.get(field).is_some();
        let is_wordable = match code {
            "invalid_request" | "invalid_rules" | "too_complex" => has("reason"),
            "wrong_length" | "hard_mode" => has("expected") && has("actual"),
            "unknown_color" => has("allowed"),
            "ambiguous_color" => self.body["matches"].get(0).is_some(),
            _ => true,
        };
        assert!(is_wordable, "only `detail` says what is wrong: {}", self.text);
        self.expect(status)
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }
}

impl Resource {
    #[track_caller]
    pub fn get(&self) -> Reply {
        self.client.get(&self.path)
    }

    #[track_caller]
    pub fn post(&self, action: &str, body: impl ToString) -> Reply {
        self.client.post(&format!("{}/{action}", self.path), body)
    }

    #[track_caller]
    pub fn guess(&self, body: impl ToString) -> Reply {
        self.post("guesses", body)
    }

    #[track_caller]
    pub fn guess_turn(&self, turn: usize, code: &str) -> Reply {
        self.guess(json!({"guess": code, "turn": turn}))
    }

    #[track_caller]
    pub fn resign(&self) -> Value {
        self.post("resign", "").expect(200)
    }

    #[track_caller]
    pub fn join(&self, request: Value) -> Self {
        self.client.seated(self.post("players", request))
    }

    /// The same game or seat, through another server.
    pub fn via(&self, other: &Client) -> Self {
        Self {
            client: Client { headers: self.client.headers.clone(), ..other.clone() },
            ..self.clone()
        }
    }

    /// The same duel, without a token.
    pub fn watched(&self) -> Self {
        Self { client: Client { headers: Vec::new(), ..self.client.clone() }, ..self.clone() }
    }

    #[track_caller]
    pub fn events(&self) -> Events {
        let response = self.client.open("GET", &format!("{}/events", self.path), b"").unwrap();
        assert_eq!(response.headers()["content-type"], "text/event-stream");
        Events(BufReader::new(response.into_body()).lines())
    }
}

impl Events {
    /// The lines of the next event or comment, or `None` at the stream's clean end.
    pub fn block(&mut self) -> Option<Vec<String>> {
        let lines: Vec<_> =
            self.0.by_ref().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        (!lines.is_empty()).then_some(lines)
    }

    /// Asserts that nothing but heartbeats comes before the stream's end.
    #[track_caller]
    pub fn ends(&mut self) {
        assert_eq!(std::iter::from_fn(|| self.block()).find(|block| *block != [": alive"]), None);
    }

    /// The next event. A heartbeat fails the test: the change should have come before it.
    #[track_caller]
    pub fn event(&mut self) -> Value {
        let lines = self.block().expect("the stream ended");
        let [id, data] = &lines[..] else { panic!("not an event: {lines:?}") };
        let state: Value = serde_json::from_str(data.strip_prefix("data: ").unwrap()).unwrap();
        assert_eq!(*id, format!("id: {}", state["version"]));
        state
    }
}
