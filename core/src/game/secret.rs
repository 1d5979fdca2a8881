//! Draws secrets, uniformly over all that the rules allow.

use hmac::{Hmac, KeyInit, Mac};
use jiff::civil::Date;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};
use sha2::{Digest, Sha256};

use super::{Code, Rules};

pub const MAX_SEED_BYTES: usize = 256;

pub fn random(rules: &Rules, rng: &mut impl Rng) -> Code {
    numbered(rules, rng.random_range(0..rules.code_count()))
}

/// `code` with its colors and places shuffled: any secret that repeats colors as it does, all equally likely.
pub fn shuffled(rules: &Rules, code: Code, rng: &mut impl Rng) -> Code {
    let (mut colors, mut pegs) =
        (Vec::from_iter(0..rules.palette().size() as u8), code.pegs().to_vec());
    // Only a leading zero can be refused, and at most half of the draws have one.
    loop {
        colors.shuffle(rng);
        pegs.shuffle(rng);
        let drawn = Code::from_fn(pegs.len(), |place| colors[usize::from(pegs[place])]);
        if let Ok(secret) = rules.check_secret(drawn) {
            return secret;
        }
    }
}

/// What a secret is derived from. Each has labels of its own, so that no seed gives a daily code,
/// and no puzzle a plain game's. `docs/internals.md` gives the recipe, and tests pin it.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    /// The same for every server and release.
    Seed(&'a str),
    /// Unpredictable without `key`.
    Daily { key: &'a str, date: Date },
}

impl Source<'_> {
    pub fn secret(self, rules: &Rules) -> Code {
        self.derive(rules, "").0
    }

    /// A puzzle's secret, and the salt of its clues.
    pub fn puzzle(self, rules: &Rules) -> (Code, u64) {
        self.derive(rules, " puzzle")
    }

    /// Reducing 128 bits to at most 2^40 codes favors none by more than 2^-88.
    fn derive(self, rules: &Rules, purpose: &str) -> (Code, u64) {
        let (kind, material) = match self {
            Self::Seed(seed) => ("seed", seed.as_bytes().to_vec()),
            Self::Daily { key, date } => {
                let mac = Hmac::<Sha256>::new_from_slice(key.as_bytes())
                    .expect("HMAC takes a key of any length");
                ("daily", mac.chain_update(date.to_string()).finalize().into_bytes().to_vec())
            }
        };
        let variant = u8::from(!rules.leading_zero());
        let board = [
            variant,
            rules.length() as u8,
            rules.palette().size() as u8,
            u8::from(rules.repeats()),
        ];
        let label = format!("bulpgia {kind}{purpose} 1");
        let hash =
            Sha256::new_with_prefix(label).chain_update(board).chain_update(material).finalize();
        let number =
            |bytes: &[u8]| bytes.iter().fold(0, |number, &byte| number << 8 | u128::from(byte));
        let index = number(&hash[..16]) % u128::from(rules.code_count());
        (numbered(rules, index as u64), number(&hash[16..24]) as u64)
    }
}

pub fn seeded(rules: &Rules, seed: &str) -> Code {
    Source::Seed(seed).secret(rules)
}

/// The secret at `index` in palette order.
pub fn numbered(rules: &Rules, index: u64) -> Code {
    nth_code(rules.length(), rules.palette().size(), rules.repeats(), rules.codes_skipped() + index)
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
