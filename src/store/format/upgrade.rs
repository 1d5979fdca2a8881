//! Brings an older record up to date as it is read. It is written back only when it next changes.

use serde_json::{Value, json};

use super::{FORMAT, Unreadable};

/// The step from each format to the next, from format 1 on. `None` is a corrupt record.
const STEPS: [fn(&mut Value) -> Option<()>; FORMAT as usize - 1] = [from_1, from_2, from_3];

pub fn to_current(bytes: &[u8]) -> Result<Value, Unreadable> {
    let mut record: Value = serde_json::from_slice(bytes).or(Err(Unreadable::Corrupt))?;
    let format = record["format"].as_u64().and_then(|format| u32::try_from(format).ok());
    let format = format.filter(|&format| format > 0).ok_or(Unreadable::Corrupt)?;
    for step in STEPS.get(format as usize - 1..).ok_or(Unreadable::Format(format))? {
        step(&mut record).ok_or(Unreadable::Corrupt)?;
    }
    Ok(record)
}

/// Format 1 spelled out every palette, the built-in ones too, kept no time with a guess, and
/// knew one kind of feedback.
fn from_1(record: &mut Value) -> Option<()> {
    let game_or_duel = record.get_mut("state")?.as_object_mut()?.values_mut().next()?;
    let colors = game_or_duel.pointer_mut("/rules/colors")?;
    *colors = json!({"named": colors.take()});
    game_or_duel["rules"]["feedback"] = "counts".into();
    for path in ["/guesses", "/seats/0/guesses", "/seats/1/guesses"] {
        if let Some(Value::Array(guesses)) = game_or_duel.pointer_mut(path) {
            guesses.iter_mut().for_each(|guess| *guess = json!([guess.take(), null]));
        }
    }
    Some(())
}

/// Format 2 had a flag for a game that was resigned, and one for a door that was shut in any way.
/// A room's fields stood beside `format`, and it had no round number.
fn from_2(record: &mut Value) -> Option<()> {
    for path in ["", "/game", "/state/game"] {
        if let Some(Value::Object(game)) = record.pointer_mut(path)
            && let Some(resigned) = game.remove("resigned")
        {
            game.insert("ending".into(), resigned.as_bool()?.then_some("resigned").into());
        }
    }
    if let Some(shut) = record.as_object_mut()?.remove("shut") {
        let by_start = record["settings"]["late_joins"] == false && !record["started_at"].is_null();
        let door = match shut.as_bool()? {
            false => "open",
            true if by_start => "shut",
            true => "locked",
        };
        (record["door"], record["round"]) = (door.into(), 1.into());
        *record = json!({"format": record.as_object_mut()?.remove("format"), "room": record});
    }
    Some(())
}

/// Format 3 did not say in a room's head whether anyone had guessed. SQLite's upgrade marks the rooms
/// in which nobody has, and all others are kept as if somebody had.
fn from_3(record: &mut Value) -> Option<()> {
    if let Some(room) = record.get_mut("room") {
        room.as_object_mut()?.entry("played").or_insert(true.into());
    }
    Some(())
}
