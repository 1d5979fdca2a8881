use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use uuid::Uuid;

use super::ids::GameAt;
use super::{Caller, Service, ServiceError, Shown, Subject, random_secret};
use crate::game::notation::Written;
use crate::game::room::Visit;
use crate::game::secret::Source;
use crate::game::{
    Code, Game, Mode, Moment, Move, Palette, Prepared, Rules, Status, Submission, Submitted, Turn,
};
use crate::solver;
use crate::store::{Stamped, State, Who};

/// Somewhere on Earth it is already tomorrow, so tomorrow's daily code is out.
const DAILY_LEAD: Duration = Duration::from_secs(24 * 60 * 60);

/// Where a new game's rules and secret come from.
pub enum Origin {
    Random(Rules),
    Chosen(Rules, Written),
    Seeded(Rules, String),
    /// `None` is today.
    Daily(Rules, Option<Date>),
    Copied(Uuid),
    Evasive(Rules),
}

impl Origin {
    pub fn chosen_or_random(rules: Rules, secret: Option<Written>) -> Self {
        match secret {
            Some(secret) => Self::Chosen(rules, secret),
            None => Self::Random(rules),
        }
    }
}

/// What a guess is answered with. Until the game is over it holds nothing of the secret.
pub struct Guessed {
    pub played: Move,
    pub by: Option<String>,
    pub palette: Palette,
    /// The first clue that the guess does not fit, from 0.
    pub missed_clue: Option<usize>,
    pub guesses_left: usize,
    /// The whole game, if it was over after this turn.
    pub ending: Option<Box<Game>>,
}

enum Attempt {
    Answered(Guessed),
    /// An evasive game, which has to pick its score before the guess is played.
    MustEvade(Box<Game>, Code),
}

impl Subject for Game {
    const NOT_FOUND: ServiceError = ServiceError::GameNotFound;
}

impl Service {
    pub async fn create_game(
        &self,
        caller: &Caller,
        id: Uuid,
        origin: Origin,
        is_puzzle: bool,
    ) -> Result<Stamped<Shown>, ServiceError> {
        let game = self.new_game(caller, origin, is_puzzle).await?;
        let stamp = self.insert(id, State::Game(game.clone())).await?;
        Ok(Stamped { value: Shown::alone(game), stamp })
    }

