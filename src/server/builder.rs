use std::fmt;
use std::net::IpAddr;
use std::sync::{Arc, Once};
use std::time::Duration;

use axum::http::request::Parts;

use super::{ClientAddress, Server};
use crate::clock::Clock;
use crate::game::TokenHash;
use crate::http::{self, parse_origin, token_like};
use crate::service::Service;
use crate::store::{self, Address, Store};
use crate::text::escape_controls;

/// A longer one would overflow the timers.
const LONGEST_READ_TIMEOUT: Duration = Duration::from_secs(24 * 60 * 60);

/// The settings of a [`Server`]. Most are the flag of `bulpgia serve` that has the same name.
#[derive(Clone)]
#[must_use]
pub struct ServerBuilder {
    store: String,
    ttl: Option<Duration>,
    max_games: Option<u64>,
    cors_origins: Vec<String>,
    frame_origins: Vec<String>,
    public_url: Option<String>,
    api_keys: Vec<String>,
    private: bool,
    rate_limit: u32,
    trusted_proxies: usize,
    read_timeout: Duration,
    pub(crate) search_threads: usize,
    daily_key: Option<String>,
    commit_group: usize,
    ignores_authorization: bool,
    client_address: Option<ClientAddress>,
    pub(crate) access_log: bool,
    pub(crate) is_shared: bool,
    pub(crate) max_connections: usize,
    pub(crate) clock: Clock,
    /// Hears once if opening has to wait for the store.
    pub(crate) on_store_wait: fn(String),
}

/// A setting is not valid, or the store cannot be used. The message holds no password.
#[derive(Debug, thiserror::Error)]
#[error("{}", escape_controls(.message))]
pub struct OpenError {
    message: String,
    pub(crate) is_about_the_store: bool,
}

impl OpenError {
    fn invalid(message: impl Into<String>) -> Self {
        Self { message: message.into(), is_about_the_store: false }
    }
}

impl Default for ServerBuilder {
    fn default() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            store: "memory".into(),
            ttl: None,
            max_games: None,
            cors_origins: Vec::new(),
            frame_origins: Vec::new(),
            public_url: None,
            api_keys: Vec::new(),
            private: false,
            rate_limit: 0,
            trusted_proxies: 0,
            read_timeout: Duration::from_secs(30),
            search_threads: (cores / 2).max(1),
            daily_key: None,
            commit_group: 512,
            ignores_authorization: false,
            client_address: None,
            access_log: false,
            is_shared: false,
            max_connections: 10_000,
            clock: Clock::System,
            on_store_wait: |line| tracing::warn!("{}", escape_controls(&line)),
        }
    }
}

impl ServerBuilder {
    /// `memory`, which is the default, `sqlite:PATH` or a Redis URL. The last two need the
    /// features `sqlite` and `redis`.
    pub fn store(self, url: impl Into<String>) -> Self {
        Self { store: url.into(), ..self }
    }

    /// Forgets a game this long after its last change, or never with [`Duration::MAX`]. By default that
    /// is 7 days, and on SQLite and Redis 400 days once somebody has guessed.
    pub fn ttl(self, ttl: Duration) -> Self {
        Self { ttl: Some(ttl), ..self }
    }

    /// How many games, duels, rooms and rooms' players to hold: by default a million in
    /// memory, and ten million on SQLite and Redis.
    pub fn max_games(self, max_games: u64) -> Self {
        Self { max_games: Some(max_games), ..self }
    }

    /// Adds an origin whose pages may read the API's replies. With none added, any may.
    pub fn cors_origin(mut self, origin: impl Into<String>) -> Self {
        self.cors_origins.push(origin.into());
        self
    }

    /// Adds an origin whose pages may show the web game in an `<iframe>`. With none added, none may.
    pub fn frame_origin(mut self, origin: impl Into<String>) -> Self {
        self.frame_origins.push(origin.into());
        self
    }

    /// The address that users see, such as `https://example.org/play/`. Without it, links go by
    /// the request's host and the path that the service is mounted at.
    pub fn public_url(self, url: impl Into<String>) -> Self {
        Self { public_url: Some(url.into()), ..self }
    }

    /// Adds a key of 16 to 128 ASCII characters without spaces. A request with it in `X-Api-Key` has
    /// no rate limit, and may delete any duel or room, and rename or remove any player. `/metrics` then needs one.
    pub fn api_key(mut self, key: impl Into<String>) -> Self {
        self.api_keys.push(key.into());
        self
    }

    /// Whether starting a game, duel or room, and asking the solver outside a game, need an
    /// [`api_key`](Self::api_key). Whoever has an id or a link still plays.
    pub fn private(self, private: bool) -> Self {
        Self { private, ..self }
    }

    /// New games and searches for each client, a minute. The default, 0, is no limit.
    pub fn rate_limit(self, per_minute: u32) -> Self {
        Self { rate_limit: per_minute, ..self }
    }

    /// How many hops of `X-Forwarded-For` to believe: none by default.
    pub fn trusted_proxies(self, trusted_proxies: usize) -> Self {
        Self { trusted_proxies, ..self }
    }

