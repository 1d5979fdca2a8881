//! Turns whose scores a person types, and may get wrong: for `assist` and `play --reverse`.

use super::CliError;
use super::terminal::{Command, Terminal, written};
use crate::game::notation::score;
use crate::game::{CodeError, Feedback, Rules, Score, Turn};
use crate::text::counted;

pub const AGAIN: Command = ("again", "Starts afresh, for another code.");

#[derive(Default)]
pub struct Sheet {
    pub turns: Vec<Turn>,
}

/// A score that can occur under `rules`.
pub fn read_score(text: &str, rules: &Rules) -> Result<Score, CliError> {
    possible(score::read(text, rules).map_err(CliError::refusal)?, rules)
}

pub fn possible(score: Score, rules: &Rules) -> Result<Score, CliError> {
    if rules.feedback().can_give(score, rules.length()) {
        return Ok(score);
    }
    Err(CliError::Refused(format!("{score} cannot occur with {}.", counted(rules.length(), "peg"))))
}

/// The refusal of a code from a game that is played elsewhere, whose rules may not be these.
pub fn with_flag(cause: CodeError) -> CliError {
    let flag = match cause {
        CodeError::UnknownColor { .. } => {
            "--colors and all their names, as in --colors red,white,black"
        }
        CodeError::NumberForColor { .. } => "--preset digits, or --colors 1,2,3,4,5,6",
        CodeError::WrongLength { .. } => "--length N",
        CodeError::RepeatedColor { .. } => "--repeats, or --guess-repeats",
        _ => return cause.into(),
    };
    CliError::Refused(format!("{cause} If your game differs, start again with {flag}."))
}

/// `score` in its shortest spelling.
fn typed(score: Score, rules: &Rules) -> String {
    match rules.feedback() {
        Feedback::Counts => format!("{} {}", score.bul(), score.pgia()),
        Feedback::Marks => score.to_string(),
        Feedback::Bul => score.bul().to_string(),
    }
}

impl Sheet {
    /// Those that work now.
    pub fn commands(&self) -> Vec<Command> {
        let with_turns = [
            ("undo", "Goes back one guess."),
            ("list", "Shows the turns so far."),
            ("mend N SCORE", "Changes the score of guess N."),
            ("check CODE", "Shows each score that this code would have given otherwise."),
            AGAIN,
        ];
        let with_turns = with_turns.into_iter().filter(|_| !self.turns.is_empty());
        with_turns.chain([("help", "Shows this list."), ("quit", "Leaves.")]).collect()
    }

    fn rescore(&mut self, index: usize, score: Score) {
        self.turns[index] = Turn::new(self.turns[index].guess(), score);
    }

    /// Carries out `list`, `mend`, `check` or `again`, and returns whether that changed the turns. `None` for any other line.
    pub fn obey(&mut self, terminal: &mut Terminal, line: &str) -> Option<Result<bool, CliError>> {
        let (command, rest) = first_word(line);
        Some(match &*command.to_lowercase() {
            "mend" | "fix" => self.mend(terminal, rest),
            "again" if rest.is_empty() => {
                let is_over = self.turns.last().is_none_or(Turn::wins);
                let is_cleared =
                    is_over || terminal.agrees("Forget these turns, and start afresh?");
                self.turns.retain(|_| !is_cleared);
                Ok(is_cleared)
            }
            "check" => self.check(terminal, rest).map(|()| false),
            "list" | "board" if self.turns.is_empty() => {
                Err(CliError::refusal("No guess has a score yet."))
            }
            "list" | "board" => {
                (0..self.turns.len()).for_each(|index| self.show(terminal, index));
                Ok(false)
            }
            _ => return None,
        })
    }

    pub fn show(&self, terminal: &mut Terminal, index: usize) {
        terminal.say(&format!("  {}. {}", index + 1, terminal.row(self.turns[index])));
    }

    /// Says which scores may hold the slip, after `error` has said that nothing fits.
    pub fn name_suspects(&self, terminal: &mut Terminal, error: &CliError) {
        let CliError::Contradiction { suspects, .. } = error else { return };
        let all = 1..=self.turns.len();
        let suspects =
            suspects.as_ref().map(|turns| turns.iter().copied().filter(|turn| all.contains(turn)));
        let (heading, shown): (_, Vec<_>) = match suspects.map(Vec::from_iter) {
            None => ("Any of the scores may be wrong:", all.collect()),
            Some(none) if none.is_empty() => {
                ("At least two of the scores are wrong:", all.collect())
            }
            Some(suspects) => ("Suspects, without any one of which the rest would fit:", suspects),
        };
        terminal.say(heading);
        shown.iter().for_each(|turn| self.show(terminal, turn - 1));
        let first = shown.first().unwrap_or(&1);
        terminal.say(&format!(
            "To change a score: mend {first} SCORE. To find the slip from the code: check CODE."
        ));
    }

    fn mend(&mut self, terminal: &mut Terminal, text: &str) -> Result<bool, CliError> {
        let ((number, score), count) = (first_word(text), self.turns.len());
        let number = number
            .trim_end_matches([':', '.', ','])
            .parse()
            .ok()
            .filter(|number| (1..=count).contains(number));
        let number: usize = number.ok_or_else(|| match count {
            0 => CliError::refusal("No guess has a score yet."),
            _ => CliError::Refused(format!(
                "Type mend, the number of a guess from 1 to {count}, and its score."
            )),
        })?;
        let Some(score) = or_ask(terminal, score, &format!("score of guess {number}")) else {
            return Ok(false);
        };
        self.rescore(number - 1, read_score(&score, &terminal.rules)?);
        self.show(terminal, number - 1);
        Ok(true)
    }

    fn check(&self, terminal: &mut Terminal, text: &str) -> Result<(), CliError> {
        let Some(code) = or_ask(terminal, text, "the code") else { return Ok(()) };
        let (rules, mut are_all_right) = (terminal.rules.clone(), true);
        let code = rules.read_secret(&written(&code)).map_err(with_flag)?;
        for (turn, number) in self.turns.iter().zip(1..) {
            let right = rules.feedback().score(code, turn.guess());
            if right != turn.score() {
                are_all_right = false;
                terminal.say(&format!(
                    "Guess {number}, {}, scores {}, not {}. Type: mend {number} {}",
                    terminal.code(turn.guess()),
                    terminal.score(right),
                    terminal.score(turn.score()),
                    typed(right, &rules)
                ));
            }
        }
        if are_all_right {
            terminal.say("Every score is right for that code.");
        }
        Ok(())
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

fn or_ask(terminal: &mut Terminal, typed: &str, prompt: &str) -> Option<String> {
    if typed.is_empty() { terminal.ask(prompt) } else { Some(typed.to_owned()) }
}
