use super::{conflict, turn, turn_in_game};
use crate::api::{self, names};
use crate::game::{Game, Move, Rules, Turn};
use crate::service::Weighed;
use crate::solver::{Advice, Quality, Review, Split};

pub fn advice(rules: &Rules, advice: Advice) -> api::Advice {
    api::Advice {
        guess: names(rules, advice.guess()),
        candidate_count: advice.candidate_count(),
        quality: match advice.quality() {
            Quality::Optimal => api::Quality::Optimal,
            Quality::Heuristic => api::Quality::Heuristic,
            Quality::Consistent => api::Quality::Consistent,
        },
    }
}

/// `game` is the stored one that the turns are from, if there is one.
pub fn analysis(rules: &Rules, game: Option<&Game>, reviews: &[Review]) -> api::Analysis {
    let analysed = |(review, number): (&Review, usize)| {
        let played = Move { number, turn: review.turn, at: None, replayed: true };
        api::AnalysedTurn {
            turn: game.map_or_else(|| turn(rules, played), |game| turn_in_game(game, played)),
            consistent: review.consistent,
            candidates_before: review.candidates_before,
            candidates_after: review.candidates_after,
            bits_expected: review.bits_expected,
            bits_gained: review.bits_gained(),
            best_guess: review.best.map(|(guess, _)| names(rules, guess)),
            best_bits_expected: review.best.map(|(_, bits)| bits),
            regret: review.regret,
        }
    };
    api::Analysis { turns: reviews.iter().zip(1..).map(analysed).collect() }
}

pub fn position(
    rules: &Rules,
    clues: &[Turn],
    turns: &[Turn],
    Weighed { position, guess, split }: &Weighed,
) -> api::Position {
    let color_counts = position.color_counts().map(|counts| {
        let colors = rules.colors().map(String::from).zip(counts);
        colors
            .map(|(color, pegs)| api::ColorCount { color, min: *pegs.start(), max: *pegs.end() })
            .collect()
    });
    let guess = guess.map(|guess| {
        let [conflict_clue, conflict_turn] =
            [clues, turns].map(|known| conflict(rules, known, guess));
        api::WeighedGuess {
            consistent: conflict_clue.or(conflict_turn).is_none(),
            conflict_turn,
            conflict_clue,
            bits_expected: split.as_ref().map(Split::bits_expected),
            worst_case: split.as_ref().map(Split::worst_case),
        }
    });
    api::Position {
        candidate_count: position.candidate_count(),
        places: position.places().map(<[_]>::to_vec),
        color_counts,
        candidates: position.candidates().iter().map(|&code| names(rules, code)).collect(),
        guess,
    }
}
