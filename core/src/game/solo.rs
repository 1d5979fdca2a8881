//! A game for one player.

use std::fmt;
use std::sync::Arc;

use jiff::civil::Date;
use rand::Rng;

use super::{
    Board, Code, CodeError, GuessError, Moment, Move, Prepared, Rules, Score, Submission,
    Submitted, Turn, secret,
};

/// Where a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It takes guesses.
    Playing,
    /// A guess was the secret.
    Won,
    /// The guesses ran out, or the player gave up.
    Lost,
}

/// Where a game's secret came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Random,
    Chosen,
    Seeded,
    Daily(Date),
    Copied,
    /// The secret is only some code that fits all scores so far.
    Evasive,
    /// One of the games of a room. While that `hides_secret`, losing does not show it.
    Room {
        hides_secret: bool,
    },
}

/// What ended a game that its guesses did not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Resigned,
    /// Its room finished while it was in play.
    Closed,
}

impl Mode {
    /// How a room keeps its games.
    pub const IN_ROOM: Self = Self::Room { hides_secret: true };
}

/// One player breaking one code.
///
/// ```
/// # use bulpgia_core as bulpgia;
/// use bulpgia::{Game, Rules, Score, Status};
///
/// let rules = Rules::default();
/// let mut game = Game::new(rules.clone(), rules.parse("red red blue pink")?)?;
/// assert_eq!(game.guess(rules.parse("r b g y")?)?, Score::new(1, 1));
/// assert_eq!(game.secret(), None);
/// game.guess(rules.parse("r r b pi")?)?;
/// assert_eq!(game.status(), Status::Won);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Game {
    rules: Rules,
    board: Board,
    secret: Code,
    /// Behind one pointer, since most games have none.
    extras: Option<Arc<Extras>>,
    mode: Mode,
    ending: Option<Ending>,
    hints_used: u8,
    hinted_this_turn: bool,
}

#[derive(Clone, Default, PartialEq, Eq)]
struct Extras {
    clues: Vec<Turn>,
    /// Who played each turn, as far as the last that has a name.
    names: Vec<Option<String>>,
}

impl Game {
    /// A game to break `secret`, if the rules allow that secret.
    pub fn new(rules: Rules, secret: Code) -> Result<Self, CodeError> {
        let secret = rules.check_secret(secret)?;
        Ok(Self::start(rules, secret, Mode::Chosen))
    }

    /// Plays and scores a guess.
    pub fn guess(&mut self, guess: Code) -> Result<Score, GuessError> {
        match self.submit(&guess.into(), None)? {
            Submitted::Played(played) => Ok(played.turn.score()),
            Submitted::NeedsSearch(_) => unreachable!("only the server makes evasive games"),
        }
    }

    /// Gives up. Doing so again changes nothing, but a game that ended otherwise refuses.
    pub fn resign(&mut self) -> Result<(), GuessError> {
        if self.ending != Some(Ending::Resigned) {
            self.require_playing()?;
            self.ending = Some(Ending::Resigned);
        }
        Ok(())
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The turns so far.
    pub fn turns(&self) -> &[Turn] {
        self.board.turns()
    }

    /// Guesses not used.
    pub fn guesses_left(&self) -> usize {
        self.rules.max_guesses() - self.turns().len()
    }

    /// Where the game stands.
    pub fn status(&self) -> Status {
        if self.board.cracked() {
            Status::Won
        } else if self.ending.is_some() || self.guesses_left() == 0 {
            Status::Lost
        } else {
            Status::Playing
        }
    }

    /// The secret, once the game is over.
    pub fn secret(&self) -> Option<Code> {
        (self.board.cracked() || self.is_over() && self.mode != Mode::IN_ROOM)
            .then_some(self.secret)
    }
}

/// What the server needs besides.
#[doc(hidden)]
impl Game {
    pub fn start(rules: Rules, secret: Code, mode: Mode) -> Self {
        let board = Board::default();
        Self {
            rules,
            board,
            secret,
            extras: None,
            mode,
            ending: None,
            hints_used: 0,
            hinted_this_turn: false,
        }
    }

    /// The same rules, secret and clues, unplayed.
    pub fn afresh(&self, mode: Mode) -> Self {
        Self::start(self.rules.clone(), self.secret, mode)
            .with_extras(self.clues().into(), Vec::new())
    }

    /// The same rules, with the secret [`shuffled`](secret::shuffled).
    pub fn shuffled(&self, rng: &mut impl Rng) -> Self {
        Self::start(self.rules.clone(), secret::shuffled(&self.rules, self.secret, rng), self.mode)
    }

