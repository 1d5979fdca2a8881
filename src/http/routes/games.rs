use axum::extract::State;
use axum::response::Response;
use jiff::civil::Date;
use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use super::events::{ServerEvent, Subscriber, events};
use super::{AppState, Reply, Routes};
use crate::game::secret::MAX_SEED_BYTES;
use crate::http::PublicUrl;
use crate::http::api_key::KeyIfPrivate;
use crate::http::problem::{ErrorReason, Problem};
use crate::http::rate_limit::RateLimited;
use crate::http::reply::{json, json_line, no_content};
use crate::http::request::{
    CodeInput, Flag, GameId, GuessRequest, Object, OrFalse, Payload, RuleFields, StrategyName,
    Text, game_rules, given, layered, or_form_problem, read_from, read_guess, read_key,
    with_rule_fields,
};
use crate::http::view::{AdviceView, AnalysisView, AsText, GameView, GuessView};
use crate::service::Collection::Games;
use crate::service::{Caller, Created, Origin, Shown};
use crate::store::Stamped;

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

with_rule_fields! {
    /// Rules, and at most one of `secret`, `seed`, `daily`, `from` and `evasive`. With none of
    /// those the secret is random.
    #[schema(examples(json!({"preset": "classic"}), json!({"length": 5, "colors": 8, "seed": "our office"})))]
    struct NewGame<'a> {
        #[schema(value_type = Option<RuleFields>)]
        rules: Option<Object<RuleFields>>,
        /// A person's own code, for a friend to break.
        #[serde(borrow)]
        #[schema(value_type = Option<CodeInput>)]
        secret: Option<OrFalse<CodeInput<'a>>>,
        /// Up to 256 bytes. The same seed and board give the same secret on every server. A blank
        /// one is absent.
        #[schema(value_type = Option<String>, max_length = 256)]
        seed: Option<OrFalse<Text>>,
        #[schema(value_type = Option<Daily>)]
        daily: Option<Value>,
        /// A finished game's id, to play its rules and secret afresh. It takes no rules.
        #[schema(value_type = Option<String>, format = "uuid")]
        from: Option<OrFalse<String>>,
        /// No fixed secret: each score is the truthful one that leaves the most codes. For boards
        /// of up to 16,777,216 codes.
        #[schema(value_type = Option<bool>)]
        evasive: Option<Flag>,
        /// Adds `clues` that exactly one code fits, and makes `max_guesses` 3 unless given. For
        /// boards of up to 16,777,216 codes, and not with `hard`, `evasive` or `from`.
        #[schema(value_type = Option<bool>)]
        puzzle: Option<Flag>,
        /// A secret of your own. Later requests with it get the same game, with 200.
        #[schema(pattern = "^[!-~]{16,128}$")]
        key: Option<String>,
    }
}

/// The code of the day: `true` for today in UTC, or a date up to tomorrow.
#[derive(ToSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "it only describes the field in the spec")]
enum Daily {
    Today(bool),
    #[schema(format = Date)]
    On(String),
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"strategy": "best"})))]
struct HintRequest {
    strategy: Option<StrategyName>,
}

fn game_reply(id: Uuid, game: &Stamped<Shown>, AsText(curl): AsText) -> Response {
    curl.map_or_else(|| json(&GameView::of(id, game)), |curl| curl.game(id, &game.value))
}

impl<'a> NewGame<'a> {
    fn origin(self) -> Result<Origin<'a>, Problem> {
        let layer = layered(self.flat_rules(), self.rules.as_ref());
        let (secret, from) = (given(self.secret), given(self.from));
        let seed = given(self.seed).filter(|seed| !seed.0.trim().is_empty());
        let daily = self.daily.filter(|daily| !matches!(Flag::deserialize(daily), Ok(Flag(false))));
        let evasive = Flag::is_set(self.evasive);
        let is_puzzle = Flag::is_set(self.puzzle);
        if is_puzzle && evasive {
            let detail =
                "A puzzle's clues fix its secret, so it cannot be evasive. Send one of them.";
            return Err(Problem::conflict("puzzle", "evasive", detail));
        }
        let choices = [
            ("secret", secret.is_some()),
            ("seed", seed.is_some()),
            ("daily", daily.is_some()),
            ("from", from.is_some()),
            ("evasive", evasive),
        ];
        let mut chosen = choices.into_iter().filter_map(|(name, chosen)| chosen.then_some(name));
        if let (Some(first), Some(second)) = (chosen.next(), chosen.next()) {
            return Err(Problem::conflict(
                second,
                first,
                format!("'{first}' and '{second}' each decide the secret. Send one of them."),
            ));
        }
        if let Some(id) = from {
            let has_rules = !layer.is_empty() || self.rules.is_some();
            return Ok(Origin::Copied(read_from(
                &id,
                &[("rules", has_rules), ("puzzle", is_puzzle)],
            )?));
        }
        let rules = game_rules(layer, is_puzzle)?;
        Ok(match (secret, seed, daily) {
            (Some(secret), ..) => Origin::Chosen(rules, secret.0),
            (_, Some(seed), _) if seed.0.len() > MAX_SEED_BYTES => {
                return Err(Problem::invalid(
                    "seed",
                    ErrorReason::WrongSize,
                    "'seed' is longer than 256 bytes. Shorten it.",
                )
                .within(0..=MAX_SEED_BYTES)
                .actual(seed.0.len()));
            }
            (_, Some(seed), _) => Origin::Seeded(rules, seed.0),
            (.., Some(today)) if Flag::deserialize(&today).is_ok() => Origin::Daily(rules, None),
            (.., Some(date)) => Origin::Daily(rules, Some(read_date(&date)?)),
            _ if evasive => Origin::Evasive(rules),
            _ => Origin::Random(rules),
        })
    }
}

