//! The person breaks a code.

use super::Setback;
use crate::cli::Failure;
use crate::cli::terminal::Terminal;
use crate::game::notation::json;
use crate::game::{Code, Game, Rules, Strategy, Turn};
use crate::solver::solve;
use crate::text::{counted, inert};

const HELP: &str = "Type a guess as names, first letters or emoji. Also: hint, quit.";

/// Who holds the secret: this process, or a server.
pub trait Codemaker {
    fn guess(&mut self, guess: Code) -> Result<Scored, Setback>;
    /// A guess, and how many codes are left if that is known.
    fn hint(&mut self, strategy: Strategy) -> Result<(Code, Option<u64>), Setback>;
    /// Gives up, for the secret unless a room still hides it.
    fn reveal(&mut self) -> Result<Option<Code>, Setback>;
}

pub struct Scored {
    pub turn: Turn,
    pub is_over: bool,
    /// Once the game is over, unless a room still hides it.
    pub secret: Option<Code>,
}

pub fn play(
    terminal: &mut Terminal,
    codemaker: &mut impl Codemaker,
    strategy: Strategy,
) -> Result<(), Failure> {
    terminal.describe_rules()?;
    terminal.say(HELP)?;
    let mut number = 1;
    while let Some(line) = terminal.ask(&format!("{number}/{}", terminal.rules.max_guesses()))? {
        // A line that spells a code is a guess, even if it is also a command.
        let reply = match (read_line(&terminal.rules, &line), line.to_lowercase().as_str()) {
            (Ok(guess), _) => match codemaker.guess(guess) {
                Ok(Scored { turn, is_over, secret }) => {
                    terminal.say(&terminal.turn(turn))?;
                    if is_over {
                        return end(terminal, turn.wins(), secret);
                    }
                    number += 1;
                    continue;
                }
                Err(setback) => Err(setback),
            },
            (_, "quit" | "exit") => return end(terminal, false, codemaker.reveal()?),
            (_, "help" | "?") => Ok(HELP.to_owned()),
            (_, "hint") => codemaker.hint(strategy).map(|(guess, count)| {
                let left = count.map_or(String::new(), |count| {
                    format!(" ({} left)", counted(count as usize, "code"))
                });
                format!("Hint: {}{left}", terminal.code(guess))
            }),
            (Err(refusal), _) => Err(refusal),
        };
        match reply {
            Ok(text) => terminal.say(&text)?,
            Err(fatal @ Setback::Fatal(_)) => return Err(fatal.into()),
            Err(setback) => terminal.say(&inert(&setback.to_string()))?,
        }
    }
    Ok(())
}

fn read_line(rules: &Rules, line: &str) -> Result<Code, Setback> {
    rules.read_guess(&json::from_line(line)).map_err(|cause| Setback::Refused(cause.to_string()))
}

fn end(terminal: &mut Terminal, won: bool, secret: Option<Code>) -> Result<(), Failure> {
    let verdict = if won { "You win!" } else { "You lose!" };
    let code = match secret {
        Some(secret) => format!("The code was {}.", terminal.code(secret)),
        None => "The code shows when the room finishes.".to_owned(),
    };
    Ok(terminal.say(&format!("{verdict} {code}"))?)
}

impl Codemaker for Game {
    fn guess(&mut self, guess: Code) -> Result<Scored, Setback> {
        let score = Game::guess(self, guess)?;
        Ok(Scored { turn: Turn::new(guess, score), is_over: self.is_over(), secret: self.secret() })
    }

    fn hint(&mut self, strategy: Strategy) -> Result<(Code, Option<u64>), Setback> {
        let advice = solve(self.rules(), self.turns(), strategy)?;
        Ok((advice.guess(), advice.candidate_count()))
    }

    fn reveal(&mut self) -> Result<Option<Code>, Setback> {
        self.resign()?;
        Ok(self.secret())
    }
}
