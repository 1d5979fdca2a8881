//! A reply gets a secret only from `Duel::visible_secret`.

use uuid::Uuid;

use super::{to_the_second, turn};
use crate::api::{self, DuelReason, DuelStatus, names};
use crate::game::Moment;
use crate::game::duel::{Duel, Identity, Phase, Reason};
use crate::service::Seated;
use crate::store::{Meta, Versioned};

/// The duel as the player in seat `viewer` sees it, or with `None` as anyone does.
pub fn duel(id: Uuid, duel: &Duel, meta: Meta, viewer: Option<usize>) -> api::Duel {
    api::Duel {
        id,
        version: meta.version,
        status: match duel.phase {
            Phase::Waiting => DuelStatus::Waiting,
            Phase::Playing { .. } => DuelStatus::Playing,
            Phase::Finished(_) => DuelStatus::Finished,
        },
        open: duel.is_open(),
        rules: (&duel.rules).into(),
        round: duel.round,
        seconds_first_round: duel.clock.seconds_first_round,
        seconds_per_guess: duel.clock.seconds_per_guess,
        deadline: duel.deadline().map(Moment::timestamp),
        winner_seat: duel.outcome().and_then(|outcome| outcome.winner),
        resigned_seat: duel.outcome().and_then(|outcome| outcome.quitter),
        reason: duel.outcome().map(|outcome| match outcome.reason {
            Reason::Cracked => DuelReason::Cracked,
            Reason::OutOfGuesses => DuelReason::OutOfGuesses,
            Reason::Resigned => DuelReason::Resigned,
            Reason::Timeout => DuelReason::Timeout,
            Reason::Cancelled => DuelReason::Cancelled,
        }),
        rematch_id: duel.rematch_opened.then_some(duel.next_id),
        created_at: to_the_second(meta.created_at),
        expires_at: meta.expires_at.finite().map(to_the_second),
        players: (0..2).filter_map(|seat| player(duel, seat, viewer)).collect(),
        seat: viewer,
    }
}

pub fn own_duel(id: Uuid, seated: &Versioned<Seated>) -> api::Duel {
    duel(id, &seated.value.duel, seated.meta, Some(seated.value.seat))
}

pub fn seat(id: Uuid, seated: &Versioned<Seated>, token: String) -> api::Seat {
    api::Seat { seat: seated.value.seat, token, duel: own_duel(id, seated) }
}

fn player(duel: &Duel, seat: usize, viewer: Option<usize>) -> Option<api::Player> {
    let player = duel.player(seat)?;
    Some(api::Player {
        seat,
        name: match &player.identity {
            Identity::Person { name, .. } => name.as_deref().map(String::from),
            Identity::Computer(_) => None,
        },
        computer: player.identity.strategy().map(Into::into),
        to_move: duel.waits_for(seat),
        guesses: player.board.moves().map(|played| turn(&duel.rules, played)).collect(),
        secret: duel.visible_secret(seat, viewer).map(|secret| names(&duel.rules, secret)),
    })
}