    /// This game with these guesses scored as its clues. With none it is no puzzle.
    pub fn with_clues(self, guesses: impl Iterator<Item = Code>) -> Self {
        let clues: Vec<_> =
            guesses.map(|guess| self.rules.feedback().turn(self.secret, guess)).collect();
        let names = self.names().into();
        self.with_extras(clues, names)
    }

    /// This game with the stored [`Self::names`] of its players.
    pub fn with_names(self, names: Vec<Option<String>>) -> Option<Self> {
        let clues = self.clues().into();
        (names.len() <= self.turns().len()).then(|| self.with_extras(clues, names))
    }

    fn with_extras(self, clues: Vec<Turn>, names: Vec<Option<String>>) -> Self {
        let has_any = !clues.is_empty() || !names.is_empty();
        Self { extras: has_any.then(|| Extras { clues, names }.into()), ..self }
    }

    pub fn names(&self) -> &[Option<String>] {
        self.extras.as_ref().map_or(&[], |extras| &extras.names)
    }

    /// Whether `played` won, or used the last guess.
    pub fn is_ended_by(&self, played: Move) -> bool {
        played.turn.wins() || played.number == self.rules().max_guesses()
    }

    /// Who played `turn`, which counts from 1, if they said.
    pub fn name_of(&self, turn: usize) -> Option<&str> {
        self.names().get(turn - 1)?.as_deref()
    }

    pub fn clues(&self) -> &[Turn] {
        self.extras.as_ref().map_or(&[], |extras| &extras.clues)
    }

    /// All that the solver needs. A puzzle's clues leave one code, so its turns add nothing.
    pub fn known(&self) -> &[Turn] {
        if self.clues().is_empty() { self.turns() } else { self.clues() }
    }

    /// This game with its progress, as one of a room's.
    pub fn into_room(self) -> Self {
        Self { mode: Mode::IN_ROOM, ..self }
    }

    /// This game once its room has finished: over, if it was not.
    pub fn close(self) -> Self {
        let ending = if self.is_over() { self.ending } else { Some(Ending::Closed) };
        Self { ending, ..self.unseal() }
    }

    /// This game in a room that shows each player the secret at their own finish.
    pub fn unseal(self) -> Self {
        Self { mode: Mode::Room { hides_secret: false }, ..self }
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn is_over(&self) -> bool {
        self.status() != Status::Playing
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn hints_used(&self) -> u8 {
        self.hints_used
    }

    pub fn hinted_this_turn(&self) -> bool {
        self.hinted_this_turn
    }

    /// The secret whatever the status, for the store alone.
    pub fn secret_to_store(&self) -> Code {
        self.secret
    }

    pub fn require_playing(&self) -> Result<(), GuessError> {
        if self.is_over() { Err(GuessError::GameOver) } else { Ok(()) }
    }

    /// Takes a guess. An evasive game needs an `evasion`: another secret that fits all its scores.
    pub fn submit(
        &mut self,
        submission: &Submission,
        evasion: Option<Prepared>,
    ) -> Result<Submitted, GuessError> {
        let secret = if self.mode == Mode::Evasive {
            self.board.current(evasion)
        } else {
            Some(self.secret)
        };
        let may_play = self.require_playing();
        let submitted = self.board.submit(&self.rules, submission, may_play, secret)?;
        if let (Submitted::Played(Move { replayed: false, number, .. }), Some(secret)) =
            (submitted, secret)
        {
            (self.secret, self.hinted_this_turn) = (secret, false);
            if submission.by.is_some() {
                let names = &mut Arc::make_mut(self.extras.get_or_insert_default()).names;
                names.resize(number - 1, None);
                names.push(submission.by.clone());
            }
        }
        Ok(submitted)
    }

    /// Counts a hint, once for each position.
    pub fn count_hint(&mut self) {
        self.hints_used = self.hints_used.saturating_add((!self.hinted_this_turn).into());
        self.hinted_this_turn = true;
    }

    /// Puts stored progress back into a game just started, unless play could not have produced it.
    pub fn restore(
        self,
        guesses: &[(Code, Option<Moment>)],
        ending: Option<Ending>,
        hints_used: u8,
        hinted_this_turn: bool,
    ) -> Option<Self> {
        let board = Board::restore(&self.rules, self.secret, guesses)?;
        let game = Self { board, hints_used, hinted_this_turn, ..self };
        (ending.is_none() || !game.is_over()).then_some(Self { ending, ..game })
    }
}

/// Leaves out the secret of a game in play, so that logging a game spoils nothing.
impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("rules", &self.rules)
            .field("clues", &self.clues())
            .field("turns", &self.turns())
            .field("status", &self.status())
            .field("secret", &self.secret())
            .finish_non_exhaustive()
    }
}
