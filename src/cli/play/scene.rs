//! The loop of every game in which the person guesses or watches: show what is new, and take a line.

use std::time::Duration;

use crate::cli::CliError;
use crate::cli::client::{Feed, News};
use crate::cli::terminal::{Command, Heard, Terminal, clock, written};
use crate::game::Code;

/// How long a script has to ask for more, such as `analysis`, once its game is over.
const AFTERTHOUGHT: Duration = Duration::from_secs(1);

const BOARD: Command = ("board", "Shows the rules and the guesses so far.");
pub const ANALYSIS: Command = ("analysis", "Compares each of your guesses with the best one.");
pub const RESIGN: Command = ("resign", "Gives up, and stays here.");

#[derive(Clone, Copy, PartialEq)]
pub enum Stance {
    /// The number of the guess that is due.
    Guessing(usize),
    /// For somebody else, and why. A script's next guess is kept until its turn.
    Waiting(&'static str),
    /// No guess will be due unless the person does something, and why.
    Idle(&'static str),
    Over,
    Watching,
    /// Nothing is left to say or to ask.
    Done,
}

pub trait Scene {
    /// Says what has happened since the last call.
    fn narrate(&mut self, terminal: &mut Terminal) -> Result<(), CliError>;
    fn stance(&self) -> Stance;
    /// One line on what to do now.
    fn reminder(&self) -> String;
    /// Those of its own that work now.
    fn commands(&self) -> Vec<Command>;
    /// Says again all that is on the board.
    fn show_board(&self, terminal: &mut Terminal) -> Result<(), CliError>;

    /// Whether the person already knows the score of `guess`.
    fn has_scored(&self, _guess: Code) -> bool {
        false
    }

    /// Whether `code` is the person's own, typed by habit or by a script as it returns to its seat.
    fn is_own_code_again(&mut self, _code: Code) -> bool {
        false
    }

    fn guess(&mut self, _guess: Code) -> Result<(), CliError> {
        Ok(())
    }

    /// Gives up, if there is anything to give up.
    fn resign(&mut self) -> Result<(), CliError> {
        Ok(())
    }

    /// Carries out a command of its own. Returns whether `command` is one.
    fn obey(&mut self, _terminal: &mut Terminal, _command: &str) -> Result<bool, CliError> {
        Ok(false)
    }

    /// `None` if it has no clock, and `Some(None)` while that stands.
    fn time_left(&self) -> Option<Option<Duration>> {
        None
    }

    /// Whether it can change while the person types.
    fn is_live(&self) -> bool {
        true
    }

    /// The link that returns here.
    fn way_back(&self) -> Option<String> {
        None
    }
}

pub fn run(terminal: &mut Terminal, scene: &mut dyn Scene) -> Result<(), CliError> {
    let played = play(terminal, scene);
    terminal.stop_reading();
    if let (Ok(()), Some(link), false) =
        (&played, scene.way_back(), matches!(scene.stance(), Stance::Over | Stance::Done))
    {
        terminal.remark(&format!("To come back: bulpgia play '{link}'"));
    }
    played
}

fn play(terminal: &mut Terminal, scene: &mut dyn Scene) -> Result<(), CliError> {
    let (mut kept_line, mut has_quit, mut was_over) = (None, false, false);
    loop {
        scene.narrate(terminal)?;
        let (stance, is_script) = (scene.stance(), !terminal.is_interactive());
        let is_ending = stance == Stance::Over || has_quit;
        if !std::mem::replace(&mut was_over, is_ending) && is_ending && !has_quit {
            terminal.remark(&scene.reminder());
        }
        terminal.commands = commands(scene);
        let heard = match stance {
            Stance::Done => Heard::End,
            _ if has_quit && !is_script => Heard::End,
            Stance::Watching if is_script => idle(terminal),
            Stance::Waiting(_) if kept_line.is_some() => idle(terminal),
            _ => kept_line
                .take()
                .map_or_else(|| terminal.listen(&prompt(terminal, scene)), Heard::Line),
        };
        let line = match heard {
            Heard::Nothing if is_ending && is_script && terminal.silent_for() > AFTERTHOUGHT => {
                break;
            }
            Heard::Line(line) if line.is_empty() && is_ending && !is_script => break,
            Heard::Line(line) if !line.is_empty() => line,
            Heard::Line(_) | Heard::Nothing => continue,
            Heard::End => break,
        };
        let (verb, rest) = line.split_at(line.find(char::is_whitespace).unwrap_or(line.len()));
        let command = verb.to_lowercase() + rest;
        // A line that spells a code is a guess, even if it is also a command.
        let done = match (terminal.rules.read_guess(&written(&line)), stance, &*command) {
            (_, _, "quit" | "exit") if is_ending => break,
            (_, _, "again") if has_quit => break,
            (guess, _, "help" | "?" | "board") if guess.is_err() || is_ending => {
                show(terminal, scene, &command)
            }
            (_, _, command) if is_ending && is_script => match scene.obey(terminal, command) {
                Ok(false) => break,
                obeyed => obeyed.map(drop),
            },
            (Ok(code), ..) if scene.is_own_code_again(code) => Err(CliError::refusal(
                "That is your own code, which is set already. To guess it, type it again.",
            )),
            (Ok(guess), Stance::Guessing(_), _) => guess_once(terminal, scene, guess),
            (Ok(_), Stance::Waiting(_), _) if is_script => {
                kept_line = Some(line);
                Ok(())
            }
            (Ok(_), Stance::Waiting(why) | Stance::Idle(why), _) => Err(CliError::refusal(why)),
            (_, _, "quit" | "exit") => {
                let gives_up = terminal.commands.contains(&RESIGN);
                has_quit = !gives_up
                    || terminal.agrees("Give up and leave? Ctrl-D leaves without giving up.");
                if has_quit && gives_up {
                    scene.resign()?;
                }
                Ok(())
            }
            (_, _, "resign") => scene.resign(),
            (guess, _, command) => scene.obey(terminal, command).and_then(|is_known| match guess {
                _ if is_known => Ok(()),
                Err(cause) if matches!(stance, Stance::Guessing(_)) => Err(cause.into()),
                _ => Err(CliError::Refused(scene.reminder())),
            }),
        };
        match done {
            Err(cause) if cause.ends_play() => return Err(cause),
            Err(cause) => terminal.explain(cause),
            Ok(()) => {}
        }
    }
    Ok(())
}

fn commands(scene: &dyn Scene) -> Vec<Command> {
    let mut commands = scene.commands();
    let quit = if commands.contains(&RESIGN) {
        "Gives up and leaves. Ctrl-D leaves without giving up."
    } else {
        "Leaves."
    };
    commands.extend([BOARD, ("help", "Shows this list."), ("quit", quit)]);
    commands
}

fn show(terminal: &mut Terminal, scene: &dyn Scene, what: &str) -> Result<(), CliError> {
    if what == "board" {
        terminal.describe_rules();
        return scene.show_board(terminal);
    }
    terminal.say(&scene.reminder());
    terminal.list_commands();
    Ok(())
}

fn guess_once(terminal: &mut Terminal, scene: &mut dyn Scene, guess: Code) -> Result<(), CliError> {
    // Hard mode refuses a repeat by itself.
    let is_repeat = scene.has_scored(guess) && !terminal.rules.hard();
    if is_repeat && !terminal.agrees("That guess is on the board already. Spend a turn on it?") {
        return Err(CliError::refusal("It was not played."));
    }
    scene.guess(guess)
}

fn idle(terminal: &Terminal) -> Heard {
    if terminal.idle() { Heard::Nothing } else { Heard::End }
}

/// One that can change during a line keeps to one width.
fn prompt(terminal: &Terminal, scene: &dyn Scene) -> String {
    let most = terminal.rules.max_guesses();
    let state = match scene.stance() {
        Stance::Guessing(number) => format!("{number}/{most}"),
        Stance::Waiting(_) | Stance::Idle(_) => "wait".into(),
        Stance::Over | Stance::Done => "over".into(),
        Stance::Watching => "watch".into(),
    };
    let width = if scene.is_live() { format!("{most}/{most}").len().max("wait".len()) } else { 0 };
    match scene.time_left() {
        Some(left) => format!("{state:>width$} {:>5}", left.map(clock).unwrap_or_default()),
        None => format!("{state:>width$}"),
    }
}

/// The newest state that `feed` has brought, after a word on any break in it.
pub fn latest<T>(terminal: &mut Terminal, feed: &mut Feed<T>) -> Result<Option<T>, CliError> {
    let mut latest = None;
    while let Ok(news) = feed.try_recv() {
        match news {
            News::State(state) => latest = Some(state),
            News::Lost => terminal.say("The connection is lost. Trying again…"),
            News::Back => terminal.say("Connected again."),
            News::Ended(cause) => return Err(cause),
        }
    }
    Ok(latest)
}

/// For where no prompt shows it running.
pub fn announce_clock(terminal: &mut Terminal, left: Duration) {
    if !terminal.can_edit() {
        terminal.say(&format!("Time left: {}", clock(left)));
    }
}
