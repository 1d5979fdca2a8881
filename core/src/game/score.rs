use std::fmt;

use super::{Code, MAX_COLORS, MAX_LENGTH};

/// How close a guess is to a secret.
///
/// ```
/// # use bulpgia_core as bulpgia;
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
    /// Two bits for each peg's mark, the first peg's lowest. Zero where there is none.
    marks: [u8; 3],
}

/// What one peg of a guess is told under [`Feedback::Marks`](super::Feedback::Marks).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// The secret has no copy of this color left.
    Miss,
    /// The right color in a wrong place.
    Pgia,
    /// The right color in the right place.
    Bul,
}

impl Mark {
    #[doc(hidden)]
    pub const ALL: [Self; 3] = [Self::Miss, Self::Pgia, Self::Bul];

    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Miss => "miss",
            Self::Pgia => "pgia",
            Self::Bul => "bul",
        }
    }
}

impl Score {
    /// A score as somebody reported it.
    pub const fn new(bul: u8, pgia: u8) -> Self {
        Self { bul, pgia, marks: [0; 3] }
    }

    /// A score with a mark for each peg, or `None` unless there are 1 to 10.
    pub fn marked(marks: &[Mark]) -> Option<Self> {
        (1..=MAX_LENGTH).contains(&marks.len()).then(|| Self::from_marks(marks.iter().copied()))
    }

    #[doc(hidden)]
    pub fn from_marks(marks: impl Iterator<Item = Mark>) -> Self {
        let (mut bul, mut pgia, mut bits) = (0, 0, 0u32);
        for (place, mark) in marks.enumerate() {
            bul += u8::from(mark == Mark::Bul);
            pgia += u8::from(mark == Mark::Pgia);
            bits |= (mark as u32 + 1) << (2 * place);
        }
        let [low, middle, high, _] = bits.to_le_bytes();
        Self { bul, pgia, marks: [low, middle, high] }
    }

    /// Each peg's mark, from the first. There are none unless the rules' feedback is marks.
    pub fn marks(self) -> impl Iterator<Item = Mark> + Clone {
        let [low, middle, high] = self.marks;
        let bits = u32::from_le_bytes([low, middle, high, 0]) as usize;
        (0..MAX_LENGTH)
            .map_while(move |place| Some(Mark::ALL[(bits >> (2 * place) & 3).checked_sub(1)?]))
    }

    pub(super) fn with_pgia_first(self, guess: Code) -> Self {
        if self.marks().count() != guess.pegs().len() {
            return self;
        }
        let pegs = || self.marks().zip(guess.pegs().iter().map(|&color| usize::from(color)));
        let mut left = [0; MAX_COLORS];
        pegs().for_each(|(mark, color)| left[color] += u8::from(mark == Mark::Pgia));
        Self::from_marks(pegs().map(|(mark, color)| match mark {
            Mark::Bul => Mark::Bul,
            _ if left[color] == 0 => Mark::Miss,
            _ => {
                left[color] -= 1;
                Mark::Pgia
            }
        }))
    }

    /// Counts the bul and pgia of `guess` against `secret`. Swapping the two changes nothing.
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
        Self::new(bul, shared - bul)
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
        match self.marks().map(Mark::name).collect::<Vec<_>>().join(" ") {
            marks if marks.is_empty() => write!(f, "{} bul, {} pgia", self.bul, self.pgia),
            marks => f.write_str(&marks),
        }
    }
}
