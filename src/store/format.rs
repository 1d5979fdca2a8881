//! The stored form of a record: JSON with a format number. Every later release must read it.
//!
//! Scores are not stored, since the secret and the guesses give them. Times are in milliseconds.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::record::{Record, Stamp, State};
use crate::game::duel::{Duel, Identity, Outcome, Phase, Player, Reason, Seat, TokenHash};
use crate::game::{Board, Code, Game, Mode, Moment, PartialRules, RuleValues, Rules, Strategy};

pub const FORMAT: u32 = 1;

/// Says what is wrong with a record and nothing of what is in it, so that it may be logged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("a stored record has format {0}, and this release reads format {FORMAT}")]
    Format(u32),
    #[error("a stored record is corrupt")]
    Corrupt,
}

pub fn encode(record: &Record) -> Vec<u8> {
    let Stamp { version, created_at, changed_at, expires_at } = record.stamp;
    let stored = StoredRecord {
        format: FORMAT,
        version,
        created_at: created_at.millis(),
        changed_at: changed_at.millis(),
        expires_at: expires_at.finite().map(Moment::millis),
        state: match &record.state {
            State::Game(game) => StoredState::Game(StoredGame::of(game)),
            State::Duel(duel) => StoredState::Duel(Box::new(StoredDuel::of(duel))),
        },
    };
    serde_json::to_vec(&stored).expect("structs of strings and numbers always serialise")
}

pub fn decode(bytes: &[u8]) -> Result<Record, Unreadable> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }
    let stored = serde_json::from_slice::<StoredRecord>(bytes).ok();
    if let Some(record) =
        stored.filter(|stored| stored.format == FORMAT).and_then(StoredRecord::restore)
    {
        return Ok(record);
    }
    match serde_json::from_slice(bytes) {
        Ok(Header { format }) if format != FORMAT => Err(Unreadable::Format(format)),
        _ => Err(Unreadable::Corrupt),
    }
}

