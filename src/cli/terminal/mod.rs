//! Reads lines and prints them. Piped, both are plain; on a terminal there is a prompt, and editing.
//!
//! Lines are read on another thread, so that a game can go on speaking while the person types.

mod editor;
mod pegs;
mod plain;
mod typed;
mod wording;

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anstream::AutoStream;
use pegs::Paint;
pub use typed::written;
pub use wording::{clock, codes};

use crate::game::Rules;
use crate::text::escape_controls;

/// How long [`Terminal::listen`] and [`Terminal::idle`] wait.
const GLANCE: Duration = Duration::from_millis(50);

/// How a command is typed, and what it does.
pub type Command = (&'static str, &'static str);

pub struct Terminal {
    pub rules: Rules,
    /// Those that work now. `help` lists them, and Tab offers them.
    pub commands: Vec<Command>,
    paint: Paint,
    output: AutoStream<io::Stdout>,
    is_interactive: bool,
    editor: Option<editor::Remote>,
    questions: mpsc::Sender<Question>,
    lines: mpsc::Receiver<Option<String>>,
    is_reading: bool,
    last_said: Instant,
    /// After a failed write there is nobody to play with, so input ends too.
    failure: Option<io::Error>,
}

pub enum Heard {
    /// Trimmed, and perhaps blank.
    Line(String),
    Nothing,
    End,
}

struct Question {
    prompt: String,
    is_unseen: bool,
}

impl Terminal {
    /// Runs `talk` on a new terminal. A failure to write is the error, if there was one.
    pub fn with<E: Into<super::Failure>>(
        rules: Rules,
        talk: impl FnOnce(&mut Self) -> Result<(), E>,
    ) -> Result<(), super::Failure> {
        let mut terminal = Self::new(rules);
        let talked = talk(&mut terminal);
        terminal.stop_reading();
        terminal.failure.map_or(talked.map_err(E::into), |cause| Err(cause.into()))
    }

    fn new(rules: Rules) -> Self {
        let is_interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
        let (mut editor, remote) = is_interactive.then(editor::open).flatten().unzip();
        let ((questions, asked), (answers, lines)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || {
            asked.iter().try_for_each(|question: Question| {
                answers.send(match &mut editor {
                    Some(editor) => editor.read_line(&question),
                    None => plain::read_line(is_interactive.then_some(&question.prompt)),
                })
            })
        });
        Self {
            rules,
            commands: Vec::new(),
            paint: Paint::for_stdout(),
            output: AutoStream::auto(io::stdout()),
            is_interactive,
            editor: remote,
            questions,
            lines,
            is_reading: false,
            last_said: Instant::now(),
            failure: None,
        }
    }

    pub fn is_interactive(&self) -> bool {
        self.is_interactive
    }

    /// Whether a prompt can change while it shows, and what is typed can be hidden.
    pub fn can_edit(&self) -> bool {
        self.editor.is_some()
    }

    pub fn silent_for(&self) -> Duration {
        self.last_said.elapsed()
    }

    /// Prints a line in which any names and foreign text are already escaped.
    pub fn say(&mut self, line: &str) {
        self.last_said = Instant::now();
        match &self.editor {
            Some(editor) if self.is_reading => editor.show(line),
            _ => {
                let written = writeln!(self.output, "{line}");
                self.failure = self.failure.take().or(written.err());
            }
        }
    }

    /// Says something for a person alone, which a script has no need to read.
    pub fn remark(&mut self, line: &str) {
        if self.is_interactive {
            self.say(line);
        }
    }

    pub fn list_commands(&mut self) {
        let width = self.commands.iter().map(|(usage, _)| usage.len()).max().unwrap_or(0);
        for (usage, effect) in self.commands.clone() {
            self.say(&format!("  {usage:width$}  {effect}"));
        }
    }

    /// Says why something was refused.
    pub fn explain(&mut self, cause: impl ToString) {
        self.say(&escape_controls(&cause.to_string()));
    }

    /// The next line that is not blank, or `None` at the end of input.
    pub fn ask(&mut self, prompt: &str) -> Option<String> {
        std::iter::from_fn(|| self.ask_once(prompt)).find(|line| !line.is_empty())
    }

    /// The next line, blank or not.
    pub fn ask_once(&mut self, prompt: &str) -> Option<String> {
        self.wait_for_line(prompt, false)
    }

    /// Asks a person, to whom anything but yes is no. A script is not asked, and agrees.
    pub fn agrees(&mut self, question: &str) -> bool {
        self.remark(question);
        !self.is_interactive
            || self
                .ask_once("y/n")
                .is_some_and(|line| matches!(&*line.to_lowercase(), "y" | "yes" | "כן"))
    }

    /// The next line, blank or not. It is not shown, and not kept in the history.
    pub fn ask_unseen(&mut self, prompt: &str) -> Option<String> {
        self.wait_for_line(prompt, true)
    }

    /// Waits a moment for a line. Until one comes, each `prompt` is fitted to the width of the first.
    pub fn listen(&mut self, prompt: &str) -> Heard {
        self.hear(prompt, false)
    }

    /// Waits a moment without reading. Returns whether anybody is still there.
    pub fn idle(&self) -> bool {
        std::thread::sleep(GLANCE);
        self.failure.is_none()
    }

    /// Gives up the line in hand, if there is one. Nothing can be asked after that.
    pub fn stop_reading(&mut self) {
        if let (Some(editor), true) = (&self.editor, std::mem::take(&mut self.is_reading)) {
            self.write_raw(&editor.abandon_line());
        }
    }

    fn wait_for_line(&mut self, prompt: &str, is_unseen: bool) -> Option<String> {
        loop {
            match self.hear(prompt, is_unseen) {
                Heard::Line(line) => return Some(line),
                Heard::Nothing => {}
                Heard::End => return None,
            }
        }
    }

    fn hear(&mut self, prompt: &str, is_unseen: bool) -> Heard {
        if self.failure.is_some() {
            return Heard::End;
        }
        self.put(Question { prompt: format!("{prompt}> "), is_unseen });
        let line = match self.lines.recv_timeout(GLANCE) {
            Err(RecvTimeoutError::Timeout) => return Heard::Nothing,
            line => line.ok().flatten(),
        };
        self.is_reading = false;
        match (&self.editor, &line) {
            (Some(editor), _) => self.write_raw(&editor.take_news()),
            (None, None) => self.remark(""),
            (None, Some(_)) => {}
        }
        line.map_or(Heard::End, |line| {
            Heard::Line(line.trim_start_matches('\u{feff}').trim().into())
        })
    }

    fn put(&mut self, question: Question) {
        if let Some(editor) = &self.editor {
            if self.is_reading {
                editor.change_prompt(&question.prompt);
            } else {
                editor.prepare(&question);
            }
            let verbs = self.commands.iter().filter_map(|(usage, _)| usage.split(' ').next());
            editor.offer(self.rules.colors().map(escape_controls).collect(), verbs.collect());
        }
        if !std::mem::replace(&mut self.is_reading, true) {
            self.questions.send(question).ok();
        }
    }

    /// Past the stream that takes escapes out under `NO_COLOR`.
    fn write_raw(&self, text: &str) {
        let mut output = io::stdout();
        output.write_all(text.as_bytes()).and_then(|()| output.flush()).ok();
    }
}
