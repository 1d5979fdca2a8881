//! Builds the OpenAPI document from the routes, and adds what they have in common.
//!
//! Only a test runs this, and writes `openapi.yaml`, which the server embeds.

mod clients;

use utoipa::OpenApi as _;
use utoipa::openapi::header::HeaderBuilder;
use utoipa::openapi::path::{Operation, ParameterBuilder, ParameterIn};
use utoipa::openapi::security::{
    ApiKey, ApiKeyValue, HttpAuthScheme, HttpBuilder, SecurityRequirement, SecurityScheme,
};
use utoipa::openapi::{
    ContentBuilder, ObjectBuilder, OpenApi, Ref, RefOr, Required, Response, Schema, SchemaFormat,
    Type,
};

use super::problem;
use super::query::TEXT_ROUTES;
use crate::api::{Details, Preset, RuleFields};

const DESCRIPTION: &str = "\
A code-breaking game. Start one with `POST /games`, then send guesses to `POST /games/{id}/guesses`.
Each is scored in **bul** (right color, right place) and **pgia** (right color, wrong place).

A body is read as JSON, or as a form such as `length=5&colors=8`, whatever its `Content-Type`. An
empty one is `{}`, and `null` means absent. An unknown field is refused by name. A query parameter is
ignored, unless it names a field of the body.

Every error is `application/problem+json` with a stable `code`. Clients must expect new
fields. An enum that may gain values is typed as a string, with
its present values in `x-extensible-enum`.

Each `POST` says whether it is safe to repeat after a lost reply.";

#[derive(utoipa::OpenApi)]
#[openapi(
    info(title = "Bul Pgia"),
    components(schemas(Details, RuleFields, Preset)),
    tags(
        (name = "Games", description = "One player breaks a code."),
        (name = "Watching", description = "Links that show a game, and control nothing."),
        (name = "Duels", description = "Two players break each other's codes."),
        (name = "Rooms", description = "Many people break one code."),
        (name = "Solver", description = "Scores and guesses, without a game."),
        (name = "Reference", description = "What a frontend needs to know."),
        (name = "Operations", description = "For whoever runs the server."),
    ),
)]
struct Preface;

#[test]
fn openapi_yaml_is_what_the_code_generates() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/openapi.yaml");
    let generated = clients::suited(&describe());
    if std::env::var_os("UPDATE_SPEC").is_some() {
        std::fs::write(path, &generated).unwrap();
    }
    let is_current = generated == std::fs::read_to_string(path).unwrap();
    assert!(is_current, "it has drifted: run UPDATE_SPEC=1 cargo test openapi");
    assert!(!generated.contains("default:"), "a client would send it, and override the preset");
}

fn describe() -> OpenApi {
    let mut spec = Preface::openapi().merge_from(super::routes::api().into_openapi());
    spec.info.description = Some(DESCRIPTION.to_owned());
    spec.info.license = None;
    let token = HttpBuilder::new()
        .scheme(HttpAuthScheme::Bearer)
        .description(Some("The token of a player, or of a room's host."))
        .build();
    let header = ApiKeyValue::with_description(
        "X-Bulpgia-Token",
        "The same token, where a proxy uses `Authorization` itself. This one wins.",
    );
    let api_key = ApiKeyValue::with_description(
        "X-Api-Key",
        "One of the operator's keys. It lifts the rate limit. A private server needs it to start a game, \
         duel or room, and for the routes of the Solver.",
    );
    // Optional, and for the whole API: generators ask for a login wherever an operation has `security`.
    spec.security =
        Some(vec![SecurityRequirement::default(), SecurityRequirement::new("api_key", [""; 0])]);
    spec.components.get_or_insert_default().add_security_schemes_from_iter([
        ("token", SecurityScheme::Http(token)),
        ("api_key", SecurityScheme::ApiKey(ApiKey::Header(api_key))),
        ("token_header", SecurityScheme::ApiKey(ApiKey::Header(header))),
    ]);
    for (path, item) in &mut spec.paths.paths {
        if let Some(post) = &item.post {
            let text = post.description.as_deref().unwrap_or_default().to_lowercase();
            assert!(text.contains("safe to repeat"), "say whether POST {path} is safe to repeat");
        }
        for (operation, is_post) in
            [(&mut item.get, false), (&mut item.post, true), (&mut item.delete, false)]
        {
            let Some(operation) = operation else { continue };
            if let Some(security) = &mut operation.security {
                security.push(SecurityRequirement::new("token_header", [""; 0]));
            }
            add_parameters(path, operation);
            plain_optional_body(operation);
            add_errors(path, is_post, operation);
            describe_plain_text(path, operation);
        }
    }
    spec
}

