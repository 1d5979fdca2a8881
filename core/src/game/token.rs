//! What proves who a player or a host is.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

/// The SHA-256 of a player's token. The token itself is never kept.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct TokenHash(pub [u8; 32]);

impl TokenHash {
    pub fn of(token: &str) -> Self {
        Self(Sha256::digest(token).into())
    }
}

/// In hex, as it is stored.
impl From<TokenHash> for String {
    fn from(hash: TokenHash) -> Self {
        let half = |bytes: &[u8; 16]| format!("{:032x}", u128::from_be_bytes(*bytes));
        hash.0.as_chunks().0.iter().map(half).collect()
    }
}

impl TryFrom<String> for TokenHash {
    type Error = &'static str;

    fn try_from(hex: String) -> Result<Self, Self::Error> {
        let half = |hex: &str| Some(u128::from_str_radix(hex, 16).ok()?.to_be_bytes());
        let halves = hex.split_at_checked(32).filter(|(_, low)| low.len() == 32);
        let bytes =
            halves.and_then(|(high, low)| [half(high)?, half(low)?].concat().try_into().ok());
        bytes.map(Self).ok_or("not 64 hex digits")
    }
}

/// Compares in constant time.
impl PartialEq for TokenHash {
    fn eq(&self, other: &Self) -> bool {
        self.0.ct_eq(&other.0).into()
    }
}
