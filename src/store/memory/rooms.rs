//! Rooms in memory, in their stored form, so that one piece of code changes them on every store.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::Ordering::Relaxed;

use async_trait::async_trait;
use hashbrown::HashMap;
use uuid::Uuid;

use super::Memory;
use crate::game::{Moment, TokenHash};
use crate::store::durable::Loaded;
use crate::store::rooms::{LoadedRoom, RoomBackend, RoomMeta, RoomWrite, WhichMembers};
use crate::store::watchers::Topic;
use crate::store::{StoreError, Wakeups};

#[derive(Default)]
pub struct Rooms {
    by_id: HashMap<Uuid, HeldRoom>,
    by_expiry: BTreeSet<(Moment, Uuid)>,
}

struct HeldRoom {
    head: Vec<u8>,
    meta: RoomMeta,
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
            rooms.by_expiry.remove(&(room.meta.expires_at, id));
            self.held.fetch_sub(1 + room.members.len() as u64, Relaxed);
        }
    }

    fn try_write(&self, write: &RoomWrite) -> Result<bool, StoreError> {
        let (id, rooms) = (write.id, &mut *self.rooms.lock());
        let found =
            rooms.by_id.get(&id).map(|room| room.load(WhichMembers::number(write.number())));
        let Some(meta) = write.meta_after(found) else { return Ok(false) };
        if write.places() > 0 && !self.take_places(write.places().into()) {
            return Err(StoreError::AtLimit);
        }
        let room = rooms.by_id.entry(id).or_insert_with(|| HeldRoom {
            head: Vec::new(),
            meta: meta.clone(),
            members: BTreeMap::new(),
            numbers: BTreeMap::new(),
        });
        rooms.by_expiry.remove(&(room.meta.expires_at, id));
        rooms.by_expiry.insert((meta.expires_at, id));
        room.meta = meta;
        if let Some(head) = &write.head {
            room.head.clone_from(&head.encoded);
        }
        for member in &write.members {
            if let Some(encoded) = &member.encoded {
                room.members.insert(member.number, encoded[..].into());
            } else if room.members.remove(&member.number).is_some() {
                self.held.fetch_sub(1, Relaxed);
            }
            match member.token {
                Some(token) if member.keeps_token() => room.numbers.insert(token.0, member.number),
                token => token.and_then(|token| room.numbers.remove(&token.0)),
            };
        }
        self.watchers.wake(write.topic());
        Ok(true)
    }
}

impl HeldRoom {
    fn load(&self, which: WhichMembers) -> LoadedRoom {
        let (numbers, tokens) = match which {
            WhichMembers::Numbers(numbers) => (numbers, Vec::new()),
            WhichMembers::Token(token) => {
                let known = self.numbers.get_key_value(&token.0);
                (Vec::from_iter(known.map(|(_, &number)| number)), Vec::from_iter(known))
            }
            WhichMembers::Everyone => (self.members.keys().copied().collect(), Vec::new()),
            WhichMembers::Barred => (Vec::new(), self.numbers.iter().collect()),
        };
        let found = numbers.iter().filter_map(|number| self.members.get(number));
        let barred = tokens.into_iter().filter(|(_, number)| !self.members.contains_key(number));
        LoadedRoom {
            head: Loaded::plain(self.head.clone()),
            meta: self.meta.clone(),
            members: found.map(|encoded| Loaded::plain(encoded.to_vec())).collect(),
            barred: barred.map(|(&token, &number)| (number, TokenHash(token))).collect(),
        }
    }
}

#[async_trait]
impl RoomBackend for Memory {
    async fn load_room(
        &self,
        id: Uuid,
        which: WhichMembers,
    ) -> Result<Option<LoadedRoom>, StoreError> {
        Ok(self.rooms.lock().by_id.get(&id).map(|room| room.load(which)))
    }

    async fn write_room(&self, write: RoomWrite) -> Result<bool, StoreError> {
        loop {
            match self.try_write(&write) {
                Err(StoreError::AtLimit) if self.sweep_anything(write.changed_at) => {}
                written => return written,
            }
        }
    }

    async fn remove_room(&self, id: Uuid) -> Result<(), StoreError> {
        self.drop_room(&mut self.rooms.lock(), id);
        self.watchers.wake((id, None));
        Ok(())
    }

    fn watch_topic(&self, topic: Topic) -> Wakeups {
        self.watchers.watch(topic)
    }
}
