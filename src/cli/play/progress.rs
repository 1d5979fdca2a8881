//! How far one codebreaker has come, and how much of that has been told.

use crate::api;
use crate::cli::CliError;
use crate::cli::client::read;
use crate::cli::terminal::Terminal;
use crate::game::{Code, Rules, Turn};
use crate::text::counted;

#[derive(Clone, Default)]
pub struct Progress {
    pub clues: Vec<Turn>,
    pub turns: Vec<Turn>,
    pub is_over: bool,
    /// Once the game is over, unless a room still hides it.
    pub secret: Option<Code>,
}

/// Remembers what it has told of a game.
#[derive(Default)]
pub struct Narrator(Progress);

impl Progress {
    pub fn read(rules: &Rules, game: &api::WatchedGame) -> Result<Self, CliError> {
        let clues = game.clues.iter().map(|clue| read::turn(rules, &clue.guess, &clue.score));
        Ok(Self {
            clues: clues.collect::<Result<_, _>>()?,
            turns: read::turns(rules, &game.guesses)?,
            is_over: game.status != api::GameStatus::Playing,
            secret: read::secret(rules, game.secret.as_deref())?,
        })
    }

    /// A line for each clue and each guess.
    pub fn show(&self, terminal: &mut Terminal) {
        self.show_clues(terminal);
        for (&turn, number) in self.turns.iter().zip(1..) {
            terminal.say(&format!("{number}. {}", terminal.row(turn)));
        }
        let left = terminal.rules.max_guesses().saturating_sub(self.turns.len());
        terminal.say(&match self.secret {
            Some(secret) => format!("The code was {}.", terminal.code(secret)),
            None if self.is_over => "The game is over.".into(),
            None => format!("{} left.", counted(left, "guess")),
        });
    }

    fn show_clues(&self, terminal: &mut Terminal) {
        for (&clue, number) in self.clues.iter().zip(1..) {
            terminal.say(&format!("Clue {number}: {}", terminal.row(clue)));
        }
    }
}

impl Narrator {
    /// Tells what is new, ending in the first of `verdicts` after a win.
    pub fn tell(&mut self, terminal: &mut Terminal, now: Progress, verdicts: [&str; 2]) {
        let told = std::mem::replace(&mut self.0, now);
        let Progress { clues, turns, is_over, secret } = &self.0;
        if told.clues.len() < clues.len() {
            terminal.say(&format!("Exactly one code fits {}:", counted(clues.len(), "clue")));
            self.0.show_clues(terminal);
        }
        for &turn in turns.iter().skip(told.turns.len()) {
            terminal.say(&terminal.turn(turn));
            if let Some(clue) = terminal.rules.feedback().first_conflict(clues, turn.guess()) {
                terminal.say(&format!("It does not fit clue {}.", clue + 1));
            }
        }
        if *is_over && !told.is_over {
            let verdict = verdicts[usize::from(!turns.last().is_some_and(Turn::wins))];
            terminal.say(&match secret {
                Some(secret) => format!("{verdict} The code was {}.", terminal.code(*secret)),
                None => format!("{verdict} The code shows when the room finishes."),
            });
        }
    }
}
