//! The person thinks of a code, and the computer breaks it.

use crate::cli::CliError;
use crate::cli::sheet::{AGAIN, Sheet, read_score};
use crate::cli::terminal::Terminal;
use crate::game::{Code, Feedback, Score, Turn};
use crate::text::{counted, escape_controls};

#[derive(PartialEq)]
enum Ending {
    Finished,
    Left,
}

enum Answer {
    Score(Score),
    Mended,
    Undo,
    Quit,
}

pub fn play(
    terminal: &mut Terminal,
    advise: impl Fn(&[Turn]) -> Result<Code, CliError>,
) -> Result<(), CliError> {
    while round(terminal, &advise)? == Ending::Finished && wants_another(terminal) {}
    Ok(())
}

/// A script is not asked: its game ends with its last score.
fn wants_another(terminal: &mut Terminal) -> bool {
    terminal.commands = vec![AGAIN];
    while terminal.is_interactive() {
        terminal.say("Type again for another code, or press Enter to leave.");
        match terminal.ask_once("over").map(|line| line.to_lowercase()).as_deref() {
            Some("again") => return true,
            None | Some("" | "quit" | "exit") => break,
            Some(_) => {}
        }
    }
    false
}

fn round(
    terminal: &mut Terminal,
    advise: impl Fn(&[Turn]) -> Result<Code, CliError>,
) -> Result<Ending, CliError> {
    terminal.say("Think of a code, and I will guess it.");
    terminal.describe_rules();
    terminal.say(wording(terminal).1);
    let mut sheet = Sheet::default();
    loop {
        let count = sheet.turns.len();
        // Asked even after the last turn, which has to fit the others too.
        let (guess, index) = match (advise(&sheet.turns), sheet.turns.last()) {
            (Ok(_), Some(last)) if last.wins() => {
                let (code, guesses) = (terminal.code(last.guess()), counted(count, "guess"));
                terminal.say(&format!("Your code is {code}. I found it in {guesses}."));
                return Ok(Ending::Finished);
            }
            (Ok(_), _) if count == terminal.rules.max_guesses() => {
                terminal.say("I am out of guesses. You win!");
                return Ok(Ending::Finished);
            }
            (Ok(guess), _) => (guess, count),
            (Err(error), Some(last)) => {
                let advice = "Score it again, or type undo for the guess before.";
                terminal.say(&format!("{} {advice}", escape_controls(&error.to_string())));
                sheet.name_suspects(terminal, &error);
                (last.guess(), count - 1)
            }
            (Err(error), None) => return Err(error),
        };
        terminal.say(&format!("Guess {}: {}", index + 1, terminal.code(guess)));
        match ask(terminal, &mut sheet) {
            Answer::Score(score) => {
                sheet.turns.truncate(index);
                sheet.turns.push(Turn::new(guess, score));
            }
            Answer::Mended => {}
            Answer::Undo => sheet.turns.truncate(index.saturating_sub(1)),
            Answer::Quit => return Ok(Ending::Left),
        }
    }
}

fn ask(terminal: &mut Terminal, sheet: &mut Sheet) -> Answer {
    terminal.commands = sheet.commands();
    while let Some(line) = terminal.ask(wording(terminal).0) {
        let answer = match &*line.to_lowercase() {
            "quit" | "exit" => break,
            "undo" => return Answer::Undo,
            "help" | "?" => {
                terminal.say(wording(terminal).1);
                terminal.list_commands();
                continue;
            }
            _ => match sheet.obey(terminal, &line) {
                Some(Ok(false)) => continue,
                Some(mended) => mended.map(|_| Answer::Mended),
                None => read_score(&line, &terminal.rules).map(Answer::Score),
            },
        };
        match answer {
            Ok(answer) => return answer,
            Err(cause) => terminal.explain(cause),
        }
    }
    Answer::Quit
}

/// The prompt, and the line of help.
fn wording(terminal: &Terminal) -> (&'static str, &'static str) {
    match terminal.rules.feedback() {
        Feedback::Counts => (
            "bul pgia",
            "Score each guess as two numbers, bul then pgia: 1 2. Also: undo, quit, help.",
        ),
        Feedback::Marks => (
            "marks",
            "Mark each peg with b (bul), p (pgia) or m (miss): b m p m. Also: undo, quit, help.",
        ),
        Feedback::Bul => {
            ("bul", "Score each guess with its number of bul. Also: undo, quit, help.")
        }
    }
}
