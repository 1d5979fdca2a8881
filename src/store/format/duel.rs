use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::rules::{StoredGuess, StoredRules, restore_guesses, restore_secret, store_guesses};
use crate::game::duel::{Clock, Duel, Identity, Outcome, Phase, Player, Reason, Seat};
use crate::game::{Board, Moment, Rules, Strategy, TokenHash};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredDuel {
    rules: StoredRules,
    seconds_first_round: Option<u32>,
    seconds_per_guess: Option<u32>,
    seats: [Option<StoredSeat>; 2],
    #[serde(with = "StoredPhase")]
    phase: Phase,
    round: usize,
    next_id: Uuid,
    rematch_opened: bool,
}

/// A seat without a secret is reserved.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredSeat {
    identity: StoredIdentity,
    secret: Option<String>,
    guesses: Vec<StoredGuess>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum StoredIdentity {
    Person { name: Option<String>, token_sha256: [u8; 32] },
    Computer(String),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Phase", rename_all = "snake_case", deny_unknown_fields)]
enum StoredPhase {
    Waiting,
    Playing { deadline: Option<Moment> },
    Finished(#[serde(with = "StoredOutcome")] Outcome),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Outcome", deny_unknown_fields)]
struct StoredOutcome {
    winner: Option<usize>,
    #[serde(with = "StoredReason")]
    reason: Reason,
    quitter: Option<usize>,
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

impl StoredDuel {
    pub fn of(duel: &Duel) -> Self {
        Self {
            rules: StoredRules::of(&duel.rules),
            seconds_first_round: duel.clock.seconds_first_round,
            seconds_per_guess: duel.clock.seconds_per_guess,
            seats: duel.seats.each_ref().map(StoredSeat::of),
            phase: duel.phase,
            round: duel.round,
            next_id: duel.next_id,
            rematch_opened: duel.rematch_opened,
        }
    }

    pub fn restore(self) -> Option<Duel> {
        let rules = self.rules.restore()?;
        let seat = |own: &Option<StoredSeat>, other: &Option<StoredSeat>| match own {
            Some(own) => {
                own.restore(&rules, other.as_ref().and_then(|other| other.secret.as_deref()))
            }
            None => Some(Seat::Open),
        };
        let [first, second] = &self.seats;
        let seats = [seat(first, second)?, seat(second, first)?];
        let Self { seconds_first_round, seconds_per_guess, .. } = self;
        let Self { phase, round, next_id, rematch_opened, .. } = self;
        let clock = Clock { seconds_first_round, seconds_per_guess };
        Some(Duel { rules, clock, seats, phase, round, next_id, rematch_opened })
            .filter(Duel::is_coherent)
    }
}

impl StoredSeat {
    fn of(seat: &Seat) -> Option<Self> {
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
            guesses: seat.player().map(|player| store_guesses(&player.board)).unwrap_or_default(),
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
                &restore_guesses(guesses)?,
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
