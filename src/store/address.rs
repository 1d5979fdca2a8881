use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

/// Which store `--store` names. It may hold a password, so it has no `Debug`, and displays without it.
#[derive(Clone, PartialEq, Eq)]
pub enum Address {
    Memory,
    Sqlite(PathBuf),
    /// One URL for a standalone server, or one for each node that a cluster is found through.
    Redis {
        urls: Vec<String>,
        cluster: bool,
    },
}

impl FromStr for Address {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once(':') {
            None if text == "memory" => Ok(Self::Memory),
            Some(("sqlite", path)) => match path.strip_prefix("//").unwrap_or(path) {
                "" | ":memory:" => {
                    Err("--store sqlite: needs the path of a file, as in sqlite:games.db")
                }
                path => Ok(Self::Sqlite(path.into())),
            },
            Some(("redis" | "rediss", _)) => {
                Ok(Self::Redis { urls: vec![text.to_owned()], cluster: false })
            }
            Some((scheme @ ("redis+cluster" | "rediss+cluster"), rest)) => {
                let rest = rest.trim_start_matches("//").trim_end_matches('/');
                let (login, hosts) = rest.split_at(rest.rfind('@').map_or(0, |at| at + 1));
                let scheme = scheme.trim_end_matches("+cluster");
                let urls =
                    hosts.split(',').map(|host| format!("{scheme}://{login}{}", host.trim()));
                Ok(Self::Redis { urls: urls.collect(), cluster: true })
            }
            _ => Err(
                "--store must be memory, sqlite:PATH, redis://HOST, rediss://HOST or redis+cluster://HOST:PORT,…",
            ),
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Memory => f.write_str("memory"),
            Self::Sqlite(path) => write!(f, "sqlite:{}", path.display()),
            Self::Redis { urls, cluster } => {
                let hosts: Vec<_> = urls.iter().map(|url| host_of(url)).collect();
                write!(f, "redis{} at {}", if *cluster { " cluster" } else { "" }, hosts.join(","))
            }
        }
    }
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
    fn every_node_of_a_cluster_gets_the_login() {
        let urls = vec!["rediss://u:p@a:1".to_owned(), "rediss://u:p@b:2".to_owned()];
        assert!(
            "rediss+cluster://u:p@a:1,b:2".parse() == Ok(Address::Redis { urls, cluster: true })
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
        ] {
            let shown = url.parse::<Address>().unwrap().to_string();
            assert!(!shown.contains("hun"), "{shown}");
        }
    }
}
