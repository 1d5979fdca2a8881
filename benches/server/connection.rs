//! Just enough HTTP to fill a server quickly, by sending many requests before reading any reply.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use socket2::{Domain, Socket, Type};

/// No guess of the benchmarks wins against it.
pub const NEW_GAME: &str = r#"{"secret":"yellow yellow red purple"}"#;
pub const GUESS: &str = r#"{"guess":["red","blue","green","pink"]}"#;

pub struct Connection(BufReader<TcpStream>);

impl Connection {
    pub fn to(address: &str) -> Self {
        Self::of(TcpStream::connect(address).unwrap())
    }

    pub fn from_another_address(address: &str) -> Self {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        socket.bind(&SocketAddr::from(([127, 0, 0, 2], 0)).into()).unwrap();
        socket.connect(&address.parse::<SocketAddr>().unwrap().into()).unwrap();
        Self::of(socket.into())
    }

    fn of(stream: TcpStream) -> Self {
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        Self(BufReader::new(stream))
    }

    /// The same connection, for another thread to write to.
    pub fn twin(&self) -> Self {
        Self(BufReader::new(self.0.get_ref().try_clone().unwrap()))
    }

    pub fn into_socket(self) -> TcpStream {
        self.0.into_inner()
    }

    pub fn send(&mut self, requests: &str) {
        self.0.get_mut().write_all(requests.as_bytes()).unwrap();
    }

    pub fn line(&mut self) -> String {
        let mut line = String::new();
        assert!(self.0.read_line(&mut line).unwrap() > 0, "the server hung up");
        line
    }

    /// The status and body of the next reply.
    pub fn reply(&mut self) -> (u16, String) {
        let status = self.line()[9..12].parse().unwrap();
        let head: Vec<_> =
            std::iter::repeat_with(|| self.line()).take_while(|line| line != "\r\n").collect();
        let length =
            head.iter().find_map(|line| line.strip_prefix("content-length: ")?.trim().parse().ok());
        let mut body = vec![0; length.unwrap_or(0)];
        self.0.read_exact(&mut body).unwrap();
        (status, String::from_utf8(body).unwrap())
    }

    pub fn ask(&mut self, method: &str, path: &str, body: &str) -> (u16, String) {
        self.send(&request(method, path, "", body));
        self.reply()
    }

    /// The stream of `path`, after its first event.
    pub fn stream(address: &str, path: &str) -> Self {
        let mut stream = Self::to(address);
        stream.send(&request("GET", &format!("{path}/events"), "", ""));
        stream.event();
        stream
    }

    /// The data of the next event of a stream.
    pub fn event(&mut self) -> String {
        std::iter::repeat_with(|| self.line()).find(|line| line.starts_with("data: ")).unwrap()
    }

    fn all_succeed(&mut self, requests: &[String]) -> Vec<String> {
        self.send(&requests.concat());
        let replies = requests.iter().map(|_| self.reply());
        replies
            .inspect(|(status, body)| assert!(*status < 300, "{body}"))
            .map(|(_, body)| body)
            .collect()
    }
}

pub fn request(method: &str, path: &str, headers: &str, body: &str) -> String {
    format!(
        "{method} {path} HTTP/1.1\r\nHost: bench\r\n{headers}Content-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

/// The first string under `name` in a JSON text.
pub fn field<'a>(json: &'a str, name: &str) -> &'a str {
    json.split(&format!("\"{name}\":\""))
        .nth(1)
        .unwrap_or_else(|| panic!("no {name} in {json}"))
        .split('"')
        .next()
        .unwrap()
}

/// Creates `games` classic games with `guesses` played in each, and returns their ids.
pub fn fill(address: &str, games: usize, guesses: usize) -> Vec<String> {
    fill_with(address, NEW_GAME, games, guesses)
}

pub fn fill_with(address: &str, new_game: &str, games: usize, guesses: usize) -> Vec<String> {
    const CLIENTS: usize = 50;
    const BATCH: usize = 20;
    let share = || {
        let (mut connection, mut ids) = (Connection::to(address), Vec::new());
        for _ in 0..games / CLIENTS / BATCH {
            let created =
                connection.all_succeed(&vec![request("POST", "/games", "", new_game); BATCH]);
            let batch: Vec<_> = created.iter().map(|game| field(game, "id").to_owned()).collect();
            let turn: Vec<_> = batch
                .iter()
                .map(|id| request("POST", &format!("/games/{id}/guesses"), "", GUESS))
                .collect();
            (0..guesses).for_each(|_| drop(connection.all_succeed(&turn)));
            ids.extend(batch);
        }
        ids
    };
    std::thread::scope(|scope| {
        [(); CLIENTS].map(|()| scope.spawn(share)).map(|client| client.join().unwrap()).concat()
    })
}
