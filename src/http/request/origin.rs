//! Where a new game's or room's rules and secret come from.

use jiff::civil::Date;
use serde_json::Value;
use uuid::Uuid;

use super::decode::as_bool;
use super::{Creator, LONGEST_CLOCK, read_name, read_optional_code, within};
use crate::api::{ErrorReason, NewGame, NewRoom, Problem};
use crate::game::room::{MAX_PLAYERS, Settings};
use crate::game::secret::MAX_SEED_BYTES;
use crate::game::{PartialRules, Rules};
use crate::service::{Origin, RoomPlan};

const USUAL_PLAYERS: u16 = 100;

pub fn game_origin(layer: PartialRules, request: NewGame) -> Result<Origin, Problem> {
    let (secret, from) = (read_optional_code(request.secret, "secret")?, request.from);
    let seed = request.seed.filter(|seed| !seed.trim().is_empty());
    let daily = request.daily.filter(|daily| as_bool(daily) != Some(false));
    let (is_evasive, is_puzzle) = (request.evasive == Some(true), request.puzzle == Some(true));
    if is_puzzle && is_evasive {
        let detail = "A puzzle's clues fix its secret, so it cannot be evasive. Send one of them.";
        return Err(Problem::conflict("puzzle", "evasive", detail));
    }
    let choices = [
        ("secret", secret.is_some()),
        ("seed", seed.is_some()),
        ("daily", daily.is_some()),
        ("from", from.is_some()),
        ("evasive", is_evasive),
    ];
    let mut chosen = choices.into_iter().filter_map(|(name, chosen)| chosen.then_some(name));
    if let (Some(first), Some(second)) = (chosen.next(), chosen.next()) {
        let detail = format!("'{first}' and '{second}' each decide the secret. Send one of them.");
        return Err(Problem::conflict(second, first, detail));
    }
    if let Some(id) = from {
        return copy_of(&id, &[("rules", !layer.is_empty()), ("puzzle", is_puzzle)]);
    }
    let rules = game_rules(layer, is_puzzle)?;
    Ok(match (seed, daily) {
        (Some(seed), _) if seed.len() > MAX_SEED_BYTES => {
            let detail = "'seed' is longer than 256 bytes. Shorten it.";
            let problem = Problem::invalid("seed", ErrorReason::WrongSize, detail);
            return Err(problem.within(0..=MAX_SEED_BYTES).actual(seed.len()));
        }
        (Some(seed), _) => Origin::Seeded(rules, seed),
        (_, Some(today)) if as_bool(&today).is_some() => Origin::Daily(rules, None),
        (_, Some(date)) => Origin::Daily(rules, Some(read_date(&date)?)),
        _ if is_evasive => Origin::Evasive(rules),
        _ => Origin::chosen_or_random(rules, secret),
    })
}

pub fn room_plan(
    layer: PartialRules,
    request: NewRoom,
) -> Result<(Origin, RoomPlan, Creator), Problem> {
    let (secret, is_puzzle) =
        (read_optional_code(request.secret, "secret")?, request.puzzle == Some(true));
    let max_players = within(request.max_players, 1..=MAX_PLAYERS.into(), "max_players")?;
    let settings = Settings {
        title: read_name(request.title, "title")?,
        host_name: read_name(request.name, "name")?,
        lobby: request.lobby.unwrap_or(false),
        late_joins: request.late_joins.unwrap_or(true),
        time_limit: within(request.time_limit, LONGEST_CLOCK, "time_limit")?,
        max_players: max_players.map_or(USUAL_PLAYERS, |most| most as u16),
        hints: request.hints.unwrap_or(false),
        reveal: request.reveal.map(Into::into).unwrap_or_default(),
        host_sees: request.host_sees == Some(true) || secret.is_some() || request.from.is_some(),
        own_codes: request.own_codes.unwrap_or(false),
        invite_only: request.invite_only.unwrap_or(false),
    };
    let for_all =
        [("secret", secret.is_some()), ("from", request.from.is_some()), ("puzzle", is_puzzle)];
    if let Some((other, _)) = for_all.iter().find(|(_, is_given)| *is_given && settings.own_codes) {
        let detail = format!("'{other}' gives everyone the same code. Send it, or 'own_codes'.");
        return Err(Problem::conflict("own_codes", other, detail));
    }
    if !settings.late_joins && !settings.lobby {
        let detail =
            "Without a lobby every join is late, so nobody could play. Add \"lobby\":true.";
        return Err(Problem::conflict("late_joins", "lobby", detail));
    }
    let others =
        [("secret", secret.is_some()), ("puzzle", is_puzzle), ("rules", !layer.is_empty())];
    let origin = match request.from {
        Some(id) => copy_of(&id, &others)?,
        None => Origin::chosen_or_random(game_rules(layer, is_puzzle)?, secret),
    };
    let plan = RoomPlan { settings, is_puzzle, has_pin: request.pin.unwrap_or(false) };
    Ok((origin, plan, Creator::read(request.key, request.token)?))
}

/// A puzzle has fewer guesses unless told otherwise.
fn game_rules(layer: PartialRules, is_puzzle: bool) -> Result<Rules, Problem> {
    let rules = if is_puzzle { layer.for_puzzle() } else { layer }.build()?;
    if is_puzzle && rules.hard() {
        let detail = "In hard mode a puzzle would take no guess but its answer. Send one of them.";
        return Err(Problem::conflict("puzzle", "hard", detail));
    }
    Ok(rules)
}

/// The game that `from` names. None of `others` may be given beside it.
fn copy_of(id: &str, others: &[(&str, bool)]) -> Result<Origin, Problem> {
    if let Some((other, _)) = others.iter().find(|(_, is_given)| *is_given) {
        let detail = format!("'from' copies that game's {other}. Send it without {other}.");
        return Err(Problem::conflict("from", other, detail));
    }
    // A malformed id names no game, which matters only if there is one to create.
    Ok(Origin::Copied(Uuid::try_parse(id).unwrap_or_default()))
}

/// Only the plain form: a date with a time or a zone would leave the day in doubt.
fn read_date(sent: &Value) -> Result<Date, Problem> {
    let date = sent.as_str().and_then(|text| {
        text.parse::<Date>().ok().filter(|date| date.year() > 0 && date.to_string() == text)
    });
    let detail = "'daily' must be true, or a date such as \"2026-03-01\".";
    date.ok_or_else(|| Problem::invalid("daily", ErrorReason::BadFormat, detail))
}
