//! What lets the same link return to the same seat, in the user's own state folder.
//!
//! Each duel or room has a file, with a line of JSON for each seat. The file's name depends on the
//! server too, or a rival's link with the same id would have the token sent to the rival.

use std::io::{self, Write};
use std::path::PathBuf;

use axum::http::Uri;
use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Server, is_loopback};
use crate::cli::data::{create_private_folder, private_file};

/// The seats that this user has in one thing.
pub struct Seats(Option<PathBuf>);

#[derive(Serialize, Deserialize)]
struct Seat {
    name: Option<String>,
    /// Or a game's id, which is as good.
    token: String,
}

pub fn new_token() -> String {
    format!("{:032x}", rand::random::<u128>())
}

impl Seats {
    /// `thing` is such as `duels/<id>`.
    pub fn at(server: &Server, thing: &str) -> Self {
        let hash = Sha256::digest(format!("{} {thing}", site(&server.url)));
        let name: String = hash[..16].iter().map(|byte| format!("{byte:02x}")).collect();
        let home = etcetera::choose_base_strategy().ok();
        let folder = home.map(|home| home.state_dir().unwrap_or_else(|| home.data_dir()));
        Self(folder.map(|folder| folder.join("bulpgia").join(name)))
    }

    /// The token of the seat that was last taken under `name`, or without one.
    pub fn named(&self, name: Option<&str>) -> Option<String> {
        self.all().into_iter().rfind(|seat| seat.name.as_deref() == name).map(|seat| seat.token)
    }

    /// The same, but no name also stands for the first seat.
    pub fn token(&self, name: Option<&str>) -> Option<String> {
        let first = || self.all().into_iter().next().filter(|_| name.is_none());
        self.named(name).or_else(|| Some(first()?.token))
    }

    fn all(&self) -> Vec<Seat> {
        let text = self.0.as_ref().and_then(|path| std::fs::read_to_string(path).ok());
        text.unwrap_or_default()
            .lines()
            .filter_map(|line| serde_json::from_str(line).ok())
            .collect()
    }

    pub fn keep(&self, name: Option<&str>, token: &str) -> io::Result<()> {
        if self.named(name).is_some_and(|kept| kept == token) {
            return Ok(());
        }
        let path = self.0.as_ref().ok_or_else(|| io::Error::other("there is no home folder"))?;
        path.parent().map(create_private_folder).transpose()?;
        let seat = Seat { name: name.map(str::to_owned), token: token.to_owned() };
        // One write, which starts a line even if the last was cut short.
        let mut file = private_file().open(path)?;
        file.write_all(format!("\n{}", serde_json::to_string(&seat)?).as_bytes())?;
        file.sync_all()
    }

    pub fn forget(&self) {
        self.0.as_ref().map(std::fs::remove_file);
    }
}

/// One spelling for all the ways to write a server's address.
fn site(url: &str) -> String {
    let uri = url.parse::<Uri>().unwrap_or_default();
    let scheme = uri.scheme_str().unwrap_or_default();
    let host = if is_loopback(url) { "localhost" } else { uri.host().unwrap_or(url) };
    let port = uri.port_u16().unwrap_or(if scheme == "https" { 443 } else { 80 });
    format!("{scheme}://{}:{port}{}", host.to_ascii_lowercase(), uri.path().trim_end_matches('/'))
}

#[cfg(test)]
mod tests {
    use super::site;

    #[test]
    fn only_spellings_of_one_address_are_one_site() {
        assert_eq!(site("https://me@A.example:443/x/"), site("https://a.example/x"));
        assert_eq!(site("http://127.0.0.1:8080"), site("http://localhost:8080/"));
        for other in ["http://a.example/x", "https://b.example/x", "https://a.example/y"] {
            assert_ne!(site(other), site("https://a.example/x"));
        }
    }
}
