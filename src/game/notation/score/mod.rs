//! Reads a score as people type it, in English or Hebrew. Labels decide, and without them bul comes
//! first. What can be read in two ways is not read at all.

mod marks;
#[cfg(test)]
mod tests;
mod tokens;

pub use marks::read_wordle;
use tokens::{BLANKS, Side, Token, tokens};

use crate::game::{Feedback, Rules, Score};
use crate::text::quoted;

/// No score has more words and signs, and the bound keeps the search for its readings small.
const MAX_TOKENS: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScoreError {
    #[error("{} is no part of a score. Type two numbers, bul then pgia: 1 2.", quoted(.0))]
    UnknownWord(String),
    #[error("Is that {0}, or {1}? Type two numbers, bul then pgia.")]
    Ambiguous(Score, Score),
    #[error("That is not a score. Type two numbers, bul then pgia: 1 2.")]
    Unreadable,
    #[error(
        "Type a mark for each of the {0} pegs, in their order: b for bul, p for pgia, m for miss."
    )]
    NotMarks(usize),
    #[error(
        "Is that all bul, or all black, as in Wordle? Type b for each bul, with spaces between, or m for each miss."
    )]
    BulOrBlack,
    #[error("Type how many bul it has.")]
    NotBul,
}

/// The score that `text` gives a guess under `rules`. Whether it can occur is checked afterwards.
pub fn read_for(text: &str, rules: &Rules) -> Result<Score, ScoreError> {
    let length = rules.length();
    match (rules.feedback(), tokens(text).as_deref()) {
        (Feedback::Marks, _) => marks::read(text, length),
        (
            Feedback::Bul,
            Ok(&[Token::Number(bul, _)] | &[Token::Number(bul, _), Token::Peg('b')]),
        ) => Ok(Score::new(bul, 0)),
        (Feedback::Bul, _) => read(text, length).or(Err(ScoreError::NotBul)),
        (Feedback::Counts, _) => match read_wordle(text, length) {
            Some(marks) => Ok(Score::new(marks.bul(), marks.pgia())),
            None => read(text, length),
        },
    }
}

/// The bul and pgia that `text` gives a guess of `length` pegs.
pub fn read(text: &str, length: usize) -> Result<Score, ScoreError> {
    let mut tokens = tokens(text)?;
    if tokens.len() > MAX_TOKENS {
        return Err(ScoreError::Unreadable);
    }
    let win = Score::new(length as u8, 0);
    let is_label = |token: &Token| matches!(token, Token::Label { .. });
    // "A bull" is one bull, and in "bul-1" or "ו-2" the hyphen says nothing.
    if tokens.iter().any(is_label) {
        tokens.retain(|token| !matches!(token, Token::Sign(_)));
        for at in 1..tokens.len() {
            if tokens[at - 1] == Token::Peg('a') && is_label(&tokens[at]) {
                tokens[at - 1] = Token::Number(1, false);
            }
        }
    }
    // Beside "2 misplaced", "1 correct" is a count and no win.
    if tokens.iter().any(|token| matches!(token, Token::Label { side: Side::Pgia, .. })) {
        for token in tokens.iter_mut().filter(|token| **token == Token::Win) {
            *token = Token::Label { side: Side::Bul, singular: false };
        }
    }
    let bare: Vec<_> = tokens
        .iter()
        .copied()
        .filter(|token| !matches!(token, Token::Break | Token::Colon))
        .collect();
    match bare[..] {
        [] => Err(ScoreError::Unreadable),
        [Token::Nothing] | [Token::Number(0, _)] => Ok(Score::new(0, 0)),
        [Token::Win] => Ok(win),
        [Token::Number(all, _)] if usize::from(all) == length => Ok(win),
        [Token::Number(both, true)] => Ok(Score::new(both / 10, both % 10)),
        [Token::Number(count, _)] => Err(either_side(count)),
        [Token::Number(bul, _), Token::Number(pgia, _)]
        | [Token::Number(bul, _), Token::Sign(_), Token::Number(pgia, _)] => {
            Ok(Score::new(bul, pgia))
        }
        // Said alone, "בול" and "בול פגיעה" also mean "spot on", and a dash "nothing".
        [Token::Label { side: Side::Bul, singular: true }] => {
            Err(ScoreError::Ambiguous(Score::new(1, 0), win))
        }
        [Token::Label { side: Side::Bul, singular: true }, Token::Label { singular: true, .. }]
            if tokens.len() == 2 =>
        {
            Err(ScoreError::Ambiguous(Score::new(1, 1), win))
        }
        [Token::Sign(Side::Pgia)] => Err(ScoreError::Ambiguous(Score::new(0, 1), Score::new(0, 0))),
        _ if bare.iter().all(|token| matches!(token, Token::Peg(_) | Token::Sign(_))) => {
            count_pegs(&bare, length)
        }
        _ => read_labels(&tokens),
    }
}

fn either_side(count: u8) -> ScoreError {
    ScoreError::Ambiguous(Score::new(count, 0), Score::new(0, count))
}

