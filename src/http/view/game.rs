//! A view gets a secret only from `Game::secret`, which gives none while the game is in play.

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::room::RoomStatus;
use super::{ClueView, Names, RulesView, Time, TurnView};
use crate::game::{Ending, Game, Mode, Status, share_text};
use crate::service::{Guessed, Shown};
use crate::store::Stamped;

/// Where a game stands.
#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum GameStatus {
    Playing,
    Won,
    Lost,
}

/// Where the secret came from.
#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum GameMode {
    Random,
    Chosen,
    Seeded,
    Daily,
    Copied,
    Evasive,
    Room,
}

/// A game. Once it is over it also has `secret`, `finished_at` and `share`. Go by `status`:
/// in a room, a lost game can be without its `secret` until the room finishes.
#[derive(Serialize, ToSchema)]
#[schema(as = Game, examples(json!({
    "id": "6f1c2a9e-3b7d-4c55-9a41-0d8e5f7b2c13", "version": 2, "status": "playing", "mode": "random",
    "rules": {
        "length": 4, "colors": ["red", "blue", "green", "purple", "pink", "yellow"],
        "max_guesses": 12, "repeats": true, "guess_repeats": true, "hard": false, "feedback": "counts"
    },
    "guesses": [{"turn": 1, "guess": ["red", "red", "blue", "blue"], "bul": 1, "pgia": 1}],
    "guesses_left": 11, "hints_used": 0,
    "created_at": "2026-03-01T10:00:00Z", "expires_at": "2026-03-08T10:00:05Z"
})))]
pub struct GameView<'a> {
    /// Whoever has it controls the game.
    #[schema(value_type = String, format = "uuid")]
    id: Uuid,
    /// The room that it is in.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, format = "uuid", nullable = false)]
    room_id: Option<Uuid>,
    #[serde(flatten)]
    game: WatchedView<'a>,
}

/// A game without the ids that give control of it, or lead to its room.
#[derive(Serialize, ToSchema)]
#[schema(as = WatchedGame)]
pub struct WatchedView<'a> {
    /// Grows with each change.
    version: u64,
    status: GameStatus,
    mode: GameMode,
    /// The date of a daily game.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(format = Date, nullable = false)]
    daily: Option<String>,
    /// In a room: where that stands.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    room_status: Option<RoomStatus>,
    /// In a room: when that closes, or null.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, format = DateTime)]
    deadline: Option<Option<Time>>,
    rules: RulesView<'a>,
    /// In a puzzle: scored guesses that exactly one code fits. A lobby does not show them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    clues: Vec<ClueView<'a>>,
    guesses: Vec<TurnView<'a>>,
    /// Guesses not used.
    guesses_left: usize,
    /// Positions in which a hint was asked for.
    hints_used: u8,
    #[schema(value_type = String, format = DateTime)]
    created_at: Time,
    /// When it is forgotten, unless it changes before. Null if the server forgets nothing.
    #[schema(value_type = Option<String>, format = DateTime, required)]
    expires_at: Option<Time>,
    /// Present, and true, if the player gave up.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    resigned: Option<bool>,
    /// Present, and true, if its room finished while it was in play.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    closed: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<String>>, nullable = false)]
    secret: Option<Names<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, format = DateTime, nullable = false)]
    finished_at: Option<Time>,
    /// The result, and a spoiler-free row of emoji for each guess.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    share: Option<String>,
}

/// A scored guess. If it ended the game it also has `share`, and `secret` unless a room still hides that.
#[derive(Serialize, ToSchema)]
#[schema(as = GuessResult, examples(json!({
    "turn": 1, "guess": ["red", "blue", "green", "pink"], "bul": 1, "pgia": 1,
    "status": "playing", "guesses_left": 11, "version": 2
})))]
pub struct GuessView<'a> {
    #[serde(flatten)]
    turn: TurnView<'a>,
    status: GameStatus,
    guesses_left: usize,
    version: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<String>>, nullable = false)]
    secret: Option<Names<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    share: Option<String>,
}

impl<'a> GameView<'a> {
    pub fn of(id: Uuid, shown: &'a Stamped<Shown>) -> Self {
        let room_id = shown.value.room.as_ref().map(|room| room.id);
        Self { id, room_id, game: WatchedView::of(shown) }
    }
}

impl<'a> WatchedView<'a> {
    pub fn of(Stamped { value: Shown { game, room }, stamp }: &'a Stamped<Shown>) -> Self {
        let palette = game.rules().palette();
        let (mode, daily) = match game.mode() {
            Mode::Random => (GameMode::Random, None),
            Mode::Chosen => (GameMode::Chosen, None),
            Mode::Seeded => (GameMode::Seeded, None),
            Mode::Daily(date) => (GameMode::Daily, Some(date.to_string())),
            Mode::Copied => (GameMode::Copied, None),
            Mode::Evasive => (GameMode::Evasive, None),
            Mode::Room { .. } => (GameMode::Room, None),
        };
        Self {
            version: stamp.version,
            status: game.status().into(),
            mode,
            daily,
            room_status: room.as_ref().map(|room| room.phase.into()),
            deadline: room.as_ref().map(|room| room.deadline.map(Time)),
            rules: RulesView::of(game.rules()),
            clues: game
                .clues()
                .iter()
                .map(|clue| ClueView {
                    guess: Names(palette, clue.guess()),
                    score: clue.score().into(),
                })
                .collect(),
            guesses: TurnView::all_in(game),
            guesses_left: game.guesses_left(),
            hints_used: game.hints_used(),
            created_at: Time::to_the_second(stamp.created_at),
            expires_at: stamp.expires_at.finite().map(Time::to_the_second),
            resigned: (game.ending() == Some(Ending::Resigned)).then_some(true),
            closed: (game.ending() == Some(Ending::Closed)).then_some(true),
            secret: game.secret().map(|secret| Names(palette, secret)),
            // Nothing changes a game that is over, so its last change is its end.
            finished_at: game.is_over().then(|| Time::to_the_second(stamp.changed_at)),
            share: game.is_over().then(|| share_text(game)),
        }
    }
}

impl<'a> GuessView<'a> {
    pub fn of(Stamped { value: guessed, stamp }: &'a Stamped<Guessed>) -> Self {
        let ending = guessed.ending.as_deref();
        Self {
            turn: TurnView {
                conflict_clue: guessed.missed_clue.map(|index| index + 1),
                by: guessed.by.as_deref(),
                ..TurnView::of(&guessed.palette, guessed.played)
            },
            status: ending.map_or(Status::Playing, Game::status).into(),
            guesses_left: guessed.guesses_left,
            version: stamp.version,
            secret: ending.and_then(Game::secret).map(|secret| Names(&guessed.palette, secret)),
            share: ending.map(share_text),
        }
    }
}

impl From<Status> for GameStatus {
    fn from(status: Status) -> Self {
        match status {
            Status::Playing => Self::Playing,
            Status::Won => Self::Won,
            Status::Lost => Self::Lost,
        }
    }
}
