//! The person's own game, which a server keeps.

use serde::Serialize;
use serde::de::DeserializeOwned;
use uuid::Uuid;

use super::progress::Progress;
use crate::api::{self, GameStatus, NoFields, WrittenCode};
use crate::cli::CliError;
use crate::cli::client::{Server, read};
use crate::game::{Code, Rules, Strategy};

pub struct OwnGame {
    server: Server,
    id: Uuid,
    rules: Rules,
    pub progress: Progress,
}

impl OwnGame {
    pub fn new(server: &Server, game: &api::Game) -> Result<Self, CliError> {
        let rules = read::rules(&game.state.rules)?;
        let progress = Progress::read(&rules, &game.state)?;
        Ok(Self { server: server.clone(), id: game.id, rules, progress })
    }

    pub fn refresh(&mut self) -> Result<(), CliError> {
        self.replace_with(self.server.get(&self.path(""))?)
    }

    pub fn guess(&mut self, guess: Code) -> Result<(), CliError> {
        let (guess, turn) = (WrittenCode::of(&self.rules, guess), self.progress.turns.len() + 1);
        let request = api::GuessRequest { guess, turn: Some(turn as i32), by: None };
        let api::GuessResult { turn, status, secret, .. } = self.post("/guesses", request)?;
        self.progress.turns.push(read::turn(&self.rules, &turn.guess, &turn.score)?);
        self.progress.is_over = status != GameStatus::Playing;
        self.progress.secret = read::secret(&self.rules, secret.as_deref())?;
        Ok(())
    }

    /// A guess, and how many codes are left if that is known.
    pub fn hint(&mut self, strategy: Strategy) -> Result<(Code, Option<u64>), CliError> {
        let advice: api::Advice =
            self.post("/hints", api::HintRequest { strategy: Some(strategy.into()) })?;
        Ok((read::code(&self.rules, &advice.guess)?, advice.candidate_count))
    }

    pub fn resign(&mut self) -> Result<(), CliError> {
        match self.server.post(&self.path("/resign"), NoFields {}) {
            Err(CliError::Behind(_)) => self.refresh(),
            resigned => self.replace_with(resigned?),
        }
    }

    /// Becomes a new game of the same kind, with a random code.
    pub fn restart(&mut self) -> Result<(), CliError> {
        let request =
            api::NewGame { puzzle: Some(!self.progress.clues.is_empty()), ..Default::default() };
        self.replace_with(self.server.post_with_rules("games", &self.rules, request)?)
    }

    /// Gives its place in a lobby back.
    pub fn delete(&self) -> Result<(), CliError> {
        self.server.delete(&self.path(""))
    }

    pub fn link(&self) -> Option<String> {
        (!self.server.is_in_process()).then(|| self.server.invitation("game", self.id))
    }

    fn replace_with(&mut self, game: api::Game) -> Result<(), CliError> {
        Self::new(&self.server, &game).map(|game| *self = game)
    }

    fn path(&self, action: &str) -> String {
        format!("games/{}{action}", self.id)
    }

    /// Another device may have played, or a guess whose answer was lost may have arrived.
    fn post<T: DeserializeOwned>(
        &mut self,
        action: &str,
        body: impl Serialize,
    ) -> Result<T, CliError> {
        match self.server.post(&self.path(action), body) {
            Err(CliError::Behind(_)) => {
                self.refresh()?;
                Err(CliError::refusal("The game had moved on, so that was not played."))
            }
            answer => answer,
        }
    }
}
