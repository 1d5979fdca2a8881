//! A game that a server keeps.

use serde_json::{Value, json};
use uuid::Uuid;

use super::breaker::Codemaker;
use super::progress::Progress;
use crate::cli::Setback;
use crate::cli::client::{Server, wire};
use crate::game::{Code, Rules, Strategy};

pub struct RemoteGame {
    server: Server,
    id: Uuid,
    rules: Rules,
    progress: Progress,
}

pub fn new_game_request(rules: &Rules, is_puzzle: bool) -> Value {
    let mut request = json!({"rules": wire::rules(rules)});
    // An older server would refuse the field.
    if is_puzzle {
        request["puzzle"] = true.into();
    }
    request
}

impl RemoteGame {
    pub fn new(server: &Server, game: &wire::Game) -> Result<Self, Setback> {
        let (rules, progress) = (game.rules.clone(), Progress::read(game)?);
        Ok(Self { server: server.clone(), id: game.id, rules, progress })
    }

    pub fn refresh(&mut self) -> Result<(), Setback> {
        self.progress = Progress::read(&self.server.get(&self.path(""))?)?;
        Ok(())
    }

    /// Gives its place in a lobby back.
    pub fn delete(&self) -> Result<(), Setback> {
        self.server.delete(&self.path(""))
    }

    fn path(&self, action: &str) -> String {
        format!("games/{}{action}", self.id)
    }

    /// Another device may have played, or a guess whose answer was lost may have arrived.
    fn post<T: serde::de::DeserializeOwned>(
        &mut self,
        action: &str,
        body: &Value,
    ) -> Result<T, Setback> {
        match self.server.post(&self.path(action), body) {
            Err(Setback::Behind(_)) => {
                self.refresh()?;
                Err(Setback::refusal("The game had moved on, so that was not played."))
            }
            answer => answer,
        }
    }
}

impl Codemaker for RemoteGame {
    fn progress(&self) -> Progress {
        self.progress.clone()
    }

    fn guess(&mut self, guess: Code) -> Result<(), Setback> {
        let (guess, turn) = (wire::Names::of(&self.rules, guess), self.progress.turns.len() + 1);
        let guessed: wire::Guessed =
            self.post("/guesses", &json!({"guess": guess, "turn": turn}))?;
        self.progress.turns.push(guessed.row.read(&self.rules)?);
        self.progress.is_over = guessed.status != wire::Status::Playing;
        self.progress.secret = wire::secret(&self.rules, guessed.secret.as_ref())?;
        Ok(())
    }

    fn hint(&mut self, strategy: Strategy) -> Result<(Code, Option<u64>), Setback> {
        let advice: wire::Advice = self.post("/hints", &json!({"strategy": strategy.name()}))?;
        Ok((advice.guess.read(&self.rules)?, advice.candidate_count))
    }

    fn resign(&mut self) -> Result<(), Setback> {
        match self.server.post(&self.path("/resign"), &json!({})) {
            Err(Setback::Behind(_)) => self.refresh(),
            resigned => Progress::read(&resigned?).map(|progress| self.progress = progress),
        }
    }

    fn restart(&mut self) -> Result<(), Setback> {
        let request = new_game_request(&self.rules, !self.progress.clues.is_empty());
        *self = Self::new(&self.server, &self.server.post("games", &request)?)?;
        Ok(())
    }

    fn link(&self) -> Option<String> {
        Some(self.server.invitation("game", self.id))
    }
}
