use std::sync::Arc;

use uuid::Uuid;

use super::{Caller, Origin, PlayerGame, Service, ServiceError, ids};
use crate::game::notation::Written;
use crate::game::room::{Member, Room, RoomChange, RoomError, Settings};
use crate::game::{Game, Moment, TokenHash};
use crate::store::{LoadedPart, Snapshot, Versioned, WhichMembers};

/// Who asks for what a room's host may do.
#[derive(Clone, Copy)]
pub enum Authority {
    /// Only a claim, until `require_over` has checked the token.
    Host(TokenHash),
    /// Whoever runs the server, in any room.
    Operator,
}

impl Authority {
    pub fn token(self) -> Option<TokenHash> {
        match self {
            Self::Host(token) => Some(token),
            Self::Operator => None,
        }
    }

    fn require_over(self, room: &Room) -> Result<(), RoomError> {
        self.token().map_or(Ok(()), |token| room.require_host(&token))
    }
}

/// What a host asks for, besides the game.
pub struct RoomPlan {
    pub settings: Settings,
    pub is_puzzle: bool,
    pub has_pin: bool,
}

pub struct Joined {
    pub player: u16,
    pub game_id: Uuid,
    pub game: Versioned<PlayerGame>,
}

impl Service {
    pub async fn create_room(
        &self,
        caller: &Caller,
        id: Uuid,
        origin: Origin,
        RoomPlan { settings, is_puzzle, has_pin }: RoomPlan,
        host: TokenHash,
    ) -> Result<Versioned<Arc<Snapshot>>, ServiceError> {
        let room = |model: &Game| {
            RoomChange::without_member(Room::new(
                settings,
                host,
                model,
                ids::new_room_id(),
                self.clock().now(),
            ))
        };
        let mut new = match origin {
            Origin::Copied(id) => {
                let finished = self.read_revealed(id).await?;
                let took = finished.value.time_taken(finished.meta);
                room(&finished.value.game).with_result(finished.value.game, took, &mut rand::rng())
            }
            origin => room(&self.new_game(caller, origin, is_puzzle).await?),
        };
        self.take_share(caller, new.room.present + u16::from(has_pin)).await?;
        if has_pin {
            new.room.pin = Some(self.hold_pin(None, [id, id], &new.room).await?);
        }
        if let Err(cause) = self.open_room(id, &new.room, new.member.as_slice(), &[]).await {
            self.release_pin(id, &new.room).await.ok();
            return Err(cause);
        }
        self.read_room(id).await
    }

    pub async fn read_room(&self, id: Uuid) -> Result<Versioned<Arc<Snapshot>>, ServiceError> {
        let snapshot = self.store.read_room(id).await?.ok_or(ServiceError::RoomNotFound)?;
        Ok(Versioned { meta: snapshot.meta(), value: snapshot })
    }

    /// The head alone, which costs the same in any room.
    pub async fn read_head(&self, id: Uuid) -> Result<Room, ServiceError> {
        let loaded = self.store.read_member(id, WhichMembers::NOBODY).await?;
        loaded.map(|loaded| loaded.part.room).ok_or(ServiceError::RoomNotFound)
    }

    pub async fn join_room(
        &self,
        caller: &Caller,
        id: Uuid,
        name: Option<String>,
        token: TokenHash,
        inviter: Option<Authority>,
    ) -> Result<Joined, ServiceError> {
        let join = |part: &mut RoomChange, now| {
            let is_invited =
                inviter.is_some_and(|inviter| inviter.require_over(&part.room).is_ok());
            if part.needs_invitation() && !is_invited {
                return Err(RoomError::NotInvited);
            }
            part.join(name.clone(), token, now, &mut rand::rng())
        };
        if self.is_rationed(caller).await? {
            // Tried on a copy first, since neither a repeat nor a refusal adds anything.
            let loaded = self.store.read_member(id, WhichMembers::Token(token)).await?;
            let mut copy = loaded.ok_or(ServiceError::RoomNotFound)?.part;
            self.take_share(caller, join(&mut copy, self.clock().now())?.into()).await?;
        }
        let key = self.store.fresh_key().await?;
        let joined = self.update_room(id, WhichMembers::Token(token), join);
        let (is_new, loaded) = joined.await?;
        self.counters.room_joins.inc_by(is_new.into());
        let seat = ids::Seat::of(id, loaded.part.member_with_game()?);
        Ok(Joined {
            player: seat.player,
            game_id: seat.game_id(&key),
            game: PlayerGame::in_room(id, loaded)?,
        })
    }

    /// Does what only the host may: `act` on the room, and on `player` if it is about one.
    pub async fn as_host(
        &self,
        id: Uuid,
        authority: Authority,
        player: Option<u16>,
        act: impl Fn(&mut RoomChange, Moment) -> Result<(), RoomError> + Sync,
    ) -> Result<(), ServiceError> {
        let acted = self.update_room(id, WhichMembers::number(player), |part, now| {
            authority.require_over(&part.room)?;
            act(part, now)
        });
        acted.await.map(drop)
    }

