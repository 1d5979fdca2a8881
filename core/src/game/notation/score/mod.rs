//! Reads a score. Every notation tries the whole line, and all that can read it must agree.

mod notations;
#[cfg(test)]
mod properties;
#[cfg(test)]
mod tests;

use notations::{BLANKS, NOTATIONS, Notation, Rows};

use super::chars::{DASHES, FULL_STOPS, WRAPPERS, fold, is_comma, plain};
use crate::game::{Feedback, Mark, Rules, Score};
use crate::text::{excerpt, quoted};

/// No score is longer.
const MAX_BYTES: usize = 256;

// Lists are split on commas. A comma in a line is read as a semicolon.
const NUMBERS: [&str; 11] = [
    "zero,no,אפס,אין,בלי",
    "one,אחד,אחת",
    "two,שני,שתי,שניים,שתיים",
    "three,שלוש,שלושה",
    "four,ארבע,ארבעה",
    "five,חמש,חמישה",
    "six,שש,שישה",
    "seven,שבע,שבעה",
    "eight,שמונה",
    "nine,תשע,תשעה",
    "ten,עשר,עשרה",
];
const BREAKS: &str = ";,.,/,|,&,and,ו";
const FILLERS: &str = "peg,pegs,pin,pins,in the,score:,feedback:,result:";
/// These count as one where they have no number, as in `בול ושתי פגיעות`.
const SINGULARS: &str = "bul,bull,a bull,pgia,cow,a cow,בול,פגיעה";
/// Whole lines. Said alone, `בול` and `בול פגיעה` also mean "spot on".
const WINS: &str = "win,won,correct,bul,bull,bul pgia,בול,בול פגיעה,ניצחון,נצחון,ניצחת";
const NOTHING: &str = "none,nothing,nada,-,כלום";
/// Spares the lists their variants.
const REWORDINGS: [(&str, &str); 4] =
    [("(s)", "s"), ("colour", "color"), ("right", "correct"), (" place", " position")];

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScoreFault {
    #[error("{} is no part of a score.", quoted(.0))]
    UnknownWord(String),
    #[error("Is that {0}, or {1}?")]
    Ambiguous(Score, Score),
    #[error("That is not a score.")]
    Unreadable,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{fault} {}", how_to_type(*feedback))]
pub struct ScoreError {
    pub fault: ScoreFault,
    pub feedback: Feedback,
}

impl ScoreError {
    pub fn is_question(&self) -> bool {
        matches!(self.fault, ScoreFault::Ambiguous(..))
    }
}

fn how_to_type(feedback: Feedback) -> &'static str {
    match feedback {
        Feedback::Counts => "Type two numbers, bul then pgia: 1 2.",
        Feedback::Marks => {
            "Type a mark for each peg, with spaces between: b for bul, p for pgia, m for miss."
        }
        Feedback::Bul => "Type how many bul it has.",
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Number(u8),
    Sign(Mark),
    /// No label takes a number across it.
    Break,
    /// The label before it takes the number after it.
    Colon,
    /// A break or a colon.
    Dash,
    Filler,
}

/// A token, and how it was spelled.
type Spelled<'t> = (Token, &'t str);

/// The score that `text` gives a guess under `rules`. Whether it can occur is checked afterwards.
pub fn read(text: &str, rules: &Rules) -> Result<Score, ScoreError> {
    let (line, feedback) = (plain_line(text), rules.feedback());
    let is_short = line.len() <= MAX_BYTES;
    let mut scores =
        is_short.then(|| readings(&line, rules.length(), feedback)).into_iter().flatten();
    let fault = match scores.next() {
        Some(score) => match scores.find(|&other| other != score) {
            Some(other) => ScoreFault::Ambiguous(score, other),
            None => return Ok(score),
        },
        None => unknown_word(&line).map_or(ScoreFault::Unreadable, ScoreFault::UnknownWord),
    };
    Err(ScoreError { fault, feedback })
}

/// In lower case, with one kind of comma and of dash, single spaces, and no brackets or quotes.
fn plain_line(text: &str) -> String {
    let plainer = |c| match c {
        _ if is_comma(c) => ';',
        _ if DASHES.contains(c) => '-',
        _ => c,
    };
    let text: String = text.chars().filter_map(plain).map(plainer).collect();
    let words: Vec<_> = text.split_whitespace().map(fold).collect();
    let line = REWORDINGS.iter().fold(words.join(" "), |line, (from, to)| line.replace(from, to));
    line.replace(|c| WRAPPERS.contains(c), " ").trim().to_owned()
}

