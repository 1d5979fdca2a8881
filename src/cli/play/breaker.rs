//! The person breaks a code.

use super::analysis;
use super::game::OwnGame;
use super::progress::{Narrator, Progress};
use super::scene::{self, ANALYSIS, RESIGN, Scene, Stance};
use crate::cli::CliError;
use crate::cli::terminal::{Command, Terminal, codes};
use crate::game::{Code, Strategy};

const HELP: &str = "Type a guess as names, short forms or emoji. Also: hint, quit, help.";
const AFTERWARDS: &str = "Type again for a new game, or analysis, or press Enter to leave.";
pub const HINT: Command = ("hint", "Asks the solver for a guess.");
const AGAIN: Command = ("again", "Starts a game with the same rules and a random code.");

pub struct Breaker {
    pub game: OwnGame,
    strategy: Strategy,
    narrator: Narrator,
}

pub fn play(terminal: &mut Terminal, game: OwnGame, strategy: Strategy) -> Result<(), CliError> {
    let breaker = &mut Breaker::new(game, strategy);
    breaker.introduce(terminal);
    scene::run(terminal, breaker)
}

impl Breaker {
    pub fn new(game: OwnGame, strategy: Strategy) -> Self {
        Self { game, strategy, narrator: Narrator::default() }
    }

    fn introduce(&self, terminal: &mut Terminal) {
        terminal.describe_rules();
        terminal.say(HELP);
        if let Some(link) = self.game.link() {
            terminal.remark(&format!("This game's link, for you alone: {link}"));
        }
    }
}

impl Scene for Breaker {
    fn narrate(&mut self, terminal: &mut Terminal) -> Result<(), CliError> {
        self.narrator.tell(terminal, self.game.progress.clone(), ["You win!", "You lose!"]);
        Ok(())
    }

    fn stance(&self) -> Stance {
        let Progress { turns, is_over, .. } = &self.game.progress;
        if *is_over { Stance::Over } else { Stance::Guessing(turns.len() + 1) }
    }

    fn reminder(&self) -> String {
        if self.stance() == Stance::Over { AFTERWARDS } else { HELP }.into()
    }

    fn commands(&self) -> Vec<Command> {
        if self.stance() == Stance::Over { vec![AGAIN, ANALYSIS] } else { vec![HINT, RESIGN] }
    }

    fn show_board(&self, terminal: &mut Terminal) -> Result<(), CliError> {
        self.game.progress.show(terminal);
        Ok(())
    }

    fn has_scored(&self, guess: Code) -> bool {
        let Progress { clues, turns, .. } = &self.game.progress;
        clues.iter().chain(turns).any(|turn| turn.guess() == guess)
    }

    fn guess(&mut self, guess: Code) -> Result<(), CliError> {
        self.game.guess(guess)
    }

    fn resign(&mut self) -> Result<(), CliError> {
        if self.stance() == Stance::Over { Ok(()) } else { self.game.resign() }
    }

    fn obey(&mut self, terminal: &mut Terminal, command: &str) -> Result<bool, CliError> {
        let Progress { clues, turns, is_over, secret } = self.game.progress.clone();
        match command {
            "hint" if !is_over => {
                let (guess, count) = self.game.hint(self.strategy)?;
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
                self.game.restart()?;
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
        self.game.link()
    }
}
