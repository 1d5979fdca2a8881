//! A caller's own key, which makes a creation safe to repeat and finds its record again.
//!
//! The key leads to an alias, which holds the record's id. That id is random: the ids of a room's games
//! follow from the room's, so with a derived one last week's players would own this week's games.

use uuid::Uuid;

use super::{Authority, Caller, Service, ServiceError, ids};
use crate::store::{Alias, State, StoreError, Versioned, alias_id, keyed_hash};

/// It is never stored or logged.
pub struct Key(pub String);

/// One key can name one of each.
#[derive(Clone, Copy, PartialEq)]
pub enum Collection {
    Games,
    Duels,
    Rooms,
}

pub struct Created<T> {
    pub id: Uuid,
    pub value: T,
    /// False if an earlier request with the key made it.
    pub is_new: bool,
}

enum Lookup<T> {
    Found(Uuid, T),
    /// With the id of a record that is gone, if the key's alias is still there.
    Free(Option<Uuid>),
}

impl Key {
    /// For a creator who sent no token.
    pub fn token_for(&self, id: Uuid) -> String {
        format!("{:032x}", u128::from_be_bytes(keyed_hash(&self.0, &format!("token {id}"))))
    }

    fn alias_id(&self, store_key: &str, collection: Collection) -> Uuid {
        alias_id(store_key, &format!("bulpgia key 1 {} {}", collection.name(), self.0))
    }
}

impl Collection {
    pub fn name(self) -> &'static str {
        match self {
            Self::Games => "games",
            Self::Duels => "duels",
            Self::Rooms => "rooms",
        }
    }

    fn new_id(self) -> Uuid {
        if self == Self::Rooms { ids::new_room_id() } else { Uuid::new_v4() }
    }
}

impl Service {
    /// Runs `create` with a new id, unless `key` leads to a record that `read` still finds.
    pub async fn create_once<T, Creating, Reading>(
        &self,
        caller: &Caller,
        collection: Collection,
        key: Option<&Key>,
        create: impl FnOnce(Uuid) -> Creating,
        read: impl Fn(Uuid) -> Reading,
    ) -> Result<Created<T>, ServiceError>
    where
        Creating: Future<Output = Result<T, ServiceError>>,
        Reading: Future<Output = Result<T, ServiceError>>,
    {
        let id = collection.new_id();
        let Some(key) = key else {
            self.take_share(caller, 1).await?;
            return Ok(Created { id, value: create(id).await?, is_new: true });
        };
        let alias = key.alias_id(&self.store.fresh_key().await?, collection);
        let found = |target, value| Ok(Created { id: target, value, is_new: target == id });
        let mut lock = None;
        let mut gone = loop {
            match self.look_up(alias, &read).await? {
                Lookup::Found(target, value) => return found(target, value),
                Lookup::Free(gone) if lock.is_some() => break gone,
                // Whoever is ahead may be creating it, so it is looked up again after them.
                Lookup::Free(_) => lock = Some(self.locks.lock(alias).await),
            }
        };
        self.take_share(caller, 1 + u16::from(gone.is_none())).await?;
        let created = create(id).await;
        // Another server may claim the key meanwhile. Then its record stands, whatever became of ours.
        let outcome = loop {
            let claimed = match &created {
                Ok(_) => self.claim(alias, gone, id).await.map_err(ServiceError::from),
                Err(cause) => Err(cause.clone()),
            };
            if let Ok(true) = claimed {
                return found(id, created?);
            }
            match (self.look_up(alias, &read).await?, claimed) {
                (Lookup::Found(target, value), _) => break found(target, value),
                (Lookup::Free(_), Err(cause)) => break Err(cause),
                (Lookup::Free(other), Ok(_)) => gone = other,
            }
        };
        if created.is_ok() && !outcome.as_ref().is_ok_and(|outcome| outcome.is_new) {
            self.discard(collection, id).await;
        }
        outcome
    }

    async fn look_up<T, Reading: Future<Output = Result<T, ServiceError>>>(
        &self,
        alias: Uuid,
        read: impl Fn(Uuid) -> Reading,
    ) -> Result<Lookup<T>, ServiceError> {
        use ServiceError::{DuelNotFound, GameNotFound, RoomNotFound};
        let renewed = self.store.update(alias, |alias: &mut Alias, now| {
            alias.used_at = now;
            Ok::<_, StoreError>(alias.target)
        });
        let Some(Versioned { value: target, .. }) = renewed.await? else {
            return Ok(Lookup::Free(None));
        };
        match read(target).await {
            Err(GameNotFound | DuelNotFound | RoomNotFound) => Ok(Lookup::Free(Some(target))),
            value => Ok(Lookup::Found(target, value?)),
        }
    }

    /// Points `alias` at `target`, if it still leads to `gone`, or with `None` does not exist.
    async fn claim(
        &self,
        alias: Uuid,
        gone: Option<Uuid>,
        target: Uuid,
    ) -> Result<bool, StoreError> {
        let Some(gone) = gone else {
            let new = State::Alias(Alias { target, used_at: self.clock().now(), until: None });
            return Ok(self.store.insert(alias, new).await?.is_some());
        };
        let replaced = self.store.update(alias, |alias: &mut Alias, _| {
            if alias.target == gone {
                alias.target = target;
            }
            Ok::<_, StoreError>(alias.target == target)
        });
        Ok(replaced.await?.is_some_and(|replaced| replaced.value))
    }

    /// Nobody has its id, so if this fails it only takes a place until it expires.
    async fn discard(&self, collection: Collection, id: Uuid) {
        match collection {
            Collection::Rooms => self.delete_room(id, Authority::Operator).await.ok(),
            Collection::Games | Collection::Duels => self.store.remove(id).await.ok(),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Stores hold these ids, and people these tokens. The vectors are from a separate implementation.
    #[test]
    fn what_a_key_derives_never_changes() {
        let key = Key("a-key-of-the-caller".into());
        assert_eq!(
            key.alias_id("store", Collection::Rooms).simple().to_string(),
            "172dd38502ba549c5af1adc2b69f3e5d"
        );
        assert_eq!(key.token_for(Uuid::max()), "9174d46b1a4e0c17d13453eb1b632340");
    }
}
