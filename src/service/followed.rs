//! What a feed needs to know of each thing that it can follow.

use std::sync::Arc;
use std::time::Duration;

use uuid::Uuid;

use super::ids::GameAt;
use super::{PlayerGame, Service, ServiceError};
use crate::game::Moment;
use crate::game::duel::Duel;
use crate::game::room::Phase;
use crate::store::{Snapshot, Topic, Versioned};

pub trait Followed: Sized + Send + 'static {
    /// The least time between two reads. Changes within it become one event.
    const MIN_INTERVAL: Duration = Duration::ZERO;

    /// What to listen to in the store.
    fn topic(_service: &Service, id: Uuid) -> Topic {
        (id, None)
    }

    fn read(
        service: &Service,
        id: Uuid,
    ) -> impl Future<Output = Result<Versioned<Self>, ServiceError>> + Send;

    /// Whether its streams have nothing more to wait for.
    fn is_final(&self) -> bool;

    /// When it changes by the clock alone.
    fn alarm(&self) -> Option<Moment>;
}

impl Followed for PlayerGame {
    fn topic(service: &Service, id: Uuid) -> Topic {
        match service.locate(id) {
            GameAt::Solo(id) => (id, None),
            GameAt::InRoom(seat) => (seat.room, Some(seat.player)),
        }
    }

    async fn read(service: &Service, id: Uuid) -> Result<Versioned<Self>, ServiceError> {
        service.read_game(id).await
    }

    fn is_final(&self) -> bool {
        self.game.secret().is_some()
    }

    fn alarm(&self) -> Option<Moment> {
        self.room.as_ref().filter(|room| room.phase == Phase::Playing)?.deadline
    }
}

impl Followed for Duel {
    async fn read(service: &Service, id: Uuid) -> Result<Versioned<Self>, ServiceError> {
        service.read(id).await
    }

    fn is_final(&self) -> bool {
        Duel::is_final(self)
    }

    fn alarm(&self) -> Option<Moment> {
        self.deadline()
    }
}

impl Followed for Arc<Snapshot> {
    const MIN_INTERVAL: Duration = Duration::from_millis(250);

    async fn read(service: &Service, id: Uuid) -> Result<Versioned<Self>, ServiceError> {
        service.read_room(id).await
    }

    fn is_final(&self) -> bool {
        self.roster.room.next_opened
    }

    fn alarm(&self) -> Option<Moment> {
        self.roster.room.alarm()
    }
}
