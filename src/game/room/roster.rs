//! A whole room, and what each viewer may see of it.

use super::{Member, Phase, Room, RoomError};
use crate::game::{Board, Code, Status, TokenHash};

#[derive(Clone, Debug)]
pub struct Roster {
    pub room: Room,
    members: Vec<Member>,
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
}

impl Roster {
    pub fn new(room: Room, members: Vec<Member>) -> Self {
        Self { room, members }
    }

    pub fn viewer(&self, token: Option<&TokenHash>) -> Result<Viewer, RoomError> {
        let Some(token) = token else { return Ok(Viewer::default()) };
        let own = self.members.iter().find(|member| member.token.as_ref() == Some(token));
        let viewer =
            Viewer { is_host: self.room.host == *token, player: own.map(|own| own.number) };
        if viewer == Viewer::default() { Err(RoomError::UnknownToken) } else { Ok(viewer) }
    }

    pub fn visible_secret(&self, viewer: Viewer) -> Option<Code> {
        self.shows_all_to(viewer).then(|| self.room.blank.clone().close().secret()).flatten()
    }

    /// Scores alone would give the code away, since hints repeat exactly and can be replayed.
    pub fn visible_board(&self, player: u16, viewer: Viewer) -> Option<&Board> {
        let member = self.members.iter().find(|member| member.number == player)?;
        (self.shows_all_to(viewer) || viewer.player == Some(player)).then(|| member.game.board())
    }

    /// In order of rank, then of joining. Equals share a rank.
    pub fn standings(&self) -> Vec<Standing<'_>> {
        let merit = |standing: &Standing<'_>| {
            (standing.status == Status::Won).then_some((
                standing.turns,
                standing.hints_used,
                standing.tenths_taken,
            ))
        };
        let mut all: Vec<_> = self.members.iter().map(|member| self.standing(member)).collect();
        all.sort_unstable_by_key(|standing| {
            (merit(standing).is_none(), merit(standing), standing.player)
        });
        let mut ahead = 0;
        for equals in all.chunk_by_mut(|a, b| merit(a) == merit(b)) {
            let rank = merit(&equals[0]).map(|_| ahead + 1);
            equals.iter_mut().for_each(|standing| standing.rank = rank);
            ahead += equals.len();
        }
        all
    }

    fn standing<'a>(&self, member: &'a Member) -> Standing<'a> {
        let (room, game) = (&self.room, self.room.game_of(member));
        let best_bul = game.turns().iter().map(|turn| turn.score().bul()).max().unwrap_or(0);
        let took = room.time_taken(member);
        Standing {
            player: member.number,
            name: member.name.as_deref(),
            status: game.status(),
            rank: None,
            turns: game.turns().len(),
            // Of a hinted guess, everybody knows what it was.
            best_bul: (game.hints_used() == 0 || room.phase() == Phase::Finished)
                .then_some(best_bul),
            hints_used: game.hints_used(),
            tenths_taken: took.map(|took| (took.as_millis() / 100) as u64),
        }
    }

    fn shows_all_to(&self, viewer: Viewer) -> bool {
        self.room.phase() == Phase::Finished || viewer.is_host && self.room.settings.host_sees
    }
}