    /// How long a request's body may take to arrive: 30 seconds by default. The timeouts of
    /// connections are your program's to set.
    pub fn read_timeout(self, timeout: Duration) -> Self {
        Self { read_timeout: timeout.min(LONGEST_READ_TIMEOUT), ..self }
    }

    /// Cores for the solver's long searches, from 1 to 1,024: half of them by default. Searches
    /// hold up to three times as many of tokio's blocking threads.
    pub fn search_threads(self, threads: usize) -> Self {
        Self { search_threads: threads.clamp(1, 1024), ..self }
    }

    /// Makes daily codes unpredictable. By default a key is generated, and kept in the store.
    pub fn daily_key(self, key: impl Into<String>) -> Self {
        // An empty key, as an unset variable of a compose file gives, would make the codes public.
        Self { daily_key: Some(key.into()).filter(|key| !key.is_empty()), ..self }
    }

    /// The most writes that SQLite commits together: 512 by default, and at least 1.
    pub fn commit_group(self, writes: usize) -> Self {
        Self { commit_group: writes.max(1), ..self }
    }

    /// Leaves the `Authorization` header to your own login. Players' tokens then come only in
    /// `X-Bulpgia-Token`, as the web game always sends them.
    pub fn ignore_authorization(self) -> Self {
        Self { ignores_authorization: true, ..self }
    }

    /// Tells clients apart, for the rate limit and for their turns at the solver. Without this, or
    /// where it gives `None`, the address is that of axum's `ConnectInfo<SocketAddr>`.
    pub fn client_address(
        self,
        address_of: impl Fn(&Parts) -> Option<IpAddr> + Send + Sync + 'static,
    ) -> Self {
        Self { client_address: Some(Arc::new(address_of)), ..self }
    }

    /// Opens the store, and starts expiry on the current tokio runtime. A store that is locked or
    /// still loading is waited for, up to a minute.
    pub async fn open(self) -> Result<Server, OpenError> {
        let server = self.build().await?;
        server.start_housekeeping();
        Ok(server)
    }

    /// Without the housekeeping, which may write to the log.
    pub(crate) async fn build(self) -> Result<Server, OpenError> {
        let invalid =
            |name| move |advice| OpenError::invalid(format!("{name} is not valid: {advice}"));
        let public_url = self.public_url.map(|url| url.parse()).transpose();
        let cors_origins: Result<_, _> =
            self.cors_origins.iter().map(|origin| parse_origin(origin)).collect();
        let api_keys =
            self.api_keys.into_iter().map(|key| Some(TokenHash::of(&token_like(key, "").ok()?)));
        let api_keys: Vec<_> = api_keys.collect::<Option<_>>().ok_or_else(|| {
            OpenError::invalid("an API key must be 16 to 128 ASCII characters without spaces")
        })?;
        if self.private && api_keys.is_empty() {
            return Err(OpenError::invalid(
                "a private server needs an API key, or nobody could start a game",
            ));
        }
        let http_settings = http::Settings {
            cors_origins: cors_origins.map_err(invalid("cors_origin"))?,
            page_policy: http::page_policy(&self.frame_origins).map_err(invalid("frame_origin"))?,
            public_url: public_url.map_err(invalid("public_url"))?,
            api_keys,
            private: self.private,
            rate_limit: self.rate_limit,
            trusted_proxies: self.trusted_proxies,
            read_timeout: self.read_timeout,
            access_log: self.access_log,
            is_shared: self.is_shared,
            max_connections: self.max_connections,
        };
        let address = self.store.parse().map_err(OpenError::invalid)?;
        let usual_max_games = if address == Address::Memory { 1_000_000 } else { 10_000_000 };
        let store_settings = store::Settings {
            address,
            ttl: self.ttl,
            max_games: self.max_games.unwrap_or(usual_max_games),
            commit_group: self.commit_group,
            clock: self.clock,
        };
        let store = Store::open(&store_settings, self.on_store_wait).await;
        let store = store.map_err(|message| OpenError { message, is_about_the_store: true })?;
        let service = Service::new(store, self.daily_key, self.search_threads);
        let (router, app) = http::app(service, http_settings);
        Ok(Server {
            router,
            app,
            ignores_authorization: self.ignores_authorization,
            client_address: self.client_address,
            no_address_warning: Arc::new(Once::new()),
        })
    }
}

/// Leaves out the store's URL and the keys, which are secrets.
impl fmt::Debug for ServerBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ServerBuilder")
            .field("ttl", &self.ttl)
            .field("max_games", &self.max_games)
            .field("cors_origins", &self.cors_origins)
            .field("frame_origins", &self.frame_origins)
            .field("public_url", &self.public_url)
            .field("private", &self.private)
            .field("rate_limit", &self.rate_limit)
            .field("trusted_proxies", &self.trusted_proxies)
            .field("read_timeout", &self.read_timeout)
            .field("search_threads", &self.search_threads)
            .field("commit_group", &self.commit_group)
            .finish_non_exhaustive()
    }
}
