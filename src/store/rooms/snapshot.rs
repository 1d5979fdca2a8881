//! Reads a whole room. Readers who come together share one read, and a read fetches only the members
//! who have changed since this server's last.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use bytes::Bytes;
use serde_json::value::RawValue;
use uuid::Uuid;

use super::{LoadedRoom, RoomMeta, WhichMembers};
use crate::cache::{self, Cache};
use crate::game::room::Roster;
use crate::store::format::decode_member;
use crate::store::{LockKey, Meta, Store, StoreError, footprint};

const SNAPSHOT_BYTES: u64 = 32 << 20;
/// More than a head or a member takes, with its share of the renderings.
const RECORD_BYTES: usize = 1024;
/// While a room keeps changing, how often to ask for its changes before asking for all of it.
const PARTIAL_READS: usize = 3;

/// Each room's last snapshot, and when the last read that found it current began.
pub type Snapshots = Cache<Uuid, (Arc<Snapshot>, Instant)>;

pub fn no_snapshots() -> Snapshots {
    cache::new(SNAPSHOT_BYTES, |_, (snapshot, _)| snapshot.bytes)
}

/// One version of a room.
pub struct Snapshot {
    pub roster: Roster,
    meta: RoomMeta,
    bytes: usize,
    /// Renderings, which the first reader makes for all.
    pub players_json: OnceLock<Box<RawValue>>,
    pub first_players_json: OnceLock<Box<RawValue>>,
    pub csv: OnceLock<Bytes>,
}

impl Snapshot {
    pub fn meta(&self) -> Meta {
        let RoomMeta { version, changed_at, expires_at, .. } = self.meta;
        Meta { version, created_at: self.roster.room.created_at, changed_at, expires_at }
    }

    /// The members to read again to bring it up to `later`, if the log tells.
    fn outdated_by(&self, later: &RoomMeta) -> Option<Vec<u16>> {
        later.log.members_since(&self.meta.log, later.version.checked_sub(self.meta.version)?)
    }
}

impl Store {
    pub(in crate::store) fn drop_expired_snapshots(&self) {
        let now = self.clock.now();
        self.snapshots.retain(|_, (snapshot, _)| snapshot.meta.expires_at > now);
    }

    /// The room as it is stored, with every write that was acknowledged before this call.
    pub(super) async fn snapshot(&self, id: Uuid) -> Result<Option<Arc<Snapshot>>, StoreError> {
        let arrived = Instant::now();
        let reading = async || {
            if let Some((shared, _)) = self.snapshots.get(&id).filter(|(_, began)| *began > arrived)
            {
                return Ok(Some(shared));
            }
            // The other requests that are ready join the queue first, and so share this read.
            tokio::task::yield_now().await;
            self.reads.fetch_add(1, Relaxed);
            let began = Instant::now();
            let earlier = self.snapshots.remove(&id).map(|(_, (earlier, _))| earlier);
            let Some(snapshot) = self.refresh(id, earlier).await? else { return Ok(None) };
            self.snapshots.insert(id, (Arc::clone(&snapshot), began));
            Ok(Some(snapshot))
        };
        self.with_lock(LockKey::Readers(id), reading).await
    }

    async fn refresh(
        &self,
        id: Uuid,
        earlier: Option<Arc<Snapshot>>,
    ) -> Result<Option<Arc<Snapshot>>, StoreError> {
        if let Some(earlier) = earlier {
            let mut asked = Vec::new();
            for _ in 0..PARTIAL_READS {
                let loading = self.load_room(id, WhichMembers::Numbers(asked.clone()));
                let Some((room, loaded)) = loading.await? else { return Ok(None) };
                let Some(outdated) = earlier.outdated_by(&loaded.meta) else { break };
                if !outdated.iter().all(|number| asked.contains(number)) {
                    asked = outdated;
                } else if loaded.meta.version == earlier.meta.version && room == earlier.roster.room
                {
                    return Ok(Some(earlier));
                } else {
                    let mut roster = Arc::try_unwrap(earlier)
                        .map_or_else(|shared| shared.roster.clone(), |own| own.roster);
                    roster.room = room;
                    return updated(roster, outdated, loaded).map(Some);
                }
            }
        }
        let Some((room, loaded)) = self.load_room(id, WhichMembers::Everyone).await? else {
            return Ok(None);
        };
        updated(Roster::new(room), Vec::new(), loaded).map(Some)
    }
}

/// Those of the `outdated` members who were not loaded have left.
fn updated(
    mut roster: Roster,
    mut outdated: Vec<u16>,
    loaded: LoadedRoom,
) -> Result<Arc<Snapshot>, StoreError> {
    let members = loaded.members.iter().map(|member| decode_member(&member.encoded, &roster.room));
    let mut members = members.collect::<Result<Vec<_>, _>>()?;
    members.sort_unstable_by_key(|member| member.number);
    // First, since one who has left may have come back with the same token.
    outdated.retain(|&number| members.iter().all(|member| member.number != number));
    outdated.into_iter().for_each(|number| roster.remove(number));
    members.into_iter().for_each(|member| roster.put(member));
    let members = roster.members().iter().map(|own| RECORD_BYTES + footprint::of_play(&own.game));
    let bytes = RECORD_BYTES + footprint::of_colors(roster.room.rules()) + members.sum::<usize>();
    Ok(Arc::new(Snapshot {
        roster,
        bytes,
        meta: loaded.meta,
        players_json: OnceLock::new(),
        first_players_json: OnceLock::new(),
        csv: OnceLock::new(),
    }))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use axum::http::Request;
    use tower::ServiceExt;

    use crate::internals::ManualClock;

    #[tokio::test]
    async fn a_snapshot_goes_when_its_room_expires() {
        let (clock, hour) = (ManualClock::default(), Duration::from_secs(3600));
        let server = clock.drive(crate::Server::builder().ttl(hour)).build().await.unwrap();
        let open = Request::post("/rooms").body(String::new()).unwrap();
        server.service().oneshot(open).await.unwrap();
        let store = server.app.service.store();
        for left in [1, 0] {
            clock.advance(hour / 2);
            store.tidy().await.unwrap();
            assert_eq!(store.snapshots.len(), left);
        }
    }
}