/// Only the plain form: a date with a time or a zone would leave the day in doubt.
fn read_date(sent: &Value) -> Result<Date, Problem> {
    let date = sent.as_str().and_then(|text| {
        text.parse::<Date>().ok().filter(|date| date.year() > 0 && date.to_string() == text)
    });
    date.ok_or_else(|| {
        Problem::invalid(
            "daily",
            ErrorReason::BadFormat,
            "'daily' must be true, or a date such as \"2026-03-01\".",
        )
    })
}

/// Start a game
///
/// Safe to repeat only with a `key`. Without one, each request starts another.
#[utoipa::path(post, path = "/games", tag = "Games", extensions(("x-plain-text" = json!(true))), request_body = Option<NewGame>, responses(
    (status = 200, description = "The game that `key` already has, as it is now.", body = GameView),
    (status = 201, description = "The new game.", body = GameView, headers(("Location" = String, description = "The game's path."))),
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
    payload: Payload,
) -> Reply {
    let mut request: NewGame<'_> = payload.object()?;
    let (key, is_puzzle) = (read_key(request.key.take())?, Flag::is_set(request.puzzle));
    let (origin, service) = (request.origin()?, &app.service);
    let create = |id| service.create_game(&caller, id, origin, is_puzzle);
    let Created { id, value: game, is_new } =
        service.create_once(Games, key.as_ref(), create, |id| service.read_game(id)).await?;
    Ok(public_url.located(Games, id, is_new, game_reply(id, &game, format)))
}

/// Read a game
#[utoipa::path(get, path = "/games/{id}", tag = "Games", extensions(("x-plain-text" = json!(true))), responses(
    (status = 200, description = "The game.", body = GameView),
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
#[utoipa::path(post, path = "/games/{id}/guesses", tag = "Games", extensions(("x-plain-text" = json!(true))), request_body = GuessRequest, responses(
    (status = 200, description = "The score.", body = GuessView),
    (status = 409, description = "`game_over`, `room_not_started`, or `turn_conflict` with `expected_turn`."),
    (status = 422, description = "`wrong_length`, `unknown_color`, `ambiguous_color`, `repeated_color`, `hard_mode` or `invalid_request`."),
))]
pub async fn guess(
    State(app): AppState,
    caller: Caller,
    GameId(id): GameId,
    AsText(curl): AsText,
    payload: Payload,
) -> Reply {
    let submission = read_guess(&payload, app.service.clock().now())?;
    let guessed = app.service.guess(&caller, id, &submission).await;
    let guessed = guessed.map_err(|refusal| or_form_problem(&payload, refusal))?;
    let Some(curl) = curl else { return Ok(json(&GuessView::of(&guessed))) };
    Ok(curl.game(id, &Box::pin(app.service.read_game(id)).await?.value))
}

/// Give up
///
/// Safe to repeat.
#[utoipa::path(post, path = "/games/{id}/resign", tag = "Games", extensions(("x-plain-text" = json!(true))), responses(
    (status = 200, description = "The game, lost. It has its secret, unless a room still hides that.", body = GameView),
    (status = 409, description = "`game_over` if it had ended in another way, or `room_not_started`."),
))]
pub async fn resign_game(
    State(app): AppState,
    GameId(id): GameId,
    format: AsText,
    payload: Payload,
) -> Reply {
    payload.no_fields()?;
    Ok(game_reply(id, &app.service.resign_game(id).await?, format))
}

/// Ask for a hint
///
/// What `/solve` plays in this position. Each position counts once in `hints_used`.
///
/// Safe to repeat until the next guess, after which it counts again.
#[utoipa::path(post, path = "/games/{id}/hints", tag = "Games", extensions(("x-plain-text" = json!(true))), request_body = Option<HintRequest>, responses(
    (status = 200, description = "The advice.", body = AdviceView),
    (status = 409, description = "`game_over`, `room_not_started` or `hints_off`."),
    (status = 422, description = "`invalid_request`, or `too_complex` if the search ran out of its budget."),
    (status = 429, description = "`rate_limited`."),
))]
pub async fn hint(
    State(app): AppState,
    RateLimited(caller): RateLimited,
    GameId(id): GameId,
    AsText(curl): AsText,
    payload: Payload,
) -> Reply {
    let HintRequest { strategy } = payload.object()?;
    let (game, advice) =
        app.service.hint(&caller, id, strategy.map(|name| name.0).unwrap_or_default()).await?;
    Ok(match curl {
        Some(curl) => curl.hint(id, &game, advice),
        None => json(&AdviceView::of(game.rules(), advice)),
    })
}

/// Analyse a finished game
#[utoipa::path(get, path = "/games/{id}/analysis", tag = "Games", responses(
    (status = 200, description = "Each guess beside best play.", body = AnalysisView),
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
    Ok(json(&AnalysisView::of(&game, &reviews)))
}

/// Follow a game
///
/// Each event is unnamed, its data is the whole game, and its id is the `version`; versions may be
/// skipped. The first comes on connecting, and a comment every 15 seconds. The stream ends once
/// the secret shows, which in a room can be after the game.
#[utoipa::path(get, path = "/games/{id}/events", tag = "Games", responses(
    (status = 200, description = "The stream.", content_type = "text/event-stream", body = ServerEvent),
    (status = 204, description = "The game is over, and `Last-Event-ID` is its final version."),
))]
pub async fn game_events(
    State(app): AppState,
    GameId(id): GameId,
    subscriber: Subscriber,
) -> Reply {
    events(&app, id, subscriber, "game", move |game| json_line(&GameView::of(id, game))).await
}
