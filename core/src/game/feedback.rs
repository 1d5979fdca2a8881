//! What a guess is told. All else asks the rules' [`Feedback`], and never scores by itself.

use super::{Code, MAX_LENGTH, Mark, Score, Turn};

/// What each guess is told about the secret.
///
/// ```
/// # use bulpgia_core as bulpgia;
/// use bulpgia::{Feedback, Mark::*, Rules, Score};
///
/// let rules = Rules::default();
/// let (secret, guess) = (rules.parse("red blue blue green")?, rules.parse("blue blue red blue")?);
/// assert_eq!(Some(Feedback::Marks.score(secret, guess)), Score::marked(&[Pgia, Bul, Pgia, Miss]));
/// assert_eq!(Feedback::Bul.score(secret, guess), Score::new(1, 0));
/// # Ok::<(), bulpgia::CodeError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Feedback {
    /// How many bul, and how many pgia.
    #[default]
    Counts,
    /// Also a [`Mark`] for each peg. Every bul is given first, and then pgia from the first peg on,
    /// while the secret has unmatched copies of that color.
    Marks,
    /// Only how many bul. Pgia is always 0.
    Bul,
}

/// A score as an index below `Feedback::outcome_limit`, for counting codes by their score.
pub type Outcome = u16;

const COUNTS: u16 = MAX_LENGTH as u16 + 1;

impl Feedback {
    #[doc(hidden)]
    pub const ALL: [Self; 3] = [Self::Counts, Self::Marks, Self::Bul];

    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Counts => "counts",
            Self::Marks => "marks",
            Self::Bul => "bul",
        }
    }

    /// What `guess` is told against `secret`.
    pub fn score(self, secret: Code, guess: Code) -> Score {
        match self {
            Self::Counts => Score::of(secret, guess),
            Self::Marks => Score::from_marks(marks(&secret, &guess)),
            Self::Bul => {
                Score::new(pairs(&secret, &guess).filter(|(a, b)| a == b).count() as u8, 0)
            }
        }
    }

    pub(crate) fn turn(self, secret: Code, guess: Code) -> Turn {
        Turn::scored(guess, self.score(secret, guess))
    }

    /// Whether `code`, as the secret, would have given `turn` its score.
    pub(crate) fn allows(self, turn: &Turn, code: Code) -> bool {
        self.score(code, turn.guess()) == turn.score()
    }

    /// The index of the first of `turns` that rules `code` out.
    #[doc(hidden)]
    pub fn first_conflict(self, turns: &[Turn], code: Code) -> Option<usize> {
        turns.iter().position(|turn| !self.allows(turn, code))
    }

    pub(crate) fn fits(self, turns: &[Turn], code: Code) -> bool {
        self.first_conflict(turns, code).is_none()
    }

    /// Whether any two codes of `length` pegs give `score`.
    #[doc(hidden)]
    pub fn can_give(self, score: Score, length: usize) -> bool {
        let (bul, pgia) = (usize::from(score.bul()), usize::from(score.pgia()));
        let marked = if self == Self::Marks { length } else { 0 };
        // A lone misplaced peg has nowhere to go.
        let can_count = bul + pgia <= length && !(bul + 1 == length && pgia == 1);
        can_count && score.marks().count() == marked && (self != Self::Bul || pgia == 0)
    }

    #[inline]
    pub(crate) fn outcome(self, secret: Code, guess: Code) -> Outcome {
        match self {
            Self::Marks => {
                marks(&secret, &guess).fold(0, |outcome, mark| outcome * 3 + mark as u16)
            }
            Self::Counts | Self::Bul => {
                let score = self.score(secret, guess);
                u16::from(score.bul()) * COUNTS + u16::from(score.pgia())
            }
        }
    }

    /// The last outcome is the winning one.
    pub(crate) fn outcome_limit(self, length: usize) -> usize {
        match self {
            Self::Marks => 3usize.pow(length as u32),
            Self::Counts | Self::Bul => length * usize::from(COUNTS) + 1,
        }
    }
}

fn pairs(secret: &Code, guess: &Code) -> impl Iterator<Item = (u8, u8)> {
    secret.pegs().iter().copied().zip(guess.pegs().iter().copied())
}

/// Without branches, because the solver asks for millions, and no mark can be predicted.
#[inline]
fn marks(secret: &Code, guess: &Code) -> impl Iterator<Item = Mark> {
    // Four bits count each color.
    let mut unmatched: u64 = pairs(secret, guess)
        .map(|(hidden, guessed)| u64::from(hidden != guessed) << (4 * hidden))
        .sum();
    pairs(secret, guess).map(move |(hidden, guessed)| {
        let is_bul = hidden == guessed;
        let is_pgia = !is_bul & (unmatched >> (4 * guessed) & 15 != 0);
        unmatched -= u64::from(is_pgia) << (4 * guessed);
        Mark::ALL[2 * usize::from(is_bul) + usize::from(is_pgia)]
    })
}
