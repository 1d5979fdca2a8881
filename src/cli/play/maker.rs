//! The person thinks of a code, and the computer breaks it.

use crate::cli::Setback;
use crate::cli::sheet::{Sheet, read_score};
use crate::cli::terminal::Terminal;
use crate::game::{Code, Feedback, Score, Turn};
use crate::text::{counted, inert};

enum Answer {
    Score(Score),
    Mended,
    Undo,
    Quit,
}

pub fn play(
    terminal: &mut Terminal,
    advise: impl Fn(&[Turn]) -> Result<Code, Setback>,
) -> Result<(), Setback> {
    terminal.commands = &["undo", "mend", "check", "list", "quit", "help"];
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
                return Ok(());
            }
            (Ok(_), _) if count == terminal.rules.max_guesses() => {
                terminal.say("I am out of guesses. You win!");
                return Ok(());
            }
            (Ok(guess), _) => (guess, count),
            (Err(setback), Some(last)) => {
                let advice = "Score it again, or type undo for the guess before.";
                terminal.say(&format!("{} {advice}", inert(&setback.to_string())));
                sheet.name_suspects(terminal, &setback);
                (last.guess(), count - 1)
            }
            (Err(setback), None) => return Err(setback),
        };
        terminal.say(&format!("Guess {}: {}", index + 1, terminal.code(guess)));
        match ask(terminal, &mut sheet) {
            Answer::Score(score) => {
                sheet.turns.truncate(index);
                sheet.turns.push(Turn::new(guess, score));
            }
            Answer::Mended => {}
            Answer::Undo => sheet.turns.truncate(index.saturating_sub(1)),
            Answer::Quit => return Ok(()),
        }
    }
}

fn ask(terminal: &mut Terminal, sheet: &mut Sheet) -> Answer {
    while let Some(line) = terminal.ask(wording(terminal).0) {
        let answer = match &*line.to_lowercase() {
            "quit" | "exit" => break,
            "undo" => return Answer::Undo,
            "help" | "?" => {
                terminal.say(wording(terminal).1);
                terminal.remark("list shows the scores, mend N SCORE changes one, and check CODE finds any slips.");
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
        Feedback::Counts => {
            ("bul pgia", "Score each guess as two numbers, bul then pgia: 1 2. Also: undo, quit.")
        }
        Feedback::Marks => (
            "marks",
            "Mark each peg with b (bul), p (pgia) or m (miss): b m p m. Also: undo, quit.",
        ),
        Feedback::Bul => ("bul", "Score each guess with its number of bul. Also: undo, quit."),
    }
}
