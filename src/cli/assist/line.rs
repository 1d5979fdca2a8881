//! Finds where a line's guess ends and its score begins. All the places that could be it must agree.

use crate::cli::CliError;
use crate::cli::sheet::with_flag;
use crate::cli::terminal::written;
use crate::game::notation::score::{self, ScoreError, ScoreFault};
use crate::game::notation::{color_words, fold};
use crate::game::{Code, CodeError, Rules, Score};

/// What people put between the two.
const JOINTS: [&str; 12] = ["", ":", "=", "|", ",", ";", ">", "→", "->", "=>", "- ", ". "];
/// A guess that ended in one of these would take it for decoration, and so hide it from the score.
const NO_END_OF_A_GUESS: &str = "*_$<.!";
/// A score has no more words and signs.
const MOST_CUTS: usize = 64;

#[derive(Debug, PartialEq)]
pub enum Line {
    Turn(Code, Score),
    Score(Score),
    Guess(Code),
}

/// The two sides of a cut, or the whole line, read as a guess and as a score.
type Reading = (Result<Code, CodeError>, Result<Score, ScoreError>);

/// A line such as `GYBB` is a code and a score. It is the score only if one `is_score_due`.
pub fn read(line: &str, rules: &Rules, is_score_due: bool) -> Result<Line, CliError> {
    let reading = |(guess, score)| (rules.read_guess(&written(guess)), score::read(score, rules));
    let (whole, halves) = (reading((line, line)), Vec::from_iter(cuts(line).map(reading)));
    // In `1 2 3 4 0` the last may be a peg too many, and not a score.
    if let (Err(cause @ CodeError::WrongLength { found, .. }), _) = &whole
        && *found == rules.length() + 1
    {
        return Err(with_flag(cause.clone()));
    }
    match (agreed_turn(&halves)?, whole) {
        (Some(turn), _) => Ok(turn),
        (_, (Ok(guess), _)) if !is_score_due => Ok(Line::Guess(guess)),
        (_, (_, Ok(score))) => Ok(Line::Score(score)),
        (_, (_, Err(question))) if question.is_question() => Err(CliError::refusal(question)),
        (_, (Ok(guess), _)) => Ok(Line::Guess(guess)),
        (_, (Err(as_guess), Err(as_score))) => Err(refusal(as_guess, as_score, &halves, rules)),
    }
}

fn agreed_turn(halves: &[Reading]) -> Result<Option<Line>, CliError> {
    let mut turns = Vec::new();
    for half in halves {
        match half {
            (Ok(guess), Ok(score)) => turns.push(Line::Turn(*guess, *score)),
            (Ok(_), Err(question)) if question.is_question() => {
                return Err(CliError::refusal(question));
            }
            _ => {}
        }
    }
    turns.dedup();
    let question = "That can be read in two ways. Put a colon between the guess and its score.";
    if turns.len() > 1 { Err(CliError::refusal(question)) } else { Ok(turns.pop()) }
}

/// Blames the part of the line that is at fault.
fn refusal(
    as_guess: CodeError,
    as_score: ScoreError,
    halves: &[Reading],
    rules: &Rules,
) -> CliError {
    let bad_score =
        halves.iter().find_map(|(guess, score)| guess.as_ref().ok().and(score.clone().err()));
    let bad_guess =
        halves.iter().rev().find_map(|(guess, score)| score.as_ref().ok().and(guess.clone().err()));
    match (&as_guess, bad_score, bad_guess) {
        (_, Some(cause @ ScoreError { fault: ScoreFault::UnknownWord(_), .. }), _)
        | (_, Some(cause), None) => CliError::refusal(cause),
        // `white` could also start the score, after a guess that is too short.
        (CodeError::UnknownColor { position, value, .. }, ..)
            if *position < rules.length() && color_words().any(|color| color == fold(value)) =>
        {
            with_flag(as_guess)
        }
        (CodeError::UnknownColor { position: 0, value, .. }, ..)
            if !value.contains(char::is_alphabetic) =>
        {
            CliError::refusal(as_score)
        }
        (.., bad_guess) => with_flag(bad_guess.unwrap_or(as_guess)),
    }
}

