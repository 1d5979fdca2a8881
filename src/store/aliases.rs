//! The ids of aliases, which follow from their names under the store's key, and the alias of a PIN.

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use uuid::{Builder, Uuid, Version};

use super::{Alias, Store, StoreError};
use crate::game::Moment;
use crate::game::room::{Pin, Room};

/// No id that is handed out has this version, so none can name an alias.
pub fn alias_id(store_key: &str, name: &str) -> Uuid {
    Builder::from_bytes(keyed_hash(store_key, name)).with_version(Version::Sha1).into_uuid()
}

pub fn keyed_hash(key: &str, text: &str) -> [u8; 16] {
    let mac =
        Hmac::<Sha256>::new_from_slice(key.as_bytes()).expect("HMAC takes a key of any length");
    let hash = mac.chain_update(text).finalize().into_bytes();
    std::array::from_fn(|at| hash[at])
}

impl Store {
    pub async fn pin_alias(&self, pin: Pin) -> Result<Uuid, StoreError> {
        Ok(alias_id(&self.fresh_key().await?, &format!("bulpgia pin 1 {pin}")))
    }

    /// When the PIN of a new room expires: after its day, or with the room.
    pub fn pin_expiry(&self, room: &Room) -> Moment {
        self.lifetimes.expiry_of_room(room, room.created_at).min(room.pin_lapses_at())
    }

    /// Moves a PIN's expiry along with its room's. Only a `--ttl` of under a day needs that.
    pub(super) async fn renew_pin(
        &self,
        id: Uuid,
        room: &Room,
        [before, after]: [Moment; 2],
    ) -> Result<(), StoreError> {
        let until = after.min(room.pin_lapses_at());
        if let Some(pin) = room.pin.filter(|_| before < until) {
            let renew = |alias: &mut Alias| alias.until = alias.until.max(Some(until));
            Box::pin(self.change_pin(pin, &[id], renew)).await?;
        }
        Ok(())
    }

    /// Runs `change` if the PIN leads to one of `owners`. Returns whether it does.
    pub async fn change_pin(
        &self,
        pin: Pin,
        owners: &[Uuid],
        change: impl Fn(&mut Alias) + Sync,
    ) -> Result<bool, StoreError> {
        let changed = self.update(self.pin_alias(pin).await?, |alias: &mut Alias, _| {
            Ok::<_, StoreError>(owners.contains(&alias.target).then(|| change(alias)).is_some())
        });
        Ok(changed.await?.is_some_and(|is_owned| is_owned.value))
    }
}