fn readings(line: &str, length: usize, feedback: Feedback) -> Vec<Score> {
    let rows =
        NOTATIONS.iter().filter_map(|notation| Some((row(line, notation, length)?, notation.rows)));
    if feedback == Feedback::Marks {
        let in_order = rows.filter(|(marks, rows)| marks.len() == length && *rows != Rows::Pegs);
        return in_order.map(|(marks, _)| Score::from_marks(marks.into_iter())).collect();
    }
    let count = |marks: &[Mark], mark| marks.iter().filter(|&&other| other == mark).count() as u8;
    // In a row a dot is a miss, so only the other forms can end in a full stop.
    let sentence = line.trim_end_matches(|c| c == ' ' || FULL_STOPS.contains(c));
    let mut scores = numbers_alone(sentence, length as u8, feedback);
    scores.extend(NOTATIONS.iter().flat_map(|notation| labelled(sentence, notation)));
    scores.extend(rows.map(|(row, _)| Score::new(count(&row, Mark::Bul), count(&row, Mark::Pgia))));
    scores.extend(is_among(sentence, WINS).then(|| Score::new(length as u8, 0)));
    scores.extend(is_among(sentence, NOTHING).then(|| Score::new(0, 0)));
    scores.retain(|score| feedback == Feedback::Counts || score.pgia() == 0);
    scores
}

/// `1 2`, `1-2` and `12`. One number does not say which it counts, unless it is a win.
fn numbers_alone(line: &str, length: u8, feedback: Feedback) -> Vec<Score> {
    use Token::Number;
    match tokens(line, &counting_words()).unwrap_or_default()[..] {
        [(Number(bul), _)] if feedback == Feedback::Bul => vec![Score::new(bul, 0)],
        [(Number(number), digits)] => {
            let is_two_digits = digits.len() == 2 && digits.parse::<u8>().is_ok();
            let is_count = number <= length && !has_leading_zero(digits);
            let readings = [
                is_two_digits.then(|| Score::new(number / 10, number % 10)),
                is_count.then(|| Score::new(number, 0)),
                (is_count && number < length).then(|| Score::new(0, number)),
            ];
            readings.into_iter().flatten().collect()
        }
        [(Number(bul), _), (Number(pgia), _)] => vec![Score::new(bul, pgia)],
        [(Number(bul), _), (gap, _), (Number(pgia), _)] if !matches!(gap, Number(_)) => {
            vec![Score::new(bul, pgia)]
        }
        _ => Vec::new(),
    }
}

/// `2 cows 1 bull`, `1A2B`, `+1 -2`: each way in which the line is one count, or one of each kind.
fn labelled(line: &str, notation: &Notation) -> Vec<Score> {
    let signs = [(notation.bul, Token::Sign(Mark::Bul)), (notation.pgia, Token::Sign(Mark::Pgia))];
    let tokens = tokens(line, &[&counting_words()[..], &signs].concat()).unwrap_or_default();
    let is_gap = |(token, _): &&Spelled<'_>| matches!(token, Token::Break | Token::Dash);
    let pairs = (1..tokens.len()).filter_map(|at| {
        let (first, rest) = tokens.split_at(at);
        let second = &rest[rest.iter().take_while(is_gap).count()..];
        match (one_count(first)?, one_count(second)?) {
            ((Mark::Bul, bul), (Mark::Pgia, pgia)) | ((Mark::Pgia, pgia), (Mark::Bul, bul)) => {
                Some(Score::new(bul, pgia))
            }
            _ => None,
        }
    });
    let alone = one_count(&tokens).map(|(mark, count)| match mark {
        Mark::Bul => Score::new(count, 0),
        _ => Score::new(0, count),
    });
    pairs.chain(alone).collect()
}

