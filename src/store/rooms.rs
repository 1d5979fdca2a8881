//! Rooms, alike on every store: a head, a tally, and a record for each member.
//!
//! A guess reads the head and swaps its own member, so it costs the same in any room, and two
//! players' guesses never conflict. The swap holds only while the room is at the same stage, so no
//! guess can land after the close.

use std::sync::atomic::Ordering::Relaxed;

use async_trait::async_trait;
use uuid::Uuid;

use super::durable::{Loaded, in_time};
use super::format::{decode_member, decode_room, encode_member, encode_room};
use super::record::{Change, Changeable, Updated};
use super::watchers::Topic;
use super::{Stamp, Stamped, Storage, Store, StoreError, Wakeups};
use crate::game::room::{Member, Room, Roster, Visit};
use crate::game::{Moment, TokenHash};

/// Which members to read with a head.
#[derive(Clone, Copy, Debug)]
pub enum Who {
    Nobody,
    Number(u16),
    Token(TokenHash),
    Everyone,
}

/// What every write changes, which is why the store keeps it, and not the head.
#[derive(Clone, Copy, Debug)]
pub struct Tally {
    pub version: u64,
    pub changed_at: Moment,
    pub expires_at: Moment,
    /// Members whose game is not over.
    pub playing: u16,
}

/// One moment of a room.
pub struct LoadedRoom {
    pub head: Vec<u8>,
    pub tally: Tally,
    pub members: Vec<Loaded>,
    /// The token that was asked for is that of a member who was removed.
    pub is_barred: bool,
}

pub struct RoomWrite {
    pub id: Uuid,
    pub head: Head,
    /// The stage that the room is at afterwards.
    pub stage: u8,
    pub member: Option<MemberWrite>,
    /// Whether anyone but that member was playing. That too must still be so, or two last guesses
    /// could each leave it to the other to finish the room.
    pub others_playing: bool,
    /// Whether that member was playing before, and is now.
    pub playing: [bool; 2],
    pub present: u16,
    pub changed_at: Moment,
    pub expires_at: Moment,
    pub topic: Topic,
}

pub enum Head {
    /// There must be no room with this id.
    New(Vec<u8>),
    /// It must be as it was read.
    Swap { previous: Vec<u8>, encoded: Vec<u8> },
    /// It must be at the same stage.
    Keep,
}

pub struct MemberWrite {
    pub number: u16,
    pub token: Option<TokenHash>,
    /// What must still be there. `None` adds a member.
    pub previous: Option<Loaded>,
    /// `None` takes the member away.
    pub encoded: Option<Vec<u8>>,
    /// Whether the token of a member who is taken away is remembered, to be refused.
    pub bars: bool,
}

#[async_trait]
pub trait RoomBackend: Send + Sync {
    async fn load_room(&self, id: Uuid, who: Who) -> Result<Option<LoadedRoom>, StoreError>;
    /// Applies all of `write` and returns the new version, or none of it if a condition fails.
    async fn write_room(&self, write: RoomWrite) -> Result<Option<u64>, StoreError>;
    async fn remove_room(&self, id: Uuid) -> Result<(), StoreError>;
    fn watch_topic(&self, topic: Topic) -> Wakeups;
}

impl RoomWrite {
    /// The number of those playing afterwards, if `now_playing` is what this write was made for.
    pub fn playing_after(&self, now_playing: u16) -> Option<u16> {
        let others = now_playing.saturating_sub(self.playing[0].into());
        ((others > 0) == self.others_playing).then(|| others.saturating_add(self.playing[1].into()))
    }

    pub fn adds_member(&self) -> bool {
        self.member.as_ref().is_some_and(|member| member.previous.is_none())
    }

    /// How many more of `--max-games` it takes.
    pub fn places(&self) -> u8 {
        u8::from(matches!(self.head, Head::New(_))) + u8::from(self.adds_member())
    }
}

impl Tally {
    fn stamp(self, room: &Room) -> Stamp {
        let Self { version, changed_at, expires_at, .. } = self;
        Stamp { version, created_at: room.created_at, changed_at, expires_at }
    }
}

impl Store {
    /// Adds a room under `id`. Returns false if there is one.
    pub async fn insert_room(&self, id: Uuid, new: &Visit) -> Result<bool, StoreError> {
        let empty = Visit::to_new(new.room.clone());
        let mut write = self.difference(id, &empty, new, Vec::new(), None, new.room.created_at);
        write.head = Head::New(encode_room(&new.room));
        Ok(in_time(self.rooms().write_room(write)).await?.is_some())
    }