/// The side of a peg or sign among `all`, or `None` for a blank.
fn side_of(token: Token, all: &[Token]) -> Option<Side> {
    let has = |pegs: &str| pegs.chars().any(|peg| all.contains(&Token::Peg(peg)));
    match token {
        Token::Label { side, .. } | Token::Sign(side) => Some(side),
        // In 1A2B the B is a cow, and in 1B2C a bull.
        Token::Peg('b') if has("a") => Some(Side::Pgia),
        // Beside green and yellow, as in share text, black and white are blanks.
        Token::Peg('⬛' | '⬜' | '⚫' | '⚪') if has("🟩🟨🟢🟡") => None,
        Token::Peg('⬛' | '⚫') if has("🎯✅") => None,
        Token::Peg('⬜') if has("🎯✅") && has("⚪") => None,
        Token::Peg(peg) if BLANKS.contains(peg) => None,
        Token::Peg('c' | 'w' | 'p' | 'פ' | '○' | '◦' | '⚪' | '⬜' | '□' | '🟨' | '🟡' | '🐄') => {
            Some(Side::Pgia)
        }
        Token::Peg(_) => Some(Side::Bul),
        _ => None,
    }
}

/// `+--`, `BWW`, `●○○`, `🎯⚪⚪▫️`.
fn count_pegs(pegs: &[Token], length: usize) -> Result<Score, ScoreError> {
    let count = |side| pegs.iter().filter(|&&peg| side_of(peg, pegs) == Some(side)).count() as u8;
    let score = Score::new(count(Side::Bul), count(Side::Pgia));
    let has = |signs: &str| signs.chars().any(|peg| pegs.contains(&Token::Peg(peg)));
    // Blanks fill a row up, so in a row of another length they mean something else.
    if has(BLANKS) && pegs.len() != length {
        return Err(ScoreError::Unreadable);
    }
    if has("🎯✅") && has("⬜") && !has("⚪🟨🟡") && !has(BLANKS) {
        return Err(ScoreError::Ambiguous(score, Score::new(score.bul(), 0)));
    }
    let are_all = |peg| pegs.iter().all(|&token| token == Token::Peg(peg));
    if are_all('⬜') || are_all('⬛') {
        return Err(ScoreError::Ambiguous(score, Score::new(0, 0)));
    }
    if are_all('b') { Err(either_side(score.bul())) } else { Ok(score) }
}

/// Tries each way in which the labels could take the numbers, and keeps those that leave least over.
fn read_labels(tokens: &[Token]) -> Result<Score, ScoreError> {
    let places = |wanted: &dyn Fn(Token) -> bool| -> Vec<usize> {
        (0..tokens.len()).filter(|&at| wanted(tokens[at])).collect()
    };
    let labels = places(&|token| side_of(token, tokens).is_some());
    let numbers = places(&|token| matches!(token, Token::Number(..)));
    let has_strays = tokens.iter().any(|token| matches!(token, Token::Nothing | Token::Win));
    if has_strays || !(1..=2).contains(&labels.len()) || numbers.len() > 2 {
        return Err(ScoreError::Unreadable);
    }
    let choices = || numbers.iter().copied().map(Some).chain([None]);
    let ways = choices().flat_map(|first| choices().map(move |second| [first, second]));
    let mut readings: Vec<_> = ways
        .filter(|[first, second]| first.is_none() || first != second)
        .filter_map(|taken| reading(tokens, &labels, &numbers, &taken[..labels.len()]))
        .collect();
    readings.sort_unstable();
    readings.dedup();
    let score = match readings[..] {
        [] => return Err(ScoreError::Unreadable),
        [(over, first), (also_over, second), ..] if over == also_over => {
            return Err(ScoreError::Ambiguous(second, first));
        }
        [(_, score), ..] => score,
    };
    if labels.iter().any(|&at| tokens[at] != Token::Peg('b')) {
        return Ok(score);
    }
    match (numbers.as_slice(), score.bul()) {
        (&[first, second], _) => Ok(Score::new(value(tokens[first]), value(tokens[second]))),
        (_, 0) => Ok(score),
        (_, count) => Err(either_side(count)),
    }
}

/// How many labels and numbers are left over when each label has `taken` that number, and the score.
fn reading(
    tokens: &[Token],
    labels: &[usize],
    numbers: &[usize],
    taken: &[Option<usize>],
) -> Option<(usize, Score)> {
    let (mut counts, mut left_over) = ([None, None], 0);
    for (&label, &number) in labels.iter().zip(taken) {
        let has_colon = tokens.get(label + 1) == Some(&Token::Colon);
        let count = match number {
            Some(at) if at == label + 1 + usize::from(has_colon) => value(tokens[at]),
            Some(at) if at + 1 == label && !has_colon => value(tokens[at]),
            None if matches!(tokens[label], Token::Label { singular: true, .. }) => 1,
            _ => return None,
        };
        left_over += usize::from(number.is_none());
        counts[side_of(tokens[label], tokens)? as usize].replace(count).is_none().then_some(())?;
    }
    for (order, &at) in numbers.iter().enumerate().filter(|(_, at)| !taken.contains(&Some(**at))) {
        let side = counts.iter().position(Option::is_none)?;
        // A number without a label takes the other side. Bul comes first, so `1 bul 2` is plain.
        let is_set_apart = tokens.contains(&Token::Break);
        let is_worded = matches!(tokens[labels[0]], Token::Label { .. });
        if numbers.len() == 1 || side != order && !(is_set_apart || is_worded && side == 0) {
            return None;
        }
        counts[side] = Some(value(tokens[at]));
        left_over += 1;
    }
    Some((left_over, Score::new(counts[0].unwrap_or(0), counts[1].unwrap_or(0))))
}

fn value(token: Token) -> u8 {
    if let Token::Number(value, _) = token { value } else { 0 }
}
