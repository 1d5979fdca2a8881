//! Scored guesses.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Mark;
use crate::game;

/// How close a guess is.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(examples(json!({"bul": 3, "pgia": 0})))]
pub struct Score {
    /// Pegs of the right color in the right place.
    pub bul: u8,
    /// Pegs of a right color in a wrong place.
    pub pgia: u8,
    /// With the feedback `marks`: one for each peg.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<Mark>,
}

/// A guess and its score.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct Turn {
    /// From 1.
    pub turn: usize,
    /// The color of each peg.
    pub guess: Vec<String>,
    #[serde(flatten)]
    pub score: Score,
    /// When it was played, to the second. Absent on turns that were stored without a time.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub at: Option<Timestamp>,
    /// In a puzzle: the first clue that the guess does not fit, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub conflict_clue: Option<usize>,
    /// Who played it, if the guess said. Show it as text, never as markup.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub by: Option<String>,
}

/// A scored guess that a puzzle starts with. It costs no turn.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct Clue {
    /// The color of each peg.
    pub guess: Vec<String>,
    #[serde(flatten)]
    pub score: Score,
}

impl From<game::Score> for Score {
    fn from(score: game::Score) -> Self {
        Self {
            bul: score.bul(),
            pgia: score.pgia(),
            marks: score.marks().map(Into::into).collect(),
        }
    }
}
