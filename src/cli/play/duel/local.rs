//! A duel against the computer, with no server.

use uuid::Uuid;

use super::{Referee, ask_secret};
use crate::cli::client::wire::{self, Names, Row, Status};
use crate::cli::terminal::Terminal;
use crate::cli::{Failure, Setback};
use crate::clock;
use crate::game::duel::{Clock, Duel, Identity, Seat};
use crate::game::{Code, Prepared, Rules, Strategy, TokenHash, secret};
use crate::solver::{self, SolveError};

const PERSON: usize = 0;
const COMPUTER: usize = 1;

struct Local {
    duel: Duel,
    strategy: Strategy,
}

pub fn against_computer(rules: Rules, strategy: Strategy) -> Result<(), Failure> {
    // In hard mode the computer has no guess to fall back on when a search runs out.
    if rules.hard() {
        solver::require_countable(&rules)?;
    }
    Terminal::with(rules.clone(), |terminal| {
        terminal.describe_rules();
        let Some(secret) = ask_secret(terminal) else { return Ok(()) };
        let local = Local::new(rules, strategy, secret);
        let view = local.view();
        super::play(terminal, local, Some(PERSON), view, None)
    })
}

impl Local {
    fn new(rules: Rules, strategy: Strategy, secret: Code) -> Self {
        let seats = [
            Seat::taken(Identity::Person { name: None, token: TokenHash::of("") }, secret),
            Seat::taken(Identity::Computer(strategy), secret::random(&rules, &mut rand::rng())),
        ];
        Self {
            duel: Duel::new(
                rules,
                Clock::default(),
                seats,
                Uuid::nil(),
                clock::Clock::System.now(),
            ),
            strategy,
        }
    }

    /// As a server would send it.
    fn view(&self) -> wire::Duel {
        let (duel, rules) = (&self.duel, &self.duel.rules);
        let player = |seat| {
            let player = duel.player(seat)?;
            Some(wire::Duelist {
                seat,
                name: None,
                computer: player.identity.strategy().map(|strategy| strategy.name().into()),
                to_move: duel.waits_for(seat),
                guesses: player.board.turns().iter().map(|&turn| Row::of(rules, turn)).collect(),
                secret: duel.visible_secret(seat, None).map(|secret| Names::of(rules, secret)),
            })
        };
        wire::Duel {
            id: Uuid::nil(),
            version: 0,
            status: if duel.outcome().is_some() { Status::Finished } else { Status::Playing },
            open: false,
            rules: rules.clone(),
            deadline: None,
            seconds_first_round: None,
            seconds_per_guess: None,
            winner_seat: duel.outcome().and_then(|outcome| outcome.winner),
            reason: duel.outcome().map(|outcome| outcome.reason),
            rematch_id: None,
            players: [PERSON, COMPUTER].into_iter().filter_map(player).collect(),
        }
    }
}

impl Referee for Local {
    fn guess(&mut self, guess: Code, _turn: usize) -> Result<wire::Duel, Setback> {
        let rules = &self.duel.rules;
        let turns = self.duel.player(COMPUTER).map_or(&[][..], |computer| computer.board.turns());
        let code = match solver::solve(rules, turns, self.strategy) {
            Err(SolveError::TooComplex) => secret::random(rules, &mut rand::rng()),
            advice => advice?.guess(),
        };
        let reply = Some(Prepared { turns: turns.len(), code });
        self.duel
            .submit(PERSON, &guess.into(), reply, clock::Clock::System.now())
            .map_err(Setback::refusal)?;
        Ok(self.view())
    }

    fn resign(&mut self, _has_started: bool) -> Result<wire::Duel, Setback> {
        self.duel.resign(PERSON).map_err(Setback::refusal)?;
        Ok(self.view())
    }

    fn rematch(&mut self, _: &mut Terminal, secret: Code) -> Result<wire::Duel, Setback> {
        *self = Self::new(self.duel.rules.clone(), self.strategy, secret);
        Ok(self.view())
    }
}
