//! A duel that a server keeps.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use uuid::Uuid;

use super::{Referee, ask_secret, story};
use crate::cli::client::wire::{self, Duel, Names, Status};
use crate::cli::client::{Feed, Seats, Server, new_token};
use crate::cli::play::scene::latest;
use crate::cli::play::{Player, announce_return, keep_seat};
use crate::cli::terminal::Terminal;
use crate::cli::{Failure, Setback};
use crate::game::{Code, Moment, Rules, Strategy};

/// The host may have stepped away while waiting.
const LEAST_FIRST_ROUND: u32 = 120;

struct Remote {
    server: Server,
    token: String,
    name: Option<String>,
    id: Uuid,
    rules: Rules,
    feed: Feed<Duel>,
}

#[derive(Deserialize)]
struct Seated {
    seat: usize,
    duel: Duel,
}

pub fn host(
    server: &Server,
    player: &Player,
    rules: Rules,
    computer: Option<Strategy>,
    seconds: Option<u32>,
) -> Result<(), Failure> {
    // Before a code is asked for, in case the server is not there.
    server.get::<Value>("presets")?;
    Terminal::with(rules.clone(), |terminal| {
        terminal.describe_rules();
        let (Some(secret), token) = (ask_secret(terminal), new_token()) else { return Ok(()) };
        let mut request = json!({
            "rules": wire::rules(&rules), "name": player.name, "secret": Names::of(&rules, secret),
            "token": token, "computer": computer.map(Strategy::name),
        });
        if let Some(seconds) = seconds {
            request["seconds_per_guess"] = seconds.into();
            request["seconds_first_round"] = seconds.max(LEAST_FIRST_ROUND).into();
        }
        let Seated { seat, duel } = server.post("duels", &request)?;
        keep_seat(terminal, &seats(server, duel.id), player.name.as_deref(), &token);
        let purpose = if computer.is_some() { "for watching" } else { "to the other player" };
        terminal.say(&format!("Send this link {purpose}: {}", server.invitation("duel", duel.id)));
        server.reach_warning().inspect(|warning| terminal.remark(warning));
        super::play(terminal, Remote::new(server, player, token, &duel), Some(seat), duel, None)
    })
}

/// Returns to this user's seat, or takes the open one, or watches.
pub fn visit(server: &Server, player: &Player, id: Uuid) -> Result<(), Failure> {
    let duel: Duel = server.get(&format!("duels/{id}"))?;
    let (name, seats) = (player.name.as_deref(), seats(server, id));
    let token = seats
        .token(name)
        .or_else(|| seats.token(None).filter(|_| !duel.open))
        .filter(|_| !player.only_watches);
    let own = token.as_ref().map(|token| seat_of(server, id, token)).transpose()?.flatten();
    let (seat, own_names) = own.unzip();
    let own_code = wire::secret(&duel.rules, own_names.flatten().as_ref())?;
    if let (Some(next), Some(token)) = (duel.rematch_id, &token)
        && matches!(seat_of(server, next, token), Ok(Some(_)))
    {
        return visit(server, player, next);
    }
    let joins = seat.is_none() && !player.only_watches && duel.status != Status::Finished;
    if joins && !duel.open {
        return Err("both seats of this duel are taken; to watch it, add --watch".into());
    }
    Terminal::with(duel.rules.clone(), |terminal| {
        terminal.describe_rules();
        if let Some(own) = seat.and_then(|seat| story::at(&duel, seat)) {
            announce_return(terminal, &story::name(own, None), duel.open);
        }
        let token = token.unwrap_or_else(new_token);
        let (seat, duel) = if joins {
            let Some(secret) = ask_secret(terminal) else { return Ok(()) };
            // Kept before it is sent, so that a lost answer cannot lose the seat.
            keep_seat(terminal, &seats, name, &token);
            let request =
                json!({"name": name, "secret": Names::of(&duel.rules, secret), "token": token});
            let seated: Seated = server.post(&format!("duels/{id}/players"), &request)?;
            (Some(seated.seat), seated.duel)
        } else {
            (seat, duel)
        };
        super::play(terminal, Remote::new(server, player, token, &duel), seat, duel, own_code)
    })
}

fn seats(server: &Server, id: Uuid) -> Seats {
    Seats::at(server, &format!("duels/{id}"))
}

/// The seat and its code. `None` if the join that the token was made for never arrived.
fn seat_of(
    server: &Server,
    id: Uuid,
    token: &str,
) -> Result<Option<(usize, Option<Names>)>, Setback> {
    #[derive(Deserialize)]
    struct Seen {
        seat: usize,
        players: Vec<wire::Duelist>,
    }
    match server.with_token(token).get(&format!("duels/{id}")) {
        Ok(Seen { seat, players }) => {
            let own = players.into_iter().find(|player| player.seat == seat);
            Ok(Some((seat, own.and_then(|own| own.secret))))
        }
        Err(Setback::Stranger) => Ok(None),
        Err(cause) => Err(cause),
    }
}

impl Remote {
    fn new(server: &Server, player: &Player, token: String, duel: &Duel) -> Self {
        Self {
            feed: server.follow(&format!("duels/{}", duel.id)),
            server: server.with_token(&token),
            token,
            name: player.name.clone(),
            id: duel.id,
            rules: duel.rules.clone(),
        }
    }

    fn post<T: serde::de::DeserializeOwned>(
        &self,
        action: &str,
        body: &Value,
    ) -> Result<T, Setback> {
        self.server.post(&format!("duels/{}/{action}", self.id), body)
    }
}

impl Referee for Remote {
    fn guess(&mut self, guess: Code, turn: usize) -> Result<Duel, Setback> {
        #[derive(Deserialize)]
        struct Guessed {
            duel: Duel,
        }
        let request = json!({"guess": Names::of(&self.rules, guess), "turn": turn});
        self.post("guesses", &request).map(|Guessed { duel }| duel)
    }

    fn resign(&mut self, has_started: bool) -> Result<Duel, Setback> {
        match self.post(if has_started { "resign" } else { "cancel" }, &json!({})) {
            Err(Setback::Behind(_)) => self.server.get(&format!("duels/{}", self.id)),
            left => left,
        }
    }

    fn rematch(&mut self, terminal: &mut Terminal, secret: Code) -> Result<Duel, Setback> {
        let Seated { duel, .. } =
            self.post("rematch", &json!({"secret": Names::of(&self.rules, secret)}))?;
        keep_seat(terminal, &seats(&self.server, duel.id), self.name.as_deref(), &self.token);
        (self.id, self.feed) = (duel.id, self.server.follow(&format!("duels/{}", duel.id)));
        Ok(duel)
    }

    fn news(&mut self, terminal: &mut Terminal) -> Result<Option<Duel>, Setback> {
        latest(terminal, &self.feed)
    }

    fn time_until(&self, moment: Moment) -> Duration {
        self.server.time_until(moment)
    }

    fn link(&self) -> Option<String> {
        Some(self.server.link("duel", self.id))
    }
}
