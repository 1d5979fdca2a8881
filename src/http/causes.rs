//! Which problem each error of the layers below becomes.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use crate::api::ErrorReason::*;
use crate::api::{Amount, ErrorCode, Limit, Problem};
use crate::clock::Clock;
use crate::game::duel::DuelError;
use crate::game::room::RoomError;
use crate::game::{
    CodeError, GuessError, MAX_COLORS, MAX_GUESSES, MAX_NAME_CHARS, RulesError, RulesFault,
};
use crate::service::{RECORDS_A_DAY, ServiceError};
use crate::solver::SolveError;
use crate::store::{DURABLE_RESULTS, StoreError};
use crate::text::excerpt;

impl From<ServiceError> for Problem {
    fn from(error: ServiceError) -> Self {
        match error {
            ServiceError::GameNotFound => Self::new(ErrorCode::GameNotFound, error),
            ServiceError::DuelNotFound => Self::new(ErrorCode::DuelNotFound, error),
            ServiceError::RoomNotFound => Self::new(ErrorCode::RoomNotFound, error),
            ServiceError::GameNotOver => Self::new(ErrorCode::GameNotOver, error),
            ServiceError::DateTooLate => Self::invalid("daily", NotOutYet, error),
            ServiceError::Busy => Self::new(ErrorCode::Busy, error),
            ServiceError::ShareUsed(wait) => {
                let detail = format!(
                    "The server is more than half full, so one address may add {RECORDS_A_DAY} games, rooms and players a day. Try again in {} s.",
                    wait.as_secs() + 1
                );
                Self::new(ErrorCode::RateLimited, detail)
                    .retry_after(wait)
                    .limit(Limit::ShareOfStore)
            }
            ServiceError::SearchPanicked => Self::internal(error),
            ServiceError::Secret(cause) => Self::from(cause).field("secret"),
            ServiceError::Guess(cause) => cause.into(),
            ServiceError::Duel(cause) => cause.into(),
            ServiceError::Room(cause) => cause.into(),
            ServiceError::Solve(cause) => cause.into(),
            ServiceError::Store(cause) => cause.into(),
        }
    }
}

impl From<RulesError> for Problem {
    fn from(error: RulesError) -> Self {
        let problem = Self::new(ErrorCode::InvalidRules, &error).field(error.field());
        match error.0 {
            RulesFault::OutOfRange { max, .. } => problem.reason(OutOfRange).within(1..=max),
            RulesFault::ColorCount => problem.reason(OutOfRange).within(2..=MAX_COLORS),
            RulesFault::MoreThanListed { listed, .. } => {
                problem.reason(OutOfRange).within(2..=listed)
            }
            RulesFault::LongName(name) => {
                problem.reason(WrongSize).value(excerpt(&name)).within(1..=MAX_NAME_CHARS)
            }
            RulesFault::SeparatorInName(name) | RulesFault::ControlInName(name) => {
                problem.reason(BadCharacter).value(name)
            }
            RulesFault::BlankName(name) => problem.reason(Blank).value(name),
            RulesFault::Twins(first, second) => {
                problem.reason(Duplicate).value(second).conflicts_with(first)
            }
            RulesFault::TooFewColors { colors, length } => {
                problem.reason(TooFewColors).within(1..=colors).actual(length)
            }
            RulesFault::Unguessable => problem.reason(Unguessable).conflicts_with("repeats"),
        }
    }
}

impl From<CodeError> for Problem {
    fn from(error: CodeError) -> Self {
        let detail = error.to_string();
        let problem = |code| Self::new(code, &detail);
        let ambiguous = |value: String, matches: Vec<String>| {
            problem(ErrorCode::AmbiguousColor).value(value).matches(matches)
        };
        match error {
            CodeError::TwoCodes { length } => {
                problem(ErrorCode::WrongLength).reason(TwoCodes).expected(length).actual(2 * length)
            }
            CodeError::WrongLength { expected, found, .. } => {
                problem(ErrorCode::WrongLength).expected(expected).actual(found)
            }
            CodeError::ShortNumber { expected, value } => {
                let problem = problem(ErrorCode::WrongLength).reason(LeadingZero);
                problem.expected(expected).actual(value.len()).value(value)
            }
            CodeError::UnknownColor { position, value, colors, near, .. } => {
                let problem = problem(ErrorCode::UnknownColor)
                    .position(position)
                    .value(value)
                    .allowed(colors);
                if near.is_empty() { problem } else { problem.matches(near) }
            }
            CodeError::AmbiguousColor { position, value, matches, .. } => {
                ambiguous(value, matches).position(position)
            }
            CodeError::ColorOrAnd { position, value, color } => {
                ambiguous(value, vec![color]).position(position).reason(ColorOrAnd)
            }
            CodeError::AmbiguousSplit { value, matches } => {
                ambiguous(value, matches).reason(AmbiguousSplit)
            }
            CodeError::NumberForColor { position, value, colors, .. } => {
                let matches = numbered_colors(&value, &colors);
                ambiguous(value, matches).position(position).reason(NumberForColor).allowed(colors)
            }
            CodeError::StartsWithZero { value } => {
                let problem = problem(ErrorCode::InvalidRequest).reason(StartsWithZero);
                problem.position(0_usize).value(value)
            }
            CodeError::RepeatedColor { position, value } => {
                problem(ErrorCode::RepeatedColor).position(position).value(value)
            }
        }
    }
}

