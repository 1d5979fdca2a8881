//! A day's code. Each day and board has one try, as on the page.

use jiff::civil::Date;
use serde_json::json;

use crate::api::{self, GameStatus};
use crate::cli::CliError;
use crate::cli::client::{Seats, Server, read};
use crate::game::Rules;

/// This user's try at the code of `date`, or of their own today. If they `chose_rules`, an earlier try
/// by other rules is dropped unless it has begun.
pub fn start(
    server: &Server,
    date: Option<Date>,
    rules: &Rules,
    is_puzzle: bool,
    chose_rules: bool,
) -> Result<api::Game, CliError> {
    let date = date.map_or_else(|| server.today(), Ok)?.to_string();
    let seats = Seats::at(server, &name_of_try(&date, rules, is_puzzle));
    let stands = |game: &api::WatchedGame| {
        let has_begun = !game.guesses.is_empty() || game.status != GameStatus::Playing;
        has_begun || !chose_rules || read::rules(&game.rules).is_ok_and(|own| own == *rules)
    };
    match seats.token(None).map(|id| server.get::<api::Game>(&format!("games/{id}"))) {
        Some(Ok(earlier)) if stands(&earlier.state) => return Ok(earlier),
        None | Some(Ok(_) | Err(CliError::Gone(_))) => seats.forget(),
        Some(Err(cause)) => return Err(cause),
    }
    let request =
        api::NewGame { daily: Some(date.into()), puzzle: Some(is_puzzle), ..Default::default() };
    let game: api::Game = server.post_with_rules("games", rules, request)?;
    // Its own link leads back to it too.
    seats.keep(None, &game.id.to_string()).ok();
    Ok(game)
}

/// All that the day's code depends on. Users' files are named after this text, so it must not change.
fn name_of_try(date: &str, rules: &Rules, is_puzzle: bool) -> String {
    let mut board = json!({"length": rules.length(), "colors": rules.colors().len(), "repeats": rules.repeats()});
    if !rules.leading_zero() {
        board["leading_zero"] = false.into();
    }
    json!({"rules": board, "daily": date, "puzzle": is_puzzle}).to_string()
}
