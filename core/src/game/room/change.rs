//! Every change to a room.

use std::time::Duration;

use rand::{Rng, RngExt};

use super::{Door, Member, Room, RoomError};
use crate::game::{Game, Moment, TokenHash};

/// They are in the head, which every guess reads.
const MOST_ABSENT: usize = 100;

/// The part of a room that one change works on: its head, and at most one member. The store loads it,
/// one of these methods changes it, and the store writes back what differs.
#[derive(Clone, Debug, PartialEq)]
pub struct RoomChange {
    pub room: Room,
    pub member: Option<Member>,
    /// There is no member, because the host removed them, and their token opens nothing.
    pub is_barred: bool,
}

impl RoomChange {
    pub fn without_member(room: Room) -> Self {
        Self { room, member: None, is_barred: false }
    }

    /// Makes a finished `game` the first player's.
    pub fn with_result(mut self, game: Game, took: Duration, rng: &mut impl Rng) -> Self {
        let (name, now) = (self.room.settings.host_name.clone(), self.room.created_at);
        self.room.is_played = !game.turns().is_empty();
        let member = self.seat(name, None, now, rng);
        (member.game, member.took) = (game.into_room(), Some(took));
        self
    }

    /// Seats a player, unless the token has a place already. Returns whether they are new.
    pub fn join(
        &mut self,
        name: Option<String>,
        token: TokenHash,
        now: Moment,
        rng: &mut impl Rng,
    ) -> Result<bool, RoomError> {
        if self.is_barred {
            return Err(RoomError::Removed);
        }
        if self.member.is_some() {
            return self.member_with_game().map(|_| false);
        }
        self.room.refusal().map_or(Ok(()), Err)?;
        let returning = self.room.absent.extract_if(.., |(absent, _)| *absent == token).next();
        self.seat(name, Some(token), now, rng).earlier_points =
            returning.map_or(0, |(_, points)| points);
        Ok(true)
    }

    /// True if a join would be of a new player whom only the host may seat.
    pub fn needs_invitation(&self) -> bool {
        self.room.settings.invite_only && self.member.is_none()
    }

    /// The member, as long as they have a game.
    pub fn member_with_game(&self) -> Result<&Member, RoomError> {
        self.member.as_ref().filter(|member| !member.deleted).ok_or(RoomError::GameGone)
    }

    /// True if the room ends once nobody else is playing.
    pub fn may_finish(&self) -> bool {
        self.room.awaits_last_game() && !self.member.as_ref().is_some_and(Member::is_playing)
    }

    /// Runs `act` on the member's game.
    pub fn play<T, E: From<RoomError>>(
        &mut self,
        now: Moment,
        act: impl FnOnce(&mut Game) -> Result<T, E>,
    ) -> Result<T, E> {
        let player = self.member_with_game()?;
        self.room.require_started()?;
        let (before, took) = (self.room.game_of(player), self.room.time_played(player, now));
        let mut game = before.clone();
        let result = act(&mut game)?;
        if let Some(member) = self.member.as_mut().filter(|_| game != before) {
            self.room.is_played |= !game.turns().is_empty();
            member.took = took.filter(|_| game.is_over());
            (member.game, member.changed_at) = (game.into_room(), now);
            member.version = member.version.saturating_add(1);
        }
        Ok(result)
    }

    /// In the lobby this frees the place. Later it resigns the game, and the standing stays.
    pub fn delete_game(&mut self, now: Moment) -> Result<(), RoomError> {
        let &Member { token, earlier_points, .. } = self.member_with_game()?;
        if self.room.require_started().is_err() {
            let absent = &mut self.room.absent;
            absent.extend(token.zip(Some(earlier_points).filter(|&points| points > 0)));
            absent.drain(..absent.len().saturating_sub(MOST_ABSENT));
            self.unseat();
            return Ok(());
        }
        self.play(now, |game| Ok::<_, RoomError>(game.resign().ok()))?;
        self.member.iter_mut().for_each(|member| member.deleted = true);
        Ok(())
    }

    pub fn start(&mut self, now: Moment) -> Result<(), RoomError> {
        self.require_unfinished()?;
        let room = &mut self.room;
        if room.started_at.is_none() && !room.settings.late_joins && room.door == Door::Open {
            room.door = Door::Shut;
        }
        room.started_at.get_or_insert(now);
        Ok(())
    }

    pub fn lock(&mut self, _now: Moment) -> Result<(), RoomError> {
        self.require_unfinished()?;
        self.room.door = Door::Locked;
        Ok(())
    }

    pub fn unlock(&mut self, _now: Moment) -> Result<(), RoomError> {
        self.require_unfinished()?;
        self.room.door = Door::Open;
        Ok(())
    }

    pub fn rename(&mut self, name: Option<String>) -> Result<(), RoomError> {
        self.member.as_mut().ok_or(RoomError::NoSuchPlayer)?.name = name;
        Ok(())
    }

    /// Gives the member's seat to `token`, which must have no other, and their game a new id.
    pub fn hand_over(&mut self, token: TokenHash, rng: &mut impl Rng) -> Result<(), RoomError> {
        let member = self.member.as_mut().ok_or(RoomError::NoSuchPlayer)?;
        if member.token != Some(token) {
            (member.token, member.salt) = (Some(token), Some(rng.random()));
            self.room.handovers = self.room.handovers.wrapping_add(1);
        }
        Ok(())
    }

    pub fn close(&mut self, now: Moment) -> Result<(), RoomError> {
        self.room.finished_at.get_or_insert(now);
        Ok(())
    }

    pub fn publish_next(&mut self, _now: Moment) -> Result<(), RoomError> {
        self.room.next_opened = true;
        self.room.require_finished()
    }

    pub fn remove(&mut self, _now: Moment) -> Result<(), RoomError> {
        self.member.as_ref().ok_or(RoomError::NoSuchPlayer)?;
        self.unseat();
        self.is_barred = true;
        Ok(())
    }

    fn seat(
        &mut self,
        name: Option<String>,
        token: Option<TokenHash>,
        now: Moment,
        rng: &mut impl Rng,
    ) -> &mut Member {
        let number = self.room.joined;
        self.room.joined += 1;
        self.room.present += 1;
        self.member.insert(Member::new(&self.room, number, name, token, now, rng))
    }

    fn unseat(&mut self) {
        self.member = None;
        self.room.present = self.room.present.saturating_sub(1);
    }

    fn require_unfinished(&self) -> Result<(), RoomError> {
        self.room.finished_at.map_or(Ok(()), |_| Err(RoomError::Finished))
    }
}
