//! Follows a stream of events, and finds it again when it breaks.

use std::io::{BufRead, BufReader, Read};
use std::sync::mpsc;
use std::time::Duration;

use serde::de::DeserializeOwned;
use ureq::http::{Method, Response};

use super::{Server, Setback, TIMEOUT, read, whole};

/// The server sends at least a comment every 15 s.
const LONGEST_SILENCE: Duration = Duration::from_secs(35);
const RETRY_PAUSE: Duration = Duration::from_millis(700);
const MAX_LINE_BYTES: u64 = 1 << 20;

pub enum News<T> {
    State(T),
    Lost,
    /// After `Lost`.
    Back,
    Ended(Setback),
}

pub type Feed<T> = mpsc::Receiver<News<T>>;

struct Follower<T> {
    server: Server,
    path: String,
    news: mpsc::SyncSender<News<T>>,
    last_id: Option<String>,
    is_lost: bool,
}

impl Server {
    /// The states of `path`, such as `duels/<id>`, until it can change no more.
    pub fn follow<T: DeserializeOwned + Send + 'static>(&self, path: &str) -> Feed<T> {
        let ((news, feed), path) = (mpsc::sync_channel(16), format!("{path}/events"));
        let mut follower =
            Follower { server: self.clone(), path, news, last_id: None, is_lost: false };
        std::thread::spawn(move || {
            while follower.connect().is_some() {
                std::thread::sleep(RETRY_PAUSE);
            }
        });
        feed
    }
}

impl<T: DeserializeOwned> Follower<T> {
    /// Follows one connection to its end. `None` if no other is needed.
    fn connect(&mut self) -> Option<()> {
        let reply = match self.open() {
            Ok(reply) if reply.status() == 200 => reply,
            Ok(reply) if reply.status() == 204 => return None,
            failed => {
                return match failed.and_then(whole).map(|reply| read::<()>(&reply)) {
                    Ok(Err(cause)) if cause.ends_play() => self.tell(News::Ended(cause)).and(None),
                    _ => self.set_lost(true),
                };
            }
        };
        self.set_lost(false)?;
        let (mut stream, mut id) = (BufReader::new(reply.into_body().into_reader()), None);
        loop {
            let mut line = String::new();
            let read = stream.by_ref().take(MAX_LINE_BYTES).read_line(&mut line);
            if read.is_err() || !line.ends_with('\n') {
                return Some(());
            }
            match line.trim_end().split_once(": ") {
                Some(("id", version)) => id = Some(version.to_owned()),
                Some(("data", json)) => {
                    self.tell(News::State(serde_json::from_str(json).ok()?))?;
                    self.last_id = id.take();
                }
                _ => {}
            }
        }
    }

    fn open(&self) -> Result<Response<ureq::Body>, ureq::Error> {
        let mut request = self.server.request(&Method::GET, &self.path);
        if let Some(id) = &self.last_id {
            request = request.header("last-event-id", id);
        }
        let request = self.server.agent.configure_request(request.body(())?);
        let request =
            request.timeout_connect(Some(TIMEOUT)).timeout_per_read(Some(LONGEST_SILENCE));
        self.server.agent.run(request.build())
    }

    fn set_lost(&mut self, is_lost: bool) -> Option<()> {
        match (std::mem::replace(&mut self.is_lost, is_lost), is_lost) {
            (false, true) => self.tell(News::Lost),
            (true, false) => self.tell(News::Back),
            _ => Some(()),
        }
    }

    fn tell(&self, news: News<T>) -> Option<()> {
        self.news.send(news).ok()
    }
}
