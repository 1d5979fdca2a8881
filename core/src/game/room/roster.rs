//! A whole room, and what each viewer may see of it.

use std::collections::BTreeMap;

use rand::Rng;
use uuid::Uuid;

use super::{Door, Member, Phase, Room, RoomError};
use crate::game::{Code, Game, Status, TokenHash};

#[derive(Clone, Debug)]
pub struct Roster {
    pub room: Room,
    /// In order of their numbers.
    members: Vec<Member>,
    /// By the hashes of their tokens.
    numbers: BTreeMap<[u8; 32], u16>,
}

/// The default is a stranger.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Viewer {
    pub is_host: bool,
    pub player: Option<u16>,
}

/// What anyone may know of a player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing<'a> {
    pub player: u16,
    pub name: Option<&'a str>,
    pub status: Status,
    pub rank: Option<usize>,
    pub turns: usize,
    pub best_bul: Option<u8>,
    pub hints_used: u8,
    pub tenths_taken: Option<u64>,
    pub joined_late: bool,
    pub points: u32,
    pub total_points: u32,
    pub total_rank: usize,
}

impl Roster {
    pub fn new(room: Room) -> Self {
        Self { room, members: Vec::new(), numbers: BTreeMap::new() }
    }

    pub fn members(&self) -> &[Member] {
        &self.members
    }

    /// Adds a member, or replaces the one with that number.
    pub fn put(&mut self, member: Member) {
        let (number, token) = (member.number, member.token);
        match self.index_of(number) {
            Ok(index) => {
                let earlier = std::mem::replace(&mut self.members[index], member);
                self.forget_token(&earlier);
            }
            Err(index) => self.members.insert(index, member),
        }
        self.numbers.extend(token.map(|token| (token.0, number)));
    }

    pub fn remove(&mut self, player: u16) {
        if let Ok(index) = self.index_of(player) {
            let removed = self.members.remove(index);
            self.forget_token(&removed);
        }
    }

    pub fn is_anyone_playing(&self, except: Option<u16>) -> bool {
        self.members.iter().any(|member| member.is_playing() && Some(member.number) != except)
    }

    pub fn viewer(&self, token: Option<&TokenHash>) -> Result<Viewer, RoomError> {
        let Some(token) = token else { return Ok(Viewer::default()) };
        let player = self.numbers.get(&token.0).copied();
        let viewer = Viewer { is_host: self.room.host == *token, player };
        if viewer == Viewer::default() { Err(RoomError::UnknownToken) } else { Ok(viewer) }
    }

    pub fn visible_secret(&self, viewer: Viewer) -> Option<Code> {
        let is_shown = self.shows_all_to(viewer) && !self.room.has_own_codes;
        is_shown.then(|| self.room.blank.clone().close().secret()).flatten()
    }

    /// In a room with own codes, the one that `player` breaks.
    pub fn visible_own_code(&self, player: u16, viewer: Viewer) -> Option<Code> {
        let game = self.visible_game(player, viewer).filter(|_| self.room.has_own_codes)?.clone();
        if self.shows_all_to(viewer) { game.close() } else { game.unseal() }.secret()
    }

    /// Scores alone would give the code away, since hints repeat exactly and can be replayed.
    pub fn visible_game(&self, player: u16, viewer: Viewer) -> Option<&Game> {
        let member = &self.members[self.index_of(player).ok()?];
        (self.shows_all_to(viewer) || viewer.player == Some(player)).then_some(&member.game)
    }

