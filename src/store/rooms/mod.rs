//! Rooms, alike on every store: a head (the room without its players), a `RoomMeta`, and a record
//! for each member.
//!
//! A guess reads the head and swaps its own member, so it costs the same in any room, and two
//! players' guesses never conflict. The swap holds only while the room is at the same stage, so no
//! guess can land after the close.

pub mod change_log;
mod snapshot;
mod write;

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

pub use snapshot::{Snapshot, Snapshots, no_snapshots};
use uuid::Uuid;
pub use write::{
    LoadedRoom, MemberWrite, NO_MEMBER, RoomBackend, RoomMeta, RoomWrite, WhichMembers,
};

use super::durable::{Swap, in_time};
use super::format::{decode_member, decode_room, encode_member, encode_room};
use super::record::{Change, Changeable};
use super::watchers::Topic;
use super::{LockKey, Store, StoreError};
use crate::game::room::{Member, Room, RoomChange};
use crate::game::{Moment, TokenHash};

/// Removed members take no place, so a round inherits only this many: those who had joined last.
const MOST_BARRED: usize = 100;
/// How far the clocks of a store's servers may differ.
const CLOCK_SKEW: Duration = Duration::from_secs(1);
/// The least difference in time that changes a rank.
const RANKING_STEP: Duration = Duration::from_millis(100);

/// A head and one member, as they are stored.
pub struct LoadedPart {
    pub part: RoomChange,
    pub expires_at: Moment,
}

/// `Ok(None)` where there is no such room.
type Changed<T, E> = Result<Option<(T, LoadedPart)>, E>;

impl Store {
    /// Adds a room under `id`, with all of its `members` and `barred` tokens or not at all. Returns
    /// false if there is one.
    pub async fn insert_room(
        &self,
        id: Uuid,
        room: &Room,
        members: &[Member],
        barred: &[(u16, TokenHash)],
    ) -> Result<bool, StoreError> {
        let added = |new: &Member| {
            MemberWrite::added(new.number, new.token, Some(encode_member(new, room)))
        };
        let barred =
            barred.iter().map(|&(number, token)| MemberWrite::added(number, Some(token), None));
        let write = RoomWrite {
            id,
            head: Some(Swap { previous: None, encoded: encode_room(room) }),
            members: members.iter().map(added).chain(barred).collect(),
            stage: 0,
            next_stage: 0,
            present: room.present,
            max_guesses: room.rules().max_guesses(),
            changed_at: room.created_at,
            expires_at: self.lifetimes.expiry_of_room(room, room.created_at),
        };
        in_time(self.backend().write_room(write)).await
    }

    /// The numbers and tokens of removed members that a next round is to go on refusing.
    pub async fn barred_from(&self, id: Uuid) -> Result<Option<Vec<(u16, TokenHash)>>, StoreError> {
        let loaded = in_time(self.load_room(id, WhichMembers::Barred)).await?;
        Ok(loaded.map(|(_, LoadedRoom { mut barred, .. })| {
            barred.sort_unstable_by_key(|&(number, _)| Reverse(number));
            barred.truncate(MOST_BARRED);
            barred
        }))
    }

    /// Runs `change` on the head and one member, atomically.
    pub async fn update_room<T: Send, E: From<StoreError> + Send>(
        &self,
        id: Uuid,
        which: WhichMembers,
        change: impl Change<RoomChange, T, E>,
    ) -> Changed<T, E> {
        self.update_locked((id, None), which, change).await
    }

    /// The same for a move in a member's game, which waits for no other member.
    pub async fn update_member<T: Send, E: From<StoreError> + Send>(
        &self,
        id: Uuid,
        player: u16,
        change: impl Change<RoomChange, T, E>,
    ) -> Changed<T, E> {
        self.update_locked((id, Some(player)), WhichMembers::number(Some(player)), change).await
    }

    /// The head and one member, without waiting for any writer.
    pub async fn read_member(
        &self,
        id: Uuid,
        which: WhichMembers,
    ) -> Result<Option<LoadedPart>, StoreError> {
        self.reads.fetch_add(1, Relaxed);
        loop {
            let Some((room, loaded)) = in_time(self.load_room(id, which.clone())).await? else {
                return Ok(None);
            };
            let part = decode_part(room, &loaded)?;
            // `finished_at` stores a finish that is due, and then the part is loaded again.
            let may_have_finished = part.may_finish() || self.is_overdue(&part.room);
            if !may_have_finished || self.finished_at(id).await?.is_none() {
                return Ok(Some(LoadedPart { part, expires_at: loaded.meta.expires_at }));
            }
        }
    }

    /// A room is never shown as finished before that is stored, or a late guess could still land.
    pub async fn read_room(&self, id: Uuid) -> Result<Option<Arc<Snapshot>>, StoreError> {
        while let Some(snapshot) = self.snapshot(id).await? {
            let roster = &snapshot.roster;
            let is_played_out = roster.room.awaits_last_game() && !roster.is_anyone_playing(None);
            if !is_played_out && !self.is_overdue(&roster.room) {
                return Ok(Some(snapshot));
            }
            // An empty change is enough, since `commit` itself finishes the room.
            let finish = || self.commit(id, WhichMembers::NOBODY, |_, _| Ok::<_, StoreError>(()));
            self.with_lock(LockKey::Writers((id, None)), finish).await??;
        }
        Ok(None)
    }

    pub async fn remove_room(&self, id: Uuid) -> Result<(), StoreError> {
        self.snapshots.remove(&id);
        in_time(self.backend().remove_room(id)).await
    }

