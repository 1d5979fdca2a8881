use std::pin::pin;
use std::time::Duration;

use uuid::Uuid;

use super::recent::{Asker, Question};
use super::{Caller, Service, ServiceError, Subject, random_secret};
use crate::game::duel::{Clock, Duel, DuelError, Identity, Seat};
use crate::game::notation::Written;
use crate::game::{
    Code, Moment, Move, Prepared, Rules, Strategy, Submission, Submitted, TokenHash,
};
use crate::solver::{self, SolveError};
use crate::store::{State, Versioned};

/// While the computer thinks, the deadline is kept up to this far away.
const THINKING_TIME: Duration = Duration::from_secs(10);

/// A person who asks for a seat.
pub struct Entrant {
    pub name: Option<String>,
    /// `None` draws one at random.
    pub secret: Option<Written>,
    pub token: TokenHash,
}

/// A duel, and the seat of the player who is looking at it.
pub struct Seated {
    pub seat: usize,
    pub duel: Duel,
}

impl Subject for Duel {
    const NOT_FOUND: ServiceError = ServiceError::DuelNotFound;
}

impl Service {
    pub async fn create_duel(
        &self,
        id: Uuid,
        rules: Rules,
        host: Entrant,
        clock: Clock,
        computer: Option<Strategy>,
    ) -> Result<Versioned<Duel>, ServiceError> {
        // In hard mode the computer has no guess to fall back on when a search runs out.
        if computer.is_some() && rules.hard() {
            solver::require_countable(&rules)?;
        }
        let secret = host.secret_under(&rules)?;
        let first = Seat::taken(Identity::Person { name: host.name, token: host.token }, secret);
        let second = computer.map_or(Seat::Open, |strategy| {
            Seat::taken(Identity::Computer(strategy), random_secret(&rules))
        });
        let duel = Duel::new(rules, clock, [first, second], Uuid::new_v4(), self.clock().now());
        let meta = self.insert(id, State::Duel(Box::new(duel.clone()))).await?;
        Ok(Versioned { value: duel, meta })
    }

    pub async fn join_duel(
        &self,
        id: Uuid,
        entrant: &Entrant,
    ) -> Result<Versioned<Seated>, ServiceError> {
        self.update(id, |duel: &mut Duel, now| {
            let seat = duel.join(
                entrant.name.clone(),
                entrant.token,
                entrant.secret_under(&duel.rules)?,
                now,
            )?;
            Ok(Seated { seat, duel: duel.clone() })
        })
        .await
    }

    pub async fn guess_in_duel(
        &self,
        caller: &Caller,
        id: Uuid,
        token: TokenHash,
        submission: &Submission,
    ) -> Result<(Move, Versioned<Seated>), ServiceError> {
        let (mut reply, mut search_lock) = (None, None);
        // As in an evasive game, it goes round again if the computer must first search for its move.
        loop {
            let submit = move |duel: &mut Duel, now| {
                let seat = duel.seat_of(&token)?;
                let submitted = duel.submit(seat, submission, reply, now)?;
                if let (Submitted::NeedsSearch(_), Some(at)) = (&submitted, submission.at) {
                    duel.hold_clock(at.after(THINKING_TIME));
                }
                Ok((submitted, Seated { seat, duel: duel.clone() }))
            };
            let Versioned { value: (submitted, seated), meta } = self.update(id, submit).await?;
            match submitted {
                Submitted::Played(played) => {
                    return Ok((played, Versioned { value: seated, meta }));
                }
                _ if search_lock.is_none() => search_lock = Some(self.locks.lock(id).await),
                _ => reply = Some(self.think(caller, id, seated).await?),
            }
        }
    }

