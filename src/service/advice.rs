//! What the solver says, of turns that are sent or of a game.

use std::hash::Hash;
use std::sync::Arc;

use uuid::Uuid;

use super::ids::GameAt;
use super::recent::{Analysis, Asker, Question, Recent};
use super::{Caller, Service, ServiceError};
use crate::game::notation::Written;
use crate::game::{Code, Game, GuessError, Rules, Strategy, Turn};
use crate::solver::{self, Advice, Position, Review, SolveError, Split};

/// A position, and the guess that was weighed in it.
pub struct Weighed {
    pub position: Position,
    pub guess: Option<Code>,
    pub split: Option<Split>,
}

impl Service {
    pub async fn solve(
        &self,
        caller: &Caller,
        rules: Rules,
        turns: Vec<Turn>,
        strategy: Strategy,
    ) -> Result<Advice, ServiceError> {
        let asker = Asker::Client(caller.client);
        self.advise(caller, Question { asker, rules, turns, task: strategy }).await
    }

    pub async fn position(
        &self,
        caller: &Caller,
        rules: Rules,
        turns: Vec<Turn>,
        limit: usize,
        guess: Option<&Written>,
    ) -> Result<Weighed, ServiceError> {
        let guess =
            guess.map(|guess| rules.read_guess(guess)).transpose().map_err(GuessError::from)?;
        let search = move || Position::weighing(&rules, &turns, limit, guess);
        let (position, split) = self.searches.run(caller, search).await??;
        Ok(Weighed { position, guess, split })
    }

    pub async fn hint(
        &self,
        caller: &Caller,
        id: Uuid,
        strategy: Strategy,
    ) -> Result<(Game, Advice), ServiceError> {
        self.counted_as_hint(self.locate(id), |rules, turns| {
            self.advise(caller, Question { asker: Asker::Record(id), rules, turns, task: strategy })
        })
        .await
    }

    pub async fn position_in_game(
        &self,
        caller: &Caller,
        id: Uuid,
        limit: usize,
        guess: Option<&Written>,
    ) -> Result<(Game, Weighed), ServiceError> {
        self.counted_as_hint(self.locate(id), |rules, known| {
            self.position(caller, rules, known, limit, guess)
        })
        .await
    }

    pub async fn analyse(
        &self,
        caller: &Caller,
        id: Uuid,
    ) -> Result<(Game, Vec<Review>), ServiceError> {
        // Only once the secret shows, since an analysis can give it away.
        let game = self.read_revealed(id).await?.value.game;
        let question = Question {
            asker: Asker::Record(id),
            rules: game.rules().clone(),
            turns: game.turns().to_vec(),
            task: Analysis::Full { clues: game.clues().to_vec() },
        };
        Ok((game, self.review(caller, question).await?))
    }

    /// Without `advice` it only counts.
    pub async fn analyse_turns(
        &self,
        caller: &Caller,
        rules: Rules,
        turns: Vec<Turn>,
        advice: bool,
    ) -> Result<Vec<Review>, ServiceError> {
        let task = if advice { Analysis::Full { clues: Vec::new() } } else { Analysis::CountsOnly };
        self.review(caller, Question { asker: Asker::Client(caller.client), rules, turns, task })
            .await
    }

    pub(super) async fn advise(
        &self,
        caller: &Caller,
        question: Question<Strategy>,
    ) -> Result<Advice, ServiceError> {
        self.recall_or_search(caller, &self.advice, question, |asked| {
            solver::solve(&asked.rules, &asked.turns, asked.task)
        })
        .await
    }

    async fn review(
        &self,
        caller: &Caller,
        question: Question<Analysis>,
    ) -> Result<Vec<Review>, ServiceError> {
        self.recall_or_search(caller, &self.analyses, question, |asked| match &asked.task {
            Analysis::Full { clues } => solver::analyse(&asked.rules, clues, &asked.turns),
            Analysis::CountsOnly => solver::count(&asked.rules, &asked.turns),
        })
        .await
    }

    /// `search` is a plain function, so that it can read nothing that is not in the cache's key.
    async fn recall_or_search<Task, Answer>(
        &self,
        caller: &Caller,
        recent: &Arc<Recent<Task, Answer>>,
        question: Question<Task>,
        search: fn(&Question<Task>) -> Result<Answer, SolveError>,
    ) -> Result<Answer, ServiceError>
    where
        Task: Clone + Eq + Hash + Send + Sync + 'static,
        Answer: Clone + Send + Sync + 'static,
    {
        if let Some(answer) = recent.get(&question) {
            return Ok(answer?);
        }
        let recent = Arc::clone(recent);
        // A request ahead in the line may have asked the same.
        let search_and_remember = move || {
            recent.get(&question).unwrap_or_else(|| {
                let answer = search(&question);
                recent.insert(question.clone(), answer.clone());
                answer
            })
        };
        Ok(self.searches.run(caller, search_and_remember).await??)
    }

    /// Help with the game's present position: if the game moves meanwhile, it is worked out again.
    async fn counted_as_hint<T, F: Future<Output = Result<T, ServiceError>>>(
        &self,
        at: GameAt,
        help: impl Fn(Rules, Vec<Turn>) -> F,
    ) -> Result<(Game, T), ServiceError> {
        loop {
            let player_game = self.read_game_at(at).await?.value;
            player_game.require_hints()?;
            let seen = player_game.game;
            let answer = help(seen.rules().clone(), seen.known().to_vec()).await?;
            let current = self.change_game(at, |game| {
                game.require_playing()?;
                let current = game.turns() == seen.turns();
                if current {
                    game.count_hint();
                }
                Ok(current)
            });
            if current.await?.0 {
                return Ok((seen, answer));
            }
        }
    }
}