    /// Gives the seat of `player` to the token `new`.
    pub async fn hand_over(
        &self,
        caller: &Caller,
        id: Uuid,
        host: TokenHash,
        player: u16,
        new: TokenHash,
    ) -> Result<(), ServiceError> {
        loop {
            let seen = self.store.read_member(id, WhichMembers::Token(new)).await?;
            let RoomChange { room: seen, member: holder, .. } =
                seen.ok_or(ServiceError::RoomNotFound)?.part;
            seen.require_host(&host)?;
            if let Some(holder) = holder {
                return (holder.number == player).then_some(()).ok_or(RoomError::TokenTaken.into());
            }
            // The old token is kept, to be refused.
            self.take_share(caller, 1).await?;
            let handed = self.update_room(id, WhichMembers::number(Some(player)), |part, _| {
                // Only a join or another handover can have given the token a seat since.
                let is_free =
                    (part.room.joined, part.room.handovers) == (seen.joined, seen.handovers);
                is_free.then(|| part.hand_over(new, &mut rand::rng())).transpose()
            });
            if handed.await?.0.is_some() {
                return Ok(());
            }
        }
    }

    pub async fn delete_room(&self, id: Uuid, authority: Authority) -> Result<(), ServiceError> {
        let room = self.read_head(id).await?;
        authority.require_over(&room)?;
        self.store.remove_room(id).await?;
        Ok(self.release_pin(id, &room).await?)
    }

    /// Opens the next round, then publishes its id. Each step can be repeated, so the two rooms
    /// need no transaction.
    pub async fn next_round(
        &self,
        caller: &Caller,
        id: Uuid,
        token: TokenHash,
        secret: Option<Written>,
        keeps_players: bool,
    ) -> Result<(Uuid, Versioned<Arc<Snapshot>>), ServiceError> {
        let old = self.before_next_round(id, token).await?;
        let host_sees = old.settings.host_sees || secret.is_some();
        let model = self
            .new_game(
                caller,
                Origin::chosen_or_random(old.rules().clone(), secret),
                old.is_puzzle(),
            )
            .await?;
        if !old.next_opened {
            let settings = Settings { host_sees, ..old.settings };
            let mut next =
                Room::new(settings, token, &model, ids::new_room_id(), self.clock().now());
            let (mut members, mut barred) = (Vec::new(), Vec::new());
            if keeps_players {
                let last = self.read_room(id).await?.value;
                members = last.roster.keep_players_for(&mut next, id, &mut rand::rng());
                barred = self.store.barred_from(id).await?.ok_or(ServiceError::RoomNotFound)?;
            }
            self.take_share(caller, 1 + next.present).await?;
            if old.pin.is_some() {
                next.pin = Some(self.hold_pin(old.pin, [id, old.next_id], &next).await?);
            }
            self.open_room(old.next_id, &next, &members, &barred).await?;
            self.pass_pin_on(id, old.next_id).await?;
            self.as_host(id, Authority::Host(token), None, RoomChange::publish_next).await?;
        }
        Ok((old.next_id, self.read_room(old.next_id).await?))
    }

    /// The head of the finished room `id`. It gets a new `next_id` if that round has been deleted or has
    /// expired, and if an earlier format chose it.
    async fn before_next_round(&self, id: Uuid, token: TokenHash) -> Result<Room, ServiceError> {
        let old = self.read_head(id).await?;
        old.require_host(&token)?;
        old.require_finished()?;
        let is_usable = match old.next_opened {
            true => self.store.read_member(old.next_id, WhichMembers::NOBODY).await?.is_some(),
            false => ids::takes_salt(old.next_id),
        };
        if is_usable {
            return Ok(old);
        }
        let redrawn = self.update_room(id, WhichMembers::NOBODY, |RoomChange { room, .. }, _| {
            if room.next_id == old.next_id {
                (room.next_id, room.next_opened) = (ids::new_room_id(), false);
            }
            Ok(())
        });
        Ok(redrawn.await?.1.part.room)
    }

    async fn open_room(
        &self,
        id: Uuid,
        room: &Room,
        members: &[Member],
        barred: &[(u16, TokenHash)],
    ) -> Result<(), ServiceError> {
        let is_new = self.store.insert_room(id, room, members, barred).await?;
        self.counters.rooms_opened.inc_by(is_new.into());
        Ok(())
    }

    async fn update_room<T: Send>(
        &self,
        id: Uuid,
        which: WhichMembers,
        mut act: impl FnMut(&mut RoomChange, Moment) -> Result<T, RoomError> + Send,
    ) -> Result<(T, LoadedPart), ServiceError> {
        let change = |part: &mut RoomChange, now| act(part, now).map_err(ServiceError::Room);
        self.store.update_room(id, which, change).await?.ok_or(ServiceError::RoomNotFound)
    }
}
