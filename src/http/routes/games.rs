use axum::extract::State;
use axum::response::Response;
use utoipa_axum::routes;
use uuid::Uuid;

use super::events::{Subscriber, events};
use super::{AppState, Reply, Routes};
use crate::api::{self, GuessRequest, HintRequest, NewGame, NoFields};
use crate::http::PublicUrl;
use crate::http::api_key::KeyIfPrivate;
use crate::http::rate_limit::RateLimited;
use crate::http::reply::{json, json_line, no_content};
use crate::http::request::{Fields, GameId, Guess, WithRules, game_origin, read_key};
use crate::http::view::{self, AsText};
use crate::service::Collection::Games;
use crate::service::{Caller, Created, PlayerGame};
use crate::store::Versioned;

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(create_game))
        .routes(routes!(get_game, delete_game))
        .routes(routes!(guess))
        .routes(routes!(resign_game))
        .routes(routes!(hint))
        .routes(routes!(analyse))
        .routes(routes!(game_events))
}

fn game_reply(id: Uuid, game: &Versioned<PlayerGame>, AsText(text): AsText) -> Response {
    text.map_or_else(|| json(&view::game(id, game)), |text| text.game(id, &game.value))
}

/// Start a game
///
/// Safe to repeat only with a `key`. Without one, each request starts another.
#[utoipa::path(post, path = "/games", tag = "Games", request_body = Option<NewGame>, responses(
    (status = 200, description = "The game that `key` already has, as it is now.", body = api::Game),
    (status = 201, description = "The new game.", body = api::Game, headers(("Location" = String, description = "The game's path."))),
    (status = 404, description = "`game_not_found`: `from` names no game."),
    (status = 409, description = "`game_not_over`: the game in `from` does not show its secret yet."),
    (status = 422, description = "`invalid_request`, `invalid_rules`, an error in `secret`, or `too_complex` for a large evasive game or puzzle."),
    (status = 429, description = "`rate_limited`."),
))]
pub async fn create_game(
    State(app): AppState,
    _: KeyIfPrivate,
    RateLimited(caller): RateLimited,
    public_url: PublicUrl,
    format: AsText,
    WithRules(rules, mut request): WithRules<NewGame>,
) -> Reply {
    let (key, is_puzzle) = (read_key(request.key.take())?, request.puzzle == Some(true));
    let (origin, service) = (game_origin(rules, request)?, &app.service);
    let create = |id| service.create_game(&caller, id, origin, is_puzzle);
    let Created { id, value: game, is_new } = service
        .create_once(&caller, Games, key.as_ref(), create, |id| service.read_game(id))
        .await?;
    Ok(public_url.located(Games, id, is_new, game_reply(id, &game, format)))
}

/// Read a game
#[utoipa::path(get, path = "/games/{id}", tag = "Games", responses(
    (status = 200, description = "The game.", body = api::Game),
))]
pub async fn get_game(State(app): AppState, GameId(id): GameId, format: AsText) -> Reply {
    Ok(game_reply(id, &app.service.read_game(id).await?, format))
}

/// Delete a game
///
/// In a lobby this frees the place. Later in a room it resigns, and the standing stays.
#[utoipa::path(delete, path = "/games/{id}", tag = "Games", responses(
    (status = 204, description = "It is gone."),
))]
pub async fn delete_game(State(app): AppState, GameId(id): GameId) -> Reply {
    app.service.delete_game(id).await?;
    Ok(no_content())
}

