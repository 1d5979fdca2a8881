//! A room's standings in words.

use std::cmp::Reverse;

use crate::api::{GameStatus, Room, RoomStatus, Standing};
use crate::text::{counted, escape_controls, shorten};

const LEADERS: usize = 4;
const LATEST_ARRIVALS: usize = 8;
const NAME_CHARS: usize = 24;

/// One line: the lobby, or the leaders and the player `own`.
pub fn summary(room: &Room, own: Option<u16>) -> String {
    let (heading, separator, shown): (_, _, Vec<_>) = if room.status == RoomStatus::Waiting {
        let latest = &room.players[room.players.len().saturating_sub(LATEST_ARRIVALS)..];
        ("In the lobby", ", ", latest.iter().map(|player| name(room, player, own)).collect())
    } else {
        let shown = in_order(room).into_iter().enumerate();
        let shown = shown.filter(|&(place, player)| place < LEADERS || Some(player.player) == own);
        ("Standings", " | ", shown.map(|(_, player)| entry(room, player, own)).collect())
    };
    match room.player_count.saturating_sub(shown.len()) {
        _ if shown.is_empty() => "Nobody has joined yet.".into(),
        0 => format!("{heading}: {}", shown.join(separator)),
        more => format!("{heading}: {}{separator}{more} more", shown.join(separator)),
    }
}

/// A line for each player.
pub fn table(room: &Room, own: Option<u16>) -> String {
    let line = |player: &Standing| match player.seconds_taken.filter(|_| player.rank.is_some()) {
        Some(seconds) => format!("\n  {}, {seconds:.1} s", entry(room, player, own)),
        None => format!("\n  {}", entry(room, player, own)),
    };
    let lines: String = in_order(room).into_iter().map(line).collect();
    format!("Standings of {}:{lines}{}", counted(room.player_count, "player"), totals(room, own))
}

/// From the second round of a series on.
fn totals(room: &Room, own: Option<u16>) -> String {
    let round @ 2.. = room.round else { return String::new() };
    let mut players: Vec<_> = room.players.iter().collect();
    players.sort_by_key(|player| player.total_rank);
    let line = |player: &Standing| {
        let points = counted(player.total_points as usize, "point");
        format!("\n  {}. {}: {points}", player.total_rank, name(room, player, own))
    };
    format!("\nTotals of {round} rounds:{}", players.into_iter().map(line).collect::<String>())
}

/// Winners by rank, then those in play by how near they are, then the rest.
fn in_order(room: &Room) -> Vec<&Standing> {
    let mut players: Vec<_> = room.players.iter().collect();
    players.sort_by_key(|player| {
        (
            player.rank.unwrap_or(usize::MAX),
            player.status == GameStatus::Lost,
            Reverse(player.best_bul),
        )
    });
    players
}

fn entry(room: &Room, player: &Standing, own: Option<u16>) -> String {
    let (name, guesses) = (name(room, player, own), counted(player.turns, "guess"));
    let hints = if player.hints_used > 0 {
        format!(", {}", counted(player.hints_used.into(), "hint"))
    } else {
        String::new()
    };
    match (player.rank, player.best_bul) {
        (Some(rank), _) => format!("{rank}. {name}: won in {guesses}{hints}"),
        _ if player.status == GameStatus::Lost => format!("{name}: lost after {guesses}{hints}"),
        (_, Some(bul @ 1..)) => format!("{name}: {guesses}, {bul} bul at best{hints}"),
        _ => format!("{name}: {guesses}{hints}"),
    }
}

/// Those who share a name are told apart by their numbers, as the file of results has them.
pub fn name(room: &Room, player: &Standing, own: Option<u16>) -> String {
    let shown = |player: &Standing| {
        let name = player.name.as_deref().map(str::trim).filter(|name| !name.is_empty());
        name.map(|name| shorten(name, NAME_CHARS))
    };
    let name = match shown(player) {
        Some(name)
            if room.players.iter().filter(|other| shown(other).as_ref() == Some(&name)).count()
                > 1 =>
        {
            format!("{} #{}", escape_controls(&name), player.player)
        }
        Some(name) => escape_controls(&name),
        None => format!("player #{}", player.player),
    };
    if Some(player.player) == own { format!("{name} (you)") } else { name }
}