    /// The computer is told only the rules and its own turns. Its wait for a thread can be long, and is
    /// not on the person's clock.
    async fn think(
        &self,
        caller: &Caller,
        id: Uuid,
        Seated { seat, duel }: Seated,
    ) -> Result<Prepared, ServiceError> {
        let computer = duel.player(1 - seat).ok_or(DuelError::NotStarted)?;
        let question = Question {
            asker: Asker::Record(id),
            rules: duel.rules.clone(),
            turns: computer.board.turns().to_vec(),
            task: computer.identity.strategy().unwrap_or_default(),
        };
        let prepared = |code| Prepared { turns: question.turns.len(), code };
        let mut thinking = pin!(self.advise(caller, question.clone()));
        loop {
            match tokio::time::timeout(THINKING_TIME / 2, &mut thinking).await {
                // Any guess tells it something, and the duel must go on.
                Ok(Err(ServiceError::Solve(SolveError::TooComplex))) => {
                    return Ok(prepared(random_secret(&question.rules)));
                }
                Ok(advice) => return Ok(prepared(advice?.guess())),
                Err(_still_thinking) => {}
            }
            let hold = |duel: &mut Duel, now: Moment| {
                duel.hold_clock(now.after(THINKING_TIME));
                Ok(())
            };
            self.update(id, hold).await?;
        }
    }

    /// `leave` is how: by resigning, or by cancelling.
    pub async fn leave_duel(
        &self,
        id: Uuid,
        token: TokenHash,
        leave: fn(&mut Duel, usize) -> Result<(), DuelError>,
    ) -> Result<Versioned<Seated>, ServiceError> {
        self.update(id, |duel: &mut Duel, _| {
            let seat = duel.seat_of(&token)?;
            leave(duel, seat)?;
            Ok(Seated { seat, duel: duel.clone() })
        })
        .await
    }

    /// Opens the next duel or takes a seat in it, then publishes its id. Each step can be
    /// repeated, so the two records need no transaction.
    pub async fn rematch(
        &self,
        caller: &Caller,
        id: Uuid,
        entrant: &Entrant,
    ) -> Result<(Uuid, Versioned<Seated>), ServiceError> {
        let old = self.read::<Duel>(id).await?.value;
        old.seat_of(&entrant.token)?;
        let (mut last, mut cancelled) = (old.clone(), Vec::new());
        let seated = loop {
            match self.enter_rematch(caller, &old, &last, entrant).await {
                Ok(seated) if !seated.value.duel.is_cancelled() => break seated,
                Ok(_) | Err(ServiceError::Duel(DuelError::Over)) => {}
                Err(cause) => return Err(cause),
            }
            // A cancelled rematch has chosen an id for the next, so both players find the same one.
            cancelled.push(last.next_id);
            last = self.read::<Duel>(last.next_id).await?.value;
        };
        for &earlier in cancelled.iter().chain([&id]) {
            self.update(earlier, |duel: &mut Duel, _| {
                if !duel.rematch_opened || cancelled.contains(&duel.next_id) {
                    (duel.next_id, duel.rematch_opened) = (last.next_id, true);
                }
                Ok(())
            })
            .await?;
        }
        Ok((last.next_id, seated))
    }

    /// Takes a seat in the rematch of `old` that follows `last`, which is `old` or a cancelled rematch.
    async fn enter_rematch(
        &self,
        caller: &Caller,
        old: &Duel,
        last: &Duel,
        entrant: &Entrant,
    ) -> Result<Versioned<Seated>, ServiceError> {
        let now = self.clock().now();
        let mut duel = old.rematch(random_secret(&old.rules), Uuid::new_v4(), now)?;
        let seat = duel.join(None, entrant.token, entrant.secret_under(&old.rules)?, now)?;
        // A published rematch that is missing has expired, and is not to be brought back.
        if !last.rematch_opened {
            self.take_share(caller, 1).await?;
            let new = State::Duel(Box::new(duel.clone()));
            if let Some(meta) = self.store.insert(last.next_id, new).await? {
                return Ok(Versioned { value: Seated { seat, duel }, meta });
            }
        }
        self.join_duel(last.next_id, entrant).await
    }
}

impl Entrant {
    fn secret_under(&self, rules: &Rules) -> Result<Code, ServiceError> {
        match &self.secret {
            Some(written) => rules.read_secret(written).map_err(ServiceError::Secret),
            None => Ok(random_secret(rules)),
        }
    }
}
