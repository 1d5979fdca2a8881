use axum::extract::State;
use utoipa_axum::routes;

use super::{AppState, Reply, Routes};
use crate::api::{self, AnalysisRequest, Problem, ScoreRequest, SolveRequest};
use crate::http::api_key::KeyIfPrivate;
use crate::http::rate_limit::RateLimited;
use crate::http::reply::json;
use crate::http::request::{WithRules, read_code, read_turns};
use crate::http::view;

pub fn routes() -> Routes {
    Routes::default().routes(routes!(score)).routes(routes!(solve)).routes(routes!(analyse_turns))
}

/// Score a guess against a secret
///
/// Safe to repeat.
#[utoipa::path(post, path = "/score", tag = "Solver", request_body = ScoreRequest, responses(
    (status = 200, description = "The score.", body = api::Score),
    (status = 422, description = "`invalid_request`, `invalid_rules`, or an error in a code, which `field` names."),
))]
pub async fn score(_: KeyIfPrivate, WithRules(rules, request): WithRules<ScoreRequest>) -> Reply {
    let (rules, in_field) =
        (rules.build()?, |field| move |cause| Problem::from(cause).field(field));
    let secret =
        rules.read_secret(&read_code(request.secret, "secret")?).map_err(in_field("secret"))?;
    let guess = rules.read_guess(&read_code(request.guess, "guess")?).map_err(in_field("guess"))?;
    let score = rules.feedback().score(secret, guess);
    Ok(json(&api::Score::from(score)))
}

/// Let the computer guess
///
/// Within a release the same request gets the same answer. After a winning score it is that code.
///
/// Safe to repeat.
#[utoipa::path(post, path = "/solve", tag = "Solver", request_body = Option<SolveRequest>, responses(
    (status = 200, description = "The next guess.", body = api::Advice),
    (status = 422, description = "`contradiction` with the first `turn` at which no code fits, `too_complex`, `invalid_request`, `invalid_rules`, or an error in a guess."),
    (status = 429, description = "`rate_limited`."),
))]
pub async fn solve(
    State(app): AppState,
    _: KeyIfPrivate,
    RateLimited(caller): RateLimited,
    WithRules(rules, request): WithRules<SolveRequest>,
) -> Reply {
    let rules = rules.build()?;
    let turns = read_turns(request.guesses, &rules)?;
    let strategy = request.strategy.map(Into::into).unwrap_or_default();
    let advice = app.service.solve(&caller, rules.clone(), turns, strategy).await?;
    Ok(json(&view::advice(&rules, advice)))
}

/// Analyse any game
///
/// It needs no stored game, and the last turn need not win.
///
/// Safe to repeat.
#[utoipa::path(post, path = "/analysis", tag = "Solver", request_body = Option<AnalysisRequest>, responses(
    (status = 200, description = "Each guess beside best play.", body = api::Analysis),
    (status = 422, description = "`contradiction` with the first `turn` at which no code fits, `too_complex` past 16,777,216 codes, `invalid_request`, `invalid_rules`, or an error in a guess."),
    (status = 429, description = "`rate_limited`."),
))]
pub async fn analyse_turns(
    State(app): AppState,
    _: KeyIfPrivate,
    RateLimited(caller): RateLimited,
    WithRules(rules, request): WithRules<AnalysisRequest>,
) -> Reply {
    let rules = rules.build()?;
    let turns = read_turns(request.guesses, &rules)?;
    let advice = request.advice.unwrap_or(true);
    let reviews = app.service.analyse_turns(&caller, rules.clone(), turns, advice).await?;
    Ok(json(&view::analysis(&rules, None, &reviews)))
}