    /// A game that is not stored yet.
    pub(super) async fn new_game(
        &self,
        caller: &Caller,
        origin: Origin,
        is_puzzle: bool,
    ) -> Result<Game, ServiceError> {
        let derive = |source: Source<'_>, rules: &Rules| {
            if is_puzzle { source.puzzle(rules) } else { (source.secret(rules), 0) }
        };
        let salted = |secret| (secret, if is_puzzle { rand::random() } else { 0 });
        let ((secret, salt), rules, mode) = match origin {
            Origin::Random(rules) => (salted(random_secret(&rules)), rules, Mode::Random),
            Origin::Chosen(rules, code) => (
                salted(rules.read_secret(&code).map_err(ServiceError::Secret)?),
                rules,
                Mode::Chosen,
            ),
            Origin::Seeded(rules, seed) => {
                (derive(Source::Seed(&seed), &rules), rules, Mode::Seeded)
            }
            Origin::Daily(rules, date) => {
                let date = daily_date(date, self.clock().now())?;
                let key = match &self.daily_key {
                    Some(key) => key.clone(),
                    None => Box::pin(self.store.fresh_key()).await?,
                };
                (derive(Source::Daily { key: &key, date }, &rules), rules, Mode::Daily(date))
            }
            Origin::Copied(id) => {
                return Ok(Box::pin(self.read_revealed(id)).await?.value.game.afresh(Mode::Copied));
            }
            Origin::Evasive(rules) => {
                solver::require_countable(&rules)?;
                (salted(random_secret(&rules)), rules, Mode::Evasive)
            }
        };
        let game = Game::start(rules, secret, mode);
        if !is_puzzle {
            return Ok(game);
        }
        solver::require_countable(game.rules())?;
        Box::pin(self.searches.run(caller, move || {
            let clues = solver::clues(game.rules(), secret, salt);
            game.clone().with_clues(clues.iter().map(Turn::guess))
        }))
        .await
    }

    pub async fn guess(
        &self,
        caller: &Caller,
        id: Uuid,
        submission: &Submission,
    ) -> Result<Stamped<Guessed>, ServiceError> {
        if let at @ GameAt::InRoom { .. } = self.locate(id) {
            return Box::pin(self.guess_in_room(at, submission)).await;
        }
        let (mut evasion, mut front) = (None, None);
        loop {
            let Stamped { value, stamp } = self
                .update(id, move |game: &mut Game, _| attempt(game, submission, evasion))
                .await?;
            match value {
                Attempt::Answered(guessed) => {
                    return Ok(Stamped { value: self.counted(guessed), stamp });
                }
                // Whoever is ahead may be searching for this very guess, so it is tried again after them.
                Attempt::MustEvade(..) if front.is_none() => {
                    front = Some(Box::pin(self.turns.front(id)).await)
                }
                Attempt::MustEvade(game, code) => {
                    evasion = Some(Box::pin(self.evade(caller, game, code)).await?)
                }
            }
        }
    }

    /// The reply is made from the game as the room leaves it, since this guess may finish the room.
    async fn guess_in_room(
        &self,
        at: GameAt,
        submission: &Submission,
    ) -> Result<Stamped<Guessed>, ServiceError> {
        let changed = self.change_game(at, |game| Ok(game.submit(submission, None)?));
        let (Submitted::Played(played), shown) = changed.await? else {
            unreachable!("a room's game is never evasive")
        };
        Ok(shown.map(|shown| self.counted(answer(&shown.game, played))))
    }

    pub async fn resign_game(&self, id: Uuid) -> Result<Stamped<Shown>, ServiceError> {
        let resigned = self.change_game(self.locate(id), |game| {
            let news = !game.is_over();
            game.resign()?;
            Ok(news)
        });
        let (news, shown) = resigned.await?;
        if news {
            self.count_ending(&shown.value.game);
        }
        Ok(shown)
    }

    pub async fn delete_game(&self, id: Uuid) -> Result<(), ServiceError> {
        if let GameAt::InRoom { room, player } = self.locate(id) {
            let delete =
                |visit: &mut Visit, now| visit.delete_game(now).map_err(ServiceError::Room);
            let deleted = self.store.visit(room, Who::number(Some(player)), delete).await?;
            return deleted.map(drop).ok_or(ServiceError::GameNotFound);
        }
        // A duel's id is public to its watchers, and must not delete it.
        self.read::<Game>(id).await?;
        Ok(self.store.remove(id).await?)
    }

    async fn evade(
        &self,
        caller: &Caller,
        game: Box<Game>,
        guess: Code,
    ) -> Result<Prepared, ServiceError> {
        let turns = game.turns().len();
        let search = move || solver::evade(game.rules(), game.turns(), guess, &mut rand::rng());
        Ok(Prepared { turns, code: self.searches.run(caller, search).await?? })
    }

    fn counted(&self, guessed: Guessed) -> Guessed {
        if let (Some(game), false) = (&guessed.ending, guessed.played.replayed) {
            self.count_ending(game);
        }
        guessed
    }

    fn count_ending(&self, game: &Game) {
        let counter = if game.status() == Status::Won { &self.games_won } else { &self.games_lost };
        counter.fetch_add(1, Relaxed);
    }
}

fn attempt(
    game: &mut Game,
    submission: &Submission,
    evasion: Option<Prepared>,
) -> Result<Attempt, ServiceError> {
    Ok(match game.submit(submission, evasion)? {
        Submitted::Played(played) => Attempt::Answered(answer(game, played)),
        Submitted::Admitted(guess) => Attempt::MustEvade(Box::new(game.clone()), guess),
    })
}

/// The game as it stood right after `played`, so that a replay repeats the first answer.
fn answer(game: &Game, played: Move) -> Guessed {
    let guesses_left = game.rules().max_guesses() - played.number;
    let ending = (played.turn.wins() || guesses_left == 0).then(|| Box::new(game.clone()));
    let missed_clue = game.rules().feedback().first_conflict(game.clues(), played.turn.guess());
    let by = game.name_of(played.number).map(String::from);
    Guessed {
        played,
        by,
        missed_clue,
        palette: game.rules().palette().clone(),
        guesses_left,
        ending,
    }
}

fn daily_date(asked: Option<Date>, now: Moment) -> Result<Date, ServiceError> {
    let date_at = |moment: Moment| moment.timestamp().to_zoned_datetime(TimeZone::UTC).date();
    let date = asked.unwrap_or_else(|| date_at(now));
    if date > date_at(now.after(DAILY_LEAD)) { Err(ServiceError::DateTooLate) } else { Ok(date) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn daily_codes_are_out_until_tomorrow_in_utc() {
        let last_moment = Moment::from_millis(
            "2026-03-01T23:59:59.999Z".parse::<jiff::Timestamp>().unwrap().as_millisecond(),
        );
        let on = |text: &str| text.parse::<Date>().unwrap();
        assert_eq!(daily_date(None, last_moment).unwrap(), on("2026-03-01"));
        assert_eq!(daily_date(Some(on("2026-03-02")), last_moment).unwrap(), on("2026-03-02"));
        assert!(daily_date(Some(on("2026-03-03")), last_moment).is_err());
    }
}
