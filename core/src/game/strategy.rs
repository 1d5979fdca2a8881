/// How the computer chooses its guesses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Strategy {
    /// Fewest guesses on average.
    #[default]
    Best,
    /// Knuth's: the guess whose worst score leaves the fewest codes.
    Minimax,
    /// The first code that fits, in palette order.
    Simple,
}

impl Strategy {
    #[doc(hidden)]
    pub const ALL: [Self; 3] = [Self::Best, Self::Minimax, Self::Simple];

    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Minimax => "minimax",
            Self::Simple => "simple",
        }
    }
}
