//! `bulpgia serve`.

use std::io::{IsTerminal, Write};
use std::net::SocketAddr;
use std::num::NonZeroU32;
use std::time::Duration;

use clap::builder::BoolishValueParser;
use clap::{Args, ValueEnum};
use tokio_util::sync::CancellationToken;

use super::listen::{ListenArgs, local_url};
use super::variables::{refuse_empty, variable};
use super::{Failure, Misuse, data, lan};
use crate::http::{PublicUrl, accept, frame_origin, parse_origin};
use crate::service::Service;
use crate::store::Address;
use crate::{Server, ServerBuilder, text};

/// Files that are not clients: the listener, the store, the runtime's own.
const SPARE_FILES: u64 = 64 + accept::OVERFLOW as u64;
/// Blocking threads that do not search: those that look up host names or load the page's files.
const SPARE_THREADS: usize = 64;
/// Longer than a proxy's usual minute, or it could reuse an idle connection just as that is closed.
const PROXIED_READ_TIMEOUT: Duration = Duration::from_secs(75);
/// Every acknowledged write is safe by then, so a store that is slow to close is left to itself.
const CLOSE_STORE_TIMEOUT: Duration = Duration::from_millis(800);

#[derive(Args)]
pub struct ServeArgs {
    #[command(flatten)]
    listen: ListenArgs,
    /// Serve the local network: listen on all interfaces, and put this machine's address in links
    #[arg(long, env = "BULPGIA_LAN", value_parser = BoolishValueParser::new())]
    lan: bool,
    /// memory, FILE.db, sqlite:PATH, redis://HOST, redis+cluster://HOST:PORT,… or redis+sentinel://HOST:PORT,…/NAME; rediss for TLS [default: memory, or games.db in your data folder if others can reach the server]
    // Parsed later, because clap would echo a bad value, password and all.
    #[arg(long, env = "BULPGIA_STORE", value_name = "URL", hide_env_values = true)]
    store: Option<String>,
    /// Forget a game, duel or room this long after its last change: 2s, 90m, never [default: 7d, but outside memory 400d once somebody has guessed]
    #[arg(long, env = "BULPGIA_TTL", value_name = "DURATION", value_parser = ttl)]
    ttl: Option<Duration>,
    /// Games, duels, rooms and players to hold; past it, new ones get 503 [default: a million in memory, else ten million]
    #[arg(long, env = "BULPGIA_MAX_GAMES", value_name = "N")]
    max_games: Option<u64>,
    /// An origin whose pages may read the API's replies; repeatable [default: any]
    #[arg(long, env = "BULPGIA_CORS_ORIGIN", value_name = "ORIGIN", value_delimiter = ',', value_parser = origin)]
    cors_origin: Vec<String>,
    /// An origin whose pages may show the web game in an iframe; repeatable [default: none]
    #[arg(long, env = "BULPGIA_FRAME_ORIGIN", value_name = "ORIGIN", value_delimiter = ',', value_parser = frame_origin)]
    frame_origin: Vec<String>,
    /// The address that users see, such as https://example.org/games/
    #[arg(long, env = "BULPGIA_PUBLIC_URL", value_name = "URL", value_parser = public_url)]
    #[allow(rustdoc::bare_urls, reason = "this is the text of --help")]
    public_url: Option<String>,
    /// Lets a request with X-Api-Key: KEY pass the rate limit, delete rooms and read /metrics; repeatable [env: BULPGIA_API_KEY, split on white space]
    // Checked later, because clap would echo a bad one.
    #[arg(long, value_name = "KEY", allow_hyphen_values = true)]
    api_key: Vec<String>,
    /// Starting a game and asking the solver need an --api-key; links still work
    #[arg(long, env = "BULPGIA_PRIVATE", value_parser = BoolishValueParser::new())]
    private: bool,
    /// New games, duels and searches for each client address, a minute
    #[arg(long, env = "BULPGIA_RATE_LIMIT", value_name = "N", default_value = "off", value_parser = rate)]
    rate_limit: u32,
    /// How many proxy hops of X-Forwarded-For to believe
    #[arg(long, env = "BULPGIA_TRUSTED_PROXIES", value_name = "N", default_value_t = 0)]
    trusted_proxies: usize,
    /// For a request's headers, for its body, for an idle connection, and for a client that stops reading [default: 30s, or 75s with --trusted-proxies]
    #[arg(long, env = "BULPGIA_READ_TIMEOUT", value_name = "DURATION", value_parser = duration)]
    read_timeout: Option<Duration>,
    /// Connections open at once, event streams included
    #[arg(long, env = "BULPGIA_MAX_CONNECTIONS", value_name = "N", default_value = "10000")]
    max_connections: NonZeroU32,
    /// Cores for long searches, and as many again for the first moments of each [default: half the cores]
    #[arg(long, env = "BULPGIA_SEARCH_THREADS", value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    search_threads: Option<u16>,
    /// Makes daily codes unpredictable [default: generated, and kept in the store, or for memory in your data folder]
    #[arg(long, env = "BULPGIA_DAILY_KEY", value_name = "TEXT", hide_env_values = true)]
    daily_key: Option<String>,
    /// The most writes that SQLite commits together
    #[arg(long, env = "BULPGIA_COMMIT_GROUP", value_name = "N", default_value = "512")]
    commit_group: NonZeroU32,
    /// Log a line for each request
    #[arg(long, env = "BULPGIA_ACCESS_LOG", value_parser = BoolishValueParser::new())]
    access_log: bool,
    /// How to write log lines
    #[arg(long, env = "BULPGIA_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    log_format: LogFormat,
}

