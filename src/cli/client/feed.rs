//! Follows a stream of events, and finds it again when it breaks.

use std::time::Duration;

use axum::http::Method;
use futures_util::{StreamExt, TryStreamExt};
use serde::de::DeserializeOwned;
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};
use tokio_util::codec::{FramedRead, LinesCodec};
use tokio_util::io::StreamReader;

use super::{CliError, RUNTIME, Server, decode, whole};

/// The server sends at least a comment every 15 s.
const LONGEST_SILENCE: Duration = Duration::from_secs(35);
const RETRY_PAUSE: Duration = Duration::from_millis(700);
const MAX_LINE_BYTES: usize = 1 << 20;

pub enum News<T> {
    State(T),
    Lost,
    /// After `Lost`.
    Back,
    Ended(CliError),
}

pub type Feed<T> = mpsc::Receiver<News<T>>;

struct Follower<T> {
    server: Server,
    path: String,
    news: mpsc::Sender<News<T>>,
    last_id: Option<String>,
    is_lost: bool,
}

impl Server {
    /// The states of `path`, such as `duels/<id>`, until it can change no more.
    pub fn follow<T: DeserializeOwned + Send + 'static>(&self, path: &str) -> Feed<T> {
        let ((news, feed), path) = (mpsc::channel(16), format!("{path}/events"));
        let mut follower =
            Follower { server: self.clone(), path, news, last_id: None, is_lost: false };
        RUNTIME.spawn(async move {
            while follower.connect().await.is_some() {
                sleep(RETRY_PAUSE).await;
            }
        });
        feed
    }
}

impl<T: DeserializeOwned> Follower<T> {
    /// Follows one connection to its end. `None` if no other is needed.
    async fn connect(&mut self) -> Option<()> {
        let mut request = self.server.request(&Method::GET, &self.path);
        if let Some(id) = &self.last_id {
            request = request.header("last-event-id", id);
        }
        let Ok(Ok(reply)) = timeout(LONGEST_SILENCE, self.server.transport.send(request)).await
        else {
            return self.set_lost(true).await;
        };
        match reply.status().as_u16() {
            200 => self.read_events(reply).await,
            204 => None,
            _ => match timeout(LONGEST_SILENCE, whole(reply))
                .await
                .map(|reply| Ok::<_, String>(decode::<()>(&reply?)))
            {
                Ok(Ok(Err(cause))) if cause.ends_play() => {
                    self.tell(News::Ended(cause)).await.and(None)
                }
                _ => self.set_lost(true).await,
            },
        }
    }

    async fn read_events(&mut self, reply: reqwest::Response) -> Option<()> {
        self.set_lost(false).await?;
        let bytes = StreamReader::new(reply.bytes_stream().map_err(std::io::Error::other));
        let mut lines = FramedRead::new(bytes, LinesCodec::new_with_max_length(MAX_LINE_BYTES));
        let mut id = None;
        while let Ok(Some(Ok(line))) = timeout(LONGEST_SILENCE, lines.next()).await {
            match line.split_once(": ") {
                Some(("id", version)) => id = Some(version.to_owned()),
                Some(("data", json)) => {
                    let Ok(state) = serde_json::from_str(json) else { break };
                    self.tell(News::State(state)).await?;
                    self.last_id = id.take();
                }
                _ => {}
            }
        }
        Some(())
    }

    async fn set_lost(&mut self, is_lost: bool) -> Option<()> {
        match (std::mem::replace(&mut self.is_lost, is_lost), is_lost) {
            (false, true) => self.tell(News::Lost).await,
            (true, false) => self.tell(News::Back).await,
            _ => Some(()),
        }
    }

    async fn tell(&self, news: News<T>) -> Option<()> {
        self.news.send(news).await.ok()
    }
}
