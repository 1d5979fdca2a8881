//! What the solver says, of turns that are sent or of a game.

use std::sync::Arc;

use uuid::Uuid;

use super::ids::GameAt;
use super::recent::{Question, Recent, Task};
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

#[derive(Clone, Copy, PartialEq)]
enum Privacy {
    Shared,
    /// The answer is not kept: how fast it came again would tell a rival the scores that led to it.
    Private,
}

impl Privacy {
    fn of(game: GameAt) -> Self {
        match game {
            GameAt::Solo(_) => Self::Shared,
            GameAt::InRoom { .. } => Self::Private,
        }
    }
}

impl Service {
    pub async fn solve(
        &self,
        caller: &Caller,
        rules: Rules,
        turns: Vec<Turn>,
        strategy: Strategy,
    ) -> Result<Advice, ServiceError> {
        self.advise(caller, Privacy::Shared, rules, turns, strategy).await
    }

    pub async fn position(
        &self,
        caller: &Caller,
        rules: Rules,
        turns: Vec<Turn>,
        limit: usize,
        guess: Option<&Written<'_>>,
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
        let at = self.locate(id);
        self.counted_as_hint(at, |rules, known| {
            self.advise(caller, Privacy::of(at), rules, known, strategy)
        })
        .await
    }

    pub async fn position_in_game(
        &self,
        caller: &Caller,
        id: Uuid,
        limit: usize,
        guess: Option<&Written<'_>>,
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
        let at = self.locate(id);
        let game = self.read_game_at(at).await?.value.game;
        if !game.is_over() {
            return Err(ServiceError::GameNotOver);
        }
        let task = Task::Analysis { clues: game.clues().len() };
        let (question, played) = (Question::new(task, game.rules(), game.known()), game.clone());
        let search = move || solver::analyse(played.rules(), played.clues(), played.turns());
        let reviews = self.recall_or(caller, Privacy::of(at), &self.analyses, question, search);
        Ok((game, reviews.await?))
    }

    /// Without `advice` it only counts.
    pub async fn analyse_turns(
        &self,
        caller: &Caller,
        rules: Rules,
        turns: Vec<Turn>,
        advice: bool,
    ) -> Result<Vec<Review>, ServiceError> {
        let task = if advice { Task::Analysis { clues: 0 } } else { Task::Counts };
        let question = Question::new(task, &rules, &turns);
        let search = move || {
            if advice {
                solver::analyse(&rules, &[], &turns)
            } else {
                solver::count(&rules, &turns)
            }
        };
        self.recall_or(caller, Privacy::Shared, &self.analyses, question, search).await
    }

    async fn advise(
        &self,
        caller: &Caller,
        privacy: Privacy,
        rules: Rules,
        turns: Vec<Turn>,
        strategy: Strategy,
    ) -> Result<Advice, ServiceError> {
        let question = Question::new(Task::Advice { strategy: strategy.name() }, &rules, &turns);
        let search = move || solver::solve(&rules, &turns, strategy);
        self.recall_or(caller, privacy, &self.advice, question, search).await
    }

    async fn recall_or<T: Clone + Send + 'static>(
        &self,
        caller: &Caller,
        privacy: Privacy,
        recent: &Arc<Recent<Result<T, SolveError>>>,
        question: Question,
        search: impl Fn() -> Result<T, SolveError> + Send + Sync + 'static,
    ) -> Result<T, ServiceError> {
        if let Some(answer) = recent.get(&question) {
            return Ok(answer?);
        }
        let recent = Arc::clone(recent);
        // Somebody ahead in the line may have asked the same.
        let search = move || {
            recent.get(&question).unwrap_or_else(|| {
                let answer = search();
                // That error names colors, which are no part of the question.
                if privacy == Privacy::Shared && !matches!(answer, Err(SolveError::BadGuess { .. }))
                {
                    recent.keep(question.clone(), answer.clone(), question.bytes());
                }
                answer
            })
        };
        Ok(self.searches.run(caller, search).await??)
    }

    /// Help with the game's present position: if the game moves meanwhile, it is worked out again.
    async fn counted_as_hint<T, F: Future<Output = Result<T, ServiceError>>>(
        &self,
        at: GameAt,
        help: impl Fn(Rules, Vec<Turn>) -> F,
    ) -> Result<(Game, T), ServiceError> {
        loop {
            let shown = self.read_game_at(at).await?.value;
            shown.require_hints()?;
            let seen = shown.game;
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