    async fn update_locked<T: Send, E: From<StoreError> + Send>(
        &self,
        topic @ (id, _): Topic,
        which: WhichMembers,
        change: impl Change<RoomChange, T, E>,
    ) -> Changed<T, E> {
        let mut changed =
            self.with_lock(LockKey::Writers(topic), || self.commit(id, which, change)).await?;
        // Two last games that end at once can each have left it to the other to finish the room.
        if let Ok(Some((_, LoadedPart { part, .. }))) = &mut changed
            && part.may_finish()
        {
            part.room.finished_at = self.finished_at(id).await?;
        }
        changed
    }

    /// Loads a part, runs `change`, and writes what differs, starting again if another write came first.
    /// It also finishes a room that is due. The outer error is the store's, the inner one the change's.
    async fn commit<T, E>(
        &self,
        id: Uuid,
        which: WhichMembers,
        mut change: impl Change<RoomChange, T, E>,
    ) -> Result<Changed<T, E>, StoreError> {
        while let Some((room, loaded)) = self.load_room(id, which.clone()).await? {
            let (before, now) = (decode_part(room, &loaded)?, self.time_in(&loaded.meta));
            let mut part = before.clone();
            let (_, result) = part.apply(now, &mut change);
            // If nobody else is playing, that still holds at the write: an ended game stays ended, and
            // a join changes the head, which fails the swap.
            if part.may_finish() && !self.are_others_playing(id, &before).await? {
                part.room.finished_at = Some(now);
            }
            let mut expires_at = loaded.meta.expires_at;
            if part != before {
                let write = self.difference(id, loaded, &before, &part, now);
                self.renew_pin(id, &part.room, [expires_at, write.expires_at]).await?;
                expires_at = write.expires_at;
                if !self.backend().write_room(write).await? {
                    continue;
                }
            }
            return Ok(result.map(|value| Some((value, LoadedPart { part, expires_at }))));
        }
        Ok(Ok(None))
    }

    /// The write that turns `before`, which is what was `loaded`, into `after`.
    fn difference(
        &self,
        id: Uuid,
        mut loaded: LoadedRoom,
        before: &RoomChange,
        after: &RoomChange,
        now: Moment,
    ) -> RoomWrite {
        let stage = loaded.meta.stage;
        let is_handed_over = after.room.handovers != before.room.handovers;
        let old_token = before.member.as_ref().and_then(|old| old.token).filter(|_| is_handed_over);
        let barred = old_token.map(|token| MemberWrite::added(NO_MEMBER, Some(token), None));
        let member = after.member.as_ref().or(before.member.as_ref());
        let member = member.filter(|_| after.member != before.member).map(|member| MemberWrite {
            number: member.number,
            token: member.token,
            is_handed_over,
            previous: loaded.members.pop(),
            encoded: after.member.as_ref().map(|member| encode_member(member, &after.room)),
            bars: after.is_barred,
        });
        RoomWrite {
            id,
            head: (after.room != before.room)
                .then(|| Swap { previous: Some(loaded.head), encoded: encode_room(&after.room) }),
            members: member.into_iter().chain(barred).collect(),
            stage,
            next_stage: stage.wrapping_add((after.room.stage() != before.room.stage()).into()),
            present: after.room.present,
            max_guesses: after.room.rules().max_guesses(),
            changed_at: now,
            expires_at: self.lifetimes.expiry_of_room(&after.room, now).max(loaded.meta.expires_at),
        }
    }

    /// The time of a room's next change. If the clock was set back, the room's own time goes on in small
    /// steps, so that whoever finishes later still ranks later.
    fn time_in(&self, meta: &RoomMeta) -> Moment {
        let now = self.clock.now();
        if now.after(CLOCK_SKEW) < meta.changed_at {
            meta.changed_at.after(RANKING_STEP)
        } else {
            now
        }
    }

    async fn are_others_playing(&self, id: Uuid, part: &RoomChange) -> Result<bool, StoreError> {
        let own = part.member.as_ref().map(|member| member.number);
        Ok(self.snapshot(id).await?.is_none_or(|snapshot| snapshot.roster.is_anyone_playing(own)))
    }

    async fn finished_at(&self, id: Uuid) -> Result<Option<Moment>, StoreError> {
        Ok(self.read_room(id).await?.and_then(|snapshot| snapshot.roster.room.finished_at))
    }

    fn is_overdue(&self, room: &Room) -> bool {
        room.alarm().is_some_and(|deadline| deadline <= self.clock.now())
    }

    /// With its head decoded. `None` if it has expired.
    async fn load_room(
        &self,
        id: Uuid,
        which: WhichMembers,
    ) -> Result<Option<(Room, LoadedRoom)>, StoreError> {
        let Some(mut loaded) = self.backend().load_room(id, which).await? else { return Ok(None) };
        let (room, meta) = (decode_room(&loaded.head.encoded)?, &mut loaded.meta);
        meta.expires_at = self.lifetimes.extended_room(&room, meta.changed_at, meta.expires_at);
        Ok((meta.expires_at > self.clock.now()).then_some((room, loaded)))
    }
}

fn decode_part(room: Room, loaded: &LoadedRoom) -> Result<RoomChange, StoreError> {
    let member = loaded.members.first().map(|member| decode_member(&member.encoded, &room));
    Ok(RoomChange { member: member.transpose()?, room, is_barred: !loaded.barred.is_empty() })
}
