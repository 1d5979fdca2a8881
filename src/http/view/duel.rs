//! A view gets a secret only from `Duel::visible_secret`.

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Names, RulesView, Time, TurnView};
use crate::api::StrategyName;
use crate::game::Move;
use crate::game::duel::{Duel, Identity, Phase, Reason};
use crate::service::Seated;
use crate::store::Stamp;

/// Where a duel stands.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum DuelStatus {
    Waiting,
    Playing,
    Finished,
}

/// Why a duel ended.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum DuelReason {
    Cracked,
    OutOfGuesses,
    Resigned,
    Timeout,
    Cancelled,
}

/// Two players breaking each other's codes.
#[derive(Serialize, ToSchema)]
#[schema(as = Duel, examples(json!({
    "id": "0b9d6c1e-52f4-4e0a-8c37-a1f6d4e9b728", "version": 3, "status": "playing",
    "rules": {
        "length": 4, "colors": ["red", "blue", "green", "purple", "pink", "yellow"],
        "max_guesses": 12, "repeats": true, "guess_repeats": true, "hard": false, "feedback": "counts"
    },
    "open": false, "round": 1, "seconds_first_round": null, "seconds_per_guess": 60, "deadline": null, "winner_seat": null, "resigned_seat": null, "reason": null, "rematch_id": null,
    "created_at": "2026-03-01T10:00:00Z", "expires_at": "2026-03-08T10:00:05Z",
    "players": [
        {"seat": 0, "name": "Host", "computer": null, "to_move": false,
         "guesses": [{"turn": 1, "guess": ["red", "red", "blue", "blue"], "bul": 1, "pgia": 1}]},
        {"seat": 1, "name": "Guest", "computer": null, "to_move": true, "guesses": []}
    ]
})))]
pub struct DuelView<'a> {
    /// The invitation. Whoever has it can watch, and take an open seat.
    #[schema(value_type = String, format = "uuid")]
    id: Uuid,
    /// Grows with each change.
    version: u64,
    status: DuelStatus,
    /// Whether anyone may take the empty seat. In a rematch it is reserved.
    open: bool,
    rules: RulesView<'a>,
    /// From 1, or 0 before the start.
    round: usize,
    /// The time for round 1, from when the second seat is filled.
    #[schema(required)]
    seconds_first_round: Option<u32>,
    /// The time for each later round.
    #[schema(required)]
    seconds_per_guess: Option<u32>,
    /// When this round's guesses are due.
    #[schema(value_type = Option<String>, format = DateTime, required)]
    deadline: Option<Time>,
    /// Null in a draw, and until the end.
    #[schema(required)]
    winner_seat: Option<usize>,
    /// Who gave up or cancelled, if anyone did. A duel can be `cracked` and resigned in one round.
    #[schema(required)]
    resigned_seat: Option<usize>,
    #[schema(required)]
    reason: Option<DuelReason>,
    /// The duel that follows, once either player has asked for it.
    #[schema(value_type = Option<String>, format = "uuid", required)]
    rematch_id: Option<Uuid>,
    #[schema(value_type = String, format = DateTime)]
    created_at: Time,
    #[schema(value_type = Option<String>, format = DateTime, required)]
    expires_at: Option<Time>,
    /// Those who have sat down, by seat. A rematch may be opened from seat 1.
    players: Vec<PlayerView<'a>>,
    /// With a token: that player's seat.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    seat: Option<usize>,
}

/// One side of a duel.
#[derive(Serialize, ToSchema)]
#[schema(as = Player)]
struct PlayerView<'a> {
    seat: usize,
    #[schema(required)]
    name: Option<&'a str>,
    /// The name of its strategy, if the computer has this seat.
    #[schema(value_type = Option<String>, required)]
    computer: Option<StrategyName>,
    /// Whether the round waits for this player. It never waits for the computer.
    to_move: bool,
    /// This player's guesses at the other's code.
    guesses: Vec<TurnView<'a>>,
    /// This player's own code: shown with their token, and to all once the duel is finished, unless
    /// it was cancelled.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<String>>, nullable = false)]
    secret: Option<Names<'a>>,
}

