//! Many people break one code, or codes that are equally hard, each in a game of their own.
//!
//! A room is a small head, which is this, and a [`Member`] for each player. No change needs more
//! than the head and one member: a [`RoomChange`].

mod change;
mod member;
mod pin;
mod roster;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use change::RoomChange;
pub use member::{Member, SALT_BYTES, Salt};
pub use pin::Pin;
pub use roster::{Roster, Standing, Viewer};
use uuid::Uuid;

use super::{Game, Mode, Moment, Rules, Status, TokenHash};

pub const MAX_PLAYERS: u16 = 1000;

/// When a player who did not win is shown the code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reveal {
    #[default]
    AtClose,
    AtFinish,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Waiting,
    Playing,
    Finished,
}

/// Whether newcomers may join.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Door {
    Open,
    /// By the start of a room without late joins.
    Shut,
    /// By the host.
    Locked,
}

/// What the host chose. The next round has the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub title: Option<String>,
    pub host_name: Option<String>,
    pub lobby: bool,
    pub late_joins: bool,
    /// In seconds from the start.
    pub time_limit: Option<u32>,
    pub max_players: u16,
    pub hints: bool,
    pub reveal: Reveal,
    pub host_sees: bool,
    /// For the rounds whose code the host does not choose.
    pub own_codes: bool,
    /// Only the host makes seats.
    pub invite_only: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RoomError {
    #[error("This takes the host's token. Send it as 'X-Bulpgia-Token: TOKEN'.")]
    NotHost,
    #[error("This token is neither the host's nor that of a player in this room.")]
    UnknownToken,
    #[error(
        "Only the host makes seats in this room. Ask them for a link, or send the host's token."
    )]
    NotInvited,
    #[error(
        "The host has removed the player with this token, or handed their seat to another token."
    )]
    Removed,
    #[error("This token has another seat in the room. Send a new one.")]
    TokenTaken,
    #[error("This room has no player with that number.")]
    NoSuchPlayer,
    #[error("This game has been deleted.")]
    GameGone,
    #[error("This room has as many players as it takes. You can still watch its standings.")]
    Full,
    #[error("This room takes no more players. You can still watch its standings.")]
    Shut,
    #[error("This room has finished. Its host can open the next round.")]
    Finished,
    #[error("The host has not started this room yet. Wait for it.")]
    NotStarted,
    #[error("This room is still being played. Wait for it to finish.")]
    NotFinished,
    #[error("The host of this room has turned hints off.")]
    HintsOff,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Room {
    pub settings: Settings,
    pub host: TokenHash,
    /// The game that each player gets a copy of. Nobody plays it, so it never shows its secret.
    pub blank: Game,
    /// Whether each copy has its secret shuffled.
    pub has_own_codes: bool,
    pub created_at: Moment,
    pub started_at: Option<Moment>,
    pub finished_at: Option<Moment>,
    pub door: Door,
    /// How many numbers have been given out.
    pub joined: u16,
    /// How many of those players are still here.
    pub present: u16,
    /// Counts the seats that were handed over, so that each such change is one of the head.
    pub handovers: u32,
    /// The id that the next round takes. It is chosen in advance, so repeating opens the same one.
    pub next_id: Uuid,
    /// Whether that round exists, which makes its id public.
    pub next_opened: bool,
    /// From 1. Only a round that keeps the players counts on.
    pub round: u32,
    /// The round whose players it kept.
    pub previous_id: Option<Uuid>,
    /// It may have lapsed: see [`Self::pin_at`].
    pub pin: Option<Pin>,
    /// True once somebody has guessed, or has points from an earlier round. It is then kept longer.
    pub is_played: bool,
    /// The tokens and points of the last players who left a lobby with points, in case they come back.
    pub absent: Vec<(TokenHash, u32)>,
}

impl Room {
    /// A room for the rules and secret of `model`.
    pub fn new(
        settings: Settings,
        host: TokenHash,
        model: &Game,
        next_id: Uuid,
        now: Moment,
    ) -> Self {
        Self {
            has_own_codes: settings.own_codes && model.mode() == Mode::Random,
            started_at: (!settings.lobby).then_some(now),
            settings,
            host,
            blank: model.afresh(Mode::IN_ROOM),
            created_at: now,
            finished_at: None,
            door: Door::Open,
            joined: 0,
            present: 0,
            handovers: 0,
            next_id,
            next_opened: false,
            round: 1,
            previous_id: None,
            pin: None,
            is_played: false,
            absent: Vec::new(),
        }
    }

