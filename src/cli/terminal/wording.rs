//! Rules, codes and scores in words.

use std::time::Duration;

use super::Terminal;
use crate::game::{Code, Feedback, Score, Turn};
use crate::text::counted;

impl Terminal {
    pub fn describe_rules(&mut self) {
        let rules = &self.rules;
        let repeats = if rules.repeats() { "colors may repeat" } else { "no color repeats" };
        let hard = if rules.hard() { ", and each must fit all earlier scores" } else { "" };
        let (pegs, guesses) =
            (counted(rules.length(), "peg"), counted(rules.max_guesses(), "guess"));
        let colors = self.pegs(rules.palette().colors()).join(" ");
        self.say(&format!(
            "The code has {pegs}, and {repeats}. {guesses}{hard}.\nColors: {colors}"
        ));
        self.say(match self.rules.feedback() {
            Feedback::Bul => "Bul: right color, right place. Nothing else is told.",
            Feedback::Counts | Feedback::Marks => {
                "Bul: right color, right place. Pgia: right color, wrong place."
            }
        });
    }

    /// The guess, and under it what it was told.
    pub fn turn(&self, turn: Turn) -> String {
        let (guess, score) = (self.code(turn.guess()), turn.score());
        let counts = format!("Bul: {}, Pgia: {}", score.bul(), score.pgia());
        match self.rules.feedback() {
            Feedback::Counts => format!("{guess}\n{counts}"),
            Feedback::Marks if self.is_interactive() => format!("{}\n{counts}", self.row(turn)),
            Feedback::Marks => format!("{guess}\nMarks: {score}\n{counts}"),
            Feedback::Bul => format!("{guess}\nBul: {}", score.bul()),
        }
    }

    /// A turn on one line. A mark stands beside its peg, so that nothing has to line up.
    pub fn row(&self, turn: Turn) -> String {
        if self.rules.feedback() != Feedback::Marks {
            return format!("{}  {}", self.code(turn.guess()), self.score(turn.score()));
        }
        let pegs = self.pegs(turn.guess().pegs().iter().copied()).into_iter();
        let marked =
            pegs.zip(turn.score().marks()).map(|(peg, mark)| format!("{peg} [{}]", mark.name()));
        marked.collect::<Vec<_>>().join("  ")
    }

    pub fn score(&self, score: Score) -> String {
        match self.rules.feedback() {
            Feedback::Bul if score.pgia() == 0 => format!("{} bul", score.bul()),
            _ => score.to_string(),
        }
    }

    pub fn code(&self, code: Code) -> String {
        self.pegs(code.pegs().iter().copied()).join(" ")
    }

    fn pegs(&self, colors: impl Iterator<Item = u8>) -> Vec<String> {
        colors.map(|color| self.paint.peg(self.rules.palette().name(color))).collect()
    }
}

pub fn codes(count: u64) -> String {
    counted(count as usize, "code")
}

/// At most five characters, for up to a week.
pub fn clock(left: Duration) -> String {
    match left.as_millis().div_ceil(1000) {
        seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds @ ..86_400 => format!("{}h{:02}", seconds / 3600, seconds / 60 % 60),
        seconds => format!("{}d{}h", seconds / 86_400, seconds / 3600 % 24),
    }
}
