//! `--public-url`: where users see this server, which behind a proxy is not where it listens.

use std::str::FromStr;

use axum::http::header::HOST;
use axum::http::{HeaderMap, Uri};

#[derive(Clone, Debug, Default)]
pub struct PublicUrl {
    /// Such as `https://example.org`, if it is known.
    origin: Option<String>,
    /// Such as `/games`, or empty.
    pub prefix: String,
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let advice = "give an address such as https://example.org/games/, without ?, # or a login";
        let url: Uri = text.trim().parse().or(Err(advice))?;
        let is_plain = |byte: u8| byte.is_ascii_graphic() && !b"?#@\"\\".contains(&byte);
        match (url.scheme_str(), url.authority()) {
            (Some(scheme @ ("http" | "https")), Some(host))
                if text.trim().bytes().all(is_plain) =>
            {
                let prefix = url.path().trim_end_matches('/').to_owned();
                Ok(Self { origin: Some(format!("{scheme}://{host}")), prefix })
            }
            _ => Err(advice),
        }
    }
}

impl PublicUrl {
    /// The address of the web game: as given, or else as this request reached it.
    pub fn page(&self, headers: &HeaderMap) -> Option<String> {
        let asked = || {
            let is_secure =
                headers.get("x-forwarded-proto").is_some_and(|scheme| scheme == "https");
            let scheme = if is_secure { "https" } else { "http" };
            format!("{scheme}://{}", headers.get(HOST)?.to_str().ok()?).parse::<Self>().ok()?.origin
        };
        Some(format!("{}{}/", self.origin.clone().or_else(asked)?, self.prefix))
    }

    /// The spec, with the prefix as its server. Without one the default, `/`, is right.
    pub fn spec(&self) -> String {
        let spec = include_str!("../../openapi.yaml");
        match self.prefix.as_str() {
            "" => spec.to_owned(),
            prefix => format!("{spec}servers:\n- url: \"{prefix}\"\n"),
        }
    }
}