fn add_parameters(path: &str, operation: &mut Operation) {
    let text = || ObjectBuilder::new().schema_type(Type::String);
    let uuid = text().format(Some(SchemaFormat::Custom("uuid".into())));
    let number = ObjectBuilder::new().schema_type(Type::Integer).minimum(Some(0));
    let known = [
        ("{id}", "id", uuid, "The id from the reply that created it."),
        ("{watch_id}", "watch_id", text(), "From `POST /games/{id}/watch`."),
        ("{pin}", "pin", text(), "Eight digits. Spaces and dashes are ignored."),
        ("{player}", "player", number, "A player's number."),
        ("/events", "Last-Event-ID", text(), "The last version seen."),
        ("/events", "lastEventId", text(), "The same, for clients that cannot set the header."),
    ];
    for (part, name, schema, meaning) in known.into_iter().filter(|(part, ..)| path.contains(part))
    {
        let (place, required) = if part.starts_with('{') {
            (ParameterIn::Path, Required::True)
        } else if name == "lastEventId" {
            (ParameterIn::Query, Required::False)
        } else {
            (ParameterIn::Header, Required::False)
        };
        let parameter = ParameterBuilder::new().name(name).parameter_in(place).required(required);
        let parameter = parameter.description(Some(meaning)).schema(Some(schema));
        operation.parameters.get_or_insert_default().push(parameter.build().into());
    }
}

/// utoipa writes an optional body as "this or null", which generators turn into a clumsy type.
fn plain_optional_body(operation: &mut Operation) {
    let Some(RefOr::T(body)) = &mut operation.request_body else { return };
    for content in body.content.values_mut() {
        if let RefOr::T(content) = content
            && let Some(RefOr::T(Schema::OneOf(either))) = &content.schema
        {
            content.schema = either.items.first().cloned();
        }
    }
}

/// In words alone: with a second content type, generated clients would type each reply as "this or a string".
fn describe_plain_text(path: &str, operation: &mut Operation) {
    if TEXT_ROUTES.contains(&path)
        && operation.responses.responses.keys().all(|status| status != "204")
    {
        operation.extensions = Some([("x-plain-text", true)].into_iter().collect());
        let text = "With the query parameter `?text` it answers in `text/plain`, with the same status, for a person \
            with curl: the board, and the command for the next step. An error is then its `detail`.";
        let own = operation.description.take().map(|own| own + "\n\n");
        operation.description = Some(own.unwrap_or_default() + text);
    }
}

fn add_errors(path: &str, reads_body: bool, operation: &mut Operation) {
    let shared = [
        ("400", reads_body, "`invalid_json`."),
        (
            "401",
            operation.security.is_some(),
            "`unauthorized`: the token is missing or wrong, or the API key is wrong.",
        ),
        ("401", true, "`unauthorized`: the API key is wrong, or is needed."),
        ("404", path.starts_with("/games/") || path.starts_with("/watch/"), "`game_not_found`."),
        ("404", path.starts_with("/duels/"), "`duel_not_found`."),
        ("404", path.starts_with("/rooms/"), "`room_not_found`."),
        ("408", reads_body, "`request_timeout`."),
        ("413", reads_body, "`body_too_large`: past 64 KiB."),
        ("422", true, "`invalid_request`."),
        ("500", true, "`internal`."),
        (
            "503",
            true,
            "`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.",
        ),
    ];
    let responses = &mut operation.responses.responses;
    for (status, _, description) in shared.into_iter().filter(|(_, applies, _)| *applies) {
        responses.entry(status.to_owned()).or_insert_with(|| Response::new(description).into());
    }
    for (status, response) in responses.iter_mut().filter(|(status, _)| status.as_str() >= "400") {
        let RefOr::T(response) = response else { continue };
        let problem = ContentBuilder::new().schema(Some(Ref::from_schema_name("Problem"))).build();
        response.content.insert(problem::CONTENT.to_owned(), problem.into());
        if matches!(status.as_str(), "429" | "503") {
            let seconds = HeaderBuilder::new()
                .schema(Some(ObjectBuilder::new().schema_type(Type::Integer)))
                .description(Some("Seconds to wait."));
            response.headers.insert("Retry-After".to_owned(), seconds.build().into());
        }
    }
}
