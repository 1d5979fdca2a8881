//! Two players break each other's codes.

mod local;
mod remote;
mod story;

use std::time::Duration;

pub use local::against_computer;
pub use remote::{host, visit};

use super::analysis;
use super::scene::{self, ANALYSIS, RESIGN, Scene, Stance, announce_clock};
use crate::cli::Setback;
use crate::cli::client::wire::{self, Duel, Status};
use crate::cli::terminal::{Command, Terminal, written};
use crate::game::{Code, Moment, Turn, secret};

/// Who keeps the duel: this process, or a server. Each call answers with the duel as it then is.
trait Referee {
    fn guess(&mut self, guess: Code, turn: usize) -> Result<Duel, Setback>;
    /// Also calls off a duel that has not started.
    fn resign(&mut self, has_started: bool) -> Result<Duel, Setback>;
    fn rematch(&mut self, terminal: &mut Terminal, secret: Code) -> Result<Duel, Setback>;

    /// What the other side, or the clock, has done.
    fn news(&mut self, _terminal: &mut Terminal) -> Result<Option<Duel>, Setback> {
        Ok(None)
    }

    fn time_until(&self, moment: Moment) -> Duration {
        crate::clock::Clock::System.now().until(moment)
    }

    fn link(&self) -> Option<String> {
        None
    }
}

struct Match<R> {
    referee: R,
    /// `None` for a watcher.
    seat: Option<usize>,
    told: Duel,
    /// The answer to the person's last move.
    answer: Option<Duel>,
    /// After a return to a seat, until the first code is typed.
    own_code: Option<Code>,
}

fn play(
    terminal: &mut Terminal,
    referee: impl Referee,
    seat: Option<usize>,
    duel: Duel,
    own_code: Option<Code>,
) -> Result<(), Setback> {
    terminal.say(if seat.is_some() { HELP } else { WATCHING });
    let mut duel = Match { referee, seat, told: duel, answer: None, own_code };
    duel.tell(terminal, None)?;
    scene::run(terminal, &mut duel)
}

const HELP: &str = "Each of you guesses once in a round. Type a guess as names, first letters or emoji. Also: quit, which gives up, and help.";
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

impl<R: Referee> Match<R> {
    /// Tells how `self.told` differs from `before`.
    fn tell(&self, terminal: &mut Terminal, before: Option<&Duel>) -> Result<(), Setback> {
        story::tell(terminal, before, &self.told, self.seat)?;
        if self.told.status == Status::Playing
            && self.has_cracked()
            && before.is_none_or(|before| before.version < self.told.version)
        {
            terminal.say("You have cracked the code. The other player has one more guess.");
        }
        if let Some(deadline) = self.told.deadline
            && before.is_none_or(|before| before.deadline != Some(deadline))
        {
            announce_clock(terminal, self.referee.time_until(deadline));
        }
        Ok(())
    }

    fn own(&self) -> Option<&wire::Duelist> {
        story::at(&self.told, self.seat?)
    }

    fn own_turns(&self) -> Vec<Turn> {
        let turns = self.own().and_then(|own| wire::turns(&self.told.rules, &own.guesses).ok());
        turns.unwrap_or_default()
    }

    fn has_cracked(&self) -> bool {
        self.own_turns().last().is_some_and(Turn::wins)
    }
}

impl<R: Referee> Scene for Match<R> {
    fn narrate(&mut self, terminal: &mut Terminal) -> Result<(), Setback> {
        // An event can be older than the answer that overtook it.
        for duel in [self.answer.take(), self.referee.news(terminal)?].into_iter().flatten() {
            if duel.version >= self.told.version {
                let before = std::mem::replace(&mut self.told, duel);
                self.tell(terminal, Some(&before))?;
            }
        }
        Ok(())
    }

    fn stance(&self) -> Stance {
        match (self.own(), self.told.status) {
            (None, Status::Finished) => Stance::Done,
            (None, _) => Stance::Watching,
            (Some(_), Status::Finished) if self.told.players.len() < 2 => Stance::Done,
            (Some(_), Status::Finished) => Stance::Over,
            (Some(_), Status::Waiting) => Stance::Waiting("The other player is not here yet."),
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

    fn show_board(&self, terminal: &mut Terminal) -> Result<(), Setback> {
        self.tell(terminal, None)
    }

    fn has_scored(&self, guess: Code) -> bool {
        self.own_turns().iter().any(|turn| turn.guess() == guess)
    }

    fn is_own_code_again(&mut self, code: Code) -> bool {
        self.own_code.take() == Some(code)
    }

    fn guess(&mut self, guess: Code) -> Result<(), Setback> {
        let turn = self.own().map_or(0, |own| own.guesses.len()) + 1;
        self.answer = Some(self.referee.guess(guess, turn)?);
        Ok(())
    }

    fn resign(&mut self) -> Result<(), Setback> {
        if self.seat.is_none() || self.told.status == Status::Finished {
            return Ok(());
        }
        if self.has_cracked() {
            return Err(Setback::refusal("There is nothing left to give up."));
        }
        self.answer = Some(self.referee.resign(self.told.status == Status::Playing)?);
        Ok(())
    }

    fn obey(&mut self, terminal: &mut Terminal, command: &str) -> Result<bool, Setback> {
        match (command, self.own().filter(|_| self.stance() == Stance::Over)) {
            ("analysis", Some(own)) => {
                analysis::show(terminal, &[], &wire::turns(&self.told.rules, &own.guesses)?)?
            }
            ("rematch" | "again", Some(_)) => {
                if let Some(secret) = ask_secret(terminal) {
                    (self.told, self.own_code) = (self.referee.rematch(terminal, secret)?, None);
                    self.tell(terminal, None)?;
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
        Some(deadline.map(|deadline| self.referee.time_until(deadline)))
    }

    fn way_back(&self) -> Option<String> {
        self.seat.and(self.referee.link())
    }
}
