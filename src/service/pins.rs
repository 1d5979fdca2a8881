//! A PIN is an alias of the latest round. It is held before that round is made, so the round's head
//! has it from the first, and only that head says whether it still works.

use uuid::Uuid;

use super::{Service, ServiceError};
use crate::game::room::{Pin, Room};
use crate::store::{Alias, State, StoreError};

/// Even in a full store a draw misses only about once in a hundred.
const DRAWS: usize = 10;

impl Service {
    /// The latest round with this PIN.
    pub async fn find_pin(&self, pin: Pin) -> Result<Uuid, ServiceError> {
        let alias = self.store.read::<Alias>(self.store.pin_alias(pin).await?).await?;
        let id = alias.ok_or(ServiceError::RoomNotFound)?.value.target;
        let works = self.read_head(id).await?.pin_at(self.clock().now()) == Some(pin);
        works.then_some(id).ok_or(ServiceError::RoomNotFound)
    }

    /// Holds `wanted` for the new `room`, or else a new PIN. `rounds` are the id of the room that it
    /// leads to meanwhile, and that of the new one.
    pub(super) async fn hold_pin(
        &self,
        wanted: Option<Pin>,
        rounds: [Uuid; 2],
        room: &Room,
    ) -> Result<Pin, ServiceError> {
        let until = Some(self.store.pin_expiry(room));
        let drawn = [(); DRAWS].map(|()| Pin(rand::random_range(Pin::ALL)));
        for pin in wanted.into_iter().chain(drawn) {
            let new = State::Alias(Alias { target: rounds[0], used_at: room.created_at, until });
            if self.store.insert(self.store.pin_alias(pin).await?, new).await?.is_some()
                || self
                    .store
                    .change_pin(pin, &rounds, |alias| alias.until = alias.until.max(until))
                    .await?
            {
                return Ok(pin);
            }
        }
        Err(ServiceError::Busy)
    }

    /// Leads the PIN of the round `next` there, from the round `old`.
    pub(super) async fn pass_pin_on(&self, old: Uuid, next: Uuid) -> Result<(), ServiceError> {
        if let Some(pin) = self.read_head(next).await?.pin {
            self.store.change_pin(pin, &[old], |alias| alias.target = next).await?;
        }
        Ok(())
    }

    /// Frees the PIN of a room that is gone, unless a later round has it.
    pub(super) async fn release_pin(&self, id: Uuid, room: &Room) -> Result<(), StoreError> {
        if let Some(pin) = room.pin
            && self.store.change_pin(pin, &[id], |_| {}).await?
        {
            self.store.remove(self.store.pin_alias(pin).await?).await?;
        }
        Ok(())
    }
}
