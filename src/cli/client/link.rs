//! What a link names: the page's `https://host/sub/#/duel/<id>`, or the API's `https://host/sub/duels/<id>`.

use jiff::civil::Date;
use percent_encoding::percent_decode_str;
use uuid::Uuid;

use crate::game::PartialRules;

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub server: String,
    pub target: Target,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Game(Uuid),
    Duel(Uuid),
    Room(Uuid),
    Access(Access),
    Watch(String),
    Daily { is_puzzle: bool, date: Option<Date>, shape: PartialRules },
}

/// `room/ID/seat/TOKEN` or `room/ID/host/TOKEN`.
#[derive(Clone, Debug, PartialEq)]
pub struct Access {
    pub room: Uuid,
    pub is_host: bool,
    /// A token can end in a sign, or a sentence can have added one. These are the readings, longest first.
    pub tokens: Vec<String>,
}

const NAMES_NOTHING: &str =
    "that link names no game, duel or room; to start one there, give it to --server";
const CUT_SHORT: &str = "that link is cut short or mistyped; ask for it again";
const MOST_SIGNS: usize = 4;

impl std::str::FromStr for Link {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // What a sentence or a chat puts around a link.
        let (typed, text) = (text, text.trim_end_matches(|c: char| !c.is_alphanumeric()));
        let last_signs = &typed[text.len()..];
        let text = text.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '[');
        let text = text.replacen("%23/", "#/", 1);
        let (address, fragment) = text.split_once('#').unwrap_or((&text, ""));
        let (scheme, rest) =
            before_query(address).split_once("://").unwrap_or(("http", before_query(address)));
        let scheme = scheme.to_ascii_lowercase();
        if !matches!(&*scheme, "http" | "https") {
            return Err("a link starts with http:// or https://");
        }
        let segments: Vec<_> = rest.trim_end_matches('/').split('/').collect();
        let (kept, target) = match fragment.strip_prefix('/') {
            Some(route) => (segments.len(), on_page(before_query(route), last_signs)?),
            None => in_api(&segments)?,
        };
        Ok(Self { server: format!("{scheme}://{}", segments[..kept].join("/")), target })
    }
}

fn before_query(text: &str) -> &str {
    text.split('?').next().unwrap_or(text)
}

fn on_page(route: &str, last_signs: &str) -> Result<Target, &'static str> {
    let mut parts = route.split('/').filter(|part| !part.is_empty());
    match (parts.next().ok_or(NAMES_NOTHING)?, parts.next()) {
        (kind @ ("daily" | "puzzle"), date) => Ok(Target::Daily {
            is_puzzle: kind == "puzzle",
            date: date.map(|date| date.parse().or(Err(CUT_SHORT))).transpose()?,
            shape: parts
                .next()
                .map(|text| shape(text).ok_or(CUT_SHORT))
                .transpose()?
                .unwrap_or_default(),
        }),
        ("reverse", _) => Err("that game is kept in a browser alone; here, use --reverse"),
        (kind, id) => match (named(kind, id.unwrap_or_default())?, parts.next()) {
            (Target::Room(room), Some(role @ ("seat" | "host"))) => {
                let token = route.splitn(4, '/').nth(3).ok_or(CUT_SHORT)?;
                let token = percent_decode_str(token).decode_utf8_lossy();
                let signs =
                    last_signs.bytes().take_while(u8::is_ascii_graphic).count().min(MOST_SIGNS);
                let tokens =
                    (0..=signs).rev().map(|count| format!("{token}{}", &last_signs[..count]));
                Ok(Target::Access(Access {
                    room,
                    is_host: role == "host",
                    tokens: tokens.collect(),
                }))
            }
            (target, _) => Ok(target),
        },
    }
}

/// How many of `segments` are the server's, and what the rest name. A sub-path may be `/games` too.
fn in_api(segments: &[&str]) -> Result<(usize, Target), &'static str> {
    let kind = |at: usize| match segments[at] {
        "games" | "duels" | "rooms" => segments[at].strip_suffix('s'),
        other => Some(other).filter(|&other| other == "watch"),
    };
    let at = (1..segments.len().saturating_sub(1))
        .rfind(|&at| kind(at).is_some())
        .ok_or(NAMES_NOTHING)?;
    Ok((at, named(kind(at).unwrap_or_default(), segments[at + 1])?))
}

