//! Rooms.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{RevealName, WrittenCode};

/// Rules, and how the room is run. All is optional.
#[derive(Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"title": "Class 5b", "lobby": true, "time_limit": 600})))]
pub struct NewRoom {
    /// The host's own code. Without it, a random one.
    pub secret: Option<WrittenCode>,
    /// A finished game's id, in place of rules, `secret` and `puzzle`. Its result becomes player 0.
    #[schema(format = "uuid")]
    pub from: Option<String>,
    /// Everyone gets the same clues, which exactly one code fits.
    pub puzzle: Option<bool>,
    /// What the room is called.
    #[schema(max_length = 64)]
    pub title: Option<String>,
    /// The host's name, and with `from` that of player 0.
    #[schema(max_length = 64)]
    pub name: Option<String>,
    /// A token of your own making. Without it, the server makes one.
    #[schema(pattern = "^[!-~]{16,128}$")]
    pub token: Option<String>,
    /// A secret of your own. Later requests with it get the same room, with 200.
    #[schema(pattern = "^[!-~]{16,128}$")]
    pub key: Option<String>,
    /// Players gather, and nobody may play until the host starts.
    pub lobby: Option<bool>,
    /// False shuts the door at the start. That needs `lobby`.
    pub late_joins: Option<bool>,
    /// The room closes this many seconds after its start.
    #[schema(minimum = 1, maximum = 604800)]
    pub time_limit: Option<i32>,
    /// 100 unless given.
    #[schema(minimum = 1, maximum = 1000)]
    pub max_players: Option<i32>,
    /// Whether its games give hints and positions.
    pub hints: Option<bool>,
    pub reveal: Option<RevealName>,
    /// Whether the host's token shows the code and everyone's guesses during play. With
    /// `secret` or `from` it always does.
    pub host_sees: Option<bool>,
    /// Gives it eight digits that lead to it, and to its later rounds.
    pub pin: Option<bool>,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "Player"})))]
pub struct NewRoomPlayer {
    #[schema(max_length = 64)]
    pub name: Option<String>,
    /// A token of your own making. A join that is repeated with it gets the same player and game.
    #[schema(pattern = "^[!-~]{16,128}$")]
    pub token: Option<String>,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "Dana"})))]
pub struct NewName {
    /// A blank one leaves the player without a name.
    #[schema(max_length = 64)]
    pub name: String,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NextRound {
    /// The host's own code for it. Without it, a random one.
    pub secret: Option<WrittenCode>,
    /// Everyone here is in the new round already, with the same number, name and token, and their
    /// points add up. It starts in a lobby. A join with their token gives each their new game.
    pub keep_players: Option<bool>,
}
