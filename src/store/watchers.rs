use std::collections::BTreeMap;

use parking_lot::Mutex;
use tokio::sync::watch;
use uuid::Uuid;

use super::Wakeups;

/// A whole record or room, or one member of a room.
pub type Topic = (Uuid, Option<u16>);

/// The feeds of this process that wait for a change.
#[derive(Default)]
pub struct Watchers(Mutex<BTreeMap<Topic, watch::Sender<()>>>);

impl Watchers {
    pub fn watch(&self, topic: Topic) -> Wakeups {
        self.0.lock().entry(topic).or_default().subscribe()
    }

    /// A member's change is the room's too. A change of the whole room is every member's.
    pub fn wake(&self, topic @ (id, member): Topic) {
        let (all, wake) = (self.0.lock(), |watchers: &watch::Sender<()>| watchers.send_replace(()));
        match member {
            Some(_) => [topic, (id, None)].iter().filter_map(|topic| all.get(topic)).for_each(wake),
            None => {
                all.range(topic..=(id, Some(u16::MAX))).for_each(|(_, watchers)| wake(watchers))
            }
        }
    }

    /// For when changes may have gone unheard.
    pub fn wake_all(&self) {
        self.0.lock().values().for_each(|watchers| watchers.send_replace(()));
    }

    pub fn forget_unwatched(&self) {
        self.0.lock().retain(|_, watchers| watchers.receiver_count() > 0);
    }
}
