use std::time::Duration;

use crate::game::duel::DuelError;
use crate::game::room::RoomError;
use crate::game::{CodeError, GuessError};
use crate::solver::SolveError;
use crate::store::StoreError;

#[derive(Clone, Debug, thiserror::Error)]
pub enum ServiceError {
    #[error(
        "No game has this id. It may have expired or been deleted. Start one with POST /games."
    )]
    GameNotFound,
    #[error("No duel has this id. It may have expired. Start one with POST /duels.")]
    DuelNotFound,
    #[error("No room has this id. It may have expired or been deleted. Open one with POST /rooms.")]
    RoomNotFound,
    #[error("That game is still being played. Finish it or resign first.")]
    GameNotOver,
    #[error("That day's code is not out yet. Ask for a date up to tomorrow in UTC.")]
    DateTooLate,
    #[error("The solver is busy. Try again in a moment.")]
    Busy,
    /// With how long until it has refilled enough.
    #[error("a client has used its share of the store")]
    ShareUsed(Duration),
    #[error("a search panicked")]
    SearchPanicked,
    #[error(transparent)]
    Secret(CodeError),
    #[error(transparent)]
    Guess(#[from] GuessError),
    #[error(transparent)]
    Duel(#[from] DuelError),
    #[error(transparent)]
    Room(#[from] RoomError),
    #[error(transparent)]
    Solve(#[from] SolveError),
    #[error(transparent)]
    Store(#[from] StoreError),
}