    /// In order of rank, then of joining. Equals share a rank.
    pub fn standings(&self) -> Vec<Standing<'_>> {
        let mut all: Vec<_> =
            self.members.iter().map(|member| (self.merit(member), member)).collect();
        all.sort_by_key(|&(merit, _)| (merit.is_none(), merit));
        let rank =
            |own| all.partition_point(|&(other, _)| other.is_some_and(|other| other < own)) + 1;
        let mut totals: Vec<_> = self.members.iter().map(Member::total_points).collect();
        totals.sort_unstable_by(|a, b| b.cmp(a));
        let ahead = |own: &Member| totals.partition_point(|&other| other > own.total_points());
        all.iter().map(|&(merit, own)| self.ranked(own, merit.map(rank), ahead(own) + 1)).collect()
    }

    /// One of [`Self::standings`], without sorting the rest.
    pub fn standing(&self, player: u16) -> Option<Standing<'_>> {
        let member = &self.members[self.index_of(player).ok()?];
        let merits = self.members.iter().filter_map(|other| self.merit(other));
        let rank = self.merit(member).map(|own| merits.filter(|&other| other < own).count() + 1);
        let own = member.total_points();
        let ahead = self.members.iter().filter(|other| other.total_points() > own).count();
        Some(self.ranked(member, rank, ahead + 1))
    }

    /// Makes `next` the round after this one, whose id is `id`, and gives its members.
    pub fn keep_players_for(&self, next: &mut Room, id: Uuid, rng: &mut impl Rng) -> Vec<Member> {
        let staying = self.members.iter().filter(|old| old.token.is_some() && !old.deleted);
        let kept = |old: &Member| Member {
            earlier_points: old.total_points(),
            ..Member::new(next, old.number, old.name.clone(), old.token, next.created_at, rng)
        };
        let members: Vec<_> = staying.map(kept).collect();
        (next.round, next.previous_id) = (self.room.round.saturating_add(1), Some(id));
        (next.joined, next.present) = (self.room.joined, members.len() as u16);
        next.absent.clone_from(&self.room.absent);
        next.is_played =
            !next.absent.is_empty() || members.iter().any(|member| member.earlier_points > 0);
        (next.settings.lobby, next.started_at) = (true, None);
        if self.room.door == Door::Locked {
            next.door = Door::Locked;
        }
        members
    }

    /// What a winner is ranked by. Less is better.
    fn merit(&self, member: &Member) -> Option<(usize, u8, Option<u64>)> {
        let game = &member.game;
        let merit = || (game.turns().len(), game.hints_used(), self.tenths_taken(member));
        game.board().cracked().then(merit)
    }

    fn tenths_taken(&self, member: &Member) -> Option<u64> {
        let took = self.room.time_taken(member)?;
        Some(took.as_secs().saturating_mul(10).saturating_add((took.subsec_millis() / 100).into()))
    }

    fn ranked<'a>(
        &self,
        member: &'a Member,
        rank: Option<usize>,
        total_rank: usize,
    ) -> Standing<'a> {
        let (room, game) = (&self.room, &member.game);
        let best_bul = game.turns().iter().map(|turn| turn.score().bul()).max().unwrap_or(0);
        Standing {
            player: member.number,
            name: member.name.as_deref(),
            status: room.status_of(member),
            rank,
            turns: game.turns().len(),
            // Of a hinted guess, everybody knows what it was.
            best_bul: (game.hints_used() == 0 || room.phase() == Phase::Finished)
                .then_some(best_bul),
            hints_used: game.hints_used(),
            tenths_taken: self.tenths_taken(member),
            joined_late: room.settings.lobby
                && room.started_at.is_some_and(|at| at < member.joined_at),
            points: member.points(),
            total_points: member.total_points(),
            total_rank,
        }
    }

    /// Unless it has another seat by now.
    fn forget_token(&mut self, Member { token, number, .. }: &Member) {
        if let Some(token) = token.filter(|token| self.numbers.get(&token.0) == Some(number)) {
            self.numbers.remove(&token.0);
        }
    }

    fn index_of(&self, player: u16) -> Result<usize, usize> {
        self.members.binary_search_by_key(&player, |member| member.number)
    }

    fn shows_all_to(&self, viewer: Viewer) -> bool {
        self.room.phase() == Phase::Finished || viewer.is_host && self.room.settings.host_sees
    }
}
