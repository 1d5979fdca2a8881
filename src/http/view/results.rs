//! The lines of `bulpgia export`. Each is made from the reply that its player would get.

use jiff::Timestamp;
use serde::Serialize;
use uuid::Uuid;

use super::{duel, to_the_second, watched_game};
use crate::api::{self, DuelStatus, GameMode, GameStatus};
use crate::game::duel::Duel;
use crate::game::room::{Roster, Standing};
use crate::game::{Game, Moment};
use crate::service::PlayerGame;
use crate::store::{Meta, State, Stored, Versioned};

/// A game, or one seat of a duel or room.
#[derive(Serialize)]
pub struct Line {
    #[serde(flatten)]
    seat: Seat,
    mode: Option<GameMode>,
    daily: Option<String>,
    rules: api::Rules,
    guesses: Vec<api::Turn>,
    status: &'static str,
    hints_used: u8,
    created_at: Timestamp,
    finished_at: Option<Timestamp>,
    #[serde(skip_serializing_if = "Option::is_none")]
    secret: Option<Vec<String>>,
}

#[derive(Default, Serialize)]
struct Seat {
    kind: &'static str,
    id: Uuid,
    player: Option<usize>,
    name: Option<String>,
    host_name: Option<String>,
    title: Option<String>,
    round: Option<usize>,
    rank: Option<usize>,
    points: Option<u32>,
    total_points: Option<u32>,
}

/// The lines of a record as it stands `now`, if it was last played at `since` or later.
pub fn results(id: Uuid, stored: Stored, since: Timestamp, now: Moment) -> Vec<Line> {
    let (lines, changed_at) = match stored {
        Stored::Record(State::Game(game), meta) => (
            vec![of_game(game, meta, Seat { kind: "game", id, ..Seat::default() })],
            meta.changed_at,
        ),
        Stored::Record(State::Duel(duel), meta) => (of_duel(id, *duel, meta, now), meta.changed_at),
        Stored::Record(State::Alias(_), _) => return Vec::new(),
        Stored::Room(mut roster, changed_at) => {
            roster.room.settle(now);
            (of_room(id, &roster), changed_at)
        }
    };
    let is_played = |line: &Line| !line.guesses.is_empty() || line.seat.total_points > Some(0);
    // Format 1 kept no time with a guess, and a round may have only points.
    let last_guess = lines.iter().filter_map(|line| line.guesses.last()?.at).max();
    let is_recent = last_guess.unwrap_or(changed_at.timestamp()) >= since;
    if is_recent && lines.iter().any(is_played) { lines } else { Vec::new() }
}

fn of_game(game: Game, meta: Meta, seat: Seat) -> Line {
    let game = watched_game(&Versioned { value: PlayerGame::alone(game), meta });
    Line {
        seat,
        mode: Some(game.mode),
        daily: game.daily,
        rules: game.rules,
        guesses: game.guesses,
        status: match game.status {
            GameStatus::Playing => "playing",
            GameStatus::Won => "won",
            GameStatus::Lost => "lost",
        },
        hints_used: game.hints_used,
        created_at: game.created_at,
        finished_at: game.finished_at,
        secret: game.secret,
    }
}

fn of_duel(id: Uuid, mut state: Duel, meta: Meta, now: Moment) -> Vec<Line> {
    let ended_at = state.deadline().filter(|_| state.settle(now)).unwrap_or(meta.changed_at);
    let shown = duel(id, &state, meta, None);
    let is_over = shown.status == DuelStatus::Finished;
    let secret_of = |seat| shown.players.iter().find(|own| own.seat == seat)?.secret.clone();
    let secrets = [1, 0].map(secret_of);
    let line = |api::Player { seat, name, guesses, .. }| Line {
        seat: Seat {
            kind: "duel",
            id,
            player: Some(seat),
            name,
            round: Some(shown.round),
            ..Seat::default()
        },
        mode: None,
        daily: None,
        rules: (&state.rules).into(),
        guesses,
        status: match shown.winner_seat {
            _ if !is_over => "playing",
            Some(winner) if winner == seat => "won",
            Some(_) => "lost",
            None => "draw",
        },
        hints_used: 0,
        created_at: shown.created_at,
        finished_at: is_over.then(|| to_the_second(ended_at)),
        secret: secrets[seat].clone(),
    };
    shown.players.into_iter().map(line).collect()
}

fn of_room(id: Uuid, roster: &Roster) -> Vec<Line> {
    let room = &roster.room;
    let mut standings = roster.standings();
    standings.sort_by_key(|standing| standing.player);
    let line = |(member, standing): (_, Standing<'_>)| {
        let seat = Seat {
            kind: "room",
            id,
            player: Some(standing.player.into()),
            name: standing.name.map(String::from),
            host_name: room.settings.host_name.clone(),
            title: room.settings.title.clone(),
            round: Some(room.round as usize),
            rank: standing.rank,
            points: Some(standing.points),
            total_points: Some(standing.total_points),
        };
        let Versioned { value, meta } = PlayerGame::of_member(id, room, member, Moment::NEVER);
        of_game(value.game, meta, seat)
    };
    roster.members().iter().zip(standings).map(line).collect()
}
