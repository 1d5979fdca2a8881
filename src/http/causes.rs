//! Which problem each error of the layers below becomes.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use super::problem::{ErrorCode, Problem};
use crate::clock;
use crate::game::duel::DuelError;
use crate::game::{CodeError, GuessError, RulesError};
use crate::service::ServiceError;
use crate::solver::SolveError;
use crate::store::StoreError;

impl From<ServiceError> for Problem {
    fn from(error: ServiceError) -> Self {
        match error {
            ServiceError::GameNotFound => Self::new(ErrorCode::GameNotFound, error),
            ServiceError::DuelNotFound => Self::new(ErrorCode::DuelNotFound, error),
            ServiceError::GameNotOver => Self::new(ErrorCode::GameNotOver, error),
            ServiceError::DateTooLate => Self::invalid("daily", error),
            ServiceError::Busy => Self::new(ErrorCode::Busy, error),
            ServiceError::SearchPanicked => Self::internal(error),
            ServiceError::Secret(cause) => Self::from(cause).field("secret"),
            ServiceError::Guess(cause) => cause.into(),
            ServiceError::Duel(cause) => cause.into(),
            ServiceError::Solve(cause) => cause.into(),
            ServiceError::Store(cause) => cause.into(),
        }
    }
}

impl From<RulesError> for Problem {
    fn from(error: RulesError) -> Self {
        Self::new(ErrorCode::InvalidRules, &error).field(error.field())
    }
}

impl From<CodeError> for Problem {
    fn from(error: CodeError) -> Self {
        let detail = error.to_string();
        let problem = |code| Self::new(code, detail);
        match error {
            CodeError::WrongLength { .. } => problem(ErrorCode::WrongLength),
            CodeError::ShortNumber { value, .. } => problem(ErrorCode::WrongLength).value(value),
            CodeError::UnknownColor { position, value, .. } => {
                problem(ErrorCode::UnknownColor).position(position).value(value)
            }
            CodeError::AmbiguousColor { position, value, matches } => {
                problem(ErrorCode::AmbiguousColor).position(position).value(value).matches(matches)
            }
            CodeError::ColorOrAnd { position, value, color } => problem(ErrorCode::AmbiguousColor)
                .position(position)
                .value(value)
                .matches(vec![color]),
            CodeError::AmbiguousSplit { value } => problem(ErrorCode::AmbiguousColor).value(value),
            CodeError::NumberForColor { position, value, .. } => {
                problem(ErrorCode::AmbiguousColor).position(position).value(value)
            }
            CodeError::RepeatedColor { position, value } => {
                problem(ErrorCode::RepeatedColor).position(position).value(value)
            }
        }
    }
}

impl From<GuessError> for Problem {
    fn from(error: GuessError) -> Self {
        match error {
            GuessError::Code(cause) => Self::from(cause).field("guess"),
            GuessError::GameOver => Self::new(ErrorCode::GameOver, error),
            GuessError::HardMode { turn, .. } => {
                Self::new(ErrorCode::HardMode, error).field("guess").turn(turn)
            }
            GuessError::TurnConflict { turn, expected_turn } => {
                Self::new(ErrorCode::TurnConflict, error)
                    .field("turn")
                    .turn(turn)
                    .expected_turn(expected_turn)
            }
        }
    }
}

impl From<DuelError> for Problem {
    fn from(error: DuelError) -> Self {
        let code = match error {
            DuelError::Guess(cause) => return cause.into(),
            DuelError::Unauthorized => ErrorCode::Unauthorized,
            DuelError::Full => ErrorCode::DuelFull,
            DuelError::NotStarted | DuelError::Cancelled => ErrorCode::DuelNotStarted,
            DuelError::AlreadyGuessed => ErrorCode::AlreadyGuessed,
            DuelError::Over => ErrorCode::GameOver,
            DuelError::NotOver => ErrorCode::GameNotOver,
        };
        Self::new(code, error)
    }
}

impl From<SolveError> for Problem {
    fn from(error: SolveError) -> Self {
        match &error {
            SolveError::TooManyTurns => Self::invalid("guesses", error),
            SolveError::BadGuess { turn, cause } => {
                Self::from(cause.clone()).field("guesses").turn(*turn).detail(error)
            }
            &SolveError::ImpossibleScore { turn, .. } | &SolveError::Contradiction { turn } => {
                Self::new(ErrorCode::Contradiction, error).field("guesses").turn(turn)
            }
            SolveError::TooComplex | SolveError::TooLarge { .. } => {
                Self::new(ErrorCode::TooComplex, error)
            }
        }
    }
}

impl From<StoreError> for Problem {
    fn from(error: StoreError) -> Self {
        let detail = match error {
            StoreError::AtLimit => {
                let detail = "The server holds as many games as it may. Try again later, or delete a game that you have finished.";
                return Self::new(ErrorCode::ServerFull, detail);
            }
            StoreError::Unreadable(cause) => return Self::internal(cause),
            StoreError::OutOfSpace => {
                "The store is full, so this changed nothing. Try again later."
            }
            StoreError::Unavailable(_) => {
                "The store did not take the request. A move may still have applied: send it again with its turn."
            }
        };
        warn_now_and_then(&error);
        Self::new(ErrorCode::StoreUnavailable, detail)
    }
}

/// An outage fails every request, and one line a second says as much.
fn warn_now_and_then(error: &StoreError) {
    static LAST_SECOND: AtomicI64 = AtomicI64::new(0);
    let second = clock::now().millis() / 1000;
    if LAST_SECOND.swap(second, Relaxed) != second {
        tracing::warn!("store error: {error}");
    }
}