/// Each way to cut the line in two, from its end. No cut is inside a word, a number or a row of emoji.
fn cuts(line: &str) -> impl Iterator<Item = (&str, &str)> {
    let kind = |c: char| (c.is_whitespace(), c.is_alphabetic(), c.is_numeric(), c.is_ascii());
    let is_edge = move |before: char, after| {
        let may_end = !before.is_whitespace() && !NO_END_OF_A_GUESS.contains(before);
        may_end && (kind(before) != kind(after) || before.is_ascii_punctuation())
    };
    let pairs = line.chars().rev().skip(1).zip(line.char_indices().rev());
    let ends = pairs.filter_map(move |(before, (at, after))| is_edge(before, after).then_some(at));
    ends.take(MOST_CUTS).flat_map(move |at| {
        let rests =
            JOINTS.iter().filter_map(move |joint| line[at..].trim_start().strip_prefix(joint));
        rests.filter(|rest| !rest.trim().is_empty()).map(move |rest| (&line[..at], rest))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Feedback, Mark, Preset};

    fn read(line: &str, rules: &Rules) -> Result<Line, CliError> {
        super::read(line, rules, false)
    }

    #[test]
    fn every_form_of_guess_goes_with_every_form_of_score() {
        let rules = Rules::default();
        let turn = Line::Turn(rules.parse("r b g y").unwrap(), Score::new(1, 2));
        let guesses = [
            "rbgy",
            "red, blue, green and yellow",
            "R-B-G-Y",
            "🔴🔵🟢🟡",
            "אדום כחול ירוק צהוב",
            r#"["red","blue","green","yellow"]"#,
            "(r b g y)",
            "My next guess: [r, b, g, y]",
        ];
        let scores = [
            "1 2",
            "12",
            "1-2",
            "1A2B",
            "+--",
            "+1 -2",
            "BWW",
            "b w w",
            "2 cows 1 bull",
            "●○○",
            "🟩🟨🟨⬜",
            "GYYB",
            "🎯⚪⚪▫️",
            "1 black peg(s), 2 white peg(s)",
            "בול ושתי פגיעות",
        ];
        for (guess, score) in guesses.iter().flat_map(|guess| scores.map(|score| (guess, score))) {
            for joint in [" ", ": ", " = ", " -> ", ", ", "\t"] {
                let line = format!("{guess}{joint}{score}");
                assert_eq!(read(&line, &rules).unwrap(), turn, "{line}");
            }
        }
        assert_eq!(read("rbgy - 1 2", &rules).unwrap(), turn);
        assert_eq!(read("rbgy12", &rules).unwrap(), turn);
    }

    #[test]
    fn a_long_line_is_read_with_a_bounded_number_of_cuts() {
        let rules = Rules::default();
        let turn = Line::Turn(rules.parse("r b g y").unwrap(), Score::new(1, 2));
        for line in [
            format!("{}My guess: r b g y = 1 2", "Let me think. ".repeat(200)),
            format!("rbgy{}1 2", " ".repeat(3000)),
            format!("rbgy 1 2{}", " ".repeat(3000)),
        ] {
            assert_eq!(read(&line, &rules).unwrap(), turn);
            assert!(cuts(&line).count() <= 2 * MOST_CUTS);
        }
    }

    #[test]
    fn digits_and_marks_are_cut_after_the_last_peg() {
        let digits = Preset::Digits.rules();
        for line in ["0123 1 2", "0 1 2 3 1 2", "0123 12", "0,1,2,3,1,2"] {
            assert_eq!(
                read(line, &digits).unwrap(),
                Line::Turn(digits.parse("0123").unwrap(), Score::new(1, 2))
            );
        }
        let marks = Rules::builder(Preset::Classic).feedback(Feedback::Marks).build().unwrap();
        let score = Score::marked(&[Mark::Miss, Mark::Pgia, Mark::Bul, Mark::Miss]).unwrap();
        for line in ["b b b r m p b m", "bbbr .-+.", "bbbr ⬜🟨🟩⬜"] {
            assert_eq!(
                read(line, &marks).unwrap(),
                Line::Turn(marks.parse("bbbr").unwrap(), score)
            );
        }
    }

    #[test]
    fn half_a_turn_is_that_half_and_a_fault_is_named() {
        let rules = Rules::default();
        assert_eq!(read("1 2", &rules).unwrap(), Line::Score(Score::new(1, 2)));
        assert_eq!(
            read("r r r yellow", &rules).unwrap(),
            Line::Guess(rules.parse("rrry").unwrap())
        );
        for (line, fault) in [
            ("r b g 1 2", "has 3"),
            ("r b g mauve 1 2", "'mauve'"),
            ("r b g white 1 2", "--colors"),
            ("white r b g: 1 2", "--colors"),
            ("r b g y g 1 2", "has 5"),
            ("rbgy **+", "'*'"),
            ("**+", "'*'"),
            ("1 2 3 4: 1 2", "--preset digits"),
            ("rbgy 2", "Is that"),
            ("rbgy - 4", "two ways"),
            ("🔴 🔵 🟢 🟡 🟢", "has 5"),
            ("rbgy 1 goat", "'goat'"),
        ] {
            let said = read(line, &rules).unwrap_err().to_string();
            assert!(said.contains(fault), "{line}: {said}");
        }
    }
}