    pub fn rules(&self) -> &Rules {
        self.blank.rules()
    }

    pub fn is_puzzle(&self) -> bool {
        !self.blank.clues().is_empty()
    }

    pub fn phase(&self) -> Phase {
        match (self.started_at, self.finished_at) {
            (_, Some(_)) => Phase::Finished,
            (Some(_), None) => Phase::Playing,
            (None, None) => Phase::Waiting,
        }
    }

    /// All of the head that a move in one of its games depends on. A join changes none of it.
    pub fn stage(&self) -> (Phase, Door, bool) {
        (self.phase(), self.door, self.is_played)
    }

    /// Whether it finishes as soon as none of its games is in play.
    pub fn awaits_last_game(&self) -> bool {
        self.phase() == Phase::Playing && self.door != Door::Open && self.present > 0
    }

    pub fn deadline(&self) -> Option<Moment> {
        Some(self.started_at?.after(Duration::from_secs(self.settings.time_limit?.into())))
    }

    pub fn pin_at(&self, now: Moment) -> Option<Pin> {
        self.pin.filter(|_| now < self.pin_lapses_at())
    }

    pub fn pin_lapses_at(&self) -> Moment {
        self.created_at.after(Pin::LIFETIME)
    }

    /// When it changes by the clock alone.
    pub fn alarm(&self) -> Option<Moment> {
        self.deadline().filter(|_| self.finished_at.is_none())
    }

    /// Finishes the room if its deadline has passed. Returns whether it did.
    pub fn settle(&mut self, now: Moment) -> bool {
        let passed = self.alarm().filter(|&deadline| deadline <= now);
        self.finished_at = self.finished_at.or(passed);
        passed.is_some()
    }

    /// Why nobody new may join now, if that is so.
    pub fn refusal(&self) -> Option<RoomError> {
        if self.finished_at.is_some() {
            Some(RoomError::Finished)
        } else if self.door != Door::Open {
            Some(RoomError::Shut)
        } else {
            let is_full = self.present >= self.settings.max_players || self.joined == u16::MAX;
            is_full.then_some(RoomError::Full)
        }
    }

    pub fn require_host(&self, token: &TokenHash) -> Result<(), RoomError> {
        (self.host == *token).then_some(()).ok_or(RoomError::NotHost)
    }

    pub fn require_started(&self) -> Result<(), RoomError> {
        (self.phase() != Phase::Waiting).then_some(()).ok_or(RoomError::NotStarted)
    }

    pub fn require_finished(&self) -> Result<(), RoomError> {
        self.finished_at.map(drop).ok_or(RoomError::NotFinished)
    }

    pub fn require_hints(&self) -> Result<(), RoomError> {
        self.require_started()?;
        self.settings.hints.then_some(()).ok_or(RoomError::HintsOff)
    }

    /// A member's game as the room leaves it. Finishing the room rewrites none of them.
    pub fn game_of(&self, member: &Member) -> Game {
        let game = member.game.clone();
        match (self.phase(), self.settings.reveal) {
            (Phase::Finished, _) => game.close(),
            // The clues would give the code away before the start.
            (Phase::Waiting, _) => game.with_clues(std::iter::empty()),
            (_, Reveal::AtClose) if !self.has_own_codes => game,
            _ => game.unseal(),
        }
    }

    /// The status of [`Self::game_of`], without the copy.
    pub fn status_of(&self, member: &Member) -> Status {
        match member.game.status() {
            Status::Playing if self.finished_at.is_some() => Status::Lost,
            status => status,
        }
    }

    /// How long a member's game took, once it is over and if it ever began.
    pub fn time_taken(&self, member: &Member) -> Option<Duration> {
        member.took.or_else(|| self.time_played(member, self.finished_at?))
    }

    /// How long `member` had been playing at `moment`.
    fn time_played(&self, member: &Member, moment: Moment) -> Option<Duration> {
        Some(self.started_at?.max(member.joined_at).until(moment))
    }
}
