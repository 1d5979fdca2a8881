use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// Which error it is. A released code keeps its name and meaning; new ones may appear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ErrorCode {
    InvalidJson,
    Unauthorized,
    GameNotFound,
    DuelNotFound,
    RoomNotFound,
    PlayerNotFound,
    RouteNotFound,
    MethodNotAllowed,
    RequestTimeout,
    BodyTooLarge,
    GameOver,
    GameNotOver,
    TurnConflict,
    DuelFull,
    DuelNotStarted,
    AlreadyGuessed,
    RoomFull,
    RoomClosed,
    RoomNotStarted,
    HintsOff,
    InvalidRequest,
    InvalidRules,
    WrongLength,
    UnknownColor,
    AmbiguousColor,
    RepeatedColor,
    HardMode,
    Contradiction,
    TooComplex,
    RateLimited,
    ServerFull,
    Busy,
    StoreUnavailable,
    Internal,
    #[serde(other, skip_serializing)]
    Unknown,
}

impl ErrorCode {
    pub fn status(self) -> StatusCode {
        use ErrorCode::*;
        match self {
            InvalidJson => StatusCode::BAD_REQUEST,
            Unauthorized => StatusCode::UNAUTHORIZED,
            GameNotFound | DuelNotFound | RoomNotFound | PlayerNotFound | RouteNotFound => {
                StatusCode::NOT_FOUND
            }
            MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            RequestTimeout => StatusCode::REQUEST_TIMEOUT,
            BodyTooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            GameOver | GameNotOver | TurnConflict | DuelFull | DuelNotStarted | AlreadyGuessed
            | RoomFull | RoomClosed | RoomNotStarted | HintsOff => StatusCode::CONFLICT,
            InvalidRequest | InvalidRules | WrongLength | UnknownColor | AmbiguousColor
            | RepeatedColor | HardMode | Contradiction | TooComplex => {
                StatusCode::UNPROCESSABLE_ENTITY
            }
            RateLimited => StatusCode::TOO_MANY_REQUESTS,
            ServerFull | Busy | StoreUnavailable => StatusCode::SERVICE_UNAVAILABLE,
            Internal | Unknown => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }

    /// For the errors that cannot tell how long they will last.
    pub fn seconds_to_retry(self) -> Option<u64> {
        match self {
            Self::Busy | Self::StoreUnavailable => Some(1),
            _ => None,
        }
    }
}

/// What exactly is wrong, where `code` leaves that open. `docs/api.md` lists the fields of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ErrorReason {
    UnknownField,
    QueryParameter,
    Duplicate,
    Missing,
    WrongType,
    NotAllowed,
    OutOfRange,
    WrongSize,
    BadFormat,
    Conflict,
    NotOutYet,
    BadCharacter,
    Blank,
    TooFewColors,
    Unguessable,
    LeadingZero,
    StartsWithZero,
    NumberForColor,
    AmbiguousSplit,
    ColorOrAnd,
    TwoCodes,
    ImpossibleScore,
    BoardTooLarge,
    OutOfBudget,
    #[serde(other, skip_serializing)]
    Unknown,
}
