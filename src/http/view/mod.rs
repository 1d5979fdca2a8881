//! What responses look like. Each view is also its schema in `openapi.yaml`.

mod duel;
mod game;
mod position;
mod room;
mod solver;
mod text;

pub use duel::{DuelGuessView, DuelView, SeatView};
pub use game::{GameView, GuessView, WatchedView};
pub use position::PositionView;
pub use room::{HostedView, JoinedView, RoomView, StandingView, with_players};
use serde::{Serialize, Serializer};
pub use solver::{AdviceView, AnalysisView};
pub use text::{AsText, Curl};
use utoipa::ToSchema;

use crate::game::{Board, Code, Game, Mark, Moment, Move, Palette, RuleValues, Rules, Score, Turn};

/// Rules in full. They can be sent back as they are, under `rules`.
#[derive(Serialize, ToSchema)]
#[schema(as = Rules, examples(json!({
    "length": 4, "colors": ["red", "blue", "green", "purple", "pink", "yellow"],
    "max_guesses": 12, "repeats": true, "guess_repeats": true, "leading_zero": true, "hard": false,
    "feedback": "counts"
})))]
pub struct RulesView<'a> {
    length: usize,
    #[serde(serialize_with = "color_names")]
    #[schema(value_type = Vec<String>)]
    colors: &'a Palette,
    max_guesses: usize,
    repeats: bool,
    guess_repeats: bool,
    /// Whether the secret may start with the first of `colors`.
    leading_zero: bool,
    hard: bool,
    /// What each guess is told: `counts`, `marks` or `bul`.
    feedback: &'static str,
}

/// How close a guess is.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Score, examples(json!({"bul": 3, "pgia": 0})))]
pub struct ScoreView {
    /// Pegs of the right color in the right place.
    bul: u8,
    /// Pegs of a right color in a wrong place.
    pgia: u8,
    /// With the feedback `marks`: `bul`, `pgia` or `miss`, for each peg.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    marks: Vec<&'static str>,
}

/// A guess and its score.
#[derive(Serialize, ToSchema)]
#[schema(as = Turn)]
pub struct TurnView<'a> {
    /// From 1.
    turn: usize,
    /// The color of each peg.
    #[schema(value_type = Vec<String>)]
    guess: Names<'a>,
    #[serde(flatten)]
    score: ScoreView,
    /// When it was played, to the second. Absent on turns that were stored without a time.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, format = DateTime, nullable = false)]
    at: Option<Time>,
    /// In a puzzle: the first clue that the guess does not fit, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    conflict_clue: Option<usize>,
    /// Who played it, if the guess said. Show it as text, never as markup.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    by: Option<&'a str>,
}

/// A scored guess that a puzzle starts with. It costs no turn.
#[derive(Serialize, ToSchema)]
#[schema(as = Clue)]
pub struct ClueView<'a> {
    /// The color of each peg.
    #[schema(value_type = Vec<String>)]
    guess: Names<'a>,
    #[serde(flatten)]
    score: ScoreView,
}

/// A code as a list of its palette's names.
pub struct Names<'a>(&'a Palette, Code);

/// An RFC 3339 time in UTC.
pub struct Time(Moment);

impl<'a> RulesView<'a> {
    pub fn of(rules: &'a Rules) -> Self {
        let RuleValues {
            length,
            palette,
            max_guesses,
            repeats,
            guess_repeats,
            leading_zero,
            hard,
            feedback,
        } = rules.values();
        Self {
            length,
            colors: palette,
            max_guesses,
            repeats,
            guess_repeats,
            leading_zero,
            hard,
            feedback: feedback.name(),
        }
    }
}

impl<'a> TurnView<'a> {
    fn of(palette: &'a Palette, played: Move) -> Self {
        Self {
            turn: played.number,
            guess: Names(palette, played.turn.guess()),
            score: played.turn.score().into(),
            at: played.at.map(Time),
            conflict_clue: None,
            by: None,
        }
    }

    fn in_game(game: &'a Game, played: Move) -> Self {
        let conflict_clue = conflict(game.rules(), game.clues(), played.turn.guess());
        Self {
            conflict_clue,
            by: game.name_of(played.number),
            ..Self::of(game.rules().palette(), played)
        }
    }

    fn all_in(game: &'a Game) -> Vec<Self> {
        game.board().moves().map(|played| Self::in_game(game, played)).collect()
    }

    fn list(palette: &'a Palette, board: &Board) -> Vec<Self> {
        board.moves().map(|played| Self::of(palette, played)).collect()
    }
}

impl From<Score> for ScoreView {
    fn from(score: Score) -> Self {
        Self {
            bul: score.bul(),
            pgia: score.pgia(),
            marks: score.marks().map(Mark::name).collect(),
        }
    }
}

impl Time {
    fn to_the_second(moment: Moment) -> Self {
        Self(Moment::from_millis(moment.millis() / 1000 * 1000))
    }
}

impl Serialize for Names<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.1.pegs().iter().map(|&peg| self.0.name(peg)))
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0.timestamp())
    }
}

/// The first of `known` that `guess` does not fit, from 1.
fn conflict(rules: &Rules, known: &[Turn], guess: Code) -> Option<usize> {
    rules.feedback().first_conflict(known, guess).map(|index| index + 1)
}

fn color_names<S: Serializer>(palette: &&Palette, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(palette.names())
}
