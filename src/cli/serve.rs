//! `bulpgia serve`.

use std::io::{IsTerminal, Write};
use std::num::NonZeroU32;
use std::time::Duration;

use axum::http::HeaderValue;
use clap::builder::BoolishValueParser;
use clap::{Args, ValueEnum};
use tokio_util::sync::CancellationToken;

use super::Failure;
use super::listen::ListenArgs;
use crate::service::Service;
use crate::store::{self, Store};
use crate::{http, text};

/// Files that are not clients: the listener, the store, the runtime's own.
const SPARE_FILES: u64 = 64 + http::OVERFLOW as u64;
/// Blocking threads that do not search: those that look up host names.
const SPARE_THREADS: usize = 64;
const LONGEST_READ_TIMEOUT: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(Args)]
pub struct ServeArgs {
    #[command(flatten)]
    listen: ListenArgs,
    /// memory, sqlite:PATH, redis://HOST, redis+cluster://HOST:PORT,… or redis+sentinel://HOST:PORT,…/NAME; rediss for TLS
    // Parsed later, because clap would echo a bad value, password and all.
    #[arg(
        long,
        env = "BULPGIA_STORE",
        value_name = "URL",
        default_value = "memory",
        hide_env_values = true
    )]
    store: String,
    /// Forget a game or duel this long after its last change: 2s, 90m, never
    #[arg(long, env = "BULPGIA_TTL", value_name = "DURATION", default_value = "7d", value_parser = ttl)]
    ttl: Duration,
    /// Games and duels to hold; past it, new ones get 503
    #[arg(long, env = "BULPGIA_MAX_GAMES", value_name = "N", default_value_t = 1_000_000)]
    max_games: u64,
    /// An origin whose pages may call the API; repeatable [default: any]
    #[arg(long, env = "BULPGIA_CORS_ORIGIN", value_name = "ORIGIN", value_delimiter = ',', value_parser = origin)]
    cors_origin: Vec<HeaderValue>,
    /// The address that users see, such as https://example.org/games/
    #[arg(long, env = "BULPGIA_PUBLIC_URL", value_name = "URL")]
    #[allow(rustdoc::bare_urls, reason = "this is the text of --help")]
    public_url: Option<http::PublicUrl>,
    /// New games, duels and searches for each client address, a minute
    #[arg(long, env = "BULPGIA_RATE_LIMIT", value_name = "N", default_value = "off", value_parser = rate)]
    rate_limit: u32,
    /// How many proxy hops of X-Forwarded-For to believe
    #[arg(long, env = "BULPGIA_TRUSTED_PROXIES", value_name = "N", default_value_t = 0)]
    trusted_proxies: usize,
    /// For a request's headers, for its body, for an idle connection, and for a client that stops reading
    #[arg(long, env = "BULPGIA_READ_TIMEOUT", value_name = "DURATION", default_value = "30s", value_parser = duration)]
    read_timeout: Duration,
    /// Connections open at once, event streams included
    #[arg(long, env = "BULPGIA_MAX_CONNECTIONS", value_name = "N", default_value = "10000")]
    max_connections: NonZeroU32,
    /// Cores for long searches, and as many again for the first moments of each [default: half the cores]
    #[arg(long, env = "BULPGIA_SEARCH_THREADS", value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    search_threads: Option<u16>,
    /// Makes daily codes unpredictable [default: generated, and kept in the store]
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

pub fn run(args: ServeArgs) -> Result<(), Failure> {
    start_logging(args.log_format);
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let search_threads = args.search_threads.map_or((cores / 2).max(1), usize::from);
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .enable_all()
        .max_blocking_threads(Service::most_threads(search_threads) + SPARE_THREADS)
        .build()?;
    let served = runtime.block_on(serve(args, search_threads));
    // A search that nobody waits for any more must not delay the exit.
    runtime.shutdown_background();
    served
}

async fn serve(args: ServeArgs, search_threads: usize) -> Result<(), Failure> {
    let address = args.store.parse()?;
    let wanted = args.max_connections.get().into();
    let max_connections = connections_within_file_limit(wanted);
    let listener = args.listen.bind()?;
    let settings = store::Settings {
        address,
        ttl: args.ttl,
        max_games: args.max_games,
        commit_group: args.commit_group.get() as usize,
    };
    // Not in the log, whose first line is to give the URL.
    let say = |line: String| drop(writeln!(std::io::stderr(), "{}", text::inert(&line)));
    let store = Store::open(&settings, say).await?;
    // An empty key, as an unset variable of a compose file gives, would make the codes public.
    let daily_key = args.daily_key.filter(|key| !key.is_empty());
    let service = Service::new(store, daily_key, search_threads);
    let shutdown = cancelled_by_signal()?;

    tracing::info!(store = %settings.address, "listening on http://{}", listener.local_addr()?);
    if max_connections < wanted {
        tracing::warn!(
            "the limit on open files allows only {max_connections} connections; raise it with ulimit -n"
        );
    }
    let settings = http::Settings {
        cors_origins: args.cors_origin,
        public_url: args.public_url.unwrap_or_default(),
        rate_limit: args.rate_limit,
        trusted_proxies: args.trusted_proxies,
        read_timeout: args.read_timeout.min(LONGEST_READ_TIMEOUT),
        max_connections: max_connections as usize,
        access_log: args.access_log,
    };
    http::serve(listener, service, settings, shutdown).await;
    tracing::info!("stopped");
    Ok(())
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

fn cancelled_by_signal() -> std::io::Result<CancellationToken> {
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

    let shutdown = CancellationToken::new();
    let trigger = shutdown.clone();
    tokio::spawn(async move {
        signalled.await;
        tracing::info!("shutting down");
        trigger.cancel();
    });
    Ok(shutdown)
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

/// Browsers send an origin in lower case, without a path or its default port. It is compared exactly.
fn origin(text: &str) -> Result<HeaderValue, &'static str> {
    let origin = text.trim().trim_end_matches('/').to_ascii_lowercase();
    let default_port = if origin.starts_with("https://") { ":443" } else { ":80" };
    let origin = origin.strip_suffix(default_port).unwrap_or(&origin).to_owned();
    let has_host_alone = origin
        .split_once("://")
        .is_some_and(|(_, host)| !host.is_empty() && !host.contains(['/', '*']));
    let valid = has_host_alone || origin == "*" || origin == "null";
    HeaderValue::try_from(origin)
        .ok()
        .filter(|_| valid)
        .ok_or("give a scheme and a host, such as https://example.com")
}
