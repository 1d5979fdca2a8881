use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// Which error it is. New ones may appear.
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

/// What exactly is wrong, where `code` leaves that open.
///
/// - `unknown_field`, `not_allowed` and `wrong_type` come with `allowed`.
/// - `out_of_range` (a number) and `wrong_size` (a text or a list) come with `min` and `max`.
/// - `conflict` comes with `conflicts_with`, and so does `duplicate` for a color.
/// - `too_few_colors` has pegs in `actual` and `max`, and `board_too_large` has codes there.
/// - `impossible_score` has the score in `actual`, and the number of pegs in `max`.
/// - `leading_zero` is a JSON number that may have lost a zero, and `not_out_yet` a daily's date.
/// - `number_for_color`, `ambiguous_split` and `color_or_and` come with `value` and `matches`.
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
