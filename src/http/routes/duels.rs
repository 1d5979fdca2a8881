use axum::extract::State;
use axum::response::Response;
use utoipa_axum::routes;
use uuid::Uuid;

use super::events::{Subscriber, events};
use super::{AppState, Reply, Routes};
use crate::api::{
    self, ErrorReason, GuessRequest, NewDuel, NewPlayer, NoFields, Problem, RematchRequest,
};
use crate::game::duel::{Clock, Duel};
use crate::http::PublicUrl;
use crate::http::api_key::{KeyIfPrivate, Operator};
use crate::http::rate_limit::RateLimited;
use crate::http::reply::{json, json_line, no_content};
use crate::http::request::{
    Bearer, Creator, DuelId, Fields, Guess, LONGEST_CLOCK, WithRules, read_name,
    read_optional_code, read_token, within,
};
use crate::http::view;
use crate::service::Collection::Duels;
use crate::service::{Caller, Created, Entrant, Seated};
use crate::store::Versioned;

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(create_duel))
        .routes(routes!(get_duel, delete_duel))
        .routes(routes!(join_duel))
        .routes(routes!(guess_in_duel))
        .routes(routes!(resign_duel))
        .routes(routes!(cancel_duel))
        .routes(routes!(rematch))
        .routes(routes!(duel_events))
}

fn seat_taken(
    public_url: &PublicUrl,
    id: Uuid,
    seated: &Versioned<Seated>,
    token: String,
) -> Response {
    public_url.located(Duels, id, true, json(&view::seat(id, seated, token)))
}

/// Start a duel
///
/// Send the duel's id to the other player, and keep the token.
///
/// Safe to repeat only with a `key`. Without one, each request starts another.
#[utoipa::path(post, path = "/duels", tag = "Duels", request_body = Option<NewDuel>, responses(
    (status = 200, description = "Seat 0 of the duel that `key` already has.", body = api::Seat),
    (status = 401, description = "`unauthorized`: the first request with this `key` had another `token`."),
    (status = 201, description = "Seat 0.", body = api::Seat, headers(("Location" = String, description = "The duel's path."))),
    (status = 422, description = "`invalid_request`, `invalid_rules`, an error in `secret`, or `too_complex` for a computer in hard mode on more than 16,777,216 codes."),
    (status = 429, description = "`rate_limited`."),
))]
pub async fn create_duel(
    State(app): AppState,
    _: KeyIfPrivate,
    RateLimited(caller): RateLimited,
    public_url: PublicUrl,
    WithRules(rules, request): WithRules<NewDuel>,
) -> Reply {
    let (rules, name) = (rules.build()?, read_name(request.name, "name")?);
    let creator = Creator::read(request.key, request.token)?;
    let seconds = |sent, field| within(sent, LONGEST_CLOCK, field);
    let clock = Clock {
        seconds_first_round: seconds(request.seconds_first_round, "seconds_first_round")?,
        seconds_per_guess: seconds(request.seconds_per_guess, "seconds_per_guess")?,
    };
    let secret = read_optional_code(request.secret, "secret")?;
    let service = &app.service;
    let create = |id| {
        let host = Entrant { name, secret, token: creator.token_hash(id) };
        service.create_duel(id, rules, host, clock, request.computer.map(Into::into))
    };
    let Created { id, value: Versioned { value: duel, meta }, is_new } = service
        .create_once(&caller, Duels, creator.key.as_ref(), create, |id| service.read(id))
        .await?;
    let token = creator.token(id, |token| duel.seat_of(token) == Ok(0))?;
    let reply = json(&view::seat(id, &Versioned { value: Seated { seat: 0, duel }, meta }, token));
    Ok(public_url.located(Duels, id, is_new, reply))
}

/// Read a duel
///
/// With a token it also has `seat`, and that player's `secret`.
#[utoipa::path(get, path = "/duels/{id}", tag = "Duels", security((), ("token" = [])), responses(
    (status = 200, description = "The duel.", body = api::Duel),
))]
pub async fn get_duel(State(app): AppState, DuelId(id): DuelId, bearer: Option<Bearer>) -> Reply {
    let Versioned { value: duel, meta } = app.service.read::<Duel>(id).await?;
    let viewer = bearer.map(|Bearer(token, _)| duel.seat_of(&token)).transpose()?;
    Ok(json(&view::duel(id, &duel, meta, viewer)))
}

/// Join a duel
///
/// Safe to repeat only with a `token` of your own.
#[utoipa::path(post, path = "/duels/{id}/players", tag = "Duels", request_body = Option<NewPlayer>, responses(
    (status = 201, description = "Your seat.", body = api::Seat, headers(("Location" = String, description = "The duel's path."))),
    (status = 409, description = "`duel_full`, or `game_over` if it was cancelled."),
    (status = 422, description = "`invalid_request`, or an error in `secret`."),
))]
pub async fn join_duel(
    State(app): AppState,
    DuelId(id): DuelId,
    public_url: PublicUrl,
    Fields(NewPlayer { name, secret, token }): Fields<NewPlayer>,
) -> Reply {
    let (name, Bearer(hash, token)) = (read_name(name, "name")?, read_token(token)?);
    let entrant = Entrant { name, secret: read_optional_code(secret, "secret")?, token: hash };
    Ok(seat_taken(&public_url, id, &app.service.join_duel(id, &entrant).await?, token))
}

