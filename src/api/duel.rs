//! Duels.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{StrategyName, WrittenCode};

/// Rules, and the first player.
#[derive(Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "Host", "secret": ["red", "red", "blue", "pink"], "seconds_per_guess": 60}), json!({"computer": "best"})))]
pub struct NewDuel {
    #[schema(max_length = 64)]
    pub name: Option<String>,
    /// The code that the other player has to break. Without it, a random one.
    pub secret: Option<WrittenCode>,
    /// A token of your own making. Without it, the server makes one.
    #[schema(pattern = "^[!-~]{16,128}$")]
    pub token: Option<String>,
    /// A secret of your own. Later requests with it get the same duel, with 200.
    #[schema(pattern = "^[!-~]{16,128}$")]
    pub key: Option<String>,
    /// The time for round 1, from when the second seat is filled. Without it, round 1 waits.
    #[schema(minimum = 1, maximum = 604800)]
    pub seconds_first_round: Option<i32>,
    /// The time for each round from round 2. Whoever is late loses.
    #[schema(minimum = 1, maximum = 604800)]
    pub seconds_per_guess: Option<i32>,
    /// The computer takes the other seat, and plays this strategy.
    pub computer: Option<StrategyName>,
}

/// The second player.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "Guest"})))]
pub struct NewPlayer {
    #[schema(max_length = 64)]
    pub name: Option<String>,
    /// The code that the other player has to break. Without it, a random one.
    pub secret: Option<WrittenCode>,
    /// A token of your own making. A join that is repeated with it gets the same seat.
    #[schema(pattern = "^[!-~]{16,128}$")]
    pub token: Option<String>,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"secret": ["yellow", "green", "green", "blue"]})))]
pub struct RematchRequest {
    /// Your code for the rematch. Without it, a random one.
    pub secret: Option<WrittenCode>,
}
