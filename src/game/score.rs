use std::fmt;

use super::{Code, MAX_COLORS};

/// How close a guess is to a secret.
///
/// ```
/// use bulpgia::{Rules, Score};
///
/// let rules = Rules::default();
/// let score = Score::of(rules.parse("r r pi pi")?, rules.parse("r r r pi")?);
/// assert_eq!((score.bul(), score.pgia()), (3, 0));
/// # Ok::<(), bulpgia::CodeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score {
    bul: u8,
    pgia: u8,
}

impl Score {
    /// A score as somebody reported it.
    pub const fn new(bul: u8, pgia: u8) -> Self {
        Self { bul, pgia }
    }

    /// Scores `guess` against `secret`. Swapping the two changes nothing.
    pub fn of(secret: Code, guess: Code) -> Self {
        let mut unclaimed = [0u8; MAX_COLORS];
        let mut bul = 0;
        for (&hidden, &guessed) in secret.pegs().iter().zip(guess.pegs()) {
            bul += u8::from(hidden == guessed);
            unclaimed[usize::from(hidden)] += 1;
        }
        let mut shared = 0;
        for &guessed in guess.pegs() {
            let left = &mut unclaimed[usize::from(guessed)];
            shared += u8::from(*left > 0);
            *left = left.saturating_sub(1);
        }
        Self { bul, pgia: shared - bul }
    }

    /// Pegs of the right color in the right place.
    pub const fn bul(self) -> u8 {
        self.bul
    }

    /// Pegs of a right color in a wrong place.
    pub const fn pgia(self) -> u8 {
        self.pgia
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bul, {} pgia", self.bul, self.pgia)
    }
}
