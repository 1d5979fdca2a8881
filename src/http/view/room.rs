//! A view gets a secret only from `Roster::visible_secret`, and guesses from `Roster::visible_game`.

use std::sync::Arc;

use axum::body::Bytes;
use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::game::GameStatus;
use super::{GameView, Names, RulesView, Time, TurnView};
use crate::clock::Clock;
use crate::game::room::{Phase, Roster, Settings, Standing, Viewer};
use crate::http::reply::{json_line, uncached_parts};
use crate::service::Joined;
use crate::store::{Snapshot, Stamped};

/// Where a room stands. It is `waiting` in its lobby.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum RoomStatus {
    Waiting,
    Playing,
    Finished,
}

/// Many people breaking one code, each in a game of their own.
#[derive(Serialize, ToSchema)]
#[schema(as = Room)]
pub struct RoomView<'a> {
    /// The invitation. Whoever has it can see the standings, and join while it is `open`.
    #[schema(value_type = String, format = "uuid")]
    id: Uuid,
    version: u64,
    status: RoomStatus,
    /// Whether anyone may join now: it is not full, shut or finished.
    open: bool,
    /// Eight digits for `GET /pins/{pin}`, if it was opened with `pin`. Null from 24 hours after this round was made.
    #[schema(required)]
    pin: Option<String>,
    /// Show it as text, never as markup.
    #[schema(required)]
    title: Option<&'a str>,
    /// The `name` that the host gave.
    #[schema(required)]
    host_name: Option<&'a str>,
    rules: RulesView<'a>,
    /// Whether its games have clues.
    puzzle: bool,
    /// Whether play waits for the host to start it.
    lobby: bool,
    /// Whether the door stays open after the start.
    late_joins: bool,
    /// Seconds from the start to the close.
    #[schema(required)]
    time_limit: Option<u32>,
    /// The most players that it takes.
    max_players: u16,
    /// Whether its games give hints and positions.
    hints: bool,
    /// When a player who did not win is shown the code: `at_close`, or `at_finish` of their own game.
    reveal: &'static str,
    /// Whether the host's token shows the code and everyone's guesses during play.
    host_sees: bool,
    /// When play began.
    #[schema(value_type = Option<String>, format = DateTime, required)]
    started_at: Option<Time>,
    /// When it closes by the clock.
    #[schema(value_type = Option<String>, format = DateTime, required)]
    deadline: Option<Time>,
    /// From 1. It counts on only in a round that was made with `keep_players`.
    round: u32,
    /// The round whose players it kept.
    #[schema(value_type = Option<String>, format = "uuid", required)]
    previous_room_id: Option<Uuid>,
    /// The next round, once the host has opened it.
    #[schema(value_type = Option<String>, format = "uuid", required)]
    next_room_id: Option<Uuid>,
    #[schema(value_type = String, format = DateTime)]
    created_at: Time,
    #[schema(value_type = Option<String>, format = DateTime, required)]
    expires_at: Option<Time>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, format = DateTime, nullable = false)]
    finished_at: Option<Time>,
    /// The code: for all once it is finished, and before that for a host who `host_sees`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<String>>, nullable = false)]
    secret: Option<Names<'a>>,
    /// With a player's token: their number.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    player: Option<u16>,
    /// How many players it has.
    player_count: usize,
    /// In order of rank, then of joining. An event has only the first 100.
    players: Vec<StandingView<'a>>,
}

/// How one player of a room is doing.
#[derive(Serialize, ToSchema)]
#[schema(as = Standing)]
pub struct StandingView<'a> {
    /// From 0, in order of joining. A number is never used again.
    player: u16,
    #[schema(required)]
    name: Option<&'a str>,
    status: GameStatus,
    /// For a winner: by fewest turns, then hints, then seconds. Equals share a rank.
    #[schema(required)]
    rank: Option<usize>,
    /// Guesses made.
    turns: usize,
    /// The most bul of any guess. Null for a player who took a hint, until the room is finished.
    #[schema(required)]
    best_bul: Option<u8>,
    /// Positions in which a hint was asked for.
    hints_used: u8,
    /// From the start, or from a later join, to the game's end. In tenths.
    #[schema(required)]
    seconds_taken: Option<f64>,
    /// Whether they joined a room with a lobby after its start.
    joined_late: bool,
    /// For a win: `max_guesses` + 1 − `turns` − `hints_used`, and at least 1. Otherwise 0.
    points: u32,
    /// Over this round so far, and those that the player was kept through.
    total_points: u32,
    /// By `total_points`. Equals share a rank.
    total_rank: usize,
    /// Only from this player's own route, and for whoever may see them.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    guesses: Option<Vec<TurnView<'a>>>,
}