    /// Runs `change` on the head and one member, atomically. It may be run repeatedly.
    pub async fn visit<T: Send, E: From<StoreError> + Send>(
        &self,
        id: Uuid,
        who: Who,
        mut change: impl Change<Visit, T, E>,
    ) -> Updated<(T, Visit), E> {
        let own_queue = if let Who::Number(number) = who { Some(number) } else { None };
        let visiting = async {
            let _front = self.writers.front((id, own_queue)).await;
            let mut front_of_head = None;
            loop {
                let Some(mut loaded) = self.rooms().load_room(id, who).await? else {
                    return Ok(Ok(None));
                };
                let (before, now) = (decode_visit(&loaded)?, self.clock.now());
                let mut after = before.clone();
                let (is_changed, result) = after.apply(now, &mut change);
                let mut tally = loaded.tally;
                if is_changed {
                    let write = self.difference(
                        id,
                        &before,
                        &after,
                        loaded.head,
                        loaded.members.pop(),
                        now,
                    );
                    (tally.changed_at, tally.expires_at) = (now, write.expires_at);
                    let Some(version) = self.rooms().write_room(write).await? else {
                        if own_queue.is_some()
                            && front_of_head.is_none()
                            && after.room != before.room
                        {
                            front_of_head = Some(self.writers.front((id, None)).await);
                        }
                        continue;
                    };
                    tally.version = version;
                }
                let stamp = tally.stamp(&after.room);
                return Ok(result.map(|value| Some(Stamped { value: (value, after), stamp })));
            }
        };
        in_time(visiting).await?
    }

    /// The head and one member, without waiting for any writer.
    pub async fn look_in(&self, id: Uuid, who: Who) -> Result<Option<Stamped<Visit>>, StoreError> {
        let Some((loaded, room)) = self.load_settled(id, who).await? else { return Ok(None) };
        Ok(Some(Stamped { stamp: loaded.tally.stamp(&room), value: visit_of(&loaded, room)? }))
    }

    pub async fn roster(&self, id: Uuid) -> Result<Option<Stamped<Roster>>, StoreError> {
        let Some((loaded, room)) = self.load_settled(id, Who::Everyone).await? else {
            return Ok(None);
        };
        let members = loaded.members.iter().map(|member| decode_member(&member.encoded, &room));
        let members = members.collect::<Result<_, _>>()?;
        Ok(Some(Stamped { stamp: loaded.tally.stamp(&room), value: Roster::new(room, members) }))
    }

    pub async fn remove_room(&self, id: Uuid) -> Result<(), StoreError> {
        in_time(self.rooms().remove_room(id)).await
    }

    pub fn watch_room(&self, topic: Topic) -> Wakeups {
        self.rooms().watch_topic(topic)
    }

    /// A room is never shown as finished before that is stored, or a late guess could still land.
    async fn load_settled(
        &self,
        id: Uuid,
        who: Who,
    ) -> Result<Option<(LoadedRoom, Room)>, StoreError> {
        self.reads.fetch_add(1, Relaxed);
        loop {
            let Some(loaded) = in_time(self.rooms().load_room(id, who)).await? else {
                return Ok(None);
            };
            let mut room = decode_room(&loaded.head)?;
            if !room.settle(self.clock.now()) {
                return Ok(Some((loaded, room)));
            }
            self.visit(id, Who::Nobody, |_, _| Ok::<_, StoreError>(())).await?;
        }
    }

    fn difference(
        &self,
        id: Uuid,
        before: &Visit,
        after: &Visit,
        head: Vec<u8>,
        previous: Option<Loaded>,
        now: Moment,
    ) -> RoomWrite {
        let changed = after
            .member
            .as_ref()
            .or(before.member.as_ref())
            .filter(|_| after.member != before.member);
        let member = changed.map(|member| MemberWrite {
            number: member.number,
            token: member.token,
            previous,
            encoded: after.member.as_ref().map(encode_member),
            bars: after.is_barred,
        });
        let is_playing = |visit: &Visit| visit.member.as_ref().is_some_and(Member::is_playing);
        let is_same_stage = after.room.stage() == before.room.stage();
        RoomWrite {
            id,
            head: if after.room == before.room {
                Head::Keep
            } else {
                Head::Swap { previous: head, encoded: encode_room(&after.room) }
            },
            stage: after.room.stage(),
            topic: (id, changed.filter(|_| is_same_stage).map(|member| member.number)),
            member,
            others_playing: before.others_playing,
            playing: [is_playing(before), is_playing(after)],
            present: after.room.present,
            changed_at: now,
            expires_at: after
                .room
                .deadline()
                .map_or(now, |deadline| deadline.max(now))
                .after(self.ttl),
        }
    }

    fn rooms(&self) -> &dyn RoomBackend {
        match &self.storage {
            Storage::Memory(memory) => memory,
            Storage::Durable(backend) => &**backend,
        }
    }
}

fn decode_visit(loaded: &LoadedRoom) -> Result<Visit, StoreError> {
    visit_of(loaded, decode_room(&loaded.head)?)
}

fn visit_of(loaded: &LoadedRoom, room: Room) -> Result<Visit, StoreError> {
    let member =
        loaded.members.first().map(|member| decode_member(&member.encoded, &room)).transpose()?;
    let is_playing = member.as_ref().is_some_and(Member::is_playing);
    let others_playing = loaded.tally.playing > is_playing.into();
    Ok(Visit { room, member, is_barred: loaded.is_barred, others_playing })
}
