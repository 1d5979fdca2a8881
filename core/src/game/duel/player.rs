//! Who sits at a duel.

use std::fmt;

use crate::game::{Board, Code, Strategy, TokenHash};

#[derive(Clone, Debug, PartialEq)]
pub enum Identity {
    Person { name: Option<String>, token: TokenHash },
    Computer(Strategy),
}

#[derive(Clone, PartialEq)]
pub struct Player {
    pub identity: Identity,
    /// The code that the other player breaks.
    pub(super) secret: Code,
    /// This player's guesses at the other's code.
    pub board: Board,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Seat {
    Open,
    /// Kept for a player of the duel that this one is a rematch of.
    Reserved(Identity),
    Taken(Player),
}

impl Player {
    pub fn restore(identity: Identity, secret: Code, board: Board) -> Self {
        Self { identity, secret, board }
    }

    /// The secret whoever may see it, for the store alone.
    pub fn secret_to_store(&self) -> Code {
        self.secret
    }
}

/// Leaves out the secret, so that logging a duel spoils nothing.
impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Player");
        fields.field("identity", &self.identity).field("board", &self.board).finish_non_exhaustive()
    }
}

impl Identity {
    pub fn strategy(&self) -> Option<Strategy> {
        match self {
            Self::Computer(strategy) => Some(*strategy),
            Self::Person { .. } => None,
        }
    }
}

impl Seat {
    pub fn taken(identity: Identity, secret: Code) -> Self {
        Self::Taken(Player { identity, secret, board: Board::default() })
    }

    pub fn player(&self) -> Option<&Player> {
        match self {
            Self::Taken(player) => Some(player),
            Self::Open | Self::Reserved(_) => None,
        }
    }

    pub fn identity(&self) -> Option<&Identity> {
        match self {
            Self::Open => None,
            Self::Reserved(identity) | Self::Taken(Player { identity, .. }) => Some(identity),
        }
    }

    pub fn is_held_by(&self, offered: &TokenHash) -> bool {
        matches!(self.identity(), Some(Identity::Person { token, .. }) if token == offered)
    }
}
