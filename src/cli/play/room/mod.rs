//! Many people break one code.

mod commands;
mod entry;
mod players;
mod standings;

use std::time::{Duration, Instant};

use entry::Place;
pub use entry::{host, resume, visit, visit_pin, visit_with};

use uuid::Uuid;

use super::breaker::Breaker;
use super::game::OwnGame;
use super::scene::{self, Scene, Stance, announce_clock, latest};
use super::{Player, keep_seat};
use crate::api::{self, NoFields, Room, RoomStatus};
use crate::cli::CliError;
use crate::cli::client::{Feed, Server, read};
use crate::cli::terminal::{Command, Terminal};
use crate::game::Code;
use crate::text::{escape_controls, shorten};

/// A class would otherwise fill the screen with standings.
const BETWEEN_SUMMARIES: Duration = Duration::from_secs(1);

/// One round, as one person sees it.
struct Round {
    server: Server,
    player: Player,
    room: Room,
    feed: Feed<Room>,
    number: Option<u16>,
    token: Option<String>,
    breaker: Option<Breaker>,
    host_token: Option<String>,
    /// A round that keeps its players has a lobby, which the host passes if the first round had none.
    skips_lobby: bool,
    told_status: Option<RoomStatus>,
    told_summary: Option<(String, Instant)>,
    has_left: bool,
    deleted_round: Option<Uuid>,
}

impl Round {
    fn new(
        server: &Server,
        player: &Player,
        room: Room,
        place: Option<Place>,
        host_token: Option<String>,
    ) -> Result<Self, CliError> {
        let game = place.as_ref().map(|place| OwnGame::new(server, &place.game)).transpose()?;
        Ok(Self {
            server: server.clone(),
            player: player.clone(),
            feed: server.follow(&format!("rooms/{}", room.id)),
            skips_lobby: !room.lobby,
            room,
            number: place.as_ref().and_then(|place| place.number),
            token: place.and_then(|place| place.token),
            breaker: game.map(|game| Breaker::new(game, player.strategy)),
            host_token,
            told_status: None,
            told_summary: None,
            has_left: false,
            deleted_round: None,
        })
    }

    fn play(mut self, terminal: &mut Terminal) -> Result<(), CliError> {
        if let Some(title) = &self.room.title {
            terminal.say(&format!("Room: {}", escape_controls(&shorten(title, 64))));
        }
        terminal.describe_rules();
        if self.room.own_codes {
            terminal.say("Each player has a code of their own.");
        }
        if self.room.status != RoomStatus::Finished {
            terminal.say(&self.reminder());
        }
        scene::run(terminal, &mut self)
    }

    /// A start brings a puzzle's clues, a finish ends the game, and a removal takes it away.
    fn take(&mut self, room: Room) -> Result<(), CliError> {
        if room.version < self.room.version {
            return Ok(());
        }
        let is_missing = room.players.len() == room.player_count
            && self
                .number
                .is_some_and(|own| room.players.iter().all(|player| player.player != own));
        if let Some(breaker) =
            self.breaker.as_mut().filter(|_| is_missing || room.status != self.room.status)
        {
            match breaker.game.refresh() {
                Err(CliError::Gone(_)) => {
                    return Err(CliError::Fatal("you are no longer in this room".into()));
                }
                refreshed => refreshed?,
            }
        }
        self.room = room;
        Ok(())
    }

    fn tell_standings(
        &mut self,
        terminal: &mut Terminal,
        is_new_stage: bool,
    ) -> Result<(), CliError> {
        let summary = standings::summary(&self.room, self.number);
        let is_due =
            |(told, at): &(String, Instant)| *told != summary && at.elapsed() >= BETWEEN_SUMMARIES;
        if self.room.status != RoomStatus::Finished && self.told_summary.as_ref().is_none_or(is_due)
        {
            terminal.say(&summary);
            self.told_summary = Some((summary, Instant::now()));
        } else if self.room.status == RoomStatus::Finished && is_new_stage {
            let secret = read::secret(&terminal.rules, self.room.secret.as_deref())?;
            let code = secret.map(|secret| format!(" The code was {}.", terminal.code(secret)));
            terminal.say(&format!("The room has finished.{}", code.unwrap_or_default()));
            terminal.say(&standings::table(&self.room, self.number));
        }
        Ok(())
    }

    fn go_to_next_round(&mut self, terminal: &mut Terminal, room: Room) -> Result<(), CliError> {
        if let Some(token) = &self.host_token {
            keep_seat(
                terminal,
                &entry::host_seat(&self.server, room.id),
                self.player.name.as_deref(),
                token,
            );
        }
        terminal.say(&format!("The next round: {}", self.server.invitation("room", room.id)));
        let own = self.room.players.iter().find(|player| Some(player.player) == self.number);
        let name = self.player.name.clone().or_else(|| own?.name.clone());
        let player = Player { name, ..self.player.clone() };
        let kept = self.token.clone().filter(|_| room.previous_room_id == Some(self.room.id));
        let seats = entry::seats(&self.server, room.id);
        let token = kept.or_else(|| seats.named(player.name.as_deref()));
        let (room, place) = entry::enter(terminal, &self.server, &player, room, token)?;
        let next = Self::new(&self.server, &player, room, place, self.host_token.clone())?;
        *self = Self { skips_lobby: self.skips_lobby, ..next };
        self.narrate(terminal)
    }

    fn open_next_round(&self) -> Result<Room, CliError> {
        let request = api::NextRound { secret: None, keep_players: Some(true) };
        let api::HostedRoom { room, .. }: api::HostedRoom =
            self.host()?.post(&format!("rooms/{}/next", self.room.id), request)?;
        if self.skips_lobby && room.status == RoomStatus::Waiting {
            return self.host()?.post(&format!("rooms/{}/start", room.id), NoFields {});
        }
        Ok(room)
    }

