use axum::extract::State;
use serde::Deserialize;
use utoipa::ToSchema;

use super::{AppState, Reply};
use crate::game::{MAX_GUESSES, Rules, Score, Turn};
use crate::http::problem::Problem;
use crate::http::reply::json;
use crate::http::request::{
    CodeInput, Object, Payload, RuleFields, StrategyName, Whole, layered, required,
    with_rule_fields,
};
use crate::http::view::{AdviceView, ScoreView};
use crate::solver::SolveError;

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

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ScoredGuess<'a> {
    /// Ignored: a turn is its place in the list.
    #[serde(rename = "turn")]
    #[schema(value_type = Option<u32>)]
    _turn: Option<Whole>,
    /// Ignored, so that a game's turns can be sent as they are.
    #[serde(rename = "at")]
    #[schema(value_type = Option<String>)]
    _at: Option<serde::de::IgnoredAny>,
    #[serde(borrow)]
    #[schema(required, value_type = CodeInput)]
    guess: Option<CodeInput<'a>>,
    #[schema(required, value_type = u8, maximum = 10)]
    bul: Option<Whole>,
    #[schema(required, value_type = u8, maximum = 10)]
    pgia: Option<Whole>,
}

impl ScoredGuess<'_> {
    fn read(self, rules: &Rules, turn: usize) -> Result<Turn, Problem> {
        let example = r#"{"guess":"red red blue blue","bul":1,"pgia":0}"#;
        let field = |name: &str| format!("guesses[{}].{name}", turn - 1);
        let count = |sent: Option<Whole>, name: &str| {
            let out_of_range = |_| {
                Problem::out_of_range(
                    &field(name),
                    0..=rules.length(),
                    format!("Turn {turn}: '{name}' must be from 0 to {}.", rules.length()),
                )
            };
            u8::try_from(required(sent, &field(name), example)?.0).map_err(out_of_range)
        };
        let guess = required(self.guess, &field("guess"), example)?;
        let guess =
            rules.read_guess(&guess.0).map_err(|cause| SolveError::BadGuess { turn, cause })?;
        Ok(Turn::new(guess, Score::new(count(self.bul, "bul")?, count(self.pgia, "pgia")?)))
    }
}

/// Score a guess against a secret
#[utoipa::path(post, path = "", request_body = ScoreRequest, responses(
    (status = 200, description = "The score.", body = ScoreView),
    (status = 422, description = "`invalid_request`, `invalid_rules`, or an error in a code, which `field` names."),
))]
pub async fn score(payload: Payload) -> Reply {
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
#[utoipa::path(post, path = "", request_body = Option<SolveRequest>, responses(
    (status = 200, description = "The next guess.", body = AdviceView),
    (status = 422, description = "`contradiction` with the first `turn` at which no code fits, `too_complex`, `invalid_request`, `invalid_rules`, or an error in a guess."),
))]
pub async fn solve(State(app): AppState, payload: Payload) -> Reply {
    let request: SolveRequest<'_> = payload.object()?;
    let rules = layered(request.flat_rules(), request.rules.as_ref()).build()?;
    let guesses = request.guesses.unwrap_or_default();
    if guesses.len() > MAX_GUESSES {
        return Err(SolveError::TooManyTurns.into());
    }
    let turns = guesses
        .into_iter()
        .zip(1..)
        .map(|(guess, turn)| guess.0.read(&rules, turn).map_err(|problem| problem.turn(turn)));
    let turns = turns.collect::<Result<_, _>>()?;
    let advice =
        app.service.solve(rules.clone(), turns, request.strategy.unwrap_or_default().0).await?;
    Ok(json(&AdviceView::of(&rules, advice)))
}
