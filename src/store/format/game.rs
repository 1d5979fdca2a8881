use serde::{Deserialize, Serialize};

use super::is_default;
use super::rules::{StoredGuess, StoredRules, restore_guesses, restore_secret, store_guesses};
use crate::game::{Code, Ending, Game, Mode};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredGame {
    #[serde(default, skip_serializing_if = "is_default")]
    rules: StoredRules,
    mode: StoredMode,
    secret: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    clues: Vec<String>,
    guesses: Vec<StoredGuess>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    by: Vec<Option<String>>,
    #[serde(default, skip_serializing_if = "is_default")]
    ending: Option<StoredEnding>,
    #[serde(default, skip_serializing_if = "is_default")]
    hints_used: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    hinted_this_turn: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum StoredMode {
    Random,
    Chosen,
    Seeded,
    Daily(String),
    Copied,
    Evasive,
    Room,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct StoredEnding(#[serde(with = "EndingName")] pub Ending);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Ending", rename_all = "snake_case")]
enum EndingName {
    Resigned,
    Closed,
}

impl StoredGame {
    pub fn of(game: &Game) -> Self {
        Self {
            rules: StoredRules::of(game.rules()),
            mode: match game.mode() {
                Mode::Random => StoredMode::Random,
                Mode::Chosen => StoredMode::Chosen,
                Mode::Seeded => StoredMode::Seeded,
                Mode::Daily(date) => StoredMode::Daily(date.to_string()),
                Mode::Copied => StoredMode::Copied,
                Mode::Evasive => StoredMode::Evasive,
                Mode::Room { .. } => StoredMode::Room,
            },
            secret: game.secret_to_store().to_hex(),
            clues: game.clues().iter().map(|clue| clue.guess().to_hex()).collect(),
            guesses: store_guesses(game.board()),
            by: game.names().into(),
            ending: game.ending().map(StoredEnding),
            hints_used: game.hints_used(),
            hinted_this_turn: game.hinted_this_turn(),
        }
    }

    pub fn restore(self) -> Option<Game> {
        let rules = self.rules.restore()?;
        let mode = match self.mode {
            StoredMode::Random => Mode::Random,
            StoredMode::Chosen => Mode::Chosen,
            StoredMode::Seeded => Mode::Seeded,
            StoredMode::Daily(date) => Mode::Daily(date.parse().ok()?),
            StoredMode::Copied => Mode::Copied,
            StoredMode::Evasive => Mode::Evasive,
            StoredMode::Room => Mode::IN_ROOM,
        };
        let secret = restore_secret(&rules, &self.secret)?;
        let guesses = restore_guesses(&self.guesses)?;
        let clue = |hex: &String| rules.check_guess(Code::from_hex(hex)?).ok();
        let clues: Vec<_> = self.clues.iter().map(clue).collect::<Option<_>>()?;
        Game::start(rules, secret, mode)
            .with_clues(clues.into_iter())
            .restore(
                &guesses,
                self.ending.map(|ending| ending.0),
                self.hints_used,
                self.hinted_this_turn,
            )?
            .with_names(self.by)
    }
}
