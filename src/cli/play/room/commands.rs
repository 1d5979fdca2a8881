//! What a person in a room can type, at each stage.

use crate::api::{Room, RoomStatus};
use crate::cli::play::breaker::HINT;
use crate::cli::play::scene::{ANALYSIS, RESIGN, Stance};
use crate::cli::terminal::Command;

/// `own` is the stance of the person's own game, if they have one.
pub fn available(room: &Room, own: Option<Stance>, is_host: bool) -> Vec<Command> {
    let is_in_play = own.is_some_and(|own| own != Stance::Over);
    let is_running = is_host && room.status != RoomStatus::Finished;
    let all = [
        (is_in_play && room.status == RoomStatus::Playing && room.hints, HINT),
        (is_in_play, RESIGN),
        (own == Some(Stance::Over), ANALYSIS),
        (true, ("standings", "Lists all the players.")),
        (is_host && room.status == RoomStatus::Waiting, ("start", "Starts the round.")),
        (is_running && room.open, ("lock", "Shuts the door to newcomers.")),
        (is_running && !room.open, ("unlock", "Opens the door.")),
        (is_host, ("rename WHO NAME", "Renames a player, given by name or as #3.")),
        (is_host, ("remove WHO", "Removes a player.")),
        (is_host, ("handover WHO", "Gives a link that moves a player's seat to another device.")),
        (is_host, ("hostlink", "Gives a link with which you can host from another device.")),
        (is_running, ("close", "Ends the round for everybody.")),
        (is_host && !is_running, ("next", "Opens another round, with the same players.")),
    ];
    all.into_iter().filter_map(|(works, command)| works.then_some(command)).collect()
}

pub fn reminder(room: &Room, stance: Stance, is_host: bool) -> String {
    let hint = if room.hints { "hint, " } else { "" };
    let guessing =
        format!("Type a guess as names, short forms or emoji. Also: {hint}standings, quit, help.");
    match (stance, is_host) {
        (Stance::Watching, _) => "You are watching this room.",
        (Stance::Over, true) => {
            "Type next for another round, or analysis, or press Enter to leave."
        }
        (Stance::Over, false) => {
            "Stay for any next round, or type analysis, or press Enter to leave."
        }
        (_, true) if room.status == RoomStatus::Waiting => {
            "Type start when everybody is here, or help for the host's commands."
        }
        (Stance::Idle(_), true) => {
            "Type close to finish the room, or help for the host's commands."
        }
        (_, true) => return guessing + " Type close to finish the room.",
        (_, false) => &guessing,
    }
    .into()
}
