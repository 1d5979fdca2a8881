//! Makes the spec suit generated clients, whose parsers and types are stricter than the server.

use utoipa::openapi::OpenApi;
use yaml_serde::{Mapping, Value};

/// The enums that may gain values. The others are closed, so that a client's types catch a slip.
const OPEN_ENUMS: [&str; 5] = ["DuelReason", "ErrorCode", "ErrorReason", "GameMode", "Quality"];

/// The requests that are read by `WithRules`.
const WITH_RULES: [&str; 7] = [
    "NewGame",
    "NewDuel",
    "NewRoom",
    "ScoreRequest",
    "SolveRequest",
    "AnalysisRequest",
    "PositionRequest",
];
const NESTED_RULES: &str = "
    $ref: '#/components/schemas/Rules'
    description: Rules as a game gives them out. The server also takes only some of them. Flat fields override these, and these the preset.";

/// What a field means wherever it does not say more itself.
const COMMON_FIELDS: [(&str, &str); 18] = [
    ("bul", "Pegs of the right color in the right place."),
    ("pgia", "Pegs of a right color in a wrong place."),
    ("length", "Pegs in a code."),
    ("colors", "The colors' names, in palette order."),
    ("max_guesses", "Guesses that a player gets."),
    ("repeats", "Whether a color may occur twice in the secret."),
    ("guess_repeats", "Whether a color may occur twice in a guess."),
    ("hard", "Whether every guess must fit all earlier scores."),
    ("guesses", "The turns so far, in order."),
    ("guesses_left", "Guesses not used."),
    ("secret", "The code, once it may be seen."),
    ("share", "The result, and a spoiler-free row of emoji for each guess."),
    ("version", "Grows with each change."),
    ("name", "What to call the player. Show it as text, never as markup."),
    ("seat", "0 or 1."),
    ("created_at", "When it was created."),
    ("finished_at", "When it ended."),
    ("expires_at", "When it is forgotten, unless it changes before. Null if that is never."),
];

pub fn suited(spec: &OpenApi) -> String {
    let mut spec = yaml_serde::to_value(spec).unwrap();
    let schemas = spec["components"]["schemas"].as_mapping_mut().unwrap();
    add_rules(schemas);
    let mut undescribed = Vec::new();
    for (name, schema) in schemas {
        let name = name.as_str().unwrap();
        if OPEN_ENUMS.contains(&name) {
            open_enum(schema);
        }
        for (field, property) in properties(schema) {
            if !describe(field, property) {
                undescribed.push(format!("{name}.{field}"));
            }
        }
    }
    assert!(undescribed.is_empty(), "these fields have no description: {undescribed:?}");
    yaml_serde::to_string(&spec).unwrap()
}

fn properties(schema: &mut Value) -> Vec<(&str, &mut Value)> {
    let mut found = Vec::new();
    for (key, value) in schema.as_mapping_mut().into_iter().flatten() {
        match (key.as_str(), value) {
            (Some("allOf"), Value::Sequence(parts)) => {
                found.extend(parts.iter_mut().flat_map(properties))
            }
            (Some("properties"), Value::Mapping(own)) => found
                .extend(own.iter_mut().map(|(name, property)| (name.as_str().unwrap(), property))),
            _ => {}
        }
    }
    found
}

/// A parser made from a closed enum fails on the first new value.
fn open_enum(schema: &mut Value) {
    let Some(values) = schema.as_mapping_mut().unwrap().shift_remove("enum") else { return };
    let listed = values.as_sequence().unwrap().iter().map(|value| value.as_str().unwrap());
    let listed = listed.collect::<Vec<_>>().join("`, `");
    let meaning = schema["description"].as_str().expect("every enum is described");
    schema["description"] = format!("{meaning}\n\nNow one of `{listed}`.").into();
    schema["x-extensible-enum"] = values;
}

/// The server reads the rules apart from a request's own fields, so its type does not have them.
fn add_rules(schemas: &mut Mapping) {
    let mut rules = schemas.shift_remove("RuleFields").unwrap()["properties"].clone();
    rules["rules"] = yaml_serde::from_str(NESTED_RULES).unwrap();
    for name in WITH_RULES {
        let mut all = rules.clone();
        let own = &mut schemas[name]["properties"];
        all.as_mapping_mut().unwrap().extend(own.as_mapping().unwrap().clone());
        *own = all;
    }
    // It takes the other fields of a turn too.
    schemas["ScoredGuess"].as_mapping_mut().unwrap().shift_remove("additionalProperties");
}

/// Returns whether the field has a description now, or is of a named type, which has its own.
fn describe(field: &str, property: &mut Value) -> bool {
    let speaks = |schema: &Value| schema.get("description").or(schema.get("$ref")).is_some();
    if speaks(property)
        || property["oneOf"].as_sequence().is_some_and(|forms| forms.iter().any(speaks))
    {
        return true;
    }
    let common = COMMON_FIELDS.iter().find(|(name, _)| *name == field);
    common.map(|&(_, meaning)| property["description"] = meaning.into()).is_some()
}
