//! No score is misread.

use std::collections::HashSet;

use crate::game::notation::score;
use crate::game::{Feedback, Mark, Preset, Rules, Score};

/// Signs for bul, pgia and miss. They are listed again here, so that a slip in the reader's table shows.
const PEGS: &str = "BW- BW. BC- AB- +-. ●○· •◦· ⚫⚪▫ ⬛⬜▫ ■□· 🔴⚪▫ 🐂🐄▫ 🎯⚪▫ 🎯⬜▫ 🎯⚪⬛ 🎯⚪⬜ 🟩🟨⬜ 🟢🟡⚪";
const MARKS: &str = "bpm בפה +-. ●○· GYB GY- GYX 🟩🟨⬜ 🟩🟨⬛ 🟢🟡⚪ 🟢🟡⚫ 🟢🟡🔴 ✅🟨❌ 🟧🟦⬛";
const LABELS: [[&str; 2]; 8] = [
    ["bul", "pgia"],
    ["bulls", "cows"],
    ["black peg(s)", "white peg(s)"],
    ["green", "yellow"],
    ["right place", "wrong place"],
    ["exact", "partial"],
    ["strikes", "balls"],
    ["בולים", "פגיעות"],
];

fn sign_sets(table: &str) -> impl Iterator<Item = [char; 3]> {
    table.split(' ').map(|signs| Vec::from_iter(signs.chars()).try_into().unwrap())
}

fn rules_of(length: usize, feedback: Feedback) -> Rules {
    Rules::builder(Preset::Classic).length(length).feedback(feedback).build().unwrap()
}

/// Every score of `length` pegs, in every notation.
fn written_counts(length: usize) -> Vec<(String, Score)> {
    let mut lines = Vec::new();
    for (bul, pgia) in (0..=length).flat_map(|bul| (0..=length - bul).map(move |pgia| (bul, pgia)))
    {
        let mut forms = [" ", "-", "/", ", "].map(|gap| format!("{bul}{gap}{pgia}")).to_vec();
        forms.extend((bul < 10 && pgia < 10).then(|| format!("{bul}{pgia}")));
        forms.extend((pgia == 0 && [0, length].contains(&bul)).then(|| bul.to_string()));
        let signs =
            sign_sets(PEGS).chain(sign_sets(MARKS)).map(|[b, p, _]| [b, p].map(String::from));
        for [b, p] in signs.chain(LABELS.map(|words| words.map(|word| format!(" {word} ")))) {
            forms.extend([format!("{bul}{b}{pgia}{p}"), format!("{p}: {pgia}, {b}: {bul}")]);
            forms.extend((pgia == 0).then(|| format!("{bul}{b}")));
            forms.extend((bul == 0).then(|| format!("{p}{pgia}")));
        }
        let row = |[b, p, m]: [char; 3], misses| {
            [(b, bul), (p, pgia), (m, misses)].map(|(sign, n)| sign.to_string().repeat(n)).concat()
        };
        let misses = length - bul - pgia;
        forms.extend(sign_sets(PEGS).chain(sign_sets(MARKS)).map(|signs| row(signs, misses)));
        forms.extend(sign_sets(PEGS).filter(|_| misses < length).map(|signs| row(signs, 0)));
        let score = Score::new(bul as u8, pgia as u8);
        lines.extend(forms.into_iter().map(|form| (form, score)));
    }
    lines.retain(|&(_, score)| Feedback::Counts.can_give(score, length));
    lines
}

/// Every row of marks of a short code, and some hundreds of a long one, in every notation.
fn written_marks(length: usize) -> Vec<(String, Score)> {
    let all = 3_usize.pow(length as u32);
    let rows = (0..all).step_by(all / 300 + 1).chain([all / 2, all - 1]);
    let rows =
        rows.map(|row| Vec::from_iter((0..length).map(|at| row / 3_usize.pow(at as u32) % 3)));
    let written = |row: Vec<usize>| {
        let marks = row.iter().map(|&mark| [Mark::Bul, Mark::Pgia, Mark::Miss][mark]);
        let score = Score::from_marks(marks);
        sign_sets(MARKS).map(move |signs| (row.iter().map(|&mark| signs[mark]).collect(), score))
    };
    rows.flat_map(written).collect()
}

#[test]
fn a_written_score_reads_back_as_itself_or_gets_a_question() {
    for length in 1..=10 {
        let written =
            [(Feedback::Counts, written_counts(length)), (Feedback::Marks, written_marks(length))];
        for (feedback, lines) in written {
            let (rules, mut questions) = (rules_of(length, feedback), 0);
            for (line, meant) in &lines {
                match score::read(line, &rules) {
                    Ok(read) => assert_eq!(read, *meant, "{line} for {length} pegs"),
                    Err(cause) => {
                        assert!(cause.to_string().starts_with("Is that"), "{line}: {cause}");
                        questions += 1;
                    }
                }
            }
            assert!(length < 3 || 10 * questions < lines.len(), "{questions} of {}", lines.len());
        }
    }
}

/// An added sign may make another line that a notation writes, as `+` does of `+-`. Nothing else
/// may change the score.
#[test]
fn one_more_sign_never_changes_a_score_unnoticed() {
    let signs_of = |line: &str| {
        let line = line.to_lowercase();
        let mut signs: Vec<_> = line.chars().filter(|c| !c.is_whitespace()).collect();
        signs.sort_unstable();
        signs
    };
    let (rules, lines) = (rules_of(4, Feedback::Counts), written_counts(4));
    let valid: HashSet<_> = lines.iter().map(|(line, score)| (signs_of(line), *score)).collect();
    for (line, meant) in lines.iter().filter(|(line, _)| score::read(line, &rules).is_ok()) {
        let places = line.char_indices().map(|(at, _)| at).chain([line.len()]);
        for (at, sign) in
            places.flat_map(|at| r"*?#~@^<%\!+-=z❓🟣🔴".chars().map(move |c| (at, c)))
        {
            let longer = format!("{}{sign}{}", &line[..at], &line[at..]);
            let read = score::read(&longer, &rules).ok();
            if let Some(other) = read.filter(|&read| Feedback::Counts.can_give(read, 4)) {
                let is_written = valid.contains(&(signs_of(&longer), other));
                assert!(other == *meant || is_written, "{line} is {meant}, and {longer} {other}");
            }
        }
    }
}
