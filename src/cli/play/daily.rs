//! A day's code. Each day and board has one try, as on the page.

use jiff::civil::Date;
use serde_json::{Value, json};

use crate::cli::Setback;
use crate::cli::client::{Seats, Server, Shape, wire};
use crate::game::Rules;

/// This user's try at the code of `date`, or of their own today. One without a guess gives way to
/// other `rules`, if those were chosen.
pub fn start(
    server: &Server,
    date: Option<Date>,
    (length, colors, repeats, leading_zero): Shape,
    is_puzzle: bool,
    rules: Option<&Rules>,
) -> Result<wire::Game, Setback> {
    let date = date.map_or_else(|| server.today(), Ok)?;
    let mut day = json!({
        "rules": {"length": length, "colors": colors, "repeats": repeats},
        "daily": date.to_string(),
        "puzzle": is_puzzle,
    });
    if !leading_zero {
        day["rules"]["leading_zero"] = false.into();
    }
    let mut request = day.clone();
    rules.inspect(|rules| request["rules"] = wire::rules(rules));
    start_once(server, &day, &request, |game| {
        let is_begun = !game.guesses.is_empty() || game.status != wire::Status::Playing;
        is_begun || rules.is_none_or(|rules| *rules == game.rules)
    })
}

/// The game that this user started as `name` before, if it `stands`, or else a new one.
pub fn start_once(
    server: &Server,
    name: &Value,
    request: &Value,
    stands: impl Fn(&wire::Game) -> bool,
) -> Result<wire::Game, Setback> {
    let seats = Seats::at(server, &name.to_string());
    match seats.token(None).map(|id| server.get(&format!("games/{id}"))) {
        Some(Ok(earlier)) if stands(&earlier) => return Ok(earlier),
        None | Some(Ok(_) | Err(Setback::Gone(_))) => seats.forget(),
        Some(Err(cause)) => return Err(cause),
    }
    let game: wire::Game = server.post("games", request)?;
    // Its own link leads back to it too.
    seats.keep(None, &game.id.to_string()).ok();
    Ok(game)
}