#[derive(Clone, Copy, ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

impl ServeArgs {
    fn builder(&self) -> ServerBuilder {
        let mut builder = Server::builder()
            .private(self.private)
            .rate_limit(self.rate_limit)
            .trusted_proxies(self.trusted_proxies)
            .commit_group(self.commit_group.get() as usize);
        builder = self.cors_origin.iter().fold(builder, ServerBuilder::cors_origin);
        builder = self.frame_origin.iter().fold(builder, ServerBuilder::frame_origin);
        builder = self.api_keys().into_iter().fold(builder, ServerBuilder::api_key);
        builder = self.store.iter().fold(builder, ServerBuilder::store);
        let behind_proxy = (self.trusted_proxies > 0).then_some(PROXIED_READ_TIMEOUT);
        let read_timeout = self.read_timeout.or(behind_proxy);
        builder = read_timeout.into_iter().fold(builder, ServerBuilder::read_timeout);
        builder = self.ttl.into_iter().fold(builder, ServerBuilder::ttl);
        builder = self.max_games.into_iter().fold(builder, ServerBuilder::max_games);
        builder = self.daily_key.iter().fold(builder, ServerBuilder::daily_key);
        if let Some(threads) = self.search_threads {
            builder = builder.search_threads(threads.into());
        }
        builder.access_log = self.access_log;
        // Not in the log, whose first line is to give the URL.
        builder.on_store_wait =
            |line| drop(writeln!(std::io::stderr(), "{}", text::escape_controls(&line)));
        builder
    }

    /// Whether others can reach a server that listens on `address`.
    fn is_shared(&self, address: SocketAddr) -> bool {
        !address.ip().to_canonical().is_loopback()
            || self.public_url.is_some()
            || self.trusted_proxies > 0
    }

    fn api_keys(&self) -> Vec<String> {
        if !self.api_key.is_empty() {
            return self.api_key.clone();
        }
        variable("BULPGIA_API_KEY")
            .unwrap_or_default()
            .split_whitespace()
            .map(String::from)
            .collect()
    }
}

