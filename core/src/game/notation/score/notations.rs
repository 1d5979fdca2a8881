//! Every notation for a score. In each, a sign for bul or pgia may have a number before or after it.

/// Which rows of signs, without numbers, a notation has.
#[derive(Clone, Copy, PartialEq)]
pub enum Rows {
    None,
    /// In no order. The blanks may be left out.
    Pegs,
    /// One for each peg, in their order.
    Marks,
    PegsOrMarks,
}

/// Each list has its spellings between commas.
pub struct Notation {
    pub rows: Rows,
    pub bul: &'static str,
    pub pgia: &'static str,
    pub miss: &'static str,
}

/// A miss in any row.
pub const BLANKS: &str = ".,_,·,x,▫,◽,◻,❌,✖,➖";

const fn of(rows: Rows, bul: &'static str, pgia: &'static str, miss: &'static str) -> Notation {
    Notation { rows, bul, pgia, miss }
}

pub const NOTATIONS: [Notation; 23] = [
    of(
        Rows::Marks,
        "bul,buls,bool,bools,bull,bulls,a bull,בול,בולים",
        "pgia,pgias,pgiot,cow,cows,a cow,פגיעה,פגיעות",
        "miss,none,החטאה,כלום",
    ),
    of(
        Rows::Marks,
        "exact,correct,correct position,correct color and position",
        "near,partial,present,misplaced,wrong position,correct color but wrong position,correct color; wrong position",
        "absent,miss",
    ),
    // Alone, `3 correct` may count the right colors.
    of(Rows::None, "", "correct", ""),
    of(Rows::None, "black,blacks,red,reds,שחור,שחורים", "white,whites,לבן,לבנים", ""),
    of(Rows::None, "strike,strikes", "ball,balls", ""),
    of(Rows::Marks, "green,greens,ירוק", "yellow,yellows,צהוב", "gray,grey,אפור"),
    of(Rows::Marks, "b,ב", "p,פ", "m,ה"),
    of(Rows::Pegs, "b", "w", "-"),
    of(Rows::Pegs, "b", "c", "-"),
    of(Rows::Pegs, "a", "b", "-"),
    of(Rows::Marks, "g", "y", "b,-"),
    of(Rows::PegsOrMarks, "+", "-", ""),
    of(Rows::PegsOrMarks, "●", "○", ""),
    of(Rows::Pegs, "•", "◦", ""),
    of(Rows::Pegs, "■", "□", ""),
    of(Rows::Pegs, "⚫", "⚪", ""),
    of(Rows::Pegs, "⬛", "⬜", ""),
    of(Rows::Pegs, "🔴", "⚪", ""),
    of(Rows::Pegs, "🐂", "🐄", ""),
    of(Rows::Pegs, "🎯", "⚪", "⬛,⬜"),
    of(Rows::Pegs, "🎯", "⬜", "⬛"),
    of(Rows::PegsOrMarks, "🟩,🟢,✅", "🟨,🟡", "⬜,⬛,⚪,⚫,🔴,🟥"),
    // Wordle's high-contrast colors.
    of(Rows::Marks, "🟧", "🟦", "⬜,⬛"),
];
