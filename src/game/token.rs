//! What proves who a player or a host is.

use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

/// The SHA-256 of a player's token. The token itself is never kept.
#[derive(Clone, Copy, Debug)]
pub struct TokenHash(pub [u8; 32]);

impl TokenHash {
    pub fn of(token: &str) -> Self {
        Self(Sha256::digest(token).into())
    }

    pub fn to_hex(self) -> String {
        let half = |bytes: &[u8; 16]| format!("{:032x}", u128::from_be_bytes(*bytes));
        self.0.as_chunks().0.iter().map(half).collect()
    }

    pub fn from_hex(hex: &str) -> Option<Self> {
        let half = |hex: &str| Some(u128::from_str_radix(hex, 16).ok()?.to_be_bytes());
        let (high, low) = hex.split_at_checked(32).filter(|(_, low)| low.len() == 32)?;
        [half(high)?, half(low)?].concat().try_into().ok().map(Self)
    }
}

/// Compares in constant time.
impl PartialEq for TokenHash {
    fn eq(&self, other: &Self) -> bool {
        self.0.ct_eq(&other.0).into()
    }
}
