//! Tells a duel as it goes, to one of its players or to a watcher.

use crate::api::{Duel, DuelReason, DuelStatus, Player};
use crate::cli::CliError;
use crate::cli::client::read;
use crate::cli::terminal::Terminal;
use crate::text::{escape_controls, excerpt};

/// Tells what `now` has that `told` had not. `seat` is the listener's.
pub fn tell(
    terminal: &mut Terminal,
    told: Option<&Duel>,
    now: &Duel,
    seat: Option<usize>,
) -> Result<(), CliError> {
    let (name, was) = (|player| name(player, seat), told.map(|told| told.status));
    if now.status == DuelStatus::Waiting && was.is_none() {
        terminal.say("Waiting for the other player.");
    }
    if let ([first, second], None | Some(DuelStatus::Waiting)) = (&now.players[..], was) {
        terminal.say(&format!("The duel is on: {} against {}.", name(first), name(second)));
    }
    let rounds = now.players.iter().map(|player| player.guesses.len()).max().unwrap_or(0);
    for (round, player) in
        (0..rounds).flat_map(|round| now.players.iter().map(move |player| (round, player)))
    {
        let before =
            told.and_then(|told| at(told, player.seat)).map_or(0, |player| player.guesses.len());
        if let Some(row) = player.guesses.get(round).filter(|_| round >= before) {
            let row = terminal.row(read::turn(&terminal.rules, &row.guess, &row.score)?);
            terminal.say(&format!("Round {}, {}: {row}", round + 1, name(player)));
        }
    }
    if now.status == DuelStatus::Finished && was != Some(DuelStatus::Finished) {
        terminal.say(&verdict(now, seat));
        for player in &now.players {
            if let Some(secret) = read::secret(&terminal.rules, player.secret.as_deref())? {
                let whose = if Some(player.seat) == seat {
                    "Your code".into()
                } else {
                    format!("The code of {}", name(player))
                };
                terminal.say(&format!("{whose} was {}.", terminal.code(secret)));
            }
        }
    }
    if now.rematch_id.is_some()
        && told.is_none_or(|told| told.rematch_id.is_none())
        && seat.is_some()
    {
        terminal.say("A rematch is on offer. Type rematch to play it.");
    }
    Ok(())
}

pub fn at(duel: &Duel, seat: usize) -> Option<&Player> {
    duel.players.iter().find(|player| player.seat == seat)
}

pub fn name(player: &Player, listener: Option<usize>) -> String {
    match (&player.computer, player.name.as_deref().filter(|name| !name.trim().is_empty())) {
        _ if Some(player.seat) == listener => "you".into(),
        (Some(_), _) => "the computer".into(),
        (None, Some(name)) => escape_controls(&excerpt(name)),
        (None, None) => format!("player {}", player.seat.saturating_add(1)),
    }
}

fn verdict(duel: &Duel, seat: Option<usize>) -> String {
    let winner = duel.winner_seat.and_then(|winner| at(duel, winner));
    let result = match winner {
        None => "It is a draw.".into(),
        Some(winner) if Some(winner.seat) == seat => "You win!".into(),
        Some(_) if seat.is_some() => "You lose!".into(),
        Some(winner) => format!("The winner is {}.", name(winner, None)),
    };
    let cause = match (duel.reason, winner) {
        (Some(DuelReason::Cancelled), _) => return "The duel was called off.".into(),
        (Some(DuelReason::Cracked), Some(_)) => "A code has fallen.",
        (Some(DuelReason::Cracked), None) => "Both codes have fallen.",
        (Some(DuelReason::OutOfGuesses), _) => "Neither code has fallen.",
        (Some(DuelReason::Timeout), _) => "Time ran out.",
        (Some(DuelReason::Resigned), _) if seat.is_some() && seat != duel.winner_seat => {
            "You gave up."
        }
        (Some(DuelReason::Resigned), _) if seat.is_some() => "The other player gave up.",
        (Some(DuelReason::Resigned), _) => "One player gave up.",
        (None | Some(DuelReason::Unknown), _) => "The duel is over.",
    };
    format!("{cause} {result}")
}
