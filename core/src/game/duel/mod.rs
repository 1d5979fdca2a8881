//! Two players break each other's codes, round by round.

mod player;
#[cfg(test)]
mod tests;

use std::time::Duration;

use uuid::Uuid;

pub use player::{Identity, Player, Seat};

use super::{
    Board, Code, GuessError, Moment, Move, Prepared, Rules, Submission, Submitted, TokenHash,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Cracked,
    OutOfGuesses,
    Resigned,
    Timeout,
    Cancelled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub winner: Option<usize>,
    pub reason: Reason,
    /// Who gave up, so that their repeated request gets the same answer.
    pub quitter: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Waiting,
    Playing { deadline: Option<Moment> },
    Finished(Outcome),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DuelError {
    #[error("This takes the token of a player of this duel. Send it as 'X-Bulpgia-Token: TOKEN'.")]
    Unauthorized,
    #[error("Both seats of this duel are taken. You can watch it, or start another.")]
    Full,
    #[error("The other player has joined, so the duel is on. Play it, or resign.")]
    TooLateToCancel,
    #[error("The second player has not joined yet. Send them the duel's id, and wait.")]
    NotStarted,
    #[error("This duel was cancelled before it started, so it has no rematch. Start a new one.")]
    Cancelled,
    #[error("You have guessed in this round. Wait for the other player.")]
    AlreadyGuessed,
    #[error("This duel is over. Start a new one.")]
    Over,
    #[error("This duel is not over. Finish it or resign first.")]
    NotOver,
    #[error(transparent)]
    Guess(#[from] GuessError),
}

/// The time for a round. The first has its own: whoever waited for an opponent may have stepped away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub seconds_first_round: Option<u32>,
    pub seconds_per_guess: Option<u32>,
}

impl Phase {
    fn timed(seconds: Option<u32>, now: Moment) -> Self {
        let deadline = seconds.map(|seconds| now.after(Duration::from_secs(seconds.into())));
        Self::Playing { deadline }
    }
}

/// Every method that fails leaves the duel as it was. Call [`settle`](Self::settle) before any other.
#[derive(Clone, Debug, PartialEq)]
pub struct Duel {
    pub rules: Rules,
    pub clock: Clock,
    pub seats: [Seat; 2],
    pub phase: Phase,
    /// From 1, or 0 before the start.
    pub round: usize,
    /// The id that a rematch takes. It is chosen in advance, so both players open the same one.
    pub next_id: Uuid,
    /// Whether that rematch exists, which makes its id public.
    pub rematch_opened: bool,
}

impl Duel {
    pub fn new(rules: Rules, clock: Clock, seats: [Seat; 2], next_id: Uuid, now: Moment) -> Self {
        let mut duel = Self {
            rules,
            clock,
            seats,
            phase: Phase::Waiting,
            round: 0,
            next_id,
            rematch_opened: false,
        };
        duel.start_if_full(now);
        duel
    }

    pub fn seat_of(&self, token: &TokenHash) -> Result<usize, DuelError> {
        self.seats.iter().position(|seat| seat.is_held_by(token)).ok_or(DuelError::Unauthorized)
    }

    pub fn player(&self, seat: usize) -> Option<&Player> {
        self.seats[seat].player()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match self.phase {
            Phase::Finished(outcome) => Some(outcome),
            Phase::Waiting | Phase::Playing { .. } => None,
        }
    }

    pub fn deadline(&self) -> Option<Moment> {
        match self.phase {
            Phase::Playing { deadline } => deadline,
            Phase::Waiting | Phase::Finished(_) => None,
        }
    }

    /// The secret of `seat` as `viewer` may see it: a player's own, or any once the duel has been
    /// played. The code of a cancelled duel stays hidden, since its owner may offer it again.
    pub fn visible_secret(&self, seat: usize, viewer: Option<usize>) -> Option<Code> {
        let visible = viewer == Some(seat) || self.outcome().is_some() && !self.is_cancelled();
        self.player(seat).filter(|_| visible).map(|player| player.secret)
    }

    /// Whether the round waits for `seat`. It never waits for a computer, which moves with the person.
    pub fn waits_for(&self, seat: usize) -> bool {
        matches!(self.phase, Phase::Playing { .. })
            && self.player(seat).is_some_and(|player| {
                player.identity.strategy().is_none() && player.board.turns().len() < self.round
            })
    }

    /// Whether its streams have nothing more to wait for.
    pub fn is_final(&self) -> bool {
        self.rematch_opened || self.is_cancelled()
    }

    pub fn is_cancelled(&self) -> bool {
        self.outcome().is_some_and(|outcome| outcome.reason == Reason::Cancelled)
    }

    /// Whether anyone may take a seat.
    pub fn is_open(&self) -> bool {
        self.phase == Phase::Waiting && self.seats.contains(&Seat::Open)
    }

    /// Seats a person, unless they have a seat, and returns it.
    pub fn join(
        &mut self,
        name: Option<String>,
        token: TokenHash,
        secret: Code,
        now: Moment,
    ) -> Result<usize, DuelError> {
        let open = || self.seats.iter().position(|seat| *seat == Seat::Open);
        let seat = self.seat_of(&token).ok().or_else(open).ok_or(DuelError::Full)?;
        let identity = match &self.seats[seat] {
            Seat::Taken(_) => return Ok(seat),
            _ if self.phase != Phase::Waiting => return Err(DuelError::Over),
            Seat::Reserved(identity) => identity.clone(),
            Seat::Open => Identity::Person { name, token },
        };
        self.seats[seat] = Seat::taken(identity, secret);
        self.start_if_full(now);
        Ok(seat)
    }

    /// Takes a person's guess, and ends the round if it is the round's second. Against the computer
    /// it needs the computer's `reply`, which is played with it.
    pub fn submit(
        &mut self,
        seat: usize,
        submission: &Submission,
        reply: Option<Prepared>,
        now: Moment,
    ) -> Result<Submitted, DuelError> {
        let may_play = self.may_guess(seat);
        let [Seat::Taken(first), Seat::Taken(second)] = &mut self.seats else {
            return may_play.and(Err(DuelError::NotStarted));
        };
        let (player, opponent) = if seat == 0 { (first, second) } else { (second, first) };
        let is_computer = opponent.identity.strategy().is_some();
        let reply = opponent.board.current(reply).filter(|_| is_computer);
        let secret = (!is_computer || reply.is_some()).then_some(opponent.secret);
        // On a copy, so that a failure of the computer's guess leaves the duel as it was.
        let mut board = player.board.clone();
        let submitted = board.submit(&self.rules, submission, may_play, secret)?;
        if let Submitted::Played(Move { replayed: false, .. }) = submitted {
            if let Some(reply) = reply {
                let (allowed, secret) = (Ok::<_, DuelError>(()), Some(player.secret));
                let reply = Submission { at: submission.at, ..reply.into() };
                opponent.board.submit(&self.rules, &reply, allowed, secret)?;
            }
            player.board = board;
            if opponent.board.turns().len() == self.round {
                self.end_round(now);
            }
        }
        Ok(submitted)
    }

    /// Gives up, or cancels a duel that has not started.
    pub fn resign(&mut self, seat: usize) -> Result<(), DuelError> {
        let other = 1 - seat;
        let (winner, reason) = match self.phase {
            Phase::Finished(outcome) if outcome.quitter == Some(seat) => return Ok(()),
            Phase::Finished(_) => return Err(DuelError::Over),
            Phase::Waiting => (None, Reason::Cancelled),
            Phase::Playing { .. } if self.cracked(other) => (Some(other), Reason::Cracked),
            Phase::Playing { .. } => (Some(other), Reason::Resigned),
        };
        self.phase = Phase::Finished(Outcome { winner, reason, quitter: Some(seat) });
        Ok(())
    }

    /// Calls off a duel that has not started, and never loses one.
    pub fn cancel(&mut self, seat: usize) -> Result<(), DuelError> {
        match self.phase {
            Phase::Waiting => self.resign(seat),
            _ if self.is_cancelled() => Ok(()),
            _ => Err(DuelError::TooLateToCancel),
        }
    }

    /// Keeps the round open until `moment`, for a guess that came in time and waits for the
    /// computer's.
    pub fn hold_clock(&mut self, moment: Moment) {
        if let Phase::Playing { deadline: Some(deadline) } = &mut self.phase {
            *deadline = moment.max(*deadline);
        }
    }

    /// Ends the duel if its deadline has passed. Returns whether it did.
    pub fn settle(&mut self, now: Moment) -> bool {
        if self.deadline().is_none_or(|deadline| now < deadline) {
            return false;
        }
        let winner = (0..2).find(|&seat| !self.waits_for(seat));
        let cracked = winner.is_some_and(|seat| self.cracked(seat));
        self.finish(winner, if cracked { Reason::Cracked } else { Reason::Timeout });
        true
    }

    /// The duel that follows this one: its people's seats reserved, a computer's taken with `computer_secret`.
    pub fn rematch(
        &self,
        computer_secret: Code,
        next_id: Uuid,
        now: Moment,
    ) -> Result<Self, DuelError> {
        if self.outcome().ok_or(DuelError::NotOver)?.reason == Reason::Cancelled {
            return Err(DuelError::Cancelled);
        }
        let seats = self.seats.each_ref().map(|seat| match seat.identity().cloned() {
            Some(computer @ Identity::Computer(_)) => Seat::taken(computer, computer_secret),
            Some(person) => Seat::Reserved(person),
            None => Seat::Open,
        });
        Ok(Self::new(self.rules.clone(), self.clock, seats, next_id, now))
    }

    /// Whether play could have led here. A stored duel is checked before it is trusted.
    pub fn is_coherent(&self) -> bool {
        let boards: Vec<_> =
            self.seats.iter().filter_map(Seat::player).map(|player| &player.board).collect();
        let moved = |board: &&Board| board.turns().len() == self.round;
        let yet_to_move =
            |board: &&Board| board.turns().len() + 1 == self.round && !board.cracked();
        let started = boards.len() == 2 && (1..=self.rules.max_guesses()).contains(&self.round);
        let unstarted = boards.len() < 2 && self.round == 0;
        boards.iter().all(|board| moved(board) || yet_to_move(board))
            && match self.phase {
                Phase::Waiting => unstarted,
                Phase::Playing { .. } => started && boards.iter().any(yet_to_move),
                Phase::Finished(Outcome { winner, reason, quitter }) => {
                    winner.max(quitter) < Some(2)
                        && if reason == Reason::Cancelled { unstarted } else { started }
                }
            }
    }

    fn may_guess(&self, seat: usize) -> Result<(), DuelError> {
        match self.phase {
            Phase::Finished(_) => Err(DuelError::Over),
            Phase::Waiting => Err(DuelError::NotStarted),
            Phase::Playing { .. } if self.waits_for(seat) => Ok(()),
            Phase::Playing { .. } => Err(DuelError::AlreadyGuessed),
        }
    }

    fn cracked(&self, seat: usize) -> bool {
        self.player(seat).is_some_and(|player| player.board.cracked())
    }

    fn start_if_full(&mut self, now: Moment) {
        if self.seats.iter().all(|seat| seat.player().is_some()) {
            self.phase = Phase::timed(self.clock.seconds_first_round, now);
            self.round = 1;
        }
    }

    fn end_round(&mut self, now: Moment) {
        match (self.cracked(0), self.cracked(1)) {
            (true, true) => self.finish(None, Reason::Cracked),
            (true, false) => self.finish(Some(0), Reason::Cracked),
            (false, true) => self.finish(Some(1), Reason::Cracked),
            _ if self.round == self.rules.max_guesses() => self.finish(None, Reason::OutOfGuesses),
            _ => {
                self.phase = Phase::timed(self.clock.seconds_per_guess, now);
                self.round += 1;
            }
        }
    }

    fn finish(&mut self, winner: Option<usize>, reason: Reason) {
        self.phase = Phase::Finished(Outcome { winner, reason, quitter: None });
    }
}