/// The colors that `number` is, counted from 1 and from 0. If it is neither it could be any.
fn numbered_colors(number: &str, colors: &[String]) -> Vec<String> {
    match number.parse::<usize>() {
        Ok(number) if number <= colors.len() => {
            colors[number.saturating_sub(1)..colors.len().min(number + 1)].to_vec()
        }
        _ => colors.to_vec(),
    }
}

impl From<GuessError> for Problem {
    fn from(error: GuessError) -> Self {
        match error {
            GuessError::Code(cause) => Self::from(cause).field("guess"),
            GuessError::GameOver => Self::new(ErrorCode::GameOver, error),
            GuessError::HardMode { turn, scored, would_score } => {
                let problem = Self::new(ErrorCode::HardMode, error).field("guess").turn(turn);
                problem.expected(scored).actual(would_score)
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
            DuelError::Full | DuelError::TooLateToCancel => ErrorCode::DuelFull,
            DuelError::NotStarted | DuelError::Cancelled => ErrorCode::DuelNotStarted,
            DuelError::AlreadyGuessed => ErrorCode::AlreadyGuessed,
            DuelError::Over => ErrorCode::GameOver,
            DuelError::NotOver => ErrorCode::GameNotOver,
        };
        Self::new(code, error)
    }
}

impl From<RoomError> for Problem {
    fn from(error: RoomError) -> Self {
        let code = match error {
            RoomError::NotHost
            | RoomError::UnknownToken
            | RoomError::NotInvited
            | RoomError::Removed => ErrorCode::Unauthorized,
            RoomError::TokenTaken => return Self::conflict("token", "player", error),
            RoomError::NoSuchPlayer => ErrorCode::PlayerNotFound,
            RoomError::GameGone => return ServiceError::GameNotFound.into(),
            RoomError::Full => ErrorCode::RoomFull,
            RoomError::Shut | RoomError::Finished => ErrorCode::RoomClosed,
            RoomError::NotStarted => ErrorCode::RoomNotStarted,
            RoomError::NotFinished => ErrorCode::GameNotOver,
            RoomError::HintsOff => ErrorCode::HintsOff,
        };
        Self::new(code, error)
    }
}

impl From<SolveError> for Problem {
    fn from(error: SolveError) -> Self {
        match &error {
            SolveError::TooManyTurns => {
                Self::invalid("guesses", WrongSize, error).within(0..=MAX_GUESSES)
            }
            SolveError::BadGuess { turn, cause } => {
                Self::from(cause.clone()).field("guesses").turn(*turn).detail(error)
            }
            &SolveError::ImpossibleScore { turn, score, length, ref suspects } => {
                let problem = contradiction(&error, turn, suspects).reason(ImpossibleScore);
                problem.actual(score).max(length)
            }
            SolveError::Contradiction { turn, suspects } => contradiction(&error, *turn, suspects),
            SolveError::TooComplex => Self::new(ErrorCode::TooComplex, error).reason(OutOfBudget),
            &SolveError::TooLarge { codes, most } => {
                let problem = Self::new(ErrorCode::TooComplex, error).reason(BoardTooLarge);
                problem.max(most as usize).actual(Amount::Count(codes))
            }
        }
    }
}

fn contradiction(error: &SolveError, turn: usize, suspects: &Option<Vec<usize>>) -> Problem {
    let problem = Problem::new(ErrorCode::Contradiction, error).field("guesses").turn(turn);
    suspects.clone().into_iter().fold(problem, Problem::suspects)
}

impl From<StoreError> for Problem {
    fn from(error: StoreError) -> Self {
        let detail = match error {
            StoreError::AtLimit { wait } => {
                let detail = "The server holds as many games as it may. Try again later, or delete a game that you have finished.";
                return Self::new(ErrorCode::ServerFull, detail)
                    .retry_after(wait.min(DURABLE_RESULTS))
                    .limit(Limit::Store);
            }
            StoreError::Unreadable(cause) => return Self::internal(cause),
            StoreError::OutOfSpace => {
                "The store is full, so this changed nothing. Try again later."
            }
            StoreError::Unavailable(_) | StoreError::NotYet(_) => {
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
    let second = Clock::System.now().millis() / 1000;
    if LAST_SECOND.swap(second, Relaxed) != second {
        tracing::warn!("store error: {error}");
    }
}
