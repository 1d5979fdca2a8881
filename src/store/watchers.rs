use std::collections::HashMap;

use parking_lot::Mutex;
use tokio::sync::watch;
use uuid::Uuid;

use super::Wakeups;

/// The streams of this process that wait on records kept outside it.
#[derive(Default)]
pub struct Watchers(Mutex<HashMap<Uuid, watch::Sender<()>>>);

impl Watchers {
    pub fn watch(&self, id: Uuid) -> Wakeups {
        self.0.lock().entry(id).or_default().subscribe()
    }

    pub fn wake(&self, id: Uuid) {
        if let Some(watchers) = self.0.lock().get(&id) {
            watchers.send_replace(());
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
