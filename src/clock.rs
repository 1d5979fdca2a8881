//! The one place that reads the time of day.

use std::time::{Duration, UNIX_EPOCH};

use futures_util::FutureExt;
use tokio::sync::watch;

use crate::game::Moment;

#[derive(Clone, Debug)]
pub enum Clock {
    System,
    /// For tests: it stands still until it is advanced.
    #[cfg_attr(not(feature = "app"), expect(dead_code))]
    Manual(watch::Sender<Moment>),
}

impl Clock {
    pub fn now(&self) -> Moment {
        match self {
            Self::System => Moment::from_millis(0).after(UNIX_EPOCH.elapsed().unwrap_or_default()),
            Self::Manual(time) => *time.borrow(),
        }
    }

    pub fn sleep_until(&self, moment: Moment) -> impl Future<Output = ()> + use<> {
        match self {
            Self::System => tokio::time::sleep(self.now().until(moment)).left_future(),
            Self::Manual(time) => {
                let mut time = time.subscribe();
                async move { drop(time.wait_for(|&now| now >= moment).await) }.right_future()
            }
        }
    }

    pub fn sleep(&self, span: Duration) -> impl Future<Output = ()> + use<> {
        self.sleep_until(self.now().after(span))
    }
}