pub fn run(args: &ServeArgs) -> Result<(), Failure> {
    if args.store.is_none() {
        refuse_empty("BULPGIA_STORE")?;
    }
    if !args.private {
        refuse_empty("BULPGIA_PRIVATE")?;
    } else if args.api_keys().is_empty() {
        return Err(Misuse("--private needs an --api-key, or nobody could start a game").into());
    }
    start_logging(args.log_format);
    let builder = args.builder();
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .enable_all()
        .max_blocking_threads(Service::most_threads(builder.search_threads) + SPARE_THREADS)
        .build()?;
    let served = runtime.block_on(serve(args, builder));
    // A search that nobody waits for any more must not delay the exit.
    runtime.shutdown_background();
    served
}

async fn serve(args: &ServeArgs, mut builder: ServerBuilder) -> Result<(), Failure> {
    let wanted = args.max_connections.get().into();
    let max_connections = connections_within_file_limit(wanted);
    let (listener, address) = args.listen.bind(args.lan)?;
    let given_url = args.public_url.as_ref().map(|url| url.trim().trim_end_matches('/').to_owned());
    let lan = (args.lan && given_url.is_none()).then(|| lan::addresses(address));
    let lan_urls = lan.iter().flatten().flatten().map(|address| format!("http://{address}"));
    let urls: Vec<_> = given_url.into_iter().chain(lan_urls).collect();
    builder = urls.first().into_iter().fold(builder, ServerBuilder::public_url);
    builder.max_connections = max_connections as usize;
    builder.is_shared = args.is_shared(address);
    let (server, warning) = open(args, builder).await?;
    cancel_on_signal(server.app.shutdown.clone())?;

    let store = server.app.service.store();
    let version = env!("CARGO_PKG_VERSION");
    tracing::info!(store = %store.address, %version, "listening on http://{address}");
    if std::io::stdout().is_terminal() {
        greet(urls.first().unwrap_or(&local_url(address)), &store.address);
    }
    if let Some(Err(cause)) = lan {
        tracing::warn!("--lan found no address for this machine: {cause}");
    } else if let (true, [url, others @ ..]) = (args.lan, &urls[..]) {
        invite(url, others);
    }
    warning.inspect(|warning| tracing::warn!("{warning}"));
    if max_connections < wanted {
        tracing::warn!(
            "the limit on open files allows only {max_connections} connections; raise it with ulimit -n"
        );
    }
    server.start_housekeeping();
    accept::serve(listener, server.router, &server.app).await;
    tokio::time::timeout(CLOSE_STORE_TIMEOUT, store.close()).await.ok();
    tracing::info!("stopped");
    Ok(())
}

/// Fills in the defaults that need the data folder. Also returns a warning, for once the log has begun.
async fn open(
    args: &ServeArgs,
    mut builder: ServerBuilder,
) -> Result<(Server, Option<String>), Failure> {
    if builder.is_shared && args.store.is_none() {
        let advice = |cause: &dyn std::fmt::Display| {
            format!("{cause}; give another --store, or --store memory to keep no games")
        };
        let store = data::create_folder().and_then(|_| data::default_store());
        let opening = builder.store(store.map_err(|cause| advice(&cause))?).build();
        let server = opening.await.map_err(|cause| match cause.is_about_the_store {
            true => advice(&cause),
            false => cause.to_string(),
        });
        return Ok((server?, None));
    }
    let is_memory = args.store.as_ref().is_none_or(|url| url.parse() == Ok(Address::Memory));
    let mut warning = None;
    if is_memory && args.daily_key.as_ref().is_none_or(String::is_empty) {
        match data::daily_key() {
            Ok(key) => builder = builder.daily_key(key),
            Err(cause) => {
                warning = Some(format!(
                    "the daily key cannot be kept, so a restart changes the day's code: {cause}; \
                     set XDG_DATA_HOME or --daily-key"
                ))
            }
        }
    }
    Ok((builder.build().await?, warning))
}

