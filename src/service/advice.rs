//! What the solver says, of turns that are sent or of a game.

use uuid::Uuid;

use super::{Client, Service, ServiceError};
use crate::game::notation::Written;
use crate::game::{Code, Game, GuessError, Rules, Strategy, Turn};
use crate::solver::{self, Advice, Position, Review, Split};
use crate::store::Step;

/// A position, and the guess that was weighed in it.
pub struct Weighed {
    pub position: Position,
    pub guess: Option<Code>,
    pub split: Option<Split>,
}

impl Service {
    pub async fn solve(
        &self,
        client: Client,
        rules: Rules,
        turns: Vec<Turn>,
        strategy: Strategy,
    ) -> Result<Advice, ServiceError> {
        Ok(self.searches.run(client, move || solver::solve(&rules, &turns, strategy)).await??)
    }

    pub async fn position(
        &self,
        client: Client,
        rules: Rules,
        turns: Vec<Turn>,
        limit: usize,
        guess: Option<&Written<'_>>,
    ) -> Result<Weighed, ServiceError> {
        let guess =
            guess.map(|guess| rules.read_guess(guess)).transpose().map_err(GuessError::from)?;
        let search = move || Position::weighing(&rules, &turns, limit, guess);
        let (position, split) = self.searches.run(client, search).await??;
        Ok(Weighed { position, guess, split })
    }

    pub async fn hint(
        &self,
        client: Client,
        id: Uuid,
        strategy: Strategy,
    ) -> Result<(Game, Advice), ServiceError> {
        self.counted_as_hint(id, |rules, known| self.solve(client, rules, known, strategy)).await
    }

    pub async fn position_in_game(
        &self,
        client: Client,
        id: Uuid,
        limit: usize,
        guess: Option<&Written<'_>>,
    ) -> Result<(Game, Weighed), ServiceError> {
        self.counted_as_hint(id, |rules, known| self.position(client, rules, known, limit, guess))
            .await
    }

    pub async fn analyse(
        &self,
        client: Client,
        id: Uuid,
    ) -> Result<(Game, Vec<Review>), ServiceError> {
        let game = self.read_game(id).await?.value.game;
        if !game.is_over() {
            return Err(ServiceError::GameNotOver);
        }
        let played = game.clone();
        let search = move || solver::analyse(played.rules(), played.clues(), played.turns());
        Ok((game, self.searches.run(client, search).await??))
    }

    /// Help with the game's present position: if the game moves meanwhile, it is worked out again.
    async fn counted_as_hint<T, F: Future<Output = Result<T, ServiceError>>>(
        &self,
        id: Uuid,
        help: impl Fn(Rules, Vec<Turn>) -> F,
    ) -> Result<(Game, T), ServiceError> {
        loop {
            let shown = self.read_game(id).await?.value;
            shown.require_hints()?;
            let seen = shown.game;
            let answer = help(seen.rules().clone(), seen.known().to_vec()).await?;
            let current = self.change_game(id, |game| {
                game.require_playing()?;
                let current = game.turns() == seen.turns();
                Ok(Step::new(current && game.count_hint(), current))
            });
            if current.await?.0 {
                return Ok((seen, answer));
            }
        }
    }
}
