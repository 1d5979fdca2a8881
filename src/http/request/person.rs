//! What a person says of themselves: a name, and a token or key of their own.

use std::ops::RangeInclusive;

use uuid::Uuid;

use super::Bearer;
use crate::api::{ErrorCode, ErrorReason, Problem};
use crate::game::TokenHash;
use crate::game::notation::is_invisible;
use crate::service::Key;

const MAX_NAME_CHARS: usize = 64;
const TOKEN_CHARS: RangeInclusive<usize> = 16..=128;

/// A name that would show as a blank is none.
pub fn read_name(sent: Option<String>, field: &str) -> Result<Option<String>, Problem> {
    let chars = sent.as_ref().map_or(0, |name| name.chars().count());
    if chars > MAX_NAME_CHARS {
        let detail = format!("'{field}' is longer than 64 characters. Shorten it.");
        let problem = Problem::invalid(field, ErrorReason::WrongSize, detail);
        return Err(problem.within(0..=MAX_NAME_CHARS).actual(chars));
    }
    Ok(sent.filter(|name| !name.chars().all(is_blank)))
}

/// The last is the empty Braille cell.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || c.is_control() || is_invisible(c) || c == '\u{2800}'
}

/// The token that was sent, or else a new one.
pub fn read_token(sent: Option<String>) -> Result<Bearer, Problem> {
    let token = sent.unwrap_or_else(|| format!("{:032x}", rand::random::<u128>()));
    token_like(token, "token").map(Bearer::of)
}

pub fn read_key(sent: Option<String>) -> Result<Option<Key>, Problem> {
    sent.map(|key| token_like(key, "key").map(Key)).transpose()
}

/// `text`, if it is written as a token is. The error never quotes it.
pub fn token_like(text: String, field: &str) -> Result<String, Problem> {
    let reason = if !text.bytes().all(|byte| byte.is_ascii_graphic()) {
        ErrorReason::BadCharacter
    } else if !TOKEN_CHARS.contains(&text.len()) {
        ErrorReason::WrongSize
    } else {
        return Ok(text);
    };
    let detail =
        format!("'{field}' must be 16 to 128 ASCII characters without spaces, or left out.");
    Err(Problem::invalid(field, reason, detail).within(TOKEN_CHARS))
}

/// Who opens a duel or a room. Without a key they always have a token.
pub struct Creator {
    pub key: Option<Key>,
    token: Option<String>,
}

impl Creator {
    pub fn read(key: Option<String>, token: Option<String>) -> Result<Self, Problem> {
        let key = read_key(key)?;
        let token = (token.is_some() || key.is_none()).then(|| read_token(token)).transpose()?;
        Ok(Self { key, token: token.map(|bearer| bearer.1) })
    }

    /// For a new record.
    pub fn token_hash(&self, id: Uuid) -> TokenHash {
        TokenHash::of(&self.tokens(id).next().unwrap_or_default())
    }

    /// The token that the record was made with, by this request or an earlier one with the key.
    pub fn token(
        &self,
        id: Uuid,
        is_owner: impl Fn(&TokenHash) -> bool,
    ) -> Result<String, Problem> {
        self.tokens(id).find(|token| is_owner(&TokenHash::of(token))).ok_or_else(|| {
            let detail =
                "The first request with this key had a 'token'. Send the same one with it.";
            Problem::new(ErrorCode::Unauthorized, detail).field("token")
        })
    }

    fn tokens(&self, id: Uuid) -> impl Iterator<Item = String> {
        self.token.clone().into_iter().chain(self.key.iter().map(move |key| key.token_for(id)))
    }
}
