//! What the scores say.

use axum::extract::State;
use utoipa_axum::routes;

use super::{AppState, Reply, Routes};
use crate::api::{self, GamePositionRequest, PositionRequest, Problem};
use crate::http::api_key::KeyIfPrivate;
use crate::http::rate_limit::RateLimited;
use crate::http::reply::json;
use crate::http::request::{Fields, GameId, WithRules, read_optional_code, read_turns, within};
use crate::http::view;

const MOST_LISTED: u32 = 1000;

pub fn routes() -> Routes {
    Routes::default().routes(routes!(game_position)).routes(routes!(position))
}

fn read_limit(sent: Option<i32>) -> Result<usize, Problem> {
    Ok(within(sent, 0..=MOST_LISTED, "limit")?.unwrap_or(0) as usize)
}

/// See what some scores say
///
/// Safe to repeat.
#[utoipa::path(post, path = "/position", tag = "Solver", request_body = Option<PositionRequest>, responses(
    (status = 200, description = "The position.", body = api::Position),
    (status = 422, description = "`contradiction` with `turn` and `suspects`, `too_complex`, `invalid_request`, `invalid_rules`, or an error in a guess."),
    (status = 429, description = "`rate_limited`."),
))]
pub async fn position(
    State(app): AppState,
    _: KeyIfPrivate,
    RateLimited(caller): RateLimited,
    WithRules(rules, request): WithRules<PositionRequest>,
) -> Reply {
    let rules = rules.build()?;
    let (turns, limit) = (read_turns(request.guesses, &rules)?, read_limit(request.limit)?);
    let guess = read_optional_code(request.guess, "guess")?;
    let weighed =
        app.service.position(&caller, rules.clone(), turns.clone(), limit, guess.as_ref()).await?;
    Ok(json(&view::position(&rules, &[], &turns, &weighed)))
}

/// See what a game's scores say
///
/// It counts in `hints_used`, as a hint in this position does.
///
/// Safe to repeat until the next guess, after which it counts again.
#[utoipa::path(post, path = "/games/{id}/position", tag = "Games", request_body = Option<GamePositionRequest>, responses(
    (status = 200, description = "The position.", body = api::Position),
    (status = 409, description = "`game_over`, `room_not_started` or `hints_off`."),
    (status = 422, description = "`invalid_request`, an error in `guess`, or `too_complex` if the search ran out of its budget."),
    (status = 429, description = "`rate_limited`."),
))]
pub async fn game_position(
    State(app): AppState,
    RateLimited(caller): RateLimited,
    GameId(id): GameId,
    Fields(GamePositionRequest { limit, guess }): Fields<GamePositionRequest>,
) -> Reply {
    let guess = read_optional_code(guess, "guess")?;
    let (game, weighed) =
        app.service.position_in_game(&caller, id, read_limit(limit)?, guess.as_ref()).await?;
    Ok(json(&view::position(game.rules(), game.clues(), game.turns(), &weighed)))
}
