//! A game as its player sees it, whether it stands alone or in a room.

use std::time::Duration;

use uuid::Uuid;

use super::ids::{self, GameAt, Seat};
use super::{Service, ServiceError};
use crate::game::room::{Member, Phase, Room, RoomChange, RoomError};
use crate::game::{Ending, Game, Moment};
use crate::store::{LoadedPart, Meta, Versioned, WhichMembers};

#[derive(Clone)]
pub struct PlayerGame {
    pub game: Game,
    pub room: Option<InRoom>,
}

/// What a game takes from its room.
#[derive(Clone)]
pub struct InRoom {
    pub id: Uuid,
    pub phase: Phase,
    pub deadline: Option<Moment>,
    pub hints: Result<(), RoomError>,
    took: Option<Duration>,
}

impl PlayerGame {
    pub fn alone(game: Game) -> Self {
        Self { game, room: None }
    }

    /// The game of the member in `part`.
    pub(super) fn in_room(
        id: Uuid,
        LoadedPart { part, expires_at }: LoadedPart,
    ) -> Result<Versioned<Self>, RoomError> {
        Ok(Self::of_member(id, &part.room, part.member_with_game()?, expires_at))
    }

    /// Its version also counts the room's start and finish.
    pub fn of_member(
        id: Uuid,
        room: &Room,
        member: &Member,
        expires_at: Moment,
    ) -> Versioned<Self> {
        let game = room.game_of(member);
        let room_changes =
            [room.settings.lobby && room.started_at.is_some(), room.finished_at.is_some()];
        let meta = Meta {
            version: room_changes
                .into_iter()
                .map(u64::from)
                .fold(member.version, u64::saturating_add),
            created_at: member.joined_at,
            changed_at: room
                .finished_at
                .filter(|_| game.ending() == Some(Ending::Closed))
                .unwrap_or(member.changed_at),
            expires_at,
        };
        let place = InRoom {
            id,
            phase: room.phase(),
            deadline: room.deadline(),
            hints: room.require_hints(),
            took: room.time_taken(member),
        };
        Versioned { value: Self { game, room: Some(place) }, meta }
    }

    pub fn phase(&self) -> Option<Phase> {
        self.room.as_ref().map(|room| room.phase)
    }

    pub(super) fn require_hints(&self) -> Result<(), ServiceError> {
        self.room.as_ref().map_or(Ok(()), |room| room.hints.clone())?;
        Ok(self.game.require_playing()?)
    }

    /// For a game that is over. Nothing changes one, so its last change is its end.
    pub(super) fn time_taken(&self, meta: Meta) -> Duration {
        let in_room = self.room.as_ref().and_then(|room| room.took);
        in_room.unwrap_or(meta.created_at.until(meta.changed_at))
    }
}

impl Seat {
    /// Fails if the seat has had a new game id since.
    pub(super) fn require_in(self, part: &RoomChange) -> Result<(), ServiceError> {
        let is_same = Self::of(self.room, part.member_with_game()?) == self;
        is_same.then_some(()).ok_or(ServiceError::GameNotFound)
    }
}

impl Service {
    pub(super) fn locate(&self, id: Uuid) -> GameAt {
        ids::locate(id, || self.store.key())
    }

    pub async fn read_game(&self, id: Uuid) -> Result<Versioned<PlayerGame>, ServiceError> {
        self.read_game_at(self.locate(id)).await
    }

    pub(super) async fn read_game_at(
        &self,
        at: GameAt,
    ) -> Result<Versioned<PlayerGame>, ServiceError> {
        let seat = match at {
            GameAt::Solo(id) => return Ok(self.read(id).await?.map(PlayerGame::alone)),
            GameAt::InRoom(seat) => seat,
        };
        let loaded =
            self.store.read_member(seat.room, WhichMembers::number(Some(seat.player))).await?;
        let loaded = loaded.ok_or(ServiceError::GameNotFound)?;
        seat.require_in(&loaded.part)?;
        Ok(PlayerGame::in_room(seat.room, loaded)?)
    }

    /// A game whose secret its player may see.
    pub(super) async fn read_revealed(
        &self,
        id: Uuid,
    ) -> Result<Versioned<PlayerGame>, ServiceError> {
        let player_game = self.read_game(id).await?;
        match (player_game.value.game.secret(), player_game.value.game.is_over()) {
            (Some(_), _) => Ok(player_game),
            (None, true) => Err(RoomError::NotFinished.into()),
            (None, false) => Err(ServiceError::GameNotOver),
        }
    }

    /// Runs `act` on a game, atomically. Returns its result, and the game as it then is.
    pub(super) async fn change_game<T: Send>(
        &self,
        at: GameAt,
        act: impl Fn(&mut Game) -> Result<T, ServiceError> + Send + Sync,
    ) -> Result<(T, Versioned<PlayerGame>), ServiceError> {
        match at {
            GameAt::Solo(id) => {
                let changed = self.update(id, |game: &mut Game, _| Ok((act(game)?, game.clone())));
                let Versioned { value: (result, game), meta } = changed.await?;
                Ok((result, Versioned { value: PlayerGame::alone(game), meta }))
            }
            GameAt::InRoom(seat @ Seat { room, player, .. }) => {
                let played = self.store.update_member(room, player, |part, now| {
                    seat.require_in(part)?;
                    part.play(now, &act)
                });
                // Boxed, or every guess would copy the 4 KB of this future several times.
                let (result, loaded) = Box::pin(played).await?.ok_or(ServiceError::GameNotFound)?;
                Ok((result, PlayerGame::in_room(room, loaded)?))
            }
        }
    }

    /// An id that shows the game and controls nothing. In a room it would show the guesses too soon.
    pub async fn watch_id(&self, id: Uuid) -> Result<String, ServiceError> {
        if self.read_game(id).await?.value.phase().is_some_and(|phase| phase != Phase::Finished) {
            return Err(RoomError::NotFinished.into());
        }
        Ok(ids::watch_id(&self.store.fresh_key().await?, id))
    }

    pub fn watched_game(&self, watch_id: &str) -> Result<Uuid, ServiceError> {
        ids::watched_game(&self.store.key(), watch_id).ok_or(ServiceError::GameNotFound)
    }
}