/// Guess
///
/// A refused guess never costs a turn.
///
/// Safe to repeat only with `turn`. Without it, each request plays a turn.
#[utoipa::path(post, path = "/games/{id}/guesses", tag = "Games", request_body = GuessRequest, responses(
    (status = 200, description = "The score.", body = api::GuessResult),
    (status = 409, description = "`game_over`, `room_not_started`, or `turn_conflict` with `expected_turn`."),
    (status = 422, description = "`wrong_length`, `unknown_color`, `ambiguous_color`, `repeated_color`, `hard_mode` or `invalid_request`."),
    (status = 429, description = "`rate_limited`: only with `by`, on a memory store that has used half of its bytes."),
))]
pub async fn guess(
    State(app): AppState,
    caller: Caller,
    GameId(id): GameId,
    AsText(text): AsText,
    guess: Guess,
) -> Reply {
    let guessed = app.service.guess(&caller, id, &guess.submission).await;
    let (played, game) = guessed.map_err(|refusal| guess.explain(refusal))?;
    Ok(match text {
        Some(text) => text.game(id, &game.value),
        None => json(&view::guess_result(played, &game)),
    })
}

/// Give up
///
/// Safe to repeat.
#[utoipa::path(post, path = "/games/{id}/resign", tag = "Games", responses(
    (status = 200, description = "The game, lost. It has its secret, unless a room still hides that.", body = api::Game),
    (status = 409, description = "`game_over` if it had ended in another way, or `room_not_started`."),
))]
pub async fn resign_game(
    State(app): AppState,
    GameId(id): GameId,
    format: AsText,
    _: Fields<NoFields>,
) -> Reply {
    Ok(game_reply(id, &app.service.resign_game(id).await?, format))
}

/// Ask for a hint
///
/// What `/solve` plays in this position. Each position counts once in `hints_used`.
///
/// Safe to repeat until the next guess, after which it counts again.
#[utoipa::path(post, path = "/games/{id}/hints", tag = "Games", request_body = Option<HintRequest>, responses(
    (status = 200, description = "The advice.", body = api::Advice),
    (status = 409, description = "`game_over`, `room_not_started` or `hints_off`."),
    (status = 422, description = "`invalid_request`, or `too_complex` if the search ran out of its budget."),
    (status = 429, description = "`rate_limited`."),
))]
pub async fn hint(
    State(app): AppState,
    RateLimited(caller): RateLimited,
    GameId(id): GameId,
    AsText(text): AsText,
    Fields(HintRequest { strategy }): Fields<HintRequest>,
) -> Reply {
    let (game, advice) =
        app.service.hint(&caller, id, strategy.map(Into::into).unwrap_or_default()).await?;
    Ok(match text {
        Some(text) => text.hint(id, &game, advice),
        None => json(&view::advice(game.rules(), advice)),
    })
}

/// Analyse a finished game
#[utoipa::path(get, path = "/games/{id}/analysis", tag = "Games", responses(
    (status = 200, description = "Each guess beside best play.", body = api::Analysis),
    (status = 409, description = "`game_not_over`: the game does not show its secret yet."),
    (status = 422, description = "`too_complex`: the board has more than 16,777,216 codes."),
    (status = 429, description = "`rate_limited`."),
))]
pub async fn analyse(
    State(app): AppState,
    RateLimited(caller): RateLimited,
    GameId(id): GameId,
) -> Reply {
    let (game, reviews) = app.service.analyse(&caller, id).await?;
    Ok(json(&view::analysis(game.rules(), Some(&game), &reviews)))
}

/// Follow a game
///
/// Each event is unnamed, its data is the whole game, and its id is the `version`; versions may be
/// skipped. The first comes on connecting, and a comment every 15 seconds. The stream ends once
/// the secret shows, which in a room can be after the game.
#[utoipa::path(get, path = "/games/{id}/events", tag = "Games", responses(
    (status = 200, description = "The stream. This is the data of each event.", content_type = "text/event-stream", body = api::Game),
    (status = 204, description = "The game is over, and `Last-Event-ID` is its final version."),
))]
pub async fn game_events(
    State(app): AppState,
    GameId(id): GameId,
    subscriber: Subscriber,
) -> Reply {
    events(&app, id, subscriber, "game", move |game| json_line(&view::game(id, game))).await
}