fn named(kind: &str, id: &str) -> Result<Target, &'static str> {
    let uuid = || Uuid::try_parse(id).or(Err(CUT_SHORT));
    match kind {
        "game" => uuid().map(Target::Game),
        "duel" => uuid().map(Target::Duel),
        "room" => uuid().map(Target::Room),
        "watch" if !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_alphanumeric()) => {
            Ok(Target::Watch(id.to_owned()))
        }
        "watch" => Err(CUT_SHORT),
        _ => Err(NAMES_NOTHING),
    }
}

/// Such as `5-8-0-1`: the pegs, the colors, whether those repeat, and whether the first may lead.
fn shape(text: &str) -> Option<PartialRules> {
    let numbers = text.split('-').map(|number| number.parse().ok()).collect::<Option<Vec<_>>>()?;
    let ([length, colors, repeats] | [length, colors, repeats, _]) = numbers[..] else {
        return None;
    };
    Some(PartialRules {
        length: Some(length),
        color_count: Some(colors),
        repeats: Some(repeats != 0),
        leading_zero: numbers.get(3).map(|&zero| zero != 0),
        ..PartialRules::default()
    })
}

pub fn without_login(url: &str) -> String {
    let (scheme, rest) = url.split_once("://").unwrap_or(("http", url));
    let host_ends = rest.find('/').unwrap_or(rest.len());
    format!("{scheme}://{}", &rest[rest[..host_ends].rfind('@').map_or(0, |at| at + 1)..])
}

#[cfg(test)]
mod tests {
    use super::*;

    const ID: &str = "6f1c2a9e-3b7d-4c55-9a41-0d8e5f7b2c13";

    fn read(text: &str) -> Result<(String, Target), &'static str> {
        text.replace("ID", ID).parse().map(|Link { server, target }| (server, target))
    }

    #[test]
    fn links_of_the_page_and_the_api_are_read_under_any_path() {
        let id = ID.parse().unwrap();
        let date = Some(jiff::civil::date(2026, 3, 1));
        let (length, color_count, repeats) = (Some(5), Some(8), Some(false));
        let shape = PartialRules { length, color_count, repeats, ..PartialRules::default() };
        let puzzle = Target::Daily { is_puzzle: true, date, shape };
        for (text, server, target) in [
            ("https://a.example/#/duel/ID", "https://a.example", Target::Duel(id)),
            (
                "<HTTPS://a.example/games/?from=chat#/room/ID>.",
                "https://a.example/games",
                Target::Room(id),
            ),
            ("“http://a.example/#/room/ID”:\u{200f}", "http://a.example", Target::Room(id)),
            ("localhost:8080/games/ID", "http://localhost:8080", Target::Game(id)),
            ("http://a.example/games/games/ID/guesses", "http://a.example/games", Target::Game(id)),
            ("http://a.example/games/ID/watch", "http://a.example", Target::Game(id)),
            ("http://games/watch/rooms/ID/players/3", "http://games/watch", Target::Room(id)),
            ("http://[::1]/watch/w12/events", "http://[::1]", Target::Watch("w12".into())),
            ("http://a.example/%23/game/ID", "http://a.example", Target::Game(id)),
            ("http://a.example#/puzzle/2026-03-01/5-8-0", "http://a.example", puzzle),
        ] {
            assert_eq!(read(text), Ok((server.into(), target)), "{text}");
        }
    }

    #[test]
    fn a_link_that_names_nothing_says_why() {
        for text in
            ["", "ID", "http://a.example/", "a.example/games", "a.example/#/", "a.example/#/x/ID"]
        {
            assert_eq!(read(text), Err(NAMES_NOTHING), "{text}");
        }
        for text in ["a/#/duel/6f1c2a9e", "a/rooms/7", "a/#/daily/03-01", "a/#/watch/..%2f"] {
            assert_eq!(read(text), Err(CUT_SHORT), "{text}");
        }
    }

    #[test]
    fn a_login_is_left_out() {
        assert_eq!(without_login("https://me:p@ss@a.example/@x"), "https://a.example/@x");
    }
}
