//! The person thinks of a code, and the computer breaks it.

use super::Setback;
use crate::cli::Failure;
use crate::cli::terminal::Terminal;
use crate::game::notation::score;
use crate::game::{Code, Feedback, Score, Turn};
use crate::text::{counted, inert};

enum Answer {
    Score(Score),
    Undo,
    Quit,
}

pub fn play(
    terminal: &mut Terminal,
    advise: impl Fn(&[Turn]) -> Result<Code, Setback>,
) -> Result<(), Failure> {
    terminal.say("Think of a code, and I will guess it.")?;
    terminal.describe_rules()?;
    terminal.say(wording(terminal).1)?;
    let mut turns: Vec<Turn> = Vec::new();
    loop {
        // Asked even after the last turn, which has to fit the others too.
        let guess = match (advise(&turns), turns.last()) {
            (Ok(_), Some(last)) if last.wins() => {
                return Ok(terminal.say(&format!(
                    "Your code is {}. I found it in {}.",
                    terminal.code(last.guess()),
                    counted(turns.len(), "guess")
                ))?);
            }
            (Ok(_), _) if turns.len() == terminal.rules.max_guesses() => {
                return Ok(terminal.say("I am out of guesses. You win!")?);
            }
            (Ok(guess), _) => guess,
            (Err(setback), Some(last)) => {
                let advice = "Score it again, or type undo for the guess before.";
                terminal.say(&format!("{} {advice}", inert(&setback.to_string())))?;
                let guess = last.guess();
                turns.pop();
                guess
            }
            (Err(setback), None) => return Err(setback.into()),
        };
        terminal.say(&format!("Guess {}: {}", turns.len() + 1, terminal.code(guess)))?;
        match ask_score(terminal)? {
            Answer::Score(score) => turns.push(Turn::new(guess, score)),
            Answer::Undo => drop(turns.pop()),
            Answer::Quit => return Ok(()),
        }
    }
}

fn ask_score(terminal: &mut Terminal) -> std::io::Result<Answer> {
    while let Some(line) = terminal.ask(wording(terminal).0)? {
        let length = terminal.rules.length();
        match (line.to_lowercase().as_str(), score::read_for(&line, &terminal.rules)) {
            ("quit" | "exit", _) => break,
            ("help" | "?", _) => terminal.say(wording(terminal).1)?,
            ("undo", _) => return Ok(Answer::Undo),
            (_, Ok(score)) if terminal.rules.feedback().can_give(score, length) => {
                return Ok(Answer::Score(score));
            }
            (_, Ok(score)) => {
                terminal.say(&format!("{score} cannot occur with {}.", counted(length, "peg")))?
            }
            (_, Err(doubt)) => terminal.say(&doubt.to_string())?,
        }
    }
    Ok(Answer::Quit)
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