fn invite(url: &str, others: &[String]) {
    tracing::info!("others on this network can play at {url}/");
    if !others.is_empty() {
        let others = others.join(" and ");
        tracing::info!("this machine is also at {others}; choose one with --listen ADDRESS:PORT");
    }
    if std::io::stdout().is_terminal() {
        let qr_code = lan::qr_code(url).unwrap_or_default();
        writeln!(std::io::stdout(), "{qr_code}    {url}/").ok();
    }
}

fn greet(url: &str, store: &Address) {
    tracing::info!("play at {url}/ in a browser, or start with: curl {url}/help");
    match store {
        Address::Memory => {
            tracing::info!("a restart forgets the games; to keep them, add --store games.db")
        }
        Address::Sqlite(file) => tracing::info!("the games are kept in {}", file.display()),
        Address::Redis(_) => tracing::info!("the games are kept in {store}"),
    }
}

fn start_logging(format: LogFormat) {
    let colored = std::io::stdout().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let logger =
        tracing_subscriber::fmt().with_target(false).with_ansi(colored).log_internal_errors(false);
    match format {
        LogFormat::Text => logger.init(),
        LogFormat::Json => logger.json().flatten_event(true).init(),
    }
    // A panic's message can quote a request, so only its place is logged.
    std::panic::set_hook(Box::new(|panic| {
        tracing::error!(at = panic.location().map(ToString::to_string), "panic")
    }));
}

/// Raises the limit on open files as far as needed and allowed, and stays under it.
fn connections_within_file_limit(wanted: u64) -> u64 {
    let limit = rlimit::increase_nofile_limit(wanted + SPARE_FILES).unwrap_or(u64::MAX);
    limit.saturating_sub(SPARE_FILES).clamp(1, wanted)
}

fn cancel_on_signal(shutdown: CancellationToken) -> std::io::Result<()> {
    #[cfg(unix)]
    let signalled = {
        use tokio::signal::unix::{SignalKind, signal};
        // Heard, so that a file at its size limit is an error of the store and not the process's end.
        drop(signal(SignalKind::from_raw(libc::SIGXFSZ))?);
        let (mut terminate, mut interrupt) =
            (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
        async move {
            tokio::select! {
                _ = terminate.recv() => {}
                _ = interrupt.recv() => {}
            }
        }
    };
    #[cfg(not(unix))]
    let signalled = async { drop(tokio::signal::ctrl_c().await) };

    tokio::spawn(async move {
        signalled.await;
        tracing::info!("shutting down");
        shutdown.cancel();
    });
    Ok(())
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let parsed = humantime::parse_duration(text).ok().filter(|duration| duration.as_millis() > 0);
    parsed.ok_or("give a time above zero with its unit, such as 2s, 90m or 7d")
}

fn ttl(text: &str) -> Result<Duration, &'static str> {
    if text == "never" { Ok(Duration::MAX) } else { duration(text) }
}

fn rate(text: &str) -> Result<u32, &'static str> {
    if text == "off" {
        Ok(0)
    } else {
        text.parse().map_err(|_| "give a number of requests a minute, or off")
    }
}

// The builder checks these two as well, but clap's error names the flag.
fn origin(text: &str) -> Result<String, &'static str> {
    parse_origin(text).map(|_| text.to_owned())
}

fn public_url(text: &str) -> Result<String, &'static str> {
    text.parse::<PublicUrl>().map(|_| text.to_owned())
}

#[cfg(test)]
mod tests {
    use clap::FromArgMatches;

    use super::*;

    #[test]
    fn the_flags_and_the_builder_have_the_same_defaults() {
        let command = ServeArgs::augment_args(clap::Command::new("serve"));
        let matches = command.mut_args(|flag| flag.env(None)).get_matches_from(["serve"]);
        let from_flags = ServeArgs::from_arg_matches(&matches).unwrap().builder();
        assert_eq!(format!("{from_flags:?}"), format!("{:?}", Server::builder()));
    }
}
