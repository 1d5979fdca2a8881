//! Draws secrets, uniformly over all that the rules allow.

use hmac::{Hmac, KeyInit, Mac};
use jiff::civil::Date;
use rand::{Rng, RngExt};
use sha2::{Digest, Sha256};

use super::{Code, Rules};

pub const MAX_SEED_BYTES: usize = 256;

pub fn random(rules: &Rules, rng: &mut impl Rng) -> Code {
    numbered(rules, rng.random_range(0..rules.code_count()))
}

/// The same for every server and release: `docs/api.md` gives the recipe, and tests pin it.
pub fn seeded(rules: &Rules, seed: &str) -> Code {
    derived(rules, b"bulpgia seed 1", seed.as_bytes())
}

/// Unpredictable without `key`, and under a label of its own, so that no seed reproduces it.
pub fn daily(rules: &Rules, key: &str, date: Date) -> Code {
    let mac =
        Hmac::<Sha256>::new_from_slice(key.as_bytes()).expect("HMAC takes a key of any length");
    let tag = mac.chain_update(date.to_string()).finalize().into_bytes();
    derived(rules, b"bulpgia daily 1", &tag)
}

/// The code at `index` in palette order.
pub fn numbered(rules: &Rules, index: u64) -> Code {
    nth_code(rules.length(), rules.palette().size(), rules.repeats(), index)
}

/// The code at `index` among all of `length` pegs and `colors` colors, in palette order.
pub fn nth_code(length: usize, colors: usize, repeats: bool, mut index: u64) -> Code {
    let mut choices = [0; super::MAX_LENGTH];
    for place in (0..length).rev() {
        let open = if repeats { colors } else { colors - place } as u64;
        choices[place] = (index % open) as u8;
        index /= open;
    }
    if !repeats {
        // A choice counts among the unused colors, so it steps over those taken to its left.
        for place in (0..length).rev() {
            for later in place + 1..length {
                choices[later] += u8::from(choices[later] >= choices[place]);
            }
        }
    }
    Code::from_fn(length, |place| choices[place])
}

/// Reducing 128 bits to at most 2^40 codes favors none by more than 2^-88.
fn derived(rules: &Rules, label: &[u8], material: &[u8]) -> Code {
    let board = [0, rules.length() as u8, rules.palette().size() as u8, u8::from(rules.repeats())];
    let hash =
        Sha256::new().chain_update(label).chain_update(board).chain_update(material).finalize();
    let number = hash[..16].iter().fold(0, |number, &byte| number << 8 | u128::from(byte));
    numbered(rules, (number % u128::from(rules.code_count())) as u64)
}
