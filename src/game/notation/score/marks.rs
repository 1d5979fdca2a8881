//! Reads a mark for each peg: `bul pgia miss miss`, `bpmm`, `+-..` or `🟩🟨⬜⬜`.

use crate::game::notation::{fold, is_separator};
use crate::game::{Mark, Score};

/// Each mark's words, and its single signs.
const SPELLINGS: [(Mark, &str, &str); 3] = [
    (Mark::Bul, "bul bull בול", "b+●🟩🟢ב"),
    (Mark::Pgia, "pgia cow פגיעה", "pc-○🟨🟡פ"),
    (Mark::Miss, "miss none החטאה כלום", "mx._·⬜⬛ה"),
];

pub fn read(text: &str, length: usize) -> Option<Score> {
    let mut marks = Vec::new();
    for word in fold(text).split(is_separator).filter(|word| !word.is_empty()) {
        match SPELLINGS.iter().find(|(_, words, _)| words.split(' ').any(|known| known == word)) {
            Some(&(mark, ..)) => marks.push(mark),
            None => {
                for sign in word.chars() {
                    marks.push(SPELLINGS.iter().find(|(.., signs)| signs.contains(sign))?.0);
                }
            }
        }
    }
    Score::marked(&marks).filter(|_| marks.len() == length)
}
