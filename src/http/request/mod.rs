//! What requests carry: bodies, ids and tokens.

mod body;
mod code;
mod head;
mod misfit;
mod person;
mod room;
mod rules;
mod shape;
mod turns;
mod values;

pub use body::{Payload, buffer_body};
pub use code::{CodeInput, GuessRequest, or_form_problem, read_guess};
pub use head::{Bearer, DuelId, GameId, PlayerPath, RoomId, WatchedId};
pub use person::{Creator, read_key, read_name, read_token, token_like};
pub use room::{NewRoom, read_from};
pub(crate) use rules::with_rule_fields;
pub use rules::{ColorsInput, FeedbackName, PresetName, RuleFields, game_rules, layered};
pub use turns::{ScoredGuess, read_turns};
pub use values::{
    Flag, LONGEST_CLOCK, Object, OrFalse, StrategyName, Text, Whole, given, required,
};