#[derive(Serialize, Deserialize)]
struct StoredRecord {
    format: u32,
    version: u64,
    created_at: i64,
    changed_at: i64,
    expires_at: Option<i64>,
    state: StoredState,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredState {
    Game(StoredGame),
    Duel(Box<StoredDuel>),
}

#[derive(Serialize, Deserialize)]
struct StoredRules {
    length: usize,
    colors: Vec<String>,
    max_guesses: usize,
    repeats: bool,
    guess_repeats: bool,
    hard: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredGame {
    rules: StoredRules,
    mode: StoredMode,
    secret: String,
    guesses: Vec<String>,
    resigned: bool,
    hints_used: u8,
    hinted_this_turn: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredMode {
    Random,
    Chosen,
    Seeded,
    Daily(String),
    Copied,
    Evasive,
}

#[derive(Serialize, Deserialize)]
struct StoredDuel {
    rules: StoredRules,
    seconds_per_guess: Option<u32>,
    seats: [Option<StoredSeat>; 2],
    phase: StoredPhase,
    round: usize,
    next_id: Uuid,
    rematch_opened: bool,
}

/// A seat without a secret is reserved.
#[derive(Serialize, Deserialize)]
struct StoredSeat {
    identity: StoredIdentity,
    secret: Option<String>,
    guesses: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredIdentity {
    Person { name: Option<String>, token_sha256: [u8; 32] },
    Computer(String),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredPhase {
    Waiting,
    Playing {
        deadline: Option<i64>,
    },
    Finished {
        winner: Option<usize>,
        #[serde(with = "StoredReason")]
        reason: Reason,
        quitter: Option<usize>,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Reason", rename_all = "snake_case")]
enum StoredReason {
    Cracked,
    OutOfGuesses,
    Resigned,
    Timeout,
    Cancelled,
}

impl StoredRecord {
    fn restore(self) -> Option<Record> {
        let stamp = Stamp {
            version: self.version,
            created_at: Moment::from_millis(self.created_at),
            changed_at: Moment::from_millis(self.changed_at),
            expires_at: self.expires_at.map_or(Moment::NEVER, Moment::from_millis),
        };
        let state = match self.state {
            StoredState::Game(game) => State::Game(game.restore()?),
            StoredState::Duel(duel) => State::Duel(Box::new(duel.restore()?)),
        };
        Some(Record { stamp, state })
    }
}

impl StoredRules {
    fn of(rules: &Rules) -> Self {
        let RuleValues { length, palette, max_guesses, repeats, guess_repeats, hard } =
            rules.values();
        let colors = palette.names().map(String::from).collect();
        Self { length, colors, max_guesses, repeats, guess_repeats, hard }
    }

    fn restore(self) -> Option<Rules> {
        let Self { length, colors, max_guesses, repeats, guess_repeats, hard } = self;
        let rules = PartialRules {
            preset: None,
            length: Some(length),
            color_names: Some(colors),
            color_count: None,
            max_guesses: Some(max_guesses),
            repeats: Some(repeats),
            guess_repeats: Some(guess_repeats),
            hard: Some(hard),
        };
        rules.build().ok()
    }
}

impl StoredGame {
    fn of(game: &Game) -> Self {
        Self {
            rules: StoredRules::of(game.rules()),
            mode: match game.mode() {
                Mode::Random => StoredMode::Random,
                Mode::Chosen => StoredMode::Chosen,
                Mode::Seeded => StoredMode::Seeded,
                Mode::Daily(date) => StoredMode::Daily(date.to_string()),
                Mode::Copied => StoredMode::Copied,
                Mode::Evasive => StoredMode::Evasive,
            },
            secret: game.secret_to_store().to_hex(),
            guesses: game.turns().iter().map(|turn| turn.guess().to_hex()).collect(),
            resigned: game.resigned(),
            hints_used: game.hints_used(),
            hinted_this_turn: game.hinted_this_turn(),
        }
    }

    fn restore(self) -> Option<Game> {
        let rules = self.rules.restore()?;
        let mode = match self.mode {
            StoredMode::Random => Mode::Random,
            StoredMode::Chosen => Mode::Chosen,
            StoredMode::Seeded => Mode::Seeded,
            StoredMode::Daily(date) => Mode::Daily(date.parse().ok()?),
            StoredMode::Copied => Mode::Copied,
            StoredMode::Evasive => Mode::Evasive,
        };
        let secret = restore_secret(&rules, &self.secret)?;
        let guesses = restore_codes(&self.guesses)?;
        Game::start(rules, secret, mode).restore(
            &guesses,
            self.resigned,
            self.hints_used,
            self.hinted_this_turn,
        )
    }
}

impl StoredDuel {
    fn of(duel: &Duel) -> Self {
        Self {
            rules: StoredRules::of(&duel.rules),
            seconds_per_guess: duel.seconds_per_guess,
            seats: duel.seats.each_ref().map(StoredSeat::of),
            phase: match duel.phase {
                Phase::Waiting => StoredPhase::Waiting,
                Phase::Playing { deadline } => {
                    StoredPhase::Playing { deadline: deadline.map(Moment::millis) }
                }
                Phase::Finished(Outcome { winner, reason, quitter }) => {
                    StoredPhase::Finished { winner, reason, quitter }
                }
            },
            round: duel.round,
            next_id: duel.next_id,
            rematch_opened: duel.rematch_opened,
        }
    }

    fn restore(self) -> Option<Duel> {
        let rules = self.rules.restore()?;
        let seat = |own: &Option<StoredSeat>, other: &Option<StoredSeat>| match own {
            Some(own) => {
                own.restore(&rules, other.as_ref().and_then(|other| other.secret.as_deref()))
            }
            None => Some(Seat::Open),
        };
        let [first, second] = &self.seats;
        let seats = [seat(first, second)?, seat(second, first)?];
        let phase = match self.phase {
            StoredPhase::Waiting => Phase::Waiting,
            StoredPhase::Playing { deadline } => {
                Phase::Playing { deadline: deadline.map(Moment::from_millis) }
            }
            StoredPhase::Finished { winner, reason, quitter } => {
                Phase::Finished(Outcome { winner, reason, quitter })
            }
        };
        let Self { seconds_per_guess, round, next_id, rematch_opened, .. } = self;
        Some(Duel { rules, seconds_per_guess, seats, phase, round, next_id, rematch_opened })
            .filter(Duel::is_coherent)
    }
}

impl StoredSeat {
    fn of(seat: &Seat) -> Option<Self> {
        let turns = seat.player().map_or(&[][..], |player| player.board.turns());
        Some(Self {
            identity: match seat.identity()? {
                Identity::Person { name, token } => {
                    StoredIdentity::Person { name: name.clone(), token_sha256: token.0 }
                }
                Identity::Computer(strategy) => {
                    StoredIdentity::Computer(strategy.name().to_owned())
                }
            },
            secret: seat.player().map(|player| player.secret_to_store().to_hex()),
            guesses: turns.iter().map(|turn| turn.guess().to_hex()).collect(),
        })
    }

    fn restore(&self, rules: &Rules, other_secret: Option<&str>) -> Option<Seat> {
        let identity = match &self.identity {
            StoredIdentity::Person { name, token_sha256 } => {
                Identity::Person { name: name.clone(), token: TokenHash(*token_sha256) }
            }
            StoredIdentity::Computer(name) => Identity::Computer(
                Strategy::ALL.into_iter().find(|strategy| strategy.name() == name)?,
            ),
        };
        let board = match &self.guesses[..] {
            [] => Board::default(),
            guesses => Board::restore(
                rules,
                restore_secret(rules, other_secret?)?,
                &restore_codes(guesses)?,
            )?,
        };
        Some(match &self.secret {
            Some(secret) => {
                Seat::Taken(Player::restore(identity, restore_secret(rules, secret)?, board))
            }
            None => Seat::Reserved(identity),
        })
    }
}

fn restore_secret(rules: &Rules, hex: &str) -> Option<Code> {
    rules.check_secret(Code::from_hex(hex)?).ok()
}

fn restore_codes(hexes: &[String]) -> Option<Vec<Code>> {
    hexes.iter().map(|hex| Code::from_hex(hex)).collect()
}
