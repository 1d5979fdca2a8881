use std::time::Duration;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use uuid::Uuid;

use super::ids::GameAt;
use super::{Caller, Counters, PlayerGame, Service, ServiceError, Subject, random_secret};
use crate::game::notation::Written;
use crate::game::room::RoomChange;
use crate::game::secret::Source;
use crate::game::{
    Code, Game, Mode, Moment, Move, Prepared, Rules, Status, Submission, Submitted, Turn,
};
use crate::solver;
use crate::store::{State, Versioned, WhichMembers};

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
    ) -> Result<Versioned<PlayerGame>, ServiceError> {
        let game = self.new_game(caller, origin, is_puzzle).await?;
        let meta = self.insert(id, State::Game(game.clone())).await?;
        Ok(Versioned { value: PlayerGame::alone(game), meta })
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
                    None => self.store.fresh_key().await?,
                };
                (derive(Source::Daily { key: &key, date }, &rules), rules, Mode::Daily(date))
            }
            Origin::Copied(id) => {
                return Ok(self.read_revealed(id).await?.value.game.afresh(Mode::Copied));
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
        let add_clues = move || {
            let clues = solver::clues(game.rules(), secret, salt);
            game.clone().with_clues(clues.iter().map(Turn::guess))
        };
        self.searches.run(caller, add_clues).await
    }

    /// Returns the turn that was played, and the game as it then is.
    pub async fn guess(
        &self,
        caller: &Caller,
        id: Uuid,
        submission: &Submission,
    ) -> Result<(Move, Versioned<PlayerGame>), ServiceError> {
        // Names are all that a game can grow by, beyond what was counted when it was made.
        if submission.by.is_some() && self.store.is_short_of_bytes() {
            self.take_share(caller, 1).await?;
        }
        let (at, mut evasion, mut search_lock) = (self.locate(id), None, None);
        // Only an evasive game goes round again. It takes `search_lock` and retries, then searches outside
        // the store's lock, and submits with what it found.
        loop {
            let submit = move |game: &mut Game| Ok(game.submit(submission, evasion)?);
            match self.change_game(at, submit).await? {
                (Submitted::Played(played), player_game) => {
                    if !played.replayed && player_game.value.game.is_ended_by(played) {
                        self.count_ending(&player_game.value.game);
                    }
                    return Ok((played, player_game));
                }
                // The lock's holder may be searching for this very guess, so try again after them.
                (Submitted::NeedsSearch(_), _) if search_lock.is_none() => {
                    search_lock = Some(self.locks.lock(id).await)
                }
                (Submitted::NeedsSearch(guess), player_game) => {
                    evasion = Some(self.evade(caller, player_game.value.game, guess).await?);
                }
            }
        }
    }

    pub async fn resign_game(&self, id: Uuid) -> Result<Versioned<PlayerGame>, ServiceError> {
        let resigned = self.change_game(self.locate(id), |game| {
            let news = !game.is_over();
            game.resign()?;
            Ok(news)
        });
        let (news, player_game) = resigned.await?;
        if news {
            self.count_ending(&player_game.value.game);
        }
        Ok(player_game)
    }

    pub async fn delete_game(&self, id: Uuid) -> Result<(), ServiceError> {
        if let GameAt::InRoom(seat) = self.locate(id) {
            let delete = |part: &mut RoomChange, now| {
                seat.require_in(part)?;
                part.delete_game(now).map_err(ServiceError::Room)
            };
            let which = WhichMembers::number(Some(seat.player));
            let deleted = self.store.update_room(seat.room, which, delete).await?;
            return deleted.map(drop).ok_or(ServiceError::GameNotFound);
        }
        self.delete::<Game>(id).await
    }

    async fn evade(
        &self,
        caller: &Caller,
        game: Game,
        guess: Code,
    ) -> Result<Prepared, ServiceError> {
        let turns = game.turns().len();
        let search = move || solver::evade(game.rules(), game.turns(), guess, &mut rand::rng());
        Ok(Prepared { turns, code: self.searches.run(caller, search).await?? })
    }

    fn count_ending(&self, game: &Game) {
        let Counters { games_won, games_lost, .. } = &self.counters;
        if game.status() == Status::Won { games_won } else { games_lost }.inc();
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
