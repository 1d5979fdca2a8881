//! Reads a mark for each peg: `bul pgia miss miss`, `bpmm`, `+-..`, `🟩🟨⬜⬜`, or Wordle's `GYBB`.

use super::ScoreError;
use crate::game::notation::{fold, is_separator};
use crate::game::{Mark, Score};

/// Each mark's words, and its single signs.
type Spellings = [(Mark, &'static str, &'static str); 3];

const OWN: Spellings = [
    (Mark::Bul, "bul bull correct בול", "b+●🟩🟢✅ב"),
    (Mark::Pgia, "pgia cow present misplaced פגיעה", "pc-○🟨🟡פ"),
    (Mark::Miss, "miss none absent gray grey החטאה כלום", "mx._·⬜⬛⚪⚫▫❌ה"),
];
/// Here B is black and a dash is a blank. Orange and blue are its high-contrast colors.
const WORDLE: Spellings = [
    (Mark::Bul, "green ירוק", "g🟧"),
    (Mark::Pgia, "yellow צהוב", "y🟦"),
    (Mark::Miss, "black white gray grey miss none שחור אפור", "bwmx-._·⬜⬛⚪⚫▫❌"),
];
/// What may stand around the marks, or between them.
const PUNCTUATION: &str = "\"'`‘’“”()[]{}/|";

pub fn read(text: &str, length: usize) -> Result<Score, ScoreError> {
    let text = fold(text);
    if let [word] = words(&text).collect::<Vec<_>>()[..]
        && length > 1
        && word == "b".repeat(length)
    {
        return Err(ScoreError::BulOrBlack);
    }
    let score = spelled(&text, &OWN, length).or_else(|| read_wordle(&text, length));
    score.ok_or(ScoreError::NotMarks(length))
}

/// Only with a green or a yellow among them, which shows whose letters they are.
pub fn read_wordle(text: &str, length: usize) -> Option<Score> {
    let text = fold(text);
    // In `G-Y-B-B` the dashes are no marks.
    let score = spelled(&text, &WORDLE, length)
        .or_else(|| spelled(&text.replace('-', " "), &WORDLE, length));
    score.filter(|score| score.bul() + score.pgia() > 0)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| is_separator(c) || PUNCTUATION.contains(c)).filter(|word| !word.is_empty())
}

fn spelled(text: &str, spellings: &Spellings, length: usize) -> Option<Score> {
    let mut marks = Vec::new();
    for word in words(text) {
        match spellings.iter().find(|(_, words, _)| words.split(' ').any(|known| known == word)) {
            Some(&(mark, ..)) => marks.push(mark),
            None => {
                for sign in word.chars() {
                    marks.push(spellings.iter().find(|(.., signs)| signs.contains(sign))?.0);
                }
            }
        }
    }
    Score::marked(&marks).filter(|_| marks.len() == length)
}
