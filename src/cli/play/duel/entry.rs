//! Getting into a duel: as its host, as the other player, or to watch.

use uuid::Uuid;

use super::{Match, ask_secret, story};
use crate::api::{self, Duel, DuelStatus, WrittenCode};
use crate::cli::client::{Seats, Server, new_token, read};
use crate::cli::play::{Player, announce_return, keep_seat};
use crate::cli::terminal::Terminal;
use crate::cli::{CliError, Failure};
use crate::game::{Rules, Strategy};

/// The host may have stepped away while waiting.
const LEAST_FIRST_ROUND: i32 = 120;

pub fn host(
    server: &Server,
    player: &Player,
    rules: Rules,
    computer: Option<Strategy>,
    seconds: Option<i32>,
) -> Result<(), Failure> {
    // Before a code is asked for, in case the server is not there.
    server.get::<api::About>("about")?;
    Terminal::with(rules.clone(), |terminal| {
        terminal.describe_rules();
        let (Some(secret), token) = (ask_secret(terminal), new_token()) else { return Ok(()) };
        let request = api::NewDuel {
            name: player.name.clone(),
            secret: Some(WrittenCode::of(&rules, secret)),
            token: Some(token.clone()),
            key: None,
            seconds_first_round: seconds.map(|seconds| seconds.max(LEAST_FIRST_ROUND)),
            seconds_per_guess: seconds,
            computer: computer.map(Into::into),
        };
        let api::Seat { seat, duel, .. } = server.post_with_rules("duels", &rules, request)?;
        if !server.is_in_process() {
            keep_seat(terminal, &seats(server, duel.id), player.name.as_deref(), &token);
            let purpose = if computer.is_some() { "for watching" } else { "to the other player" };
            terminal
                .say(&format!("Send this link {purpose}: {}", server.invitation("duel", duel.id)));
            server.reach_warning().inspect(|warning| terminal.remark(warning));
        }
        Match::new(server, player, &token, Some(seat), duel)?.play(terminal)
    })
}

/// Returns to this user's seat, or takes the open one, or watches.
pub fn visit(server: &Server, player: &Player, id: Uuid) -> Result<(), Failure> {
    let duel: Duel = server.get(&format!("duels/{id}"))?;
    let (name, seats, rules) =
        (player.name.as_deref(), seats(server, id), read::rules(&duel.rules)?);
    let token = seats
        .token(name)
        .or_else(|| seats.token(None).filter(|_| !duel.open))
        .filter(|_| !player.only_watches);
    let own = token.as_ref().map(|token| own_side(server, id, token)).transpose()?.flatten();
    if let (Some(next), Some(token)) = (duel.rematch_id, &token)
        && matches!(own_side(server, next, token), Ok(Some(_)))
    {
        return visit(server, player, next);
    }
    let joins = own.is_none() && !player.only_watches && duel.status != DuelStatus::Finished;
    if joins && !duel.open {
        return Err("both seats of this duel are taken; to watch it, add --watch".into());
    }
    Terminal::with(rules.clone(), |terminal| {
        terminal.describe_rules();
        if let Some(own) = &own {
            announce_return(terminal, &story::name(own, None), duel.open);
        }
        let token = token.unwrap_or_else(new_token);
        let (seat, duel) = if joins {
            let Some(secret) = ask_secret(terminal) else { return Ok(()) };
            // Kept before it is sent, so that a lost answer cannot lose the seat.
            keep_seat(terminal, &seats, name, &token);
            let secret = Some(WrittenCode::of(&rules, secret));
            let request =
                api::NewPlayer { name: player.name.clone(), secret, token: Some(token.clone()) };
            let api::Seat { seat, duel, .. } =
                server.post(&format!("duels/{id}/players"), request)?;
            (Some(seat), duel)
        } else {
            (own.as_ref().map(|own| own.seat), duel)
        };
        let own_code = read::secret(&rules, own.and_then(|own| own.secret).as_deref())?;
        Match { own_code, ..Match::new(server, player, &token, seat, duel)? }.play(terminal)
    })
}

pub fn seats(server: &Server, id: Uuid) -> Seats {
    Seats::at(server, &format!("duels/{id}"))
}

/// `None` if the join that the token was made for never arrived.
fn own_side(server: &Server, id: Uuid, token: &str) -> Result<Option<api::Player>, CliError> {
    match server.with_token(token).get(&format!("duels/{id}")) {
        Ok(Duel { seat, players, .. }) => {
            Ok(players.into_iter().find(|own| Some(own.seat) == seat))
        }
        Err(CliError::Stranger) => Ok(None),
        Err(cause) => Err(cause),
    }
}
