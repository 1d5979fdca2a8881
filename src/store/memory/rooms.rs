//! Rooms in memory, in their stored form, so that one piece of code changes them on every store.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::Ordering::Relaxed;

use async_trait::async_trait;
use hashbrown::HashMap;
use uuid::Uuid;

use super::Memory;
use crate::game::Moment;
use crate::store::durable::Loaded;
use crate::store::rooms::{Head, LoadedRoom, RoomBackend, RoomWrite, Tally, Who};
use crate::store::watchers::Topic;
use crate::store::{StoreError, Wakeups};

#[derive(Default)]
pub struct Rooms {
    by_id: HashMap<Uuid, HeldRoom>,
    by_expiry: BTreeSet<(Moment, Uuid)>,
}

struct HeldRoom {
    head: Vec<u8>,
    stage: u8,
    tally: Tally,
    members: BTreeMap<u16, Box<[u8]>>,
    numbers: BTreeMap<[u8; 32], u16>,
}

impl Memory {
    /// Drops one room that has expired. Returns whether there was one.
    pub(super) fn sweep_room(&self, now: Moment) -> bool {
        let mut rooms = self.rooms.lock();
        let due = rooms.by_expiry.first().copied().filter(|&(expires_at, _)| expires_at <= now);
        due.inspect(|&(_, id)| self.drop_room(&mut rooms, id)).is_some()
    }

    fn drop_room(&self, rooms: &mut Rooms, id: Uuid) {
        if let Some(room) = rooms.by_id.remove(&id) {
            rooms.by_expiry.remove(&(room.tally.expires_at, id));
            self.held.fetch_sub(1 + room.members.len() as u64, Relaxed);
        }
    }

    fn try_write(&self, write: &RoomWrite) -> Result<Option<u64>, StoreError> {
        let rooms = &mut *self.rooms.lock();
        let playing = match (rooms.by_id.get(&write.id), &write.head) {
            (None, Head::New(_)) => write.playing_after(0),
            (Some(room), _) if room.allows(write) => write.playing_after(room.tally.playing),
            _ => None,
        };
        let Some(playing) = playing else { return Ok(None) };
        if write.places() > 0 && !self.take_places(write.places().into()) {
            return Err(StoreError::AtLimit);
        }
        let &RoomWrite { id, stage, changed_at, expires_at, .. } = write;
        let tally = Tally { version: 0, changed_at, expires_at, playing };
        let empty = || HeldRoom {
            head: Vec::new(),
            stage,
            tally,
            members: BTreeMap::new(),
            numbers: BTreeMap::new(),
        };
        let room = rooms.by_id.entry(id).or_insert_with(empty);
        rooms.by_expiry.remove(&(room.tally.expires_at, id));
        rooms.by_expiry.insert((expires_at, id));
        (room.stage, room.tally) = (stage, Tally { version: room.tally.version + 1, ..tally });
        if let Head::New(encoded) | Head::Swap { encoded, .. } = &write.head {
            room.head.clone_from(encoded);
        }
        if let Some(member) = &write.member {
            let token = member.token.map(|token| token.0);
            if let Some(encoded) = &member.encoded {
                room.members.insert(member.number, encoded[..].into());
                room.numbers.extend(token.map(|token| (token, member.number)));
            } else {
                room.members.remove(&member.number);
                token.filter(|_| !member.bars).and_then(|token| room.numbers.remove(&token));
                self.held.fetch_sub(1, Relaxed);
            }
        }
        Ok(Some(room.tally.version))
    }
}

impl HeldRoom {
    fn allows(&self, write: &RoomWrite) -> bool {
        let head_holds = match &write.head {
            Head::New(_) => false,
            Head::Swap { previous, .. } => *previous == self.head,
            Head::Keep => write.stage == self.stage,
        };
        let member_holds = write.member.as_ref().is_none_or(|member| {
            let previous = member.previous.as_ref().map(|previous| &previous.encoded[..]);
            self.members.get(&member.number).map(|encoded| &encoded[..]) == previous
        });
        head_holds && member_holds
    }
}

#[async_trait]
impl RoomBackend for Memory {
    async fn load_room(&self, id: Uuid, who: Who) -> Result<Option<LoadedRoom>, StoreError> {
        let rooms = self.rooms.lock();
        let room = rooms.by_id.get(&id).filter(|room| room.tally.expires_at > self.clock.now());
        let Some(room) = room else { return Ok(None) };
        let numbers = match who {
            Who::Nobody => None,
            Who::Number(number) => Some(number..=number),
            Who::Token(token) => room.numbers.get(&token.0).map(|&number| number..=number),
            Who::Everyone => Some(0..=u16::MAX),
        };
        let found = numbers.clone().into_iter().flat_map(|numbers| room.members.range(numbers));
        let members: Vec<_> = found.map(|(_, encoded)| Loaded::plain(encoded.to_vec())).collect();
        let is_barred = matches!(who, Who::Token(_)) && numbers.is_some() && members.is_empty();
        Ok(Some(LoadedRoom { head: room.head.clone(), tally: room.tally, members, is_barred }))
    }

    async fn write_room(&self, write: RoomWrite) -> Result<Option<u64>, StoreError> {
        loop {
            match self.try_write(&write) {
                Err(StoreError::AtLimit) if self.sweep_anything(write.changed_at) => {}
                written => return written.inspect(|_| self.room_watchers.wake(write.topic)),
            }
        }
    }

    async fn remove_room(&self, id: Uuid) -> Result<(), StoreError> {
        self.drop_room(&mut self.rooms.lock(), id);
        self.room_watchers.wake((id, None));
        Ok(())
    }

    fn watch_topic(&self, topic: Topic) -> Wakeups {
        self.room_watchers.watch(topic)
    }
}
