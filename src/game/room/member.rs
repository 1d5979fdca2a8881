use std::time::Duration;

use crate::game::{Game, Moment, TokenHash};

/// One player of a room. [`Room::game_of`](super::Room::game_of) gives their game as it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub number: u16,
    pub name: Option<String>,
    /// `None` for the result that a room was made from.
    pub token: Option<TokenHash>,
    pub game: Game,
    /// Counts the changes to `game`, from 1.
    pub version: u64,
    pub joined_at: Moment,
    pub changed_at: Moment,
    /// How long the game took, if the player ended it.
    pub took: Option<Duration>,
    /// The game is gone, and the standing stays.
    pub deleted: bool,
}

impl Member {
    /// Whether the room still waits for this player.
    pub fn is_playing(&self) -> bool {
        !self.game.is_over()
    }
}
