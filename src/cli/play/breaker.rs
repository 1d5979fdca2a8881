//! The person breaks a code.

use super::progress::{Narrator, Progress};
use super::scene::{self, ANALYSIS, RESIGN, Scene, Stance};
use super::{analysis, new_game};
use crate::cli::Setback;
use crate::cli::terminal::{Command, Terminal, codes};
use crate::game::{Code, Game, Strategy};
use crate::solver::solve;

const HELP: &str = "Type a guess as names, first letters or emoji. Also: hint, quit, help.";
const AFTERWARDS: &str = "Type again for a new game, or analysis, or press Enter to leave.";
pub const HINT: Command = ("hint", "Asks the solver for a guess.");
const AGAIN: Command = ("again", "Starts a game with the same rules and a random code.");

/// Who holds the secret: this process, or a server.
pub trait Codemaker {
    fn progress(&self) -> Progress;
    fn guess(&mut self, guess: Code) -> Result<(), Setback>;
    /// A guess, and how many codes are left if that is known.
    fn hint(&mut self, strategy: Strategy) -> Result<(Code, Option<u64>), Setback>;
    fn resign(&mut self) -> Result<(), Setback>;
    /// Replaces the game with one of the same kind, and a random code.
    fn restart(&mut self) -> Result<(), Setback>;

    fn link(&self) -> Option<String> {
        None
    }
}

pub struct Breaker<C> {
    pub codemaker: C,
    strategy: Strategy,
    narrator: Narrator,
}

pub fn play(
    terminal: &mut Terminal,
    codemaker: impl Codemaker,
    strategy: Strategy,
) -> Result<(), Setback> {
    let breaker = &mut Breaker::new(codemaker, strategy);
    breaker.introduce(terminal);
    scene::run(terminal, breaker)
}

impl<C: Codemaker> Breaker<C> {
    pub fn new(codemaker: C, strategy: Strategy) -> Self {
        Self { codemaker, strategy, narrator: Narrator::default() }
    }

    fn introduce(&self, terminal: &mut Terminal) {
        terminal.describe_rules();
        terminal.say(HELP);
        if let Some(link) = self.codemaker.link() {
            terminal.remark(&format!("This game's link, for you alone: {link}"));
        }
    }
}

impl<C: Codemaker> Scene for Breaker<C> {
    fn narrate(&mut self, terminal: &mut Terminal) -> Result<(), Setback> {
        self.narrator.tell(terminal, self.codemaker.progress(), ["You win!", "You lose!"]);
        Ok(())
    }

    fn stance(&self) -> Stance {
        let Progress { turns, is_over, .. } = self.codemaker.progress();
        if is_over { Stance::Over } else { Stance::Guessing(turns.len() + 1) }
    }

    fn reminder(&self) -> String {
        if self.stance() == Stance::Over { AFTERWARDS } else { HELP }.into()
    }

    fn commands(&self) -> Vec<Command> {
        if self.stance() == Stance::Over { vec![AGAIN, ANALYSIS] } else { vec![HINT, RESIGN] }
    }

    fn show_board(&self, terminal: &mut Terminal) -> Result<(), Setback> {
        self.codemaker.progress().show(terminal);
        Ok(())
    }

    fn has_scored(&self, guess: Code) -> bool {
        let Progress { clues, turns, .. } = self.codemaker.progress();
        clues.iter().chain(&turns).any(|turn| turn.guess() == guess)
    }

    fn guess(&mut self, guess: Code) -> Result<(), Setback> {
        self.codemaker.guess(guess)
    }

    fn resign(&mut self) -> Result<(), Setback> {
        if self.stance() == Stance::Over { Ok(()) } else { self.codemaker.resign() }
    }

    fn obey(&mut self, terminal: &mut Terminal, command: &str) -> Result<bool, Setback> {
        let Progress { clues, turns, is_over, secret } = self.codemaker.progress();
        match command {
            "hint" if !is_over => {
                let (guess, count) = self.codemaker.hint(self.strategy)?;
                let left = count.map(|count| format!(" ({} left)", codes(count)));
                terminal.say(&format!(
                    "Hint: {}{}",
                    terminal.code(guess),
                    left.unwrap_or_default()
                ));
            }
            "analysis" if is_over && secret.is_none() => {
                terminal.say("The analysis could give the code away, so it waits for the room.");
            }
            "analysis" if is_over => analysis::show(terminal, &clues, &turns)?,
            "again" if is_over => {
                self.codemaker.restart()?;
                self.narrator = Narrator::default();
                self.introduce(terminal);
            }
            "analysis" | "again" => {
                terminal.say("That is for after the game. To end it now, type resign.");
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn is_live(&self) -> bool {
        false
    }

    fn way_back(&self) -> Option<String> {
        self.codemaker.link()
    }
}

impl Codemaker for Game {
    fn progress(&self) -> Progress {
        let (clues, turns) = (self.clues().to_vec(), self.turns().to_vec());
        Progress { clues, turns, is_over: self.is_over(), secret: self.secret() }
    }

    fn guess(&mut self, guess: Code) -> Result<(), Setback> {
        Ok(Game::guess(self, guess).map(drop)?)
    }

    fn hint(&mut self, strategy: Strategy) -> Result<(Code, Option<u64>), Setback> {
        let advice = solve(self.rules(), self.known(), strategy)?;
        Ok((advice.guess(), advice.candidate_count()))
    }

    fn resign(&mut self) -> Result<(), Setback> {
        Ok(Game::resign(self)?)
    }

    fn restart(&mut self) -> Result<(), Setback> {
        *self = new_game(self.rules().clone(), None, !self.clues().is_empty())?;
        Ok(())
    }
}
