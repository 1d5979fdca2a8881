//! The host's commands about one player: `rename WHO NAME`, `remove WHO` and `handover WHO`.

use super::standings::name;
use crate::api::{NewName, NewToken, Room, Standing, access_path};
use crate::cli::CliError;
use crate::cli::client::{Server, new_token};
use crate::cli::terminal::Terminal;
use crate::text::counted;

/// `host` has the host's token.
pub fn rename(host: &Server, room: &Room, typed: &str) -> Result<(), CliError> {
    let (player, new) = named_in(room, typed)?;
    if new.is_empty() {
        return Err(CliError::refusal("Add the new name, as in: rename #3 Dana"));
    }
    let path = format!("rooms/{}/players/{}/name", room.id, player.player);
    host.post::<Standing>(&path, NewName { name: new.into() }).map(drop)
}

pub fn remove(
    terminal: &mut Terminal,
    host: &Server,
    room: &Room,
    typed: &str,
) -> Result<(), CliError> {
    let (player, "") = named_in(room, typed)? else { return Err(which(room)) };
    let at_stake = match player.total_points {
        0 => String::new(),
        points => format!(", with their {}", counted(points as usize, "point")),
    };
    if terminal.agrees(&format!("Remove {} from the room{at_stake}?", name(room, player, None))) {
        host.delete(&format!("rooms/{}/players/{}", room.id, player.player))?;
    }
    Ok(())
}

pub fn hand_over(
    terminal: &mut Terminal,
    host: &Server,
    room: &Room,
    typed: &str,
) -> Result<(), CliError> {
    let (player, "") = named_in(room, typed)? else { return Err(which(room)) };
    let (path, token) = (format!("rooms/{}/players/{}/token", room.id, player.player), new_token());
    let link = host.invitation("room", room.id) + &access_path("seat", &token);
    host.post::<Standing>(&path, NewToken { token })?;
    terminal.say(&format!("The seat of {} now opens only with: {link}", name(room, player, None)));
    Ok(())
}

/// The player whose number or name, as it is shown, `typed` starts with, and the rest.
fn named_in<'a>(room: &'a Room, typed: &'a str) -> Result<(&'a Standing, &'a str), CliError> {
    let after = |label: String| {
        let (start, rest) = typed.split_at_checked(label.len())?;
        let is_whole = rest.chars().next().is_none_or(char::is_whitespace);
        (is_whole && start.to_lowercase() == label.to_lowercase()).then(|| rest.trim())
    };
    // Numbers first, since a player can call themselves "#1".
    let by_number = |player: &'a Standing| Some((player, after(number(player))?));
    let by_name = |player: &'a Standing| Some((player, after(name(room, player, None))?));
    let longest_name =
        || room.players.iter().filter_map(by_name).min_by_key(|(_, rest)| rest.len());
    room.players.iter().find_map(by_number).or_else(longest_name).ok_or_else(|| which(room))
}

fn which(room: &Room) -> CliError {
    let all = room
        .players
        .iter()
        .map(|player| format!("{} {}", number(player), name(room, player, None)));
    CliError::Refused(format!(
        "Give a player's name or number: {}",
        all.collect::<Vec<_>>().join(", ")
    ))
}

fn number(player: &Standing) -> String {
    format!("#{}", player.player)
}