fn one_count(tokens: &[Spelled<'_>]) -> Option<(Mark, u8)> {
    use Token::{Colon, Dash, Number, Sign};
    match *tokens {
        // After a single sign, a dash could be a peg.
        [(_, sign), (Dash, _), _] if sign.chars().count() == 1 => None,
        [(Number(count), digits), (Sign(mark), _)]
        | [(Sign(mark), _), (Number(count), digits)]
        | [(Sign(mark), _), (Colon | Dash, _), (Number(count), digits)] => {
            (!has_leading_zero(digits)).then_some((mark, count))
        }
        [(Sign(mark), word)] if is_among(word, SINGULARS) => Some((mark, 1)),
        _ => None,
    }
}

/// `BWW`, `🟩🟨⬜⬜`, `bul miss pgia miss`: a sign for each peg.
fn row(line: &str, notation: &Notation, length: usize) -> Option<Vec<Mark>> {
    let vocabulary = [
        (";,/,|", Token::Filler),
        (BLANKS, Token::Sign(Mark::Miss)),
        (notation.miss, Token::Sign(Mark::Miss)),
        (notation.pgia, Token::Sign(Mark::Pgia)),
        (notation.bul, Token::Sign(Mark::Bul)),
    ];
    let tokens = tokens(line, &vocabulary).ok().filter(|tokens| !tokens.is_empty())?;
    let mark =
        |&(token, _): &Spelled<'_>| if let Token::Sign(mark) = token { Some(mark) } else { None };
    let marks: Vec<_> = tokens.iter().map(mark).collect::<Option<_>>()?;
    // Misses alone do not show whose signs they are, so they must all be the same. And `b b b b` has to
    // be a win, so Wordle's B is then a miss only in `BBBB`.
    let first = tokens[0].1;
    let is_one_sign = tokens.iter().all(|&(_, sign)| sign == first);
    let has_hit = marks.iter().any(|&mark| mark != Mark::Miss);
    let is_plain = has_hit || is_one_sign && (first != "b" || line.len() == length);
    let fits = match notation.rows {
        Rows::None => false,
        Rows::Marks => marks.len() == length,
        Rows::Pegs | Rows::PegsOrMarks => marks.len() == length || !marks.contains(&Mark::Miss),
    };
    (fits && is_plain).then_some(marks)
}

/// What stands around the labels, in any notation.
fn counting_words() -> Vec<(&'static str, Token)> {
    let numbers = NUMBERS.into_iter().zip((0..).map(Token::Number));
    let others = [
        (BREAKS, Token::Break),
        (":,=", Token::Colon),
        ("-", Token::Dash),
        (FILLERS, Token::Filler),
    ];
    numbers.chain(others).collect()
}

/// Takes the longest spelling at each place, and of equals the last. The error is the byte at which none fits.
fn tokens<'t>(line: &'t str, vocabulary: &[(&str, Token)]) -> Result<Vec<Spelled<'t>>, usize> {
    let (mut tokens, mut rest) = (Vec::new(), line);
    while !rest.is_empty() {
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let number = rest[..digits].parse().ok().map(|number| (digits, Token::Number(number)));
        let words = vocabulary.iter().flat_map(|&(list, token)| {
            let fitting = list.split(',').filter(|word| !word.is_empty() && rest.starts_with(word));
            fitting.map(move |word| (word.len(), token))
        });
        let longest = number.or_else(|| words.max_by_key(|&(bytes, _)| bytes));
        let (bytes, token) = longest.ok_or(line.len() - rest.len())?;
        tokens.extend((token != Token::Filler).then(|| (token, &rest[..bytes])));
        rest = rest[bytes..].trim_start();
    }
    Ok(tokens)
}

/// The first word or sign that no notation has.
fn unknown_word(line: &str) -> Option<String> {
    let signs = NOTATIONS.iter().flat_map(|notation| [notation.bul, notation.pgia, notation.miss]);
    let all = signs.chain([BLANKS, WINS, NOTHING]).map(|list| (list, Token::Filler));
    let line = &line[..line.floor_char_boundary(MAX_BYTES)];
    let (before, rest) =
        line.split_at(tokens(line, &all.chain(counting_words()).collect::<Vec<_>>()).err()?);
    let first = rest.chars().next()?;
    let is_alike = |c: char| {
        c.is_alphabetic() && first.is_alphabetic() || c.is_numeric() && first.is_numeric()
    };
    let start = before.trim_end_matches(is_alike).len();
    let end = line.len() - rest[first.len_utf8()..].trim_start_matches(is_alike).len();
    Some(excerpt(&line[start..end]))
}

fn has_leading_zero(digits: &str) -> bool {
    digits.len() > 1 && digits.starts_with('0')
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(',').any(|known| known == word)
}
