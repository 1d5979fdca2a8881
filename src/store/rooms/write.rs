//! What each store does for rooms: it reads parts of one, and writes parts atomically.

use async_trait::async_trait;
use uuid::Uuid;

use super::change_log::{self, ChangeLog};
use crate::game::{Moment, TokenHash};
use crate::store::durable::{Loaded, Swap};
use crate::store::watchers::Topic;
use crate::store::{StoreError, Wakeups};

/// No member has this number. It stands for the head in the log, and for a token that has lost its seat.
pub const NO_MEMBER: u16 = u16::MAX;

/// Which members to read with a head.
#[derive(Clone, Debug)]
pub enum WhichMembers {
    Numbers(Vec<u16>),
    Token(TokenHash),
    Everyone,
    /// Those who were removed. The store may add the others.
    Barred,
}

/// What every write changes, which is why the store keeps it, and not the head.
#[derive(Clone, Debug)]
pub struct RoomMeta {
    pub version: u64,
    /// Counts the changes to [`Room::stage`](crate::game::room::Room::stage), and so never recurs.
    pub stage: u32,
    pub changed_at: Moment,
    pub expires_at: Moment,
    pub log: ChangeLog,
}

/// One moment of a room.
pub struct LoadedRoom {
    pub head: Loaded,
    pub meta: RoomMeta,
    pub members: Vec<Loaded>,
    /// Of those who were asked for by token or as [`WhichMembers::Barred`], the ones who were removed.
    pub barred: Vec<(u16, TokenHash)>,
}

pub struct RoomWrite {
    pub id: Uuid,
    /// `None` leaves it as it is.
    pub head: Option<Swap>,
    /// Only a new room has more than one, apart from a token that it bars.
    pub members: Vec<MemberWrite>,
    /// The stage that the room must still be at.
    pub stage: u32,
    pub next_stage: u32,
    pub present: u16,
    pub max_guesses: usize,
    pub changed_at: Moment,
    pub expires_at: Moment,
}

pub struct MemberWrite {
    pub number: u16,
    pub token: Option<TokenHash>,
    /// Whether the seat was handed to `token`, which may have been barred until now.
    pub is_handed_over: bool,
    /// What must still be there. `None` adds a member.
    pub previous: Option<Loaded>,
    /// `None` takes the member away, or without `previous` adds only their barred token.
    pub encoded: Option<Vec<u8>>,
    /// Whether the token of a member who is taken away is remembered, to be refused.
    pub bars: bool,
}

#[async_trait]
pub trait RoomBackend: Send + Sync {
    /// It may have expired.
    async fn load_room(
        &self,
        id: Uuid,
        which: WhichMembers,
    ) -> Result<Option<LoadedRoom>, StoreError>;
    /// Applies all of `write`, or none of it if a condition fails. Returns whether it did.
    async fn write_room(&self, write: RoomWrite) -> Result<bool, StoreError>;
    async fn remove_room(&self, id: Uuid) -> Result<(), StoreError>;
    fn watch_topic(&self, topic: Topic) -> Wakeups;
}

impl WhichMembers {
    pub const NOBODY: Self = Self::Numbers(Vec::new());

    pub fn number(number: Option<u16>) -> Self {
        Self::Numbers(Vec::from_iter(number))
    }
}

impl MemberWrite {
    pub fn added(number: u16, token: Option<TokenHash>, encoded: Option<Vec<u8>>) -> Self {
        Self { number, token, is_handed_over: false, previous: None, encoded, bars: true }
    }

    /// Whether the store knows the token afterwards.
    pub fn keeps_token(&self) -> bool {
        self.encoded.is_some() || self.bars
    }
}

impl RoomWrite {
    pub fn number(&self) -> Option<u16> {
        self.members.first().map(|member| member.number)
    }

    /// The `RoomMeta` afterwards, if the room that is `found` now, with this write's member, is what the
    /// write was made for. For Redis, `write.lua` does the same.
    pub fn meta_after(&self, found: Option<LoadedRoom>) -> Option<RoomMeta> {
        let found = found.as_ref();
        let head = found.map(|room| &room.head);
        let member = found.and_then(|room| room.members.first());
        let meta = found.map(|room| &room.meta);
        let holds = self.head.as_ref().is_none_or(|own| own.previous.as_ref() == head)
            && self.members.first().is_none_or(|own| own.previous.as_ref() == member)
            && meta.map_or(0, |meta| meta.stage) == self.stage;
        holds.then(|| RoomMeta {
            version: meta.map_or(0, |meta| meta.version).saturating_add(1),
            stage: self.next_stage,
            changed_at: self.changed_at,
            expires_at: self.expires_at,
            log: ChangeLog::after(change_log::entry(self.number()), meta.map(|meta| &meta.log)),
        })
    }

    pub fn is_new(&self) -> bool {
        self.head.as_ref().is_some_and(|head| head.previous.is_none())
    }

    /// How many more of `--max-games` it takes.
    pub fn places(&self) -> u16 {
        let added =
            self.members.iter().filter(|own| own.previous.is_none() && own.encoded.is_some());
        u16::from(self.is_new()) + added.count() as u16
    }

    /// A new stage is news to every member.
    pub fn topic(&self) -> Topic {
        (self.id, self.number().filter(|_| self.next_stage == self.stage))
    }
}
