use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

/// Which store `--store` names. It may hold a password, so it has no `Debug`, and displays without it.
#[derive(Clone, PartialEq, Eq)]
pub enum Address {
    Memory,
    Sqlite(PathBuf),
    Redis(RedisAddress),
}

#[derive(Clone, PartialEq, Eq)]
pub struct RedisAddress {
    /// One for a standalone server, or one for each node or sentinel to ask first.
    pub urls: Vec<String>,
    pub topology: Topology,
    /// What comes before and after the host in the URL of a node that is found later.
    around_host: (String, String),
}

#[derive(Clone, PartialEq, Eq)]
pub enum Topology {
    Standalone,
    Cluster,
    Sentinel { primary: String },
}

impl RedisAddress {
    pub fn standalone(url: String) -> Self {
        Self { urls: vec![url], topology: Topology::Standalone, around_host: Default::default() }
    }

    pub fn url_of(&self, host: &str, port: u16) -> String {
        let (before, after) = &self.around_host;
        let host = if host.contains(':') { format!("[{host}]") } else { host.to_owned() };
        format!("{before}{host}:{port}{after}")
    }

    /// `rest` is `//LOGIN@HOST,HOST`, and for sentinels then `/PRIMARY/DB?sentinel_login=LOGIN`.
    fn of_many(scheme: &str, kind: &str, rest: &str) -> Result<Self, &'static str> {
        let (rest, own_login) = rest.split_once("?sentinel_login=").unwrap_or((rest, ""));
        let rest = rest.trim_start_matches("//").trim_end_matches('/');
        let (login, place) = rest.split_at(rest.rfind('@').map_or(0, |at| at + 1));
        let before = format!("{scheme}://{login}");
        let (hosts, topology, after, first_asked) = match (kind, place.split_once('/')) {
            ("cluster", _) => (place, Topology::Cluster, "", before.clone()),
            (_, Some((hosts, path))) => {
                let (primary, database) = path.split_at(path.find('/').unwrap_or(path.len()));
                let at = if own_login.is_empty() { "" } else { "@" };
                let topology = Topology::Sentinel { primary: primary.into() };
                (hosts, topology, database, format!("{scheme}://{own_login}{at}"))
            }
            (_, None) => {
                return Err(
                    "--store needs the primary's name, as in redis+sentinel://HOST:26379/mymaster",
                );
            }
        };
        let urls = hosts.split(',').map(|host| format!("{first_asked}{}", host.trim())).collect();
        Ok(Self { urls, topology, around_host: (before, after.into()) })
    }
}

impl Address {
    /// Another program's way to name a database must not become the name of a new, empty one.
    fn file(path: &str) -> Result<Self, &'static str> {
        let is_scheme =
            |start: &str| start.len() > 1 && start.bytes().all(|c| c.is_ascii_alphanumeric());
        let has_scheme = path.split_once(':').is_some_and(|(start, _)| is_scheme(start));
        let has_options = path.split_once('?').is_some_and(|(_, query)| query.contains('='));
        if has_scheme || has_options {
            return Err(
                "--store takes a SQLite file's path alone, as in sqlite:games.db, with no ?options and no other prefix",
            );
        }
        Ok(Self::Sqlite(path.into()))
    }
}

impl FromStr for Address {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        match text.split_once(':') {
            None if text == "memory" => Ok(Self::Memory),
            Some(("sqlite", path)) => match path.strip_prefix("//").unwrap_or(path) {
                "" | ":memory:" => {
                    Err("--store sqlite: needs the path of a file, as in sqlite:games.db")
                }
                path => Self::file(path),
            },
            Some(("redis" | "rediss", _)) => Ok(Self::Redis(RedisAddress::standalone(text.into()))),
            Some((scheme, rest))
                if let Some((scheme @ ("redis" | "rediss"), kind @ ("cluster" | "sentinel"))) =
                    scheme.split_once('+') =>
            {
                RedisAddress::of_many(scheme, kind, rest).map(Self::Redis)
            }
            _ if is_database_file(text) => Self::file(text),
            _ => Err(
                "--store must be memory, FILE.db, sqlite:PATH, redis://HOST, redis+cluster://HOST:PORT,… or redis+sentinel://HOST:PORT,…/NAME (rediss for TLS)",
            ),
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Memory => f.write_str("memory"),
            Self::Sqlite(path) => write!(f, "sqlite:{}", path.display()),
            Self::Redis(RedisAddress { urls, topology, .. }) => {
                let hosts: Vec<_> = urls.iter().map(|url| host_of(url)).collect();
                let kind = match topology {
                    Topology::Standalone => "",
                    Topology::Cluster => " cluster",
                    Topology::Sentinel { .. } => " sentinels",
                };
                write!(f, "redis{kind} at {}", hosts.join(","))
            }
        }
    }
}

/// A mistyped URL must not become a file, with its password in the name.
fn is_database_file(text: &str) -> bool {
    let extension = Path::new(text).extension().unwrap_or_default().to_ascii_lowercase();
    ["db", "sqlite", "sqlite3"].iter().any(|known| extension == *known) && !text.contains("://")
}

/// Only what is plainly a host and a port: a mistyped URL can have its password anywhere.
fn host_of(url: &str) -> &str {
    let after_login = url.rsplit_once('@').or(url.split_once("//")).map_or("", |(_, rest)| rest);
    let host = after_login.split(['/', '?', '#']).next().unwrap_or("");
    match host.rsplit_once(':') {
        Some((_, port)) if port.parse::<u16>().is_err() && !host.ends_with(']') => {
            "a malformed address"
        }
        _ => host,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_node_gets_its_login() {
        let urls = |text: &str| {
            let Ok(Address::Redis(address)) = text.parse() else { panic!("{text}") };
            [address.urls.clone(), vec![address.url_of("::1", 3)]].concat().join(" ")
        };
        assert_eq!(
            urls("rediss+cluster://u:p@a:1,b:2"),
            "rediss://u:p@a:1 rediss://u:p@b:2 rediss://u:p@[::1]:3"
        );
        assert_eq!(
            urls("redis+sentinel://u:p@a:1,b:2/main/4?sentinel_login=:s"),
            "redis://:s@a:1 redis://:s@b:2 redis://u:p@[::1]:3/4"
        );
    }

    #[test]
    fn a_password_is_never_displayed() {
        for url in [
            "redis://:hunter2@h:1/0",
            "redis://u:hun/ter@2@h",
            "redis://h?pass=hunter2",
            "redis://u:hunter2",
            "redis+cluster://:hunter2@a:1,b:2",
            "redis+sentinel://:hunter2@a:1/main?sentinel_login=:hunter3",
        ] {
            let shown = url.parse::<Address>().unwrap().to_string();
            assert!(!shown.contains("hun"), "{shown}");
        }
    }
}
