//! `bulpgia assist`: help with a game that is played elsewhere.

mod line;

use clap::Args;
use line::Line;

use super::rule_flags::{RuleFlags, strategy_parser};
use super::sheet::{Sheet, possible, read_score};
use super::terminal::{Terminal, codes};
use super::{CliError, Failure};
use crate::game::{Code, MAX_GUESSES, Strategy, Turn};
use crate::solver::{Position, solve};
use crate::text::{counted, escape_controls};

const MOST_LISTED: usize = 12;
const HELP: &str = "Type each guess and its score on a line, or the score alone if you played my guess. Also: undo, quit, help.";

#[derive(Args, Debug)]
pub struct AssistArgs {
    /// How to choose the next guess
    #[arg(long, default_value = "best", value_parser = strategy_parser())]
    strategy: Strategy,
    #[command(flatten)]
    rules: RuleFlags,
}

struct Assistant {
    strategy: Strategy,
    sheet: Sheet,
    /// The guess that a score alone is for.
    in_hand: Option<Code>,
    /// Whether that guess was typed, so that its score has just been asked for.
    awaits_score: bool,
}

pub fn run(args: &AssistArgs) -> Result<(), Failure> {
    Terminal::with(args.rules.rules()?, |terminal| {
        terminal.describe_rules();
        terminal.say(HELP);
        let mut assistant = Assistant {
            strategy: args.strategy,
            sheet: Sheet::default(),
            in_hand: None,
            awaits_score: false,
        };
        assistant.advise(terminal);
        while let Some(line) = terminal.ask(&(assistant.sheet.turns.len() + 1).to_string())
            && !matches!(&*line.to_lowercase(), "quit" | "exit")
        {
            match assistant.take(terminal, &line) {
                Ok(true) => assistant.advise(terminal),
                Ok(false) => {}
                Err(cause) => terminal.explain(cause),
            }
        }
        Ok::<_, CliError>(())
    })
}

impl Assistant {
    /// Returns whether the turns have changed.
    fn take(&mut self, terminal: &mut Terminal, line: &str) -> Result<bool, CliError> {
        if let Some(obeyed) = self.sheet.obey(terminal, line) {
            return obeyed;
        }
        let (guess, score) = match &*line.to_lowercase() {
            "help" | "?" => {
                terminal.say(HELP);
                terminal.list_commands();
                return Ok(false);
            }
            "undo" => {
                return self
                    .sheet
                    .turns
                    .pop()
                    .map(|_| true)
                    .ok_or(CliError::refusal("There is nothing to undo."));
            }
            _ => match line::read(line, &terminal.rules, self.awaits_score)? {
                Line::Turn(guess, score) => (guess, score),
                Line::Score(score) => (self.guess_in_hand()?, score),
                Line::Guess(guess) => {
                    let suggested = self.in_hand.map(|code| terminal.code(code));
                    self.ask_score(terminal, guess);
                    if let (Some(suggested), Ok(_)) = (suggested, read_score(line, &terminal.rules))
                    {
                        let both = format!("{suggested}: {}", escape_controls(line));
                        terminal.say(&format!("If that was a score, type its guess too: {both}"));
                    }
                    return Ok(false);
                }
            },
        };
        if self.sheet.turns.len() == MAX_GUESSES {
            return Err(CliError::Refused(format!("No game has more than {MAX_GUESSES} guesses.")));
        }
        self.sheet.turns.push(Turn::new(guess, possible(score, &terminal.rules)?));
        self.sheet.show(terminal, self.sheet.turns.len() - 1);
        Ok(true)
    }

    fn guess_in_hand(&self) -> Result<Code, CliError> {
        self.in_hand.ok_or(CliError::refusal("Which guess is that the score of? Type both."))
    }

    fn ask_score(&mut self, terminal: &mut Terminal, guess: Code) {
        (self.in_hand, self.awaits_score) = (Some(guess), true);
        terminal.say(&format!("What did {} score?", terminal.code(guess)));
    }

    fn advise(&mut self, terminal: &mut Terminal) {
        (self.awaits_score, terminal.commands) = (false, self.sheet.commands());
        self.in_hand = self.report(terminal).unwrap_or_else(|error| {
            terminal.explain(&error);
            self.sheet.name_suspects(terminal, &error);
            None
        });
    }

    /// Says what is left, and returns the guess that it suggests.
    fn report(&self, terminal: &mut Terminal) -> Result<Option<Code>, CliError> {
        let turns = &self.sheet.turns;
        let advice = solve(&terminal.rules, turns, self.strategy)?;
        if turns.last().is_some_and(Turn::wins) {
            let (code, guesses) = (terminal.code(advice.guess()), counted(turns.len(), "guess"));
            terminal.say(&format!("The code is {code}, found in {guesses}."));
            return Ok(None);
        }
        match advice.candidate_count() {
            Some(count) if count <= MOST_LISTED as u64 => {
                terminal.say(&format!("{} left:", codes(count)));
                for &code in Position::new(&terminal.rules, turns, MOST_LISTED)?.candidates() {
                    terminal.say(&format!("  {}", terminal.code(code)));
                }
            }
            Some(count) => terminal.say(&format!("{} left.", codes(count))),
            None => terminal.say("Too many codes are left to count."),
        }
        terminal.say(&format!("Try: {}", terminal.code(advice.guess())));
        Ok(Some(advice.guess()))
    }
}
