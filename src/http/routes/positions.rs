//! What the scores say.

use axum::extract::State;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{AppState, Reply, Routes};
use crate::http::api_key::KeyIfPrivate;
use crate::http::problem::Problem;
use crate::http::rate_limit::RateLimited;
use crate::http::reply::json;
use crate::http::request::{
    CodeInput, GameId, Object, Payload, RuleFields, ScoredGuess, Whole, layered, read_turns,
    with_rule_fields,
};
use crate::http::view::PositionView;

const MOST_LISTED: usize = 1000;

pub fn routes() -> Routes {
    Routes::default().routes(routes!(game_position)).routes(routes!(position))
}

with_rule_fields! {
    /// Rules, and the turns so far. A game's `rules` and `guesses` can be sent as they are.
    #[schema(examples(json!({"guesses": [{"guess": "red red blue blue", "bul": 0, "pgia": 0}], "limit": 1, "guess": "red green purple pink"})))]
    struct PositionRequest<'a> {
        #[schema(value_type = Option<RuleFields>)]
        rules: Option<Object<RuleFields>>,
        #[serde(borrow)]
        #[schema(value_type = Option<Vec<ScoredGuess>>)]
        guesses: Option<Vec<Object<ScoredGuess<'a>>>>,
        /// How many of the codes that fit to list. None unless given.
        #[schema(value_type = Option<u16>, maximum = 1000)]
        limit: Option<Whole>,
        /// A guess to weigh.
        #[serde(borrow)]
        #[schema(value_type = Option<CodeInput>)]
        guess: Option<CodeInput<'a>>,
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct GamePositionRequest<'a> {
    /// How many of the codes that fit to list. None unless given.
    #[schema(value_type = Option<u16>, maximum = 1000)]
    limit: Option<Whole>,
    /// A guess to weigh. It is not played.
    #[serde(borrow)]
    #[schema(value_type = Option<CodeInput>)]
    guess: Option<CodeInput<'a>>,
}

fn read_limit(sent: Option<Whole>) -> Result<usize, Problem> {
    let limit = Some(sent.map_or(0, Whole::count)).filter(|&limit| limit <= MOST_LISTED);
    limit.ok_or_else(|| {
        Problem::out_of_range("limit", 0..=MOST_LISTED, "'limit' must be from 0 to 1000.")
    })
}

/// See what some scores say
///
/// Safe to repeat.
#[utoipa::path(post, path = "/position", tag = "Solver", request_body = Option<PositionRequest>, responses(
    (status = 200, description = "The position.", body = PositionView),
    (status = 422, description = "`contradiction` with `turn` and `suspects`, `too_complex`, `invalid_request`, `invalid_rules`, or an error in a guess."),
    (status = 429, description = "`rate_limited`."),
))]
pub async fn position(
    State(app): AppState,
    _: KeyIfPrivate,
    RateLimited(caller): RateLimited,
    payload: Payload,
) -> Reply {
    let request: PositionRequest<'_> = payload.object()?;
    let rules = layered(request.flat_rules(), request.rules.as_ref()).build()?;
    let (turns, limit) = (read_turns(request.guesses, &rules)?, read_limit(request.limit)?);
    let guess = request.guess.map(|guess| guess.0);
    let weighed =
        app.service.position(&caller, rules.clone(), turns.clone(), limit, guess.as_ref()).await?;
    Ok(json(&PositionView::of(&rules, &[], &turns, &weighed)))
}

/// See what a game's scores say
///
/// It counts in `hints_used`, as a hint in this position does.
///
/// Safe to repeat until the next guess, after which it counts again.
#[utoipa::path(post, path = "/games/{id}/position", tag = "Games", request_body = Option<GamePositionRequest>, responses(
    (status = 200, description = "The position.", body = PositionView),
    (status = 409, description = "`game_over`, `room_not_started` or `hints_off`."),
    (status = 422, description = "`invalid_request`, an error in `guess`, or `too_complex` if the search ran out of its budget."),
    (status = 429, description = "`rate_limited`."),
))]
pub async fn game_position(
    State(app): AppState,
    RateLimited(caller): RateLimited,
    GameId(id): GameId,
    payload: Payload,
) -> Reply {
    let GamePositionRequest { limit, guess } = payload.object()?;
    let guess = guess.map(|guess| guess.0);
    let (game, weighed) =
        app.service.position_in_game(&caller, id, read_limit(limit)?, guess.as_ref()).await?;
    Ok(json(&PositionView::of(game.rules(), game.clues(), game.turns(), &weighed)))
}
