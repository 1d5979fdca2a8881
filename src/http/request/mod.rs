//! Reads requests. A body becomes a `tree`, and `decode` makes a type of `api/` from that. The other
//! files check what those types say, and turn it into arguments for the service.

pub mod body;
mod buffer;
mod decode;
mod guess;
mod head;
mod origin;
mod person;
mod tree;
mod turns;
mod values;

pub use body::{Fields, WithRules};
pub use buffer::{BodyLimits, buffer_body};
pub use guess::Guess;
pub use head::{Bearer, DuelId, GameId, PlayerPath, RoomId, WatchedId};
pub use origin::{game_origin, room_plan};
pub use person::{Creator, read_key, read_name, read_token, token_like};
pub use turns::read_turns;
pub use values::{LONGEST_CLOCK, read_code, read_optional_code, within};
