//! A reply gets a secret only from `Game::secret`, which gives none while the game is in play.

use uuid::Uuid;

use super::{to_the_second, turn_in_game, turns_in_game};
use crate::api::{self, GameMode, names};
use crate::game::{Ending, Game, Mode, Moment, Move, Status, Turn, share_text};
use crate::service::PlayerGame;
use crate::store::Versioned;

pub fn game(id: Uuid, player_game: &Versioned<PlayerGame>) -> api::Game {
    let room_id = player_game.value.room.as_ref().map(|room| room.id);
    api::Game { id, room_id, state: watched_game(player_game) }
}

pub fn watched_game(
    Versioned { value: PlayerGame { game, room }, meta }: &Versioned<PlayerGame>,
) -> api::WatchedGame {
    let rules = game.rules();
    let (mode, daily) = match game.mode() {
        Mode::Random => (GameMode::Random, None),
        Mode::Chosen => (GameMode::Chosen, None),
        Mode::Seeded => (GameMode::Seeded, None),
        Mode::Daily(date) => (GameMode::Daily, Some(date.to_string())),
        Mode::Copied => (GameMode::Copied, None),
        Mode::Evasive => (GameMode::Evasive, None),
        Mode::Room { .. } => (GameMode::Room, None),
    };
    let clue =
        |clue: &Turn| api::Clue { guess: names(rules, clue.guess()), score: clue.score().into() };
    api::WatchedGame {
        version: meta.version,
        status: game.status().into(),
        mode,
        daily,
        room_status: room.as_ref().map(|room| room.phase.into()),
        deadline: room.as_ref().map(|room| room.deadline.map(Moment::timestamp)),
        rules: rules.into(),
        clues: game.clues().iter().map(clue).collect(),
        guesses: turns_in_game(game),
        guesses_left: game.guesses_left(),
        hints_used: game.hints_used(),
        created_at: to_the_second(meta.created_at),
        expires_at: meta.expires_at.finite().map(to_the_second),
        resigned: (game.ending() == Some(Ending::Resigned)).then_some(true),
        closed: (game.ending() == Some(Ending::Closed)).then_some(true),
        secret: game.secret().map(|secret| names(rules, secret)),
        // Nothing changes a game that is over, so its last change is its end.
        finished_at: game.is_over().then(|| to_the_second(meta.changed_at)),
        share: game.is_over().then(|| share_text(game)),
    }
}

/// Shows the game as it stood right after `played`, so that a repeated guess gets its first answer.
pub fn guess_result(played: Move, player_game: &Versioned<PlayerGame>) -> api::GuessResult {
    let game = &player_game.value.game;
    let ended = game.is_ended_by(played).then_some(game);
    api::GuessResult {
        turn: turn_in_game(game, played),
        status: ended.map_or(Status::Playing, Game::status).into(),
        guesses_left: game.rules().max_guesses() - played.number,
        version: player_game.meta.version,
        secret: ended.and_then(Game::secret).map(|secret| names(game.rules(), secret)),
        share: ended.map(share_text),
    }
}
