//! Opening books: the answers that take too long to find while a player waits.
//!
//! A book has a line for each position: the scores so far (`bul` and `pgia` as two digits, or a
//! letter for each mark, each after a slash), the guess in hex digits, and its quality. The book of a
//! proved board also has a line for each opening: `=`, the guess, and its cost. `#` starts a comment.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::Quality;
use super::symmetry::Disguise;
use crate::game::{Code, Feedback, Preset, Rules, Score, Turn};

struct Book {
    positions: HashMap<String, (Code, Quality)>,
    openings: Vec<(Code, u32)>,
}

static BOOKS: LazyLock<Vec<(Rules, Book)>> = LazyLock::new(|| {
    let texts = [
        (Rules::builder(Preset::Classic), include_str!("books/classic.txt")),
        (
            Rules::builder(Preset::Classic).feedback(Feedback::Marks),
            include_str!("books/classic-marks.txt"),
        ),
        (Rules::builder(Preset::Classic).color_count(7), include_str!("books/seven-colors.txt")),
        (Rules::builder(Preset::Classic).color_count(8), include_str!("books/eight-colors.txt")),
        (Rules::builder(Preset::Digits), include_str!("books/digits.txt")),
        (Rules::builder(Preset::Digits).hard(true), include_str!("books/digits-hard.txt")),
        (
            Rules::builder(Preset::Digits).leading_zero(false),
            include_str!("books/digits-no-zero.txt"),
        ),
        (Rules::builder(Preset::Super), include_str!("books/super.txt")),
        (Rules::builder(Preset::Super).hard(true), include_str!("books/super-hard.txt")),
    ];
    let read = |text: &str| Book {
        positions: text.lines().filter_map(parse_line).collect(),
        openings: text.lines().filter_map(parse_opening).collect(),
    };
    texts.into_iter().filter_map(|(rules, text)| Some((rules.build().ok()?, read(text)))).collect()
});

/// The book's guess after `turns`, also where they are the book's own moves in disguise.
pub fn look_up(rules: &Rules, turns: &[Turn]) -> Option<(Code, Quality)> {
    let book = &book_for(rules)?.positions;
    let mut disguises = Disguise::all(rules);
    for (played, turn) in turns.iter().enumerate() {
        let (expected, _) = *book.get(&path(&turns[..played]))?;
        disguises = disguises
            .iter()
            .filter_map(|disguise| disguise.turning(expected, turn.guess()))
            .filter(|disguise| disguise.keeps(turn.score()))
            .collect();
    }
    let (guess, quality) = *book.get(&path(turns))?;
    Some((disguises.first()?.apply(guess), quality))
}

/// How many more guesses the first guess `opening` costs than the best, summed over all secrets.
pub fn excess_of(rules: &Rules, opening: Code) -> Option<u32> {
    let (openings, disguises) = (&book_for(rules)?.openings, Disguise::all(rules));
    let is_alike = |own| disguises.iter().any(|disguise| disguise.turning(own, opening).is_some());
    let &(_, cost) = openings.iter().find(|&&(own, _)| is_alike(own))?;
    Some(cost - openings.iter().map(|&(_, cost)| cost).min()?)
}

fn book_for(rules: &Rules) -> Option<&'static Book> {
    BOOKS.iter().find(|(own, _)| board(own) == board(rules)).map(|(_, book)| book)
}

pub fn opening_line(guess: Code, cost: u32) -> String {
    format!("= {} {cost}\n", guess.to_hex())
}

fn parse_opening(line: &str) -> Option<(Code, u32)> {
    let (guess, cost) = line.strip_prefix("= ")?.split_once(' ')?;
    Some((Code::from_hex(guess)?, cost.parse().ok()?))
}

pub fn line(turns: &[Turn], guess: Code, quality: Quality) -> String {
    format!("{} {} {}\n", path(turns), guess.to_hex(), quality.name())
}

fn parse_line(line: &str) -> Option<(String, (Code, Quality))> {
    let [path, guess, quality] = line.split(' ').collect::<Vec<_>>()[..] else { return None };
    let quality =
        [Quality::Optimal, Quality::Heuristic].into_iter().find(|known| known.name() == quality)?;
    Some((path.to_owned(), (Code::from_hex(guess)?, quality)))
}

fn path(turns: &[Turn]) -> String {
    let digits =
        |score: Score| match score.marks().map(|mark| &mark.name()[..1]).collect::<String>() {
            marks if marks.is_empty() => format!("{}{}", score.bul(), score.pgia()),
            marks => marks,
        };
    format!("/{}", turns.iter().map(|turn| digits(turn.score())).collect::<Vec<_>>().join("/"))
}

/// All that the best guess depends on. The colors' names are not part of it.
pub type Board = (usize, usize, bool, bool, bool, bool, Feedback);

pub fn board(rules: &Rules) -> Board {
    (
        rules.length(),
        rules.colors().len(),
        rules.repeats(),
        rules.guess_repeats(),
        rules.leading_zero(),
        rules.hard(),
        rules.feedback(),
    )
}
