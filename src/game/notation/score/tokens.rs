//! The words and signs of a typed score.

use super::ScoreError;
use crate::game::notation::{fold, plain};
use crate::text::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Bul,
    Pgia,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// Its value, and whether it is two digits, which can be a whole score.
    Number(u8, bool),
    /// Names a side. In the singular it can also count as one, as in `בול ושתי פגיעות`.
    Label {
        side: Side,
        singular: bool,
    },
    /// A letter or a picture: one peg, or a label beside a number.
    Peg(char),
    /// `+` or `-`.
    Sign(Side),
    /// A comma or "and": no label takes a number across it.
    Break,
    /// A colon or an equals sign: the label before it takes the number after it.
    Colon,
    Nothing,
    Win,
}

const WORDS: [(Token, &str); 7] = [
    (Token::Label { side: Side::Bul, singular: true }, "bul bool bull black red exact בול שחור"),
    (
        Token::Label { side: Side::Bul, singular: false },
        "buls bools bulls blacks reds green greens strike strikes בולים שחורים",
    ),
    (Token::Label { side: Side::Pgia, singular: true }, "pgia cow white near misplaced פגיעה לבן"),
    (
        Token::Label { side: Side::Pgia, singular: false },
        "pgias pgiot cows whites yellow yellows partial ball balls פגיעות לבנים",
    ),
    (Token::Break, "and ו"),
    (Token::Nothing, "none nothing nada כלום"),
    (Token::Win, "win won correct ניצחון נצחון ניצחת"),
];
const NUMBERS: [&str; 11] = [
    "zero no אפס אין בלי",
    "one אחד אחת",
    "two שני שתי שניים שתיים",
    "three שלוש שלושה",
    "four ארבע ארבעה",
    "five חמש חמישה",
    "six שש שישה",
    "seven שבע שבעה",
    "eight שמונה",
    "nine תשע תשעה",
    "ten עשר עשרה",
];
/// Replaced in this order, before the text is split into words.
const PHRASES: [(&str, &str); 9] = [
    ("(s)", "s"),
    ("colour", "color"),
    ("right ", "correct "),
    (" place", " position"),
    ("correct color and position", "bul"),
    ("correct color but wrong position", "pgia"),
    ("correct color, wrong position", "pgia"),
    ("correct position", "bul"),
    ("wrong position", "pgia"),
];
const FILLERS: &str = "peg pegs pin pins score feedback result in the";
const PEG_LETTERS: &str = "abcwp";
const PEG_PICTURES: &str = "●•○◦⚫⚪⬛⬜■□🟩🟨🟢🟡🔴🐂🐄🎯✅בפ";
/// Pictures of an empty hole.
pub const BLANKS: &str = "▫◽◻❌✖➖";

pub fn tokens(text: &str) -> Result<Vec<Token>, ScoreError> {
    let replace = |text: String, (phrase, word): &(&str, &str)| text.replace(phrase, word);
    let text = PHRASES.iter().fold(fold(text).into_owned(), replace);
    let text: Vec<char> = text.chars().filter_map(plain).collect();
    let alike = |a: &char, b: &char| {
        a.is_ascii_digit() && b.is_ascii_digit() || a.is_alphabetic() && b.is_alphabetic()
    };
    let mut tokens = Vec::new();
    for piece in text.chunk_by(alike).map(String::from_iter) {
        read_piece(&piece, &mut tokens).ok_or_else(|| ScoreError::UnknownWord(excerpt(&piece)))?;
    }
    Ok(tokens)
}

fn read_piece(piece: &str, tokens: &mut Vec<Token>) -> Option<()> {
    let first = piece.chars().next()?;
    match first {
        '0'..='9' => tokens.push(Token::Number(piece.parse().ok()?, piece.len() == 2)),
        '+' => tokens.push(Token::Sign(Side::Bul)),
        '-' | '−' | '–' | '—' | '־' => tokens.push(Token::Sign(Side::Pgia)),
        ',' | ';' | '/' | '|' | '&' | '،' | '、' => tokens.push(Token::Break),
        ':' | '=' => tokens.push(Token::Colon),
        _ if first.is_whitespace() || first.is_ascii_punctuation() || first == '·' => {}
        _ if is_among(piece, FILLERS) => {}
        _ if BLANKS.contains(first) => tokens.push(Token::Peg(first)),
        _ if PEG_PICTURES.contains(first) && piece.chars().count() == 1 => {
            tokens.push(Token::Peg(first))
        }
        _ if piece.chars().all(|c| PEG_LETTERS.contains(c)) => {
            tokens.extend(piece.chars().map(Token::Peg))
        }
        _ => match word(piece) {
            Some(token) => tokens.push(token),
            // Hebrew joins its "and" to the next word.
            None => tokens.extend([Token::Break, word(piece.strip_prefix('ו')?)?]),
        },
    }
    Some(())
}

fn word(word: &str) -> Option<Token> {
    let number = NUMBERS.iter().position(|names| is_among(word, names));
    let known = WORDS.iter().find(|(_, spellings)| is_among(word, spellings));
    number.map(|number| Token::Number(number as u8, false)).or(known.map(|&(token, _)| token))
}

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known == word)
}
