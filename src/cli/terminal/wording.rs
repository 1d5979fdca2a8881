//! Rules, codes and scores in words.

use std::time::Duration;

use super::Terminal;
use crate::game::{Code, Feedback, Palette, Score, Turn, notation, wording};
use crate::text::counted;

impl Terminal {
    pub fn describe_rules(&mut self) {
        let colors = self.pegs(self.rules.palette().colors()).join(" ");
        self.say(&wording::rules(&self.rules, &colors));
        let palette = self.rules.palette();
        let short: Vec<_> = palette.colors().map(|color| short_form(palette, color)).collect();
        if !palette.names().eq(short.iter().copied()) {
            self.say(&format!("Short forms: {}", short.join(" ")));
        }
    }

    /// The guess, and under it what it was told.
    pub fn turn(&self, turn: Turn) -> String {
        let (guess, score) = (self.code(turn.guess()), turn.score());
        let counts = wording::counts(self.rules.feedback(), score);
        match self.rules.feedback() {
            Feedback::Counts | Feedback::Bul => format!("{guess}\n{counts}"),
            Feedback::Marks if self.is_interactive() => format!("{}\n{counts}", self.row(turn)),
            Feedback::Marks => format!("{guess}\nMarks: {score}\n{counts}"),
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

/// The shortest start of its name that is read as `color`.
fn short_form(palette: &Palette, color: u8) -> &str {
    let name = palette.name(color);
    let is_enough = |start: &&str| {
        notation::read(&(*start).into(), palette, 1).is_ok_and(|code| code.pegs() == [color])
    };
    name.char_indices().skip(1).map(|(end, _)| &name[..end]).find(is_enough).unwrap_or(name)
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
