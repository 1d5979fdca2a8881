//! A reply gets a secret only from `Roster::visible_secret` or `visible_own_code`, and guesses from
//! `visible_game`.

use std::sync::Arc;

use serde_json::value::{RawValue, to_raw_value};
use uuid::Uuid;

use super::{to_the_second, turns_in_game};
use crate::api::{self, names};
use crate::game::Moment;
use crate::game::room::{Roster, Standing, Viewer};
use crate::store::{Snapshot, Versioned};

const FIRST_PLAYERS: usize = 100;

/// With all its players. Those can take 400 KB, so they are rendered once for each version.
pub fn room(
    id: Uuid,
    read: &Versioned<Arc<Snapshot>>,
    viewer: Viewer,
    now: Moment,
) -> api::Room<&RawValue> {
    let render = || standings(&read.value.roster, usize::MAX);
    with_players(id, read, viewer, now, read.value.players_json.get_or_init(render))
}

/// With the first players alone, for what everyone gets at once: events, and the reply to a join.
pub fn short_room(
    id: Uuid,
    read: &Versioned<Arc<Snapshot>>,
    viewer: Viewer,
    now: Moment,
) -> api::Room<&RawValue> {
    let render = || standings(&read.value.roster, FIRST_PLAYERS);
    with_players(id, read, viewer, now, read.value.first_players_json.get_or_init(render))
}

fn with_players<Players>(
    id: Uuid,
    read: &Versioned<Arc<Snapshot>>,
    viewer: Viewer,
    now: Moment,
    players: Players,
) -> api::Room<Players> {
    let (roster, meta) = (&read.value.roster, read.meta);
    let (room, settings) = (&roster.room, &roster.room.settings);
    api::Room {
        id,
        version: meta.version,
        status: room.phase().into(),
        open: room.refusal().is_none(),
        pin: room.pin_at(now).map(|pin| pin.to_string()),
        title: settings.title.as_deref().map(String::from),
        host_name: settings.host_name.as_deref().map(String::from),
        rules: room.rules().into(),
        puzzle: room.is_puzzle(),
        own_codes: room.has_own_codes,
        invite_only: settings.invite_only,
        lobby: settings.lobby,
        late_joins: settings.late_joins,
        time_limit: settings.time_limit,
        max_players: settings.max_players,
        hints: settings.hints,
        reveal: settings.reveal.into(),
        host_sees: settings.host_sees,
        started_at: room.started_at.map(Moment::timestamp),
        deadline: room.deadline().map(Moment::timestamp),
        round: room.round,
        previous_room_id: room.previous_id,
        next_room_id: room.next_opened.then_some(room.next_id),
        created_at: to_the_second(meta.created_at),
        expires_at: meta.expires_at.finite().map(to_the_second),
        finished_at: room.finished_at.map(Moment::timestamp),
        secret: roster.visible_secret(viewer).map(|secret| names(room.rules(), secret)),
        player: viewer.player,
        player_count: roster.members().len(),
        players,
    }
}

pub fn standing_with_guesses(
    roster: &Roster,
    player: u16,
    viewer: Viewer,
) -> Option<api::Standing> {
    let guesses = roster.visible_game(player, viewer).map(turns_in_game);
    let secret = roster.visible_own_code(player, viewer).map(|own| names(roster.room.rules(), own));
    Some(api::Standing { guesses, secret, ..standing(roster.standing(player)?) })
}

fn standings(roster: &Roster, most: usize) -> Box<RawValue> {
    let standings: Vec<_> = roster.standings().into_iter().take(most).map(standing).collect();
    to_raw_value(&standings).expect("it is plain data")
}

fn standing(standing: Standing<'_>) -> api::Standing {
    api::Standing {
        player: standing.player,
        name: standing.name.map(String::from),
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
        secret: None,
    }
}
