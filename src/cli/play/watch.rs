//! Watches somebody else's game.

use super::progress::{Narrator, Progress};
use super::scene::{self, Scene, Stance, latest};
use crate::api::WatchedGame;
use crate::cli::client::{Feed, Server, read};
use crate::cli::terminal::{Command, Terminal};
use crate::cli::{CliError, Failure};

struct Watcher {
    feed: Feed<WatchedGame>,
    progress: Progress,
    narrator: Narrator,
}

/// `path` is such as `watch/<id>`.
pub fn game(server: &Server, path: &str) -> Result<(), Failure> {
    let game: WatchedGame = server.get(path)?;
    let rules = read::rules(&game.rules)?;
    let progress = Progress::read(&rules, &game)?;
    Terminal::with(rules, |terminal| {
        let mut watcher =
            Watcher { feed: server.follow(path), progress, narrator: Narrator::default() };
        terminal.describe_rules();
        terminal.say(&watcher.reminder());
        scene::run(terminal, &mut watcher)
    })
}

impl Scene for Watcher {
    fn narrate(&mut self, terminal: &mut Terminal) -> Result<(), CliError> {
        if let Some(game) = latest(terminal, &mut self.feed)? {
            self.progress = Progress::read(&terminal.rules, &game)?;
        }
        self.narrator.tell(
            terminal,
            self.progress.clone(),
            ["The player wins!", "The player loses."],
        );
        Ok(())
    }

    fn stance(&self) -> Stance {
        if self.progress.is_over { Stance::Done } else { Stance::Watching }
    }

    fn reminder(&self) -> String {
        "You are watching this game.".into()
    }

    fn commands(&self) -> Vec<Command> {
        Vec::new()
    }

    fn show_board(&self, terminal: &mut Terminal) -> Result<(), CliError> {
        self.progress.show(terminal);
        Ok(())
    }
}
