//! Reads lines and prints pegs: in color on a terminal, plain when piped or under `NO_COLOR`.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{Ansi256Color, RgbColor, Style};

use crate::game::{Code, Color, Feedback, Rules, Turn};
use crate::text::{counted, inert};

/// No code is longer. The rest of such a line is dropped.
const MAX_LINE_BYTES: u64 = 4096;

pub struct Terminal {
    pub rules: Rules,
    output: AutoStream<io::Stdout>,
    colored: bool,
    true_color: bool,
    prompts: bool,
}

impl Terminal {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            output: AutoStream::auto(io::stdout()),
            colored: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
            true_color: std::env::var("COLORTERM")
                .is_ok_and(|depth| depth == "truecolor" || depth == "24bit"),
            prompts: io::stdin().is_terminal() && io::stdout().is_terminal(),
        }
    }

    /// Prints a line in which any names and foreign text are already inert.
    pub fn say(&mut self, line: &str) -> io::Result<()> {
        writeln!(self.output, "{line}")
    }

    /// The next line that is not blank, or `None` at the end of input.
    pub fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        loop {
            if self.prompts {
                write!(self.output, "{prompt}> ")?;
                self.output.flush()?;
            }
            let (mut input, mut line) = (io::stdin().lock(), Vec::new());
            if input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? == 0 {
                return if self.prompts { self.say("").map(|()| None) } else { Ok(None) };
            }
            if line.len() as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
                input.skip_until(b'\n')?;
            }
            let line = String::from_utf8_lossy(&line);
            let line = line.trim_start_matches('\u{feff}').trim();
            if !line.is_empty() {
                return Ok(Some(line.to_owned()));
            }
        }
    }

    pub fn describe_rules(&mut self) -> io::Result<()> {
        let rules = &self.rules;
        let repeats = if rules.repeats() { "colors may repeat" } else { "no color repeats" };
        let hard = if rules.hard() { ", and each must fit all earlier scores" } else { "" };
        let (pegs, guesses) =
            (counted(rules.length(), "peg"), counted(rules.max_guesses(), "guess"));
        let colors = self.pegs(rules.palette().colors());
        self.say(&format!(
            "The code has {pegs}, and {repeats}. {guesses}{hard}.\nColors: {colors}"
        ))?;
        self.say(match self.rules.feedback() {
            Feedback::Bul => "Bul: right color, right place. Nothing else is told.",
            Feedback::Counts | Feedback::Marks => {
                "Bul: right color, right place. Pgia: right color, wrong place."
            }
        })
    }

    /// The guess, and under it what it was told.
    pub fn turn(&self, turn: Turn) -> String {
        let (guess, score) = (self.code(turn.guess()), turn.score());
        let counts = format!("Bul: {}, Pgia: {}", score.bul(), score.pgia());
        match self.rules.feedback() {
            Feedback::Counts => format!("{guess}\n{counts}"),
            Feedback::Marks => format!("{guess}\nMarks: {score}\n{counts}"),
            Feedback::Bul => format!("{guess}\nBul: {}", score.bul()),
        }
    }

    pub fn code(&self, code: Code) -> String {
        self.pegs(code.pegs().iter().copied())
    }

    fn pegs(&self, colors: impl Iterator<Item = u8>) -> String {
        colors.map(|color| self.peg(self.rules.palette().name(color))).collect::<Vec<_>>().join(" ")
    }

    fn peg(&self, name: &str) -> String {
        match Color::named(name) {
            _ if !self.colored => inert(name),
            Some(color) => {
                let style = self.style(color.rgb);
                format!("{style} {} {name} {style:#}", color.symbol)
            }
            None => format!("{0} {1} {0:#}", Style::new().invert().bold(), inert(name)),
        }
    }

    fn style(&self, rgb: u32) -> Style {
        let [_, red, green, blue] = rgb.to_be_bytes();
        let is_light = 2 * u32::from(red) + 7 * u32::from(green) + u32::from(blue) > 1300;
        // The nearest of the 6 × 6 × 6 colors that every terminal has.
        let level =
            |channel: u8| if channel < 48 { 0 } else { (channel.saturating_sub(35) / 40).max(1) };
        let nearest = Ansi256Color(16 + 36 * level(red) + 6 * level(green) + level(blue));
        let background =
            if self.true_color { RgbColor(red, green, blue).into() } else { nearest.into() };
        Style::new()
            .bg_color(Some(background))
            .fg_color(Some(Ansi256Color(if is_light { 16 } else { 231 }).into()))
    }
}
