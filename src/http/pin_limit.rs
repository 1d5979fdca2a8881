//! Keeps PINs from being found by trying them all.

use std::collections::VecDeque;
use std::time::Duration;

use parking_lot::Mutex;

use crate::api::{ErrorCode, Problem};
use crate::cache::{self, Cache};
use crate::game::Moment;
use crate::game::room::Pin;
use crate::service::Client;

const MOST_MISSES: usize = 60;
const MISSES_COUNT_FOR: Duration = Duration::from_secs(60);
/// A school is one address, so one pupil's misses must not shut out the rest.
const FINDS_COUNT_FOR: Duration = Duration::from_secs(60 * 60);
const TABLE_BYTES: u64 = 16 << 20;
const ENTRY_BYTES: usize = 96;

pub struct PinLimit {
    /// When each miss stops counting. The lock makes a check and its count one step.
    misses: Mutex<Cache<Client, VecDeque<Moment>>>,
    /// When each find stops counting.
    finds: Cache<(Client, Pin), Moment>,
}

impl Default for PinLimit {
    fn default() -> Self {
        let misses = cache::new(TABLE_BYTES, |_, misses: &VecDeque<_>| {
            ENTRY_BYTES + misses.capacity() * size_of::<Moment>()
        });
        Self { misses: Mutex::new(misses), finds: cache::new(TABLE_BYTES, |_, _| ENTRY_BYTES) }
    }
}

impl PinLimit {
    /// Whether `client` may be told what a lookup gave. Asked afterwards, so that lookups which
    /// run at once cannot all pass.
    pub fn admit(
        &self,
        client: Client,
        pin: Pin,
        is_found: bool,
        now: Moment,
    ) -> Result<(), Problem> {
        let table = self.misses.lock();
        let mut misses = table.get(&client).unwrap_or_default();
        misses.retain(|&until| now < until);
        let is_known = self.finds.get(&(client, pin)).is_some_and(|until| now < until);
        if misses.len() >= MOST_MISSES && !is_known {
            let wait = now.until(misses[0]);
            let seconds = wait.as_secs() + 1;
            let detail =
                format!("This address has tried too many wrong PINs. Try again in {seconds} s.");
            return Err(Problem::new(ErrorCode::RateLimited, detail).retry_after(wait));
        }
        if is_found {
            self.finds.insert((client, pin), now.after(FINDS_COUNT_FOR));
        } else if misses.len() < MOST_MISSES {
            misses.push_back(now.after(MISSES_COUNT_FOR));
            table.insert(client, misses);
        }
        Ok(())
    }
}
