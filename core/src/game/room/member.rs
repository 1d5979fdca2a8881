use std::time::Duration;

use rand::{Rng, RngExt};

use super::Room;
use crate::game::{Game, Moment, TokenHash};

pub const SALT_BYTES: usize = 3;
pub type Salt = [u8; SALT_BYTES];

/// One player of a room. [`Room::game_of`](super::Room::game_of) gives their game as it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub number: u16,
    pub name: Option<String>,
    /// `None` for the result that a room was made from.
    pub token: Option<TokenHash>,
    /// Goes into the game's id, so that no earlier holder of this number has it. Format 3 had none.
    pub salt: Option<Salt>,
    pub game: Game,
    /// Counts the changes to `game`, from 1.
    pub version: u64,
    pub joined_at: Moment,
    pub changed_at: Moment,
    /// How long the game took, if the player ended it.
    pub took: Option<Duration>,
    /// The game is gone, and the standing stays.
    pub deleted: bool,
    /// From the rounds that they were kept through.
    pub earlier_points: u32,
}

impl Member {
    pub fn new(
        room: &Room,
        number: u16,
        name: Option<String>,
        token: Option<TokenHash>,
        now: Moment,
        rng: &mut impl Rng,
    ) -> Self {
        Self {
            number,
            name,
            token,
            salt: Some(rng.random()),
            game: if room.has_own_codes { room.blank.shuffled(rng) } else { room.blank.clone() },
            version: 1,
            joined_at: now,
            changed_at: now,
            took: None,
            deleted: false,
            earlier_points: 0,
        }
    }

    /// In this round. A win is worth more for each guess to spare, and less for each hint.
    pub fn points(&self) -> u32 {
        let game = &self.game;
        if !game.board().cracked() {
            return 0;
        }
        let spare = game.rules().max_guesses().saturating_sub(game.turns().len()) as u32;
        spare.saturating_sub(game.hints_used().into()) + 1
    }

    pub fn total_points(&self) -> u32 {
        self.earlier_points.saturating_add(self.points())
    }

    /// Whether the room still waits for this player.
    pub fn is_playing(&self) -> bool {
        !self.game.is_over()
    }
}