/// A room, and the token of its host.
#[derive(Serialize, ToSchema)]
#[schema(as = HostedRoom)]
pub struct HostedView<'a> {
    /// Send it as `Authorization: Bearer TOKEN`. The server keeps only its hash.
    pub token: &'a str,
    pub room: RoomView<'a>,
}

/// A place in a room.
#[derive(Serialize, ToSchema)]
#[schema(as = RoomPlace)]
pub struct JoinedView<'a> {
    /// Your number.
    player: u16,
    /// Joining again with it gives the same game. The server keeps only its hash.
    token: &'a str,
    game: GameView<'a>,
    room: RoomView<'a>,
}

impl<'a> RoomView<'a> {
    /// With no `players` yet.
    pub fn of(
        id: Uuid,
        Stamped { value, stamp }: &'a Stamped<Arc<Snapshot>>,
        viewer: Viewer,
        clock: &Clock,
    ) -> Self {
        let (roster, room) = (&value.roster, &value.roster.room);
        let &Settings {
            ref title,
            ref host_name,
            lobby,
            late_joins,
            time_limit,
            max_players,
            hints,
            reveal,
            host_sees,
        } = &room.settings;
        Self {
            id,
            version: stamp.version,
            status: room.phase().into(),
            open: room.refusal().is_none(),
            pin: room.pin_at(clock.now()).map(|pin| pin.to_string()),
            title: title.as_deref(),
            host_name: host_name.as_deref(),
            rules: RulesView::of(room.rules()),
            puzzle: room.is_puzzle(),
            lobby,
            late_joins,
            time_limit,
            max_players,
            hints,
            reveal: reveal.name(),
            host_sees,
            started_at: room.started_at.map(Time),
            deadline: room.deadline().map(Time),
            round: room.round,
            previous_room_id: room.previous_id,
            next_room_id: room.next_opened.then_some(room.next_id),
            created_at: Time::to_the_second(stamp.created_at),
            expires_at: stamp.expires_at.finite().map(Time::to_the_second),
            finished_at: room.finished_at.map(Time),
            secret: roster
                .visible_secret(viewer)
                .map(|secret| Names(room.rules().palette(), secret)),
            player: viewer.player,
            player_count: roster.members().len(),
            players: Vec::new(),
        }
    }

    pub fn with_first(self, players: usize, roster: &'a Roster) -> Self {
        Self { players: StandingView::first(players, roster), ..self }
    }
}

/// A reply with `view`, which ends in a [`RoomView`], and all of the room's `players`. Those can take
/// 400 KB, so every reply for one version shares one copy.
pub fn with_players(view: &impl Serialize, snapshot: &Snapshot) -> Response {
    let players = snapshot.rendered("players", |roster| {
        let mut line = json_line(&StandingView::first(usize::MAX, roster));
        line.pop();
        line
    });
    let line = Bytes::from(json_line(view));
    let at = line.iter().rposition(|&byte| byte == b'[').expect("`players` is the last field");
    uncached_parts("application/json", [line.slice(..at), players, line.slice(at + "[]".len()..)])
}

impl<'a> StandingView<'a> {
    fn first(players: usize, roster: &'a Roster) -> Vec<Self> {
        roster.standings().into_iter().take(players).map(Self::of).collect()
    }

    fn of(standing: Standing<'a>) -> Self {
        Self {
            player: standing.player,
            name: standing.name,
            status: standing.status.into(),
            rank: standing.rank,
            turns: standing.turns,
            best_bul: standing.best_bul,
            hints_used: standing.hints_used,
            seconds_taken: standing.tenths_taken.map(|tenths| tenths as f64 / 10.0),
            joined_late: standing.joined_late,
            points: standing.points,
            total_points: standing.total_points,
            total_rank: standing.total_rank,
            guesses: None,
        }
    }

    pub fn in_full(roster: &'a Roster, player: u16, viewer: Viewer) -> Option<Self> {
        let standing = roster.standing(player)?;
        let guesses = roster.visible_game(player, viewer).map(TurnView::all_in);
        Some(Self { guesses, ..Self::of(standing) })
    }
}

impl<'a> JoinedView<'a> {
    pub fn of(joined: &'a Joined, token: &'a str, room: RoomView<'a>) -> Self {
        Self {
            player: joined.player,
            token,
            game: GameView::of(joined.game_id, &joined.game),
            room,
        }
    }
}

impl From<Phase> for RoomStatus {
    fn from(phase: Phase) -> Self {
        match phase {
            Phase::Waiting => Self::Waiting,
            Phase::Playing => Self::Playing,
            Phase::Finished => Self::Finished,
        }
    }
}
