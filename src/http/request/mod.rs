//! What requests carry: bodies, ids and tokens.

mod body;
mod code;
mod head;
mod misfit;
mod person;
mod rules;
mod shape;
mod values;

pub use body::Payload;
pub use code::{CodeInput, GuessRequest, read_guess};
pub use head::{Bearer, Id, TOKEN_HEADER, WatchedId};
pub use person::{read_name, read_token};
pub(crate) use rules::with_rule_fields;
pub use rules::{ColorsInput, PresetName, RuleFields, layered};
pub use values::{Flag, Object, OrFalse, StrategyName, Text, Whole, required};
