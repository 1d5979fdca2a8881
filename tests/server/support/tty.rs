use std::io::{Read, Write};
use std::path::Path;
use std::process::{Child, ExitStatus};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use pty_process::blocking::{Command, Pty};

use super::{TIMEOUT, eventually};

const ROWS: u16 = 300;
const COLUMNS: u16 = 160;

/// The binary on a pseudo-terminal, and the screen that a person would see. Killed when dropped.
pub struct Tty {
    child: Child,
    pty: Arc<Pty>,
    /// The screen, and every byte that made it.
    output: Arc<Mutex<(vt100::Parser, Vec<u8>)>>,
}

impl Tty {
    /// Without color, for the user whose home is `home`.
    pub fn start(home: impl AsRef<Path>, args: &[&str]) -> Self {
        Self::with(home, &[("NO_COLOR", "1")], args)
    }

    pub fn with(home: impl AsRef<Path>, variables: &[(&str, &str)], args: &[&str]) -> Self {
        let (pty, pts) = pty_process::blocking::open().unwrap();
        pty.resize(pty_process::Size::new(ROWS, COLUMNS)).unwrap();
        let command = Command::new(env!("CARGO_BIN_EXE_bulpgia")).env_clear().args(args);
        let command = command.env("HOME", home.as_ref()).env("XDG_DATA_HOME", super::data_home());
        let command = command.env("TERM", "xterm").envs(variables.to_vec());
        let screen = vt100::Parser::new(ROWS.try_into().unwrap(), COLUMNS.try_into().unwrap(), 0);
        let output = Arc::new(Mutex::new((screen, Vec::new())));
        let tty = Self { child: command.spawn(pts).unwrap(), pty: Arc::new(pty), output };
        let (pty, output) = (Arc::clone(&tty.pty), Arc::clone(&tty.output));
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = (&*pty).read(&mut buffer) {
                let (screen, bytes) = &mut *output.lock().unwrap();
                screen.process(&buffer[..count]);
                bytes.extend(&buffer[..count]);
            }
        });
        tty
    }

    pub fn screen(&self) -> String {
        self.output.lock().unwrap().0.screen().contents()
    }

    pub fn has_sent(&self, bytes: &str) -> bool {
        String::from_utf8_lossy(&self.output.lock().unwrap().1).contains(bytes)
    }

    pub fn press(&self, keys: &str) -> &Self {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Types `line` and Enter, once the last line of the screen is `prompt`.
    #[track_caller]
    pub fn answer(&self, prompt: &str, line: &str) -> &Self {
        let (row, _) = self.is_typing(&format!("{prompt}>")).cursor_line();
        // Or the next answer could take this prompt for its own.
        self.press(&format!("{line}\r")).until("new line", |_| self.cursor_line().0 > row)
    }

    #[track_caller]
    pub fn shows(&self, text: &str) -> &Self {
        self.until(text, |screen| screen.contains(text))
    }

    /// Waits until the cursor's line ends in `text`.
    #[track_caller]
    pub fn is_typing(&self, text: &str) -> &Self {
        self.until(text, |_| self.cursor_line().1.trim_end().ends_with(text))
    }

    #[track_caller]
    pub fn until(&self, what: &str, holds: impl Fn(&str) -> bool) -> &Self {
        let started = Instant::now();
        while !holds(&self.screen()) {
            assert!(started.elapsed() < TIMEOUT, "no {what:?} on:\n{}", self.screen());
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        self
    }

    /// The first link on the screen.
    pub fn link(&self) -> String {
        let screen = self.shows("/#/").screen();
        screen.split_whitespace().find(|word| word.contains("/#/")).unwrap().to_owned()
    }

    /// Waits for the exit, which must leave the terminal as a shell needs it.
    #[track_caller]
    pub fn exit(&mut self) -> ExitStatus {
        eventually("it exits", || self.child.try_wait().unwrap().is_some());
        let mode = nix::sys::termios::tcgetattr(&*self.pty).unwrap().local_flags;
        assert!(mode.contains(nix::sys::termios::LocalFlags::ECHO), "echo is left off");
        self.child.wait().unwrap()
    }

    fn cursor_line(&self) -> (u16, String) {
        let output = self.output.lock().unwrap();
        let (row, _) = output.0.screen().cursor_position();
        (row, output.0.screen().rows(0, COLUMNS).nth(row.into()).unwrap())
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
