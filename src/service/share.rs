//! Each client's share of the store. It counts only once half is used, so that a benchmark or a
//! school is not limited, and one client still cannot take the rest.

use std::num::NonZeroU32;
use std::time::Duration;

use super::{Allowances, Caller, Service, ServiceError};

/// Two rounds of the largest room.
pub const RECORDS_A_DAY: NonZeroU32 = NonZeroU32::new(2000).unwrap();

pub fn new_shares() -> Allowances {
    Allowances::new(RECORDS_A_DAY, Duration::from_secs(24 * 60 * 60))
}

impl Service {
    pub(super) async fn is_rationed(&self, caller: &Caller) -> Result<bool, ServiceError> {
        Ok(!caller.has_api_key && self.store.is_crowded().await?)
    }

    /// Call it before adding so many `records` for `caller`.
    pub(super) async fn take_share(
        &self,
        caller: &Caller,
        records: u16,
    ) -> Result<(), ServiceError> {
        match NonZeroU32::new(records.into()) {
            Some(records) if self.is_rationed(caller).await? => {
                self.shares.take(caller.client, records).map_err(ServiceError::ShareUsed)
            }
            _ => Ok(()),
        }
    }
}
