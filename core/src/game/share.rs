use super::{Feedback, Game, Mark, Mode, Preset, Status};
use crate::text::counted;

/// The result, and a row for each guess that shows its score but none of its colors.
pub fn share_text(game: &Game) -> String {
    let rules = game.rules();
    let mut title = vec!["Bul Pgia".to_owned()];
    if !same_board_as_classic(game) {
        title.push(format!("{}×{}", rules.length(), rules.palette().size()));
    }
    match game.mode() {
        Mode::Daily(date) => title.push(date.to_string()),
        Mode::Evasive => title.push("evasive".into()),
        _ => {}
    }
    if !game.clues().is_empty() {
        title.push("puzzle".into());
    }
    if rules.feedback() != Feedback::Counts {
        title.push(if rules.feedback() == Feedback::Bul { "bul only" } else { "marks" }.into());
    }
    if rules.hard() {
        title.push("hard".into());
    }
    title.push(match game.status() {
        Status::Won => format!("{}/{}", game.turns().len(), rules.max_guesses()),
        _ => format!("X/{}", rules.max_guesses()),
    });
    if game.hints_used() > 0 {
        title.push(format!("({})", counted(game.hints_used().into(), "hint")));
    }
    let mut text = title.join(" ");
    for turn in game.turns() {
        let (bul, pgia) = (usize::from(turn.score().bul()), usize::from(turn.score().pgia()));
        text.push('\n');
        let counted =
            [(Mark::Bul, bul), (Mark::Pgia, pgia), (Mark::Miss, rules.length() - bul - pgia)];
        let sorted = counted.into_iter().flat_map(|(mark, count)| std::iter::repeat_n(mark, count));
        // A score's own marks are in the order of its pegs.
        let marks = turn.score().marks().chain(sorted).take(rules.length());
        text.extend(marks.map(|mark| ['⬜', '🟨', '🟩'][mark as usize]));
    }
    text
}

fn same_board_as_classic(game: &Game) -> bool {
    let (rules, classic) = (game.rules(), Preset::Classic.rules());
    (rules.length(), rules.palette().size()) == (classic.length(), classic.palette().size())
}
