use axum::extract::State;
use utoipa_axum::routes;

use super::{AppState, Reply, Routes};
use crate::http::api_key::KeyIfPrivate;
use crate::http::problem::Problem;
use crate::http::rate_limit::RateLimited;
use crate::http::reply::json;
use crate::http::request::{
    CodeInput, Flag, Object, Payload, RuleFields, ScoredGuess, StrategyName, layered, read_turns,
    required, with_rule_fields,
};
use crate::http::view::{AdviceView, AnalysisView, ScoreView};

pub fn routes() -> Routes {
    Routes::default().routes(routes!(score)).routes(routes!(solve)).routes(routes!(analyse_turns))
}

with_rule_fields! {
    /// Rules, and two codes that are legal under them.
    #[schema(examples(json!({"secret": "red red pink pink", "guess": "red red red pink"})))]
    struct ScoreRequest<'a> {
        #[schema(value_type = Option<RuleFields>)]
        rules: Option<Object<RuleFields>>,
        #[serde(borrow)]
        #[schema(required, value_type = CodeInput)]
        secret: Option<CodeInput<'a>>,
        #[serde(borrow)]
        #[schema(required, value_type = CodeInput)]
        guess: Option<CodeInput<'a>>,
    }
}

with_rule_fields! {
    /// Rules, and the turns so far. A game's `rules` and `guesses` can be sent as they are.
    #[schema(examples(json!({"guesses": [{"guess": ["red", "red", "blue", "blue"], "bul": 1, "pgia": 0}]})))]
    struct SolveRequest<'a> {
        #[schema(value_type = Option<RuleFields>)]
        rules: Option<Object<RuleFields>>,
        #[serde(borrow)]
        #[schema(value_type = Option<Vec<ScoredGuess>>, max_items = 100)]
        guesses: Option<Vec<Object<ScoredGuess<'a>>>>,
        strategy: Option<StrategyName>,
    }
}

with_rule_fields! {
    /// Rules, and the turns to grade. A game's `rules` and `guesses` can be sent as they are.
    #[schema(examples(json!({"guesses": [{"guess": "red red blue blue", "bul": 1, "pgia": 0}]})))]
    struct AnalysisRequest<'a> {
        #[schema(value_type = Option<RuleFields>)]
        rules: Option<Object<RuleFields>>,
        #[serde(borrow)]
        #[schema(value_type = Option<Vec<ScoredGuess>>, max_items = 100)]
        guesses: Option<Vec<Object<ScoredGuess<'a>>>>,
        /// With false it only counts, which is far quicker: `best_guess`, `best_bits_expected` and
        /// `regret` are null.
        #[schema(value_type = Option<bool>)]
        advice: Option<Flag>,
    }
}

/// Score a guess against a secret
///
/// Safe to repeat.
#[utoipa::path(post, path = "/score", tag = "Solver", request_body = ScoreRequest, responses(
    (status = 200, description = "The score.", body = ScoreView),
    (status = 422, description = "`invalid_request`, `invalid_rules`, or an error in a code, which `field` names."),
))]
pub async fn score(_: KeyIfPrivate, payload: Payload) -> Reply {
    let example = r#"{"secret":"red red pink pink","guess":"red red red pink"}"#;
    let request: ScoreRequest<'_> = payload.object()?;
    let rules = layered(request.flat_rules(), request.rules.as_ref()).build()?;
    let secret = rules
        .read_secret(&required(request.secret, "secret", example)?.0)
        .map_err(|cause| Problem::from(cause).field("secret"))?;
    let guess = rules
        .read_guess(&required(request.guess, "guess", example)?.0)
        .map_err(|cause| Problem::from(cause).field("guess"))?;
    let score = rules.feedback().score(secret, guess);
    Ok(json(&ScoreView::from(score)))
}

/// Let the computer guess
///
/// Within a release the same request gets the same answer. After a winning score it is that code.
///
/// Safe to repeat.
#[utoipa::path(post, path = "/solve", tag = "Solver", request_body = Option<SolveRequest>, responses(
    (status = 200, description = "The next guess.", body = AdviceView),
    (status = 422, description = "`contradiction` with the first `turn` at which no code fits, `too_complex`, `invalid_request`, `invalid_rules`, or an error in a guess."),
    (status = 429, description = "`rate_limited`."),
))]
pub async fn solve(
    State(app): AppState,
    _: KeyIfPrivate,
    RateLimited(caller): RateLimited,
    payload: Payload,
) -> Reply {
    let request: SolveRequest<'_> = payload.object()?;
    let rules = layered(request.flat_rules(), request.rules.as_ref()).build()?;
    let turns = read_turns(request.guesses, &rules)?;
    let advice = app
        .service
        .solve(
            &caller,
            rules.clone(),
            turns,
            request.strategy.map(|name| name.0).unwrap_or_default(),
        )
        .await?;
    Ok(json(&AdviceView::of(&rules, advice)))
}

/// Analyse any game
///
/// It needs no stored game, and the last turn need not win.
///
/// Safe to repeat.
#[utoipa::path(post, path = "/analysis", tag = "Solver", request_body = Option<AnalysisRequest>, responses(
    (status = 200, description = "Each guess beside best play.", body = AnalysisView),
    (status = 422, description = "`contradiction` with the first `turn` at which no code fits, `too_complex` past 16,777,216 codes, `invalid_request`, `invalid_rules`, or an error in a guess."),
    (status = 429, description = "`rate_limited`."),
))]
pub async fn analyse_turns(
    State(app): AppState,
    _: KeyIfPrivate,
    RateLimited(caller): RateLimited,
    payload: Payload,
) -> Reply {
    let request: AnalysisRequest<'_> = payload.object()?;
    let rules = layered(request.flat_rules(), request.rules.as_ref()).build()?;
    let turns = read_turns(request.guesses, &rules)?;
    let advice = request.advice.is_none_or(|flag| flag.0);
    let reviews = app.service.analyse_turns(&caller, rules.clone(), turns, advice).await?;
    Ok(json(&AnalysisView::of_turns(&rules, &reviews)))
}