    fn host(&self) -> Result<Server, CliError> {
        Ok(self.server.with_token(self.host_token()?))
    }

    fn host_token(&self) -> Result<&str, CliError> {
        self.host_token.as_deref().ok_or(CliError::refusal("That is for the host."))
    }

    /// An event has only the first hundred players.
    fn whole_room(&self) -> Result<Room, CliError> {
        self.server.get(&format!("rooms/{}", self.room.id))
    }
}

impl Scene for Round {
    fn narrate(&mut self, terminal: &mut Terminal) -> Result<(), CliError> {
        if self.has_left {
            terminal.say("You have left the room.");
            return Ok(());
        }
        if let Some(room) = latest(terminal, &mut self.feed)? {
            self.take(room)?;
        }
        let was = self.told_status.replace(self.room.status);
        if self.room.status == RoomStatus::Playing && was != self.told_status {
            if was.is_some() {
                terminal.say("The room has started.");
            }
            self.time_left().flatten().inspect(|&left| announce_clock(terminal, left));
        }
        if let Some(breaker) = &mut self.breaker {
            breaker.narrate(terminal)?;
        }
        self.tell_standings(terminal, was != self.told_status)?;
        if self.stance() == Stance::Over && self.room.next_room_id != self.deleted_round {
            match entry::round_after(&self.server, &self.room)? {
                Some(next) => return self.go_to_next_round(terminal, next),
                None => self.deleted_round = self.room.next_room_id,
            }
        }
        Ok(())
    }

    fn stance(&self) -> Stance {
        let (own, is_host) = (self.breaker.as_ref().map(Scene::stance), self.host_token.is_some());
        match (self.room.status, own) {
            _ if self.has_left => Stance::Done,
            (RoomStatus::Finished, None) if !is_host => Stance::Done,
            (RoomStatus::Finished, _) => Stance::Over,
            (_, None) if !is_host => Stance::Watching,
            (RoomStatus::Waiting, _) if is_host => {
                Stance::Idle("Type start when everybody is here.")
            }
            (RoomStatus::Waiting, _) => Stance::Waiting("The host has not started the room yet."),
            (_, Some(guessing @ Stance::Guessing(_))) => guessing,
            _ => Stance::Idle("You have no guesses to make in this round."),
        }
    }

    fn reminder(&self) -> String {
        commands::reminder(&self.room, self.stance(), self.host_token.is_some())
    }

    fn commands(&self) -> Vec<Command> {
        let own = self.breaker.as_ref().map(Scene::stance);
        commands::available(&self.room, own, self.host_token.is_some())
    }

    fn show_board(&self, terminal: &mut Terminal) -> Result<(), CliError> {
        self.breaker.iter().try_for_each(|breaker| breaker.show_board(terminal))?;
        terminal.say(&standings::summary(&self.room, self.number));
        Ok(())
    }

    fn has_scored(&self, guess: Code) -> bool {
        self.breaker.as_ref().is_some_and(|breaker| breaker.has_scored(guess))
    }

    fn guess(&mut self, guess: Code) -> Result<(), CliError> {
        self.breaker.as_mut().map_or(Ok(()), |breaker| breaker.guess(guess))
    }

    fn resign(&mut self) -> Result<(), CliError> {
        let Some(breaker) = &mut self.breaker else { return Ok(()) };
        if self.room.status != RoomStatus::Waiting {
            return breaker.resign();
        }
        breaker.game.delete().map(|()| self.has_left = true)
    }

    fn obey(&mut self, terminal: &mut Terminal, command: &str) -> Result<bool, CliError> {
        let (verb, rest) = command.split_once(char::is_whitespace).unwrap_or((command, ""));
        match (verb, rest.trim()) {
            ("standings", "") => terminal.say(&standings::table(&self.whole_room()?, self.number)),
            ("start" | "close" | "lock" | "unlock", "") => {
                self.take(
                    self.host()?.post(&format!("rooms/{}/{verb}", self.room.id), NoFields {})?,
                )?;
                if verb.ends_with("lock") {
                    terminal.say(if verb == "lock" {
                        "The door is shut."
                    } else {
                        "The door is open."
                    });
                }
            }
            ("rename", typed) => players::rename(&self.host()?, &self.whole_room()?, typed)?,
            ("remove", typed) => {
                players::remove(terminal, &self.host()?, &self.whole_room()?, typed)?
            }
            ("handover", typed) => {
                players::hand_over(terminal, &self.host()?, &self.whole_room()?, typed)?
            }
            ("hostlink", "") => {
                let link = self.server.invitation("room", self.room.id)
                    + &api::access_path("host", self.host_token()?);
                terminal.say(&format!("Whoever opens this link is the host: {link}"));
            }
            ("again", "") if self.room.status != RoomStatus::Finished => {
                terminal.say("That is for after the round.");
            }
            ("next" | "again", "") => self.go_to_next_round(terminal, self.open_next_round()?)?,
            _ => {
                return self
                    .breaker
                    .as_mut()
                    .map_or(Ok(false), |breaker| breaker.obey(terminal, command));
            }
        }
        Ok(true)
    }

    fn time_left(&self) -> Option<Option<Duration>> {
        let deadline = self.room.deadline.filter(|_| self.room.status == RoomStatus::Playing);
        self.room.time_limit.map(|_| deadline.map(|deadline| self.server.time_until(deadline)))
    }

    fn way_back(&self) -> Option<String> {
        match (&self.breaker, self.number) {
            (Some(breaker), None) => breaker.game.link(),
            _ if self.stance() == Stance::Watching => None,
            _ => Some(self.server.link("room", self.room.id)),
        }
    }
}
