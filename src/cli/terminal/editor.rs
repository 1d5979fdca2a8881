//! Line editing, with news above the line and a prompt that can change under it.
//!
//! Rustyline's own way to print during a line blocks, and loses text, when that line is just ending.
//! So it is only nudged to draw again, and the news goes out as the start of its prompt.

use std::borrow::Cow;
use std::io::ErrorKind;
use std::sync::{Arc, mpsc};

use parking_lot::Mutex;
use rustyline::completion::Completer;
use rustyline::config::{ColorMode, CompletionType, Config};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::history::MemHistory;
use rustyline::{Context, ExternalPrinter, Helper};

use super::Question;
use crate::game::notation::fold;

/// Up a line and down again: a message that shows as nothing.
const NUDGE: &str = "\x1b[A\n";

/// Reads lines, on a thread of its own.
pub struct Editor(rustyline::Editor<Shared, MemHistory>);

/// Changes what the editor shows, from another thread.
pub struct Remote {
    shared: Shared,
    nudges: mpsc::SyncSender<()>,
    #[cfg(unix)]
    usual_mode: nix::sys::termios::Termios,
}

#[derive(Clone, Default)]
struct Shared(Arc<Mutex<Screen>>);

#[derive(Default)]
struct Screen {
    /// Whole lines that are still to be shown.
    news: String,
    prompt: String,
    colors: Vec<String>,
    commands: Vec<&'static str>,
    is_unseen: bool,
}

/// `None` on a terminal that cannot edit.
pub fn open() -> Option<(Editor, Remote)> {
    let config = Config::builder()
        .completion_type(CompletionType::List)
        .completion_show_all_if_ambiguous(true)
        // The highlighter adds no color here, and is called only with this.
        .color_mode(ColorMode::Forced)
        .bracketed_paste(false)
        .build();
    let mut editor = rustyline::Editor::with_history(config, MemHistory::new()).ok()?;
    let (mut printer, shared) = (editor.create_external_printer().ok()?, Shared::default());
    editor.set_helper(Some(shared.clone()));
    let (nudges, nudged) = mpsc::sync_channel(1);
    std::thread::spawn(move || nudged.iter().try_for_each(|()| printer.print(NUDGE.into())));
    let remote = Remote {
        shared,
        nudges,
        #[cfg(unix)]
        usual_mode: nix::sys::termios::tcgetattr(std::io::stdin()).ok()?,
    };
    Some((Editor(editor), remote))
}

impl Editor {
    /// `None` after Ctrl-D or Ctrl-C.
    pub fn read_line(&mut self, question: &Question) -> Option<String> {
        loop {
            match self.0.readline(&question.prompt) {
                Ok(line) if question.is_unseen => return Some(line),
                Ok(line) => return self.0.add_history_entry(&line).ok().map(|_| line),
                Err(ReadlineError::Io(cause)) if cause.kind() == ErrorKind::InvalidData => {}
                Err(_) => return None,
            }
        }
    }
}

impl Remote {
    pub fn prepare(&self, question: &Question) {
        let (prompt, is_unseen) = (question.prompt.clone(), question.is_unseen);
        *self.shared.0.lock() = Screen { prompt, is_unseen, ..Screen::default() };
    }

    /// Sets what Tab completes.
    pub fn offer(&self, colors: Vec<String>, commands: Vec<&'static str>) {
        let mut screen = self.shared.0.lock();
        (screen.colors, screen.commands) = (colors, commands);
    }

    pub fn show(&self, line: &str) {
        self.shared.0.lock().news.extend([line, "\n"]);
        self.nudges.try_send(()).ok();
    }

    /// The editor has measured the first prompt, so this one is fitted to its width.
    pub fn change_prompt(&self, prompt: &str) {
        let mut screen = self.shared.0.lock();
        let fitted = format!("{prompt:>0$.0$}", screen.prompt.len());
        if fitted != screen.prompt {
            screen.prompt = fitted;
            self.nudges.try_send(()).ok();
        }
    }

    /// What came too late for the editor to show.
    pub fn take_news(&self) -> String {
        std::mem::take(&mut self.shared.0.lock().news)
    }

    /// For leaving in the middle of a line, which nothing can interrupt. Returns what to print.
    pub fn abandon_line(&self) -> String {
        #[cfg(unix)]
        {
            use nix::sys::termios::{SetArg, tcsetattr};
            tcsetattr(std::io::stdin(), SetArg::TCSADRAIN, &self.usual_mode).ok();
        }
        format!("\r\x1b[K{}", self.take_news())
    }
}

impl Highlighter for Shared {
    fn highlight<'l>(&self, line: &'l str, _cursor: usize) -> Cow<'l, str> {
        if self.0.lock().is_unseen { "*".repeat(line.chars().count()).into() } else { line.into() }
    }

    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(
        &'s self,
        prompt: &'p str,
        is_ours: bool,
    ) -> Cow<'b, str> {
        let mut screen = self.0.lock();
        (std::mem::take(&mut screen.news) + if is_ours { &screen.prompt } else { prompt }).into()
    }

    fn highlight_char(&self, _line: &str, _cursor: usize, _kind: CmdKind) -> bool {
        self.0.lock().is_unseen
    }
}

impl Completer for Shared {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = line[..cursor].rsplit([' ', ',']).next().unwrap_or_default();
        let (screen, start) = (self.0.lock(), cursor - typed.len());
        let commands = screen.commands.iter().copied().filter(|_| start == 0);
        let words = screen.colors.iter().map(String::as_str).chain(commands);
        // A list would give an unseen code away.
        let offered =
            words.filter(|word| !screen.is_unseen && fold(word).starts_with(&*fold(typed)));
        Ok((start, offered.map(|word| format!("{word} ")).collect()))
    }
}

impl rustyline::hint::Hinter for Shared {
    type Hint = String;
}

impl rustyline::validate::Validator for Shared {}

impl Helper for Shared {}