/// A seat in a duel.
#[derive(Serialize, ToSchema)]
#[schema(as = Seat)]
pub struct SeatView<'a> {
    seat: usize,
    /// Send it as `Authorization: Bearer TOKEN`. The server keeps only its hash.
    token: &'a str,
    duel: DuelView<'a>,
}

/// A scored guess, and the duel as it is now.
#[derive(Serialize, ToSchema)]
#[schema(as = DuelGuessResult)]
pub struct DuelGuessView<'a> {
    #[serde(flatten)]
    turn: TurnView<'a>,
    duel: DuelView<'a>,
}

impl<'a> DuelView<'a> {
    /// The duel as the player in seat `viewer` sees it, or with `None` as anyone does.
    pub fn of(id: Uuid, duel: &'a Duel, stamp: Stamp, viewer: Option<usize>) -> Self {
        Self {
            id,
            version: stamp.version,
            status: match duel.phase {
                Phase::Waiting => DuelStatus::Waiting,
                Phase::Playing { .. } => DuelStatus::Playing,
                Phase::Finished(_) => DuelStatus::Finished,
            },
            open: duel.is_open(),
            rules: RulesView::of(&duel.rules),
            round: duel.round,
            seconds_first_round: duel.clock.seconds_first_round,
            seconds_per_guess: duel.clock.seconds_per_guess,
            deadline: duel.deadline().map(Time),
            winner_seat: duel.outcome().and_then(|outcome| outcome.winner),
            resigned_seat: duel.outcome().and_then(|outcome| outcome.quitter),
            reason: duel.outcome().map(|outcome| outcome.reason.into()),
            rematch_id: duel.rematch_opened.then_some(duel.next_id),
            created_at: Time::to_the_second(stamp.created_at),
            expires_at: stamp.expires_at.finite().map(Time::to_the_second),
            players: (0..2).filter_map(|seat| PlayerView::of(duel, seat, viewer)).collect(),
            seat: viewer,
        }
    }

    pub fn seated(id: Uuid, seated: &'a Seated, stamp: Stamp) -> Self {
        Self::of(id, &seated.duel, stamp, Some(seated.seat))
    }
}

impl<'a> PlayerView<'a> {
    fn of(duel: &'a Duel, seat: usize, viewer: Option<usize>) -> Option<Self> {
        let (player, palette) = (duel.player(seat)?, duel.rules.palette());
        Some(Self {
            seat,
            name: match &player.identity {
                Identity::Person { name, .. } => name.as_deref(),
                Identity::Computer(_) => None,
            },
            computer: player.identity.strategy().map(Into::into),
            to_move: duel.waits_for(seat),
            guesses: TurnView::list(palette, &player.board),
            secret: duel.visible_secret(seat, viewer).map(|secret| Names(palette, secret)),
        })
    }
}

impl<'a> SeatView<'a> {
    pub fn of(id: Uuid, seated: &'a Seated, stamp: Stamp, token: &'a str) -> Self {
        Self { seat: seated.seat, token, duel: DuelView::seated(id, seated, stamp) }
    }
}

impl<'a> DuelGuessView<'a> {
    pub fn of(id: Uuid, played: &Move, seated: &'a Seated, stamp: Stamp) -> Self {
        Self {
            turn: TurnView::of(seated.duel.rules.palette(), *played),
            duel: DuelView::seated(id, seated, stamp),
        }
    }
}

impl From<Reason> for DuelReason {
    fn from(reason: Reason) -> Self {
        match reason {
            Reason::Cracked => Self::Cracked,
            Reason::OutOfGuesses => Self::OutOfGuesses,
            Reason::Resigned => Self::Resigned,
            Reason::Timeout => Self::Timeout,
            Reason::Cancelled => Self::Cancelled,
        }
    }
}
