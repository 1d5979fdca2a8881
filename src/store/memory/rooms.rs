//! Rooms in memory, in their stored form, so that one piece of code changes them on every store.

use std::collections::{BTreeMap, BTreeSet};

use async_trait::async_trait;
use hashbrown::HashMap;
use uuid::Uuid;

use super::Memory;
use crate::game::{Moment, TokenHash};
use crate::store::durable::Loaded;
use crate::store::rooms::{LoadedRoom, RoomBackend, RoomMeta, RoomWrite, WhichMembers};
use crate::store::watchers::Topic;
use crate::store::{StoreError, Wakeups};

/// What a room, a member and a token take beside their stored text, and a guess in that text.
const ROOM_BYTES: usize = 1536;
const MEMBER_BYTES: usize = 64;
const TOKEN_BYTES: usize = 72;
const GUESS_BYTES: usize = 28;

#[derive(Default)]
pub struct Rooms {
    by_id: HashMap<Uuid, HeldRoom>,
    by_expiry: BTreeSet<(Moment, Uuid)>,
}

struct HeldRoom {
    head: Box<[u8]>,
    meta: RoomMeta,
    members: BTreeMap<u16, Box<[u8]>>,
    numbers: BTreeMap<[u8; 32], u16>,
    /// As counted in the store's capacity.
    bytes: usize,
}

impl Rooms {
    pub fn first_expiry(&self) -> Option<Moment> {
        self.by_expiry.first().map(|&(expires_at, _)| expires_at)
    }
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
            self.capacity.places.resize(1 + room.members.len(), 0);
            self.capacity.bytes.resize(room.bytes, 0);
        }
    }

    /// `None` if the store is full.
    fn try_write(&self, write: &RoomWrite) -> Option<bool> {
        let (id, rooms) = (write.id, &mut *self.rooms.lock());
        let found =
            rooms.by_id.get(&id).map(|room| room.load(WhichMembers::number(write.number())));
        let Some(meta) = write.meta_after(found) else { return Some(false) };
        if write.places() > 0 && !self.capacity.take_places(write.places().into()) {
            return None;
        }
        let room = rooms.by_id.entry(id).or_insert_with(|| HeldRoom {
            head: Box::default(),
            meta: meta.clone(),
            members: BTreeMap::new(),
            numbers: BTreeMap::new(),
            bytes: 0,
        });
        rooms.by_expiry.remove(&(room.meta.expires_at, id));
        rooms.by_expiry.insert((meta.expires_at, id));
        room.meta = meta;
        let leaving =
            write.members.iter().filter(|own| own.previous.is_some() && own.encoded.is_none());
        self.capacity.places.resize(leaving.count(), 0);
        let bytes_before = room.bytes;
        room.apply(write);
        self.capacity.bytes.resize(bytes_before, room.bytes);
        self.watchers.wake(write.topic());
        Some(true)
    }
}

impl HeldRoom {
    /// A member counts with all the guesses that the rules allow, as a game does.
    fn apply(&mut self, write: &RoomWrite) {
        let own_bytes = |room: &Self| room.head.len() + TOKEN_BYTES * room.numbers.len();
        let member_bytes =
            |record: &[u8]| MEMBER_BYTES + GUESS_BYTES * write.max_guesses + record.len();
        self.bytes -= own_bytes(self);
        if let Some(head) = &write.head {
            self.head = head.encoded[..].into();
        }
        for member in &write.members {
            let previous = match &member.encoded {
                Some(encoded) => self.members.insert(member.number, encoded[..].into()),
                None => self.members.remove(&member.number),
            };
            self.bytes += member.encoded.as_deref().map_or(0, member_bytes);
            self.bytes -= previous.as_deref().map_or(0, member_bytes);
            match member.token {
                Some(token) if member.keeps_token() => self.numbers.insert(token.0, member.number),
                token => token.and_then(|token| self.numbers.remove(&token.0)),
            };
        }
        self.bytes += own_bytes(self) + if write.is_new() { ROOM_BYTES } else { 0 };
    }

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
            head: Loaded::plain(self.head.to_vec()),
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
                Some(is_written) => return Ok(is_written),
                None if self.sweep_anything(write.changed_at) => {}
                None => return Err(self.at_limit(write.changed_at)),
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
