//! The API's shapes, as far as the terminal reads them.

use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::{Value, json};
use uuid::Uuid;

use super::Setback;
use crate::game::duel::Reason;
use crate::game::{Code, Feedback, Mark, Moment, PartialRules, Rules, Score, Turn};

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Waiting,
    Playing,
    Won,
    Lost,
    Finished,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Names(Vec<String>);

#[derive(Clone, Serialize, Deserialize)]
pub struct Row {
    guess: Names,
    bul: u8,
    pgia: u8,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    marks: Vec<String>,
}

#[derive(Deserialize)]
pub struct Advice {
    pub guess: Names,
    pub candidate_count: Option<u64>,
}

#[derive(Deserialize)]
pub struct Guessed {
    #[serde(flatten)]
    pub row: Row,
    pub status: Status,
    pub secret: Option<Names>,
}

#[derive(Deserialize)]
pub struct Game {
    /// Nil in a game that is only watched.
    #[serde(default)]
    pub id: Uuid,
    pub room_id: Option<Uuid>,
    pub daily: Option<String>,
    pub status: Status,
    #[serde(deserialize_with = "read_rules")]
    pub rules: Rules,
    #[serde(default)]
    pub clues: Vec<Row>,
    pub guesses: Vec<Row>,
    pub secret: Option<Names>,
}

#[derive(Deserialize)]
pub struct Duel {
    pub id: Uuid,
    pub version: u64,
    pub status: Status,
    pub open: bool,
    #[serde(deserialize_with = "read_rules")]
    pub rules: Rules,
    #[serde(deserialize_with = "read_time")]
    pub deadline: Option<Moment>,
    pub seconds_first_round: Option<u32>,
    pub seconds_per_guess: Option<u32>,
    pub winner_seat: Option<usize>,
    #[serde(deserialize_with = "read_reason")]
    pub reason: Option<Reason>,
    pub rematch_id: Option<Uuid>,
    pub players: Vec<Duelist>,
}

#[derive(Deserialize)]
pub struct Duelist {
    pub seat: usize,
    pub name: Option<String>,
    pub computer: Option<String>,
    pub to_move: bool,
    pub guesses: Vec<Row>,
    pub secret: Option<Names>,
}

#[derive(Deserialize)]
pub struct About {
    pub public_url: Option<String>,
}

#[derive(Deserialize)]
pub struct Room {
    pub id: Uuid,
    pub version: u64,
    pub status: Status,
    pub open: bool,
    pub pin: Option<String>,
    pub lobby: bool,
    /// Older servers have no rounds that keep their players, and no points.
    pub round: Option<u32>,
    pub previous_room_id: Option<Uuid>,
    pub title: Option<String>,
    #[serde(deserialize_with = "read_rules")]
    pub rules: Rules,
    pub hints: bool,
    pub time_limit: Option<u32>,
    #[serde(deserialize_with = "read_time")]
    pub deadline: Option<Moment>,
    pub next_room_id: Option<Uuid>,
    pub secret: Option<Names>,
    pub player_count: usize,
    pub players: Vec<Standing>,
}

#[derive(Deserialize)]
pub struct Standing {
    pub player: u16,
    pub name: Option<String>,
    pub status: Status,
    pub rank: Option<usize>,
    pub turns: usize,
    pub best_bul: Option<u8>,
    pub hints_used: usize,
    pub seconds_taken: Option<f64>,
    #[serde(default)]
    pub total_points: usize,
    #[serde(default)]
    pub total_rank: usize,
}

impl Names {
    pub fn of(rules: &Rules, code: Code) -> Self {
        Self(code.pegs().iter().map(|&peg| rules.palette().name(peg).to_owned()).collect())
    }

    pub fn read(&self, rules: &Rules) -> Result<Code, Setback> {
        let peg =
            |name: &String| rules.colors().position(|color| color == name).map(|peg| peg as u8);
        let pegs = self.0.iter().map(peg).collect::<Option<Vec<_>>>();
        let code =
            pegs.filter(|pegs| pegs.len() == rules.length()).and_then(|pegs| Code::new(&pegs));
        code.ok_or_else(|| Setback::Fatal("the server sent a code that breaks the rules".into()))
    }
}

impl Row {
    pub fn of(rules: &Rules, turn: Turn) -> Self {
        let score = turn.score();
        let marks = score.marks().map(|mark| mark.name().to_owned()).collect();
        Self { guess: Names::of(rules, turn.guess()), bul: score.bul(), pgia: score.pgia(), marks }
    }

    pub fn read(&self, rules: &Rules) -> Result<Turn, Setback> {
        let mark = |name: &String| Mark::ALL.into_iter().find(|mark| mark.name() == name);
        let score = Score::marked(&self.marks.iter().filter_map(mark).collect::<Vec<_>>());
        Ok(Turn::new(self.guess.read(rules)?, score.unwrap_or(Score::new(self.bul, self.pgia))))
    }
}

pub fn turns(rules: &Rules, rows: &[Row]) -> Result<Vec<Turn>, Setback> {
    rows.iter().map(|row| row.read(rules)).collect()
}

pub fn secret(rules: &Rules, names: Option<&Names>) -> Result<Option<Code>, Setback> {
    names.map(|names| names.read(rules)).transpose()
}

pub fn rules(rules: &Rules) -> Value {
    json!(crate::api::Rules::from(rules))
}

fn read_rules<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rules, D::Error> {
    #[derive(Deserialize)]
    struct Sent {
        length: usize,
        colors: Vec<String>,
        max_guesses: usize,
        repeats: bool,
        guess_repeats: bool,
        leading_zero: Option<bool>,
        hard: bool,
        feedback: Option<String>,
    }
    let sent = Sent::deserialize(deserializer)?;
    let kind = |name| Feedback::ALL.into_iter().find(|kind| kind.name() == name);
    let feedback =
        sent.feedback.map(|name| kind(name).ok_or(de::Error::custom("unknown feedback")));
    let rules = PartialRules {
        preset: None,
        length: Some(sent.length),
        color_names: Some(sent.colors),
        color_count: None,
        max_guesses: Some(sent.max_guesses),
        repeats: Some(sent.repeats),
        guess_repeats: Some(sent.guess_repeats),
        leading_zero: sent.leading_zero,
        hard: Some(sent.hard),
        feedback: feedback.transpose()?,
    };
    rules.build().map_err(de::Error::custom)
}

fn read_time<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Moment>, D::Error> {
    let time =
        Option::<String>::deserialize(deserializer)?.map(|time| time.parse::<jiff::Timestamp>());
    let time = time.transpose().map_err(de::Error::custom)?;
    Ok(time.map(|time| Moment::from_millis(time.as_millisecond())))
}

/// `None` too for a reason that a later server may add.
fn read_reason<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Reason>, D::Error> {
    Ok(match Option::<String>::deserialize(deserializer)?.as_deref() {
        Some("cracked") => Some(Reason::Cracked),
        Some("out_of_guesses") => Some(Reason::OutOfGuesses),
        Some("resigned") => Some(Reason::Resigned),
        Some("timeout") => Some(Reason::Timeout),
        Some("cancelled") => Some(Reason::Cancelled),
        _ => None,
    })
}
