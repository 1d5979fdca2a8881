//! Two players break each other's codes.

mod entry;
mod story;

use std::time::Duration;

pub use entry::{host, visit};

use super::scene::{self, ANALYSIS, RESIGN, Scene, Stance, announce_clock, latest};
use super::{Player, analysis, keep_seat};
use crate::api::{self, Duel, DuelStatus, NoFields, WrittenCode};
use crate::cli::CliError;
use crate::cli::client::{Feed, Server, read};
use crate::cli::terminal::{Command, Terminal, written};
use crate::game::{Code, Rules, Turn, secret};

/// A duel and its rematches, as one person sees them.
struct Match {
    /// With the person's token.
    server: Server,
    name: Option<String>,
    /// `None` for a watcher.
    seat: Option<usize>,
    rules: Rules,
    feed: Feed<Duel>,
    told: Duel,
    /// The answer to the person's last move.
    answer: Option<Duel>,
    /// After a return to a seat, until the first code is typed.
    own_code: Option<Code>,
}

const HELP: &str = "Each of you guesses once in a round. Type a guess as names, short forms or emoji. Also: quit, which gives up, and help.";
const WATCHING: &str = "You are watching this duel.";

/// The code for the other side to break, or `None` at the end of input.
fn ask_secret(terminal: &mut Terminal) -> Option<Code> {
    let help = "Type a code for the other side to break, or an empty line for a random one.";
    if !terminal.can_edit() {
        terminal.say(help);
    }
    loop {
        let prompt =
            if terminal.can_edit() { "Your code, unseen (Enter alone draws one)" } else { "code" };
        let line = terminal.ask_unseen(prompt)?;
        match terminal.rules.read_secret(&written(&line)) {
            Ok(secret) => return Some(secret),
            Err(_) if line.is_empty() => {
                return Some(secret::random(&terminal.rules, &mut rand::rng()));
            }
            Err(_) if matches!(&*line.to_lowercase(), "quit" | "exit") => return None,
            Err(_) if matches!(&*line.to_lowercase(), "help" | "?") => {
                terminal.say(&format!("{help} Also: quit."));
            }
            Err(cause) => terminal.explain(cause),
        }
    }
}

impl Match {
    fn new(
        server: &Server,
        player: &Player,
        token: &str,
        seat: Option<usize>,
        duel: Duel,
    ) -> Result<Self, CliError> {
        Ok(Self {
            server: server.with_token(token),
            name: player.name.clone(),
            seat,
            rules: read::rules(&duel.rules)?,
            feed: server.follow(&format!("duels/{}", duel.id)),
            told: duel,
            answer: None,
            own_code: None,
        })
    }

    fn play(mut self, terminal: &mut Terminal) -> Result<(), CliError> {
        terminal.say(if self.seat.is_some() { HELP } else { WATCHING });
        self.tell(terminal, None)?;
        scene::run(terminal, &mut self)
    }

    fn path(&self, action: &str) -> String {
        format!("duels/{}{action}", self.told.id)
    }

    fn rematch(&mut self, terminal: &mut Terminal, secret: Code) -> Result<(), CliError> {
        let request = api::RematchRequest { secret: Some(WrittenCode::of(&self.rules, secret)) };
        let api::Seat { duel, token, .. } = self.server.post(&self.path("/rematch"), request)?;
        if !self.server.is_in_process() {
            keep_seat(terminal, &entry::seats(&self.server, duel.id), self.name.as_deref(), &token);
        }
        (self.told, self.own_code) = (duel, None);
        self.feed = self.server.follow(&self.path(""));
        self.tell(terminal, None)
    }

    /// Tells how `self.told` differs from `before`.
    fn tell(&self, terminal: &mut Terminal, before: Option<&Duel>) -> Result<(), CliError> {
        story::tell(terminal, before, &self.told, self.seat)?;
        if self.told.status == DuelStatus::Playing
            && self.has_cracked()
            && before.is_none_or(|before| before.version < self.told.version)
        {
            terminal.say("You have cracked the code. The other player has one more guess.");
        }
        if let Some(deadline) = self.told.deadline
            && before.is_none_or(|before| before.deadline != Some(deadline))
        {
            announce_clock(terminal, self.server.time_until(deadline));
        }
        Ok(())
    }

    fn own(&self) -> Option<&api::Player> {
        story::at(&self.told, self.seat?)
    }

