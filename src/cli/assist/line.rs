//! Finds where a line's guess ends and its score begins.

use crate::cli::Setback;
use crate::cli::sheet::with_flag;
use crate::game::notation::{color_words, fold, json, score};
use crate::game::{Code, CodeError, Rules, Score};

/// What people put between the two, or close a list with. A sign that can be a score is not here.
const BETWEEN: &[char] = &[' ', '\t', ':', '=', '>', '|', ',', ';', '→', '"', '\'', ')', ']', '}'];

/// Each cut costs a reading of the whole line, so only this many at each end of it are tried.
const CUTS_AT_AN_END: usize = 128;

#[derive(Debug, PartialEq)]
pub enum Line {
    Turn(Code, Score),
    Score(Score),
    Guess(Code),
    /// `GYBB` is green, yellow and two blues, and also a score in Wordle's letters.
    GuessOrScore(Code, Score),
}

pub fn read(line: &str, rules: &Rules) -> Result<Line, Setback> {
    let guess = |text| rules.read_guess(&json::from_line(text));
    let mut doubt = None;
    // The shortest guess comes first, or it would swallow the start of a score such as `+--`.
    for cut in cuts(line) {
        let (head, rest) = (&line[..cut], without_joint(&line[cut..]));
        let may_end_here = doubt.is_none() || head.ends_with(char::is_alphanumeric);
        if let (Ok(guess), true) = (guess(head), may_end_here && !rest.is_empty()) {
            match score::read_for(rest, rules) {
                Ok(score) => return Ok(Line::Turn(guess, score)),
                Err(cause) => doubt = Some(cause),
            }
        }
    }
    match (score::read_for(line, rules), guess(line), doubt) {
        (Ok(score), Ok(guess), _) if score::read_wordle(line, rules.length()).is_some() => {
            Ok(Line::GuessOrScore(guess, score))
        }
        (Ok(score), ..) => Ok(Line::Score(score)),
        (Err(doubt @ score::ScoreError::BulOrBlack), ..) => Err(Setback::refusal(doubt)),
        (_, Ok(guess), _) => Ok(Line::Guess(guess)),
        (_, _, Some(doubt)) | (Err(doubt @ score::ScoreError::Ambiguous(..)), ..) => {
            Err(Setback::refusal(doubt))
        }
        // `white` could also start the score, after a guess that is too short.
        (_, Err(ref whole @ CodeError::UnknownColor { position, ref value, .. }), None)
            if position < rules.length() && color_words().any(|color| color == fold(value)) =>
        {
            Err(with_flag(whole.clone()))
        }
        (_, Err(whole), None) => {
            // The trouble is in the guess, which is best told without the score after it.
            let scored =
                cuts(line).find(|&cut| score::read_for(without_joint(&line[cut..]), rules).is_ok());
            Err(with_flag(scored.and_then(|cut| guess(&line[..cut]).err()).unwrap_or(whole)))
        }
    }
}

/// The places near either end that are not inside a word or a number.
fn cuts(line: &str) -> impl Iterator<Item = usize> {
    let pairs = line.chars().zip(line.char_indices().skip(1));
    let all = pairs.filter_map(|(before, (at, after))| {
        let is_inside = before.is_alphabetic() && after.is_alphabetic()
            || before.is_numeric() && after.is_numeric();
        (!is_inside).then_some(at)
    });
    let middle = CUTS_AT_AN_END..all.clone().count().saturating_sub(CUTS_AT_AN_END);
    all.enumerate().filter_map(move |(nth, at)| (!middle.contains(&nth)).then_some(at))
}

fn without_joint(text: &str) -> &str {
    let text = text.trim_start_matches(BETWEEN);
    let dash = text.strip_prefix("- ").filter(|rest| rest.starts_with(char::is_numeric));
    text.strip_prefix("->").or(dash).unwrap_or(text).trim_start_matches(BETWEEN)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Feedback, Mark, Preset};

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
            assert_eq!(cuts(&line).count(), 2 * CUTS_AT_AN_END);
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
            ("r b g y g 1 2", "'g'"),
            ("1 2 3 4: 1 2", "--preset digits"),
            ("rbgy 2", "Is that"),
            ("rbgy 1 goat", "'goat'"),
        ] {
            let said = read(line, &rules).unwrap_err().to_string();
            assert!(said.contains(fault), "{line}: {said}");
        }
    }
}
