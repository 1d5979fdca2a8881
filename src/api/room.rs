//! Rooms.

use jiff::Timestamp;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Game, GameStatus, Reveal, RoomStatus, Rules, Turn, WrittenCode};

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
    /// Each player breaks a code of their own: the room's, with its colors and places shuffled. It
    /// cannot go with `secret`, `from` or `puzzle`.
    pub own_codes: Option<bool>,
    /// A new player's join needs the host's token or an API key. So the host makes each seat, and hands out its `token`.
    pub invite_only: Option<bool>,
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
    pub reveal: Option<Reveal>,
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
#[schema(examples(json!({"token": "a-new-token-of-your-own"})))]
pub struct NewToken {
    /// A token of your own making, to give to the player.
    #[schema(pattern = "^[!-~]{16,128}$")]
    pub token: String,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NextRound {
    /// The host's own code for it, the same for all. Without it, a random one.
    pub secret: Option<WrittenCode>,
    /// Everyone here is in the new round already, with the same number, name and token, and their
    /// points add up. It starts in a lobby. A join with their token gives each their new game.
    pub keep_players: Option<bool>,
}

/// Many people breaking one code, each in a game of their own.
#[derive(Serialize, Deserialize, ToSchema)]
// The server renders the players once for all readers, so there `Players` is finished JSON.
#[schema(bound = "")]
pub struct Room<Players = Vec<Standing>> {
    /// The invitation. Whoever has it can see the standings, and join while it is `open`.
    pub id: Uuid,
    pub version: u64,
    pub status: RoomStatus,
    /// Whether anyone may join now: it is not full, shut or finished.
    pub open: bool,
    /// Eight digits for `GET /pins/{pin}`, if it was opened with `pin`. Null from 24 hours after this round was made.
    #[schema(required)]
    pub pin: Option<String>,
    /// Show it as text, never as markup.
    #[schema(required)]
    pub title: Option<String>,
    /// The `name` that the host gave.
    #[schema(required)]
    pub host_name: Option<String>,
    pub rules: Rules,
    /// Whether its games have clues.
    pub puzzle: bool,
    /// Whether each player breaks a code of their own, which they see when their game ends.
    pub own_codes: bool,
    /// Whether only the host makes seats, however `open` it is.
    pub invite_only: bool,
    /// Whether play waits for the host to start it.
    pub lobby: bool,
    /// Whether the door stays open after the start.
    pub late_joins: bool,
    /// Seconds from the start to the close.
    #[schema(required)]
    pub time_limit: Option<u32>,
    /// The most players that it takes.
    pub max_players: u16,
    /// Whether its games give hints and positions.
    pub hints: bool,
    pub reveal: Reveal,
    /// Whether the host's token shows the code and everyone's guesses during play.
    pub host_sees: bool,
    /// When play began.
    #[schema(required)]
    pub started_at: Option<Timestamp>,
    /// When it closes by the clock.
    #[schema(required)]
    pub deadline: Option<Timestamp>,
    /// From 1. It counts on only in a round that was made with `keep_players`.
    pub round: u32,
    /// The round whose players it kept.
    #[schema(required)]
    pub previous_room_id: Option<Uuid>,
    /// The next round, once the host has opened it.
    #[schema(required)]
    pub next_room_id: Option<Uuid>,
    pub created_at: Timestamp,
    #[schema(required)]
    pub expires_at: Option<Timestamp>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub finished_at: Option<Timestamp>,
    /// The code: for all once it is finished, and before that for a host who `host_sees`. With
    /// `own_codes` there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub secret: Option<Vec<String>>,
    /// With a player's token: their number.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub player: Option<u16>,
    /// How many players it has.
    pub player_count: usize,
    /// In order of rank, then of joining. An event and the reply to a join have only the first 100.
    #[schema(value_type = Vec<Standing>)]
    pub players: Players,
}

/// How one player of a room is doing.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct Standing {
    /// From 0, in order of joining. A number is never used again.
    pub player: u16,
    #[schema(required)]
    pub name: Option<String>,
    pub status: GameStatus,
    /// For a winner: by fewest turns, then hints, then seconds. Equals share a rank.
    #[schema(required)]
    pub rank: Option<usize>,
    /// Guesses made.
    pub turns: usize,
    /// The most bul of any guess. Null for a player who took a hint, until the room is finished.
    #[schema(required)]
    pub best_bul: Option<u8>,
    /// Positions in which a hint was asked for.
    pub hints_used: u8,
    /// From the start, or from a later join, to the game's end. In tenths.
    #[schema(required)]
    pub seconds_taken: Option<f64>,
    /// Whether they joined a room with a lobby after its start.
    pub joined_late: bool,
    /// For a win: `max_guesses` + 1 − `turns` − `hints_used`, and at least 1. Otherwise 0.
    pub points: u32,
    /// Over this round so far, and those that the player was kept through.
    pub total_points: u32,
    /// By `total_points`. Equals share a rank.
    pub total_rank: usize,
    /// Only from this player's own route, and for whoever may see them.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub guesses: Option<Vec<Turn>>,
    /// With `own_codes`, this player's. It comes with `guesses`, but for the player only once their game is over.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub secret: Option<Vec<String>>,
}

/// A room, and the token of its host.
#[derive(Serialize, Deserialize, ToSchema)]
#[schema(bound = "")]
pub struct HostedRoom<Players = Vec<Standing>> {
    /// Send it as `Authorization: Bearer TOKEN`. The server keeps only its hash.
    pub token: String,
    #[schema(value_type = Room)]
    pub room: Room<Players>,
}

/// A place in a room.
#[derive(Serialize, Deserialize, ToSchema)]
#[schema(bound = "")]
pub struct RoomPlace<Players = Vec<Standing>> {
    /// Your number.
    pub player: u16,
    /// Joining again with it gives the same game. The server keeps only its hash.
    pub token: String,
    pub game: Game,
    #[schema(value_type = Room)]
    pub room: Room<Players>,
}

/// Where a PIN leads.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct PinnedRoom {
    /// The latest round.
    pub room_id: Uuid,
}

/// What follows the link to a room, in one that opens a `seat` or makes its `host`.
pub fn access_path(role: &str, token: &str) -> String {
    format!("/{role}/{}", utf8_percent_encode(token, NON_ALPHANUMERIC))
}