    fn own_turns(&self) -> Vec<Turn> {
        let turns = self.own().and_then(|own| read::turns(&self.rules, &own.guesses).ok());
        turns.unwrap_or_default()
    }

    fn has_cracked(&self) -> bool {
        self.own_turns().last().is_some_and(Turn::wins)
    }
}

impl Scene for Match {
    fn narrate(&mut self, terminal: &mut Terminal) -> Result<(), CliError> {
        // An event can be older than the answer that overtook it.
        for duel in [self.answer.take(), latest(terminal, &mut self.feed)?].into_iter().flatten() {
            if duel.version >= self.told.version {
                let before = std::mem::replace(&mut self.told, duel);
                self.tell(terminal, Some(&before))?;
            }
        }
        Ok(())
    }

    fn stance(&self) -> Stance {
        match (self.own(), self.told.status) {
            (None, DuelStatus::Finished) => Stance::Done,
            (None, _) => Stance::Watching,
            (Some(_), DuelStatus::Finished) if self.told.players.len() < 2 => Stance::Done,
            (Some(_), DuelStatus::Finished) => Stance::Over,
            (Some(_), DuelStatus::Waiting) => Stance::Waiting("The other player is not here yet."),
            (Some(own), _) if own.to_move => Stance::Guessing(own.guesses.len() + 1),
            (Some(_), _) => {
                Stance::Waiting("You have guessed in this round. Wait for the other player.")
            }
        }
    }

    fn reminder(&self) -> String {
        match self.stance() {
            Stance::Over => "Type rematch or analysis, or press Enter to leave.",
            Stance::Watching => WATCHING,
            _ => HELP,
        }
        .into()
    }

    fn commands(&self) -> Vec<Command> {
        match self.stance() {
            Stance::Over => vec![("rematch", "Offers a rematch, or takes the offer."), ANALYSIS],
            Stance::Watching | Stance::Done => Vec::new(),
            _ if self.has_cracked() => Vec::new(),
            _ => vec![RESIGN],
        }
    }

    fn show_board(&self, terminal: &mut Terminal) -> Result<(), CliError> {
        self.tell(terminal, None)
    }

    fn has_scored(&self, guess: Code) -> bool {
        self.own_turns().iter().any(|turn| turn.guess() == guess)
    }

    fn is_own_code_again(&mut self, code: Code) -> bool {
        self.own_code.take() == Some(code)
    }

    fn guess(&mut self, guess: Code) -> Result<(), CliError> {
        let turn = self.own().map_or(0, |own| own.guesses.len()) + 1;
        let request = api::GuessRequest {
            guess: WrittenCode::of(&self.rules, guess),
            turn: Some(turn as i32),
            by: None,
        };
        let result: api::DuelGuessResult = self.server.post(&self.path("/guesses"), request)?;
        self.answer = Some(result.duel);
        Ok(())
    }

    fn resign(&mut self) -> Result<(), CliError> {
        if self.seat.is_none() || self.told.status == DuelStatus::Finished {
            return Ok(());
        }
        if self.has_cracked() {
            return Err(CliError::refusal("There is nothing left to give up."));
        }
        let action = if self.told.status == DuelStatus::Playing { "/resign" } else { "/cancel" };
        self.answer = Some(match self.server.post(&self.path(action), NoFields {}) {
            Err(CliError::Behind(_)) => self.server.get(&self.path(""))?,
            left => left?,
        });
        Ok(())
    }

    fn obey(&mut self, terminal: &mut Terminal, command: &str) -> Result<bool, CliError> {
        match (command, self.own().filter(|_| self.stance() == Stance::Over)) {
            ("analysis", Some(own)) => {
                analysis::show(terminal, &[], &read::turns(&self.rules, &own.guesses)?)?
            }
            ("rematch" | "again", Some(_)) => {
                if let Some(secret) = ask_secret(terminal) {
                    self.rematch(terminal, secret)?;
                }
            }
            ("analysis" | "rematch" | "again", None) => terminal.say("That is for after the duel."),
            ("hint", None) => terminal.say("A duel has no hints."),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn time_left(&self) -> Option<Option<Duration>> {
        let Duel { deadline, seconds_first_round, seconds_per_guess, .. } = self.told;
        seconds_first_round.or(seconds_per_guess)?;
        Some(deadline.map(|deadline| self.server.time_until(deadline)))
    }

    fn way_back(&self) -> Option<String> {
        (self.seat.is_some() && !self.server.is_in_process())
            .then(|| self.server.link("duel", self.told.id))
    }
}