/// Guess in a duel
///
/// Each player guesses once in a round, in either order. The computer moves in the same write.
///
/// Safe to repeat only with `turn`. Without it, each request plays a turn.
#[utoipa::path(post, path = "/duels/{id}/guesses", tag = "Duels", request_body = GuessRequest, security(("token" = [])), responses(
    (status = 200, description = "The score, and the duel.", body = api::DuelGuessResult),
    (status = 409, description = "`duel_not_started`, `already_guessed`, `game_over`, or `turn_conflict` with `expected_turn`."),
    (status = 422, description = "`wrong_length`, `unknown_color`, `ambiguous_color`, `repeated_color`, `hard_mode` or `invalid_request`."),
))]
pub async fn guess_in_duel(
    State(app): AppState,
    caller: Caller,
    DuelId(id): DuelId,
    Bearer(token, _): Bearer,
    guess: Guess,
) -> Reply {
    if guess.submission.by.is_some() {
        let detail = "'by' is for a game that people share. In a duel, your seat has your name.";
        return Err(
            Problem::invalid("by", ErrorReason::UnknownField, detail).allowing(&["guess", "turn"])
        );
    }
    let guessed = app.service.guess_in_duel(&caller, id, token, &guess.submission).await;
    let (played, seated) = guessed.map_err(|refusal| guess.explain(refusal))?;
    let turn = view::turn(&seated.value.duel.rules, played);
    Ok(json(&api::DuelGuessResult { turn, duel: view::own_duel(id, &seated) }))
}

/// Give up a duel
///
/// While it is `waiting`, this cancels it.
///
/// Safe to repeat.
#[utoipa::path(post, path = "/duels/{id}/resign", tag = "Duels", security(("token" = [])), responses(
    (status = 200, description = "The finished duel.", body = api::Duel),
    (status = 409, description = "`game_over`: it had ended in another way."),
))]
pub async fn resign_duel(
    State(app): AppState,
    DuelId(id): DuelId,
    Bearer(token, _): Bearer,
    _: Fields<NoFields>,
) -> Reply {
    let seated = app.service.leave_duel(id, token, Duel::resign).await?;
    Ok(json(&view::own_duel(id, &seated)))
}

/// Cancel a duel
///
/// Calls off a duel that is `waiting`. Unlike giving up, it never loses one that has just started.
///
/// Safe to repeat.
#[utoipa::path(post, path = "/duels/{id}/cancel", tag = "Duels", security(("token" = [])), responses(
    (status = 200, description = "The cancelled duel.", body = api::Duel),
    (status = 409, description = "`duel_full`: the other seat was filled."),
))]
pub async fn cancel_duel(
    State(app): AppState,
    DuelId(id): DuelId,
    Bearer(token, _): Bearer,
    _: Fields<NoFields>,
) -> Reply {
    let seated = app.service.leave_duel(id, token, Duel::cancel).await?;
    Ok(json(&view::own_duel(id, &seated)))
}

/// Play again
///
/// The first to ask opens the rematch and the second fills it, each in the old seat with the old
/// token. The old duel gains `rematch_id`. If that rematch is cancelled, asking again opens another.
///
/// Safe to repeat, unless the rematch was cancelled meanwhile.
#[utoipa::path(post, path = "/duels/{id}/rematch", tag = "Duels", request_body = Option<RematchRequest>, security(("token" = [])), responses(
    (status = 201, description = "Your seat in the rematch.", body = api::Seat, headers(("Location" = String, description = "The rematch's path."))),
    (status = 409, description = "`game_not_over`, or `duel_not_started` if this duel was cancelled."),
    (status = 422, description = "`invalid_request`, or an error in `secret`."),
    (status = 429, description = "`rate_limited`."),
))]
pub async fn rematch(
    State(app): AppState,
    RateLimited(caller): RateLimited,
    DuelId(id): DuelId,
    Bearer(hash, token): Bearer,
    public_url: PublicUrl,
    Fields(RematchRequest { secret }): Fields<RematchRequest>,
) -> Reply {
    let entrant =
        Entrant { name: None, secret: read_optional_code(secret, "secret")?, token: hash };
    let (id, seated) = app.service.rematch(&caller, id, &entrant).await?;
    Ok(seat_taken(&public_url, id, &seated, token))
}

/// Delete a duel
///
/// This takes an API key.
#[utoipa::path(delete, path = "/duels/{id}", tag = "Duels", responses(
    (status = 204, description = "It is gone."),
))]
pub async fn delete_duel(State(app): AppState, _: Operator, DuelId(id): DuelId) -> Reply {
    app.service.delete::<Duel>(id).await?;
    Ok(no_content())
}

/// Follow a duel
///
/// As for a game. It needs no token, and shows no secret before the end. The stream goes on until
/// the duel is cancelled or has a `rematch_id`.
#[utoipa::path(get, path = "/duels/{id}/events", tag = "Duels", responses(
    (status = 200, description = "The stream. This is the data of each event.", content_type = "text/event-stream", body = api::Duel),
    (status = 204, description = "The duel cannot change any more, and `Last-Event-ID` is its final version."),
))]
pub async fn duel_events(
    State(app): AppState,
    DuelId(id): DuelId,
    subscriber: Subscriber,
) -> Reply {
    events(&app, id, subscriber, "duel", move |duel: &Versioned<Duel>| {
        json_line(&view::duel(id, &duel.value, duel.meta, None))
    })
    .await
}
