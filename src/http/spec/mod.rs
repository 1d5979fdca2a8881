//! Builds the OpenAPI document from the table of routes, and adds what they have in common.
//!
//! Only a test runs this, and writes `openapi.yaml`. The server embeds that file, which spares
//! every build the code that would generate it.

mod clients;

use axum::http::Method;
use utoipa::OpenApi as _;
use utoipa::openapi::header::HeaderBuilder;
use utoipa::openapi::path::{HttpMethod, Operation, ParameterBuilder, ParameterIn};
use utoipa::openapi::security::{
    ApiKey, ApiKeyValue, HttpAuthScheme, HttpBuilder, SecurityRequirement, SecurityScheme,
};
use utoipa::openapi::{
    ContentBuilder, ObjectBuilder, OpenApi, Ref, RefOr, Required, Response, Schema, SchemaFormat,
    Type,
};

use super::problem::{self, Details};
use super::router::Endpoint;

const DESCRIPTION: &str = "\
A code-breaking game. Start one with `POST /games`, then send guesses to `POST /games/{id}/guesses`.
Each is scored in **bul** (right color, right place) and **pgia** (right color, wrong place).

A body is read as JSON whatever its `Content-Type`, and an empty one is `{}`. `null` means absent.
An unknown field or query parameter is refused by name.

Every error is `application/problem+json` with a stable `code`. Nothing here is ever renamed or
removed, but clients must expect new fields and new enum values. So a reply's enum is typed as a
string, with its present values in `x-extensible-enum`.

Each `POST` says whether it is safe to repeat after a lost reply.";

#[derive(utoipa::OpenApi)]
#[openapi(
    info(title = "Bul Pgia"),
    components(schemas(Details)),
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

/// What a route adds to the spec.
pub struct Description {
    tag: &'static str,
    operation: fn() -> Operation,
    schemas: fn(&mut Vec<(String, RefOr<Schema>)>),
}

impl Description {
    pub fn of<P: utoipa::Path + utoipa::__dev::SchemaReferences>(tag: &'static str) -> Self {
        Self { tag, operation: P::operation, schemas: P::schemas }
    }
}

#[test]
fn openapi_yaml_is_what_the_code_generates() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/openapi.yaml");
    let generated = clients::suited(&describe(&super::routes::table()));
    if std::env::var_os("UPDATE_SPEC").is_some() {
        std::fs::write(path, &generated).unwrap();
    }
    let is_current = generated == std::fs::read_to_string(path).unwrap();
    assert!(is_current, "it has drifted: run UPDATE_SPEC=1 cargo test openapi");
    assert!(!generated.contains("default:"), "a client would send it, and override the preset");
}

fn describe(table: &[Endpoint]) -> OpenApi {
    let mut spec = Preface::openapi();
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
    spec.components.get_or_insert_default().add_security_schemes_from_iter([
        ("token", SecurityScheme::Http(token)),
        ("token_header", SecurityScheme::ApiKey(ApiKey::Header(header))),
    ]);
    let mut schemas = Vec::new();
    for endpoint in table {
        let Some(description) = &endpoint.description else { continue };
        (description.schemas)(&mut schemas);
        let mut operation = (description.operation)();
        operation.tags = Some(vec![description.tag.to_owned()]);
        if let Some(security) = &mut operation.security {
            security.push(SecurityRequirement::new("token_header", [""; 0]));
        }
        if endpoint.method == Method::POST {
            let text = operation.description.take().map_or(String::new(), |text| text + "\n\n");
            operation.description = Some(text + repeating(endpoint.pattern));
        }
        add_parameters(endpoint.pattern, &mut operation);
        plain_optional_body(&mut operation);
        add_errors(endpoint, &mut operation);
        let method = match endpoint.method {
            Method::POST => HttpMethod::Post,
            Method::DELETE => HttpMethod::Delete,
            _ => HttpMethod::Get,
        };
        spec.paths.add_path_operation(endpoint.pattern, vec![method], operation);
    }
    spec.components.get_or_insert_default().schemas.extend(schemas);
    spec
}

/// What sending a `POST` twice does. A new route has to say.
fn repeating(pattern: &str) -> &'static str {
    match pattern.rsplit('/').next().unwrap_or_default() {
        "games" | "duels" | "rooms" => "Not safe to repeat: each request starts another.",
        "guesses" => "Safe to repeat only with `turn`. Without it, each request plays a turn.",
        "players" => "Safe to repeat only with a `token` of your own.",
        "position" if pattern == "/position" => "Safe to repeat.",
        "hints" | "position" => "Safe to repeat until the next guess, after which it counts again.",
        "rematch" => "Safe to repeat, unless the rematch was cancelled meanwhile.",
        "start" | "lock" => "Safe to repeat, though once the room is finished it is `room_closed`.",
        "close" | "next" | "watch" | "resign" | "cancel" | "score" | "solve" => "Safe to repeat.",
        _ => panic!("is POST {pattern} safe to repeat?"),
    }
}

fn add_parameters(path: &str, operation: &mut Operation) {
    let text = || ObjectBuilder::new().schema_type(Type::String);
    let uuid = text().format(Some(SchemaFormat::Custom("uuid".into())));
    let number = ObjectBuilder::new().schema_type(Type::Integer).minimum(Some(0));
    let known = [
        ("{id}", "id", uuid, "The id from the reply that created it."),
        ("{watch_id}", "watch_id", text(), "From `POST /games/{id}/watch`."),
        ("{player}", "player", number, "A player's number."),
        ("/events", "Last-Event-ID", text(), "The last version seen."),
    ];
    for (part, name, schema, meaning) in known.into_iter().filter(|(part, ..)| path.contains(part))
    {
        let (place, required) = if part.starts_with('{') {
            (ParameterIn::Path, Required::True)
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

fn add_errors(endpoint: &Endpoint, operation: &mut Operation) {
    let (path, reads_body) = (endpoint.pattern, endpoint.method == Method::POST);
    let shared = [
        ("400", reads_body, "`invalid_json`."),
        ("401", operation.security.is_some(), "`unauthorized`: the token is missing or wrong."),
        ("404", path.starts_with("/games/") || path.starts_with("/watch/"), "`game_not_found`."),
        ("404", path.starts_with("/duels/"), "`duel_not_found`."),
        ("404", path.starts_with("/rooms/"), "`room_not_found`."),
        ("408", reads_body, "`request_timeout`."),
        ("413", reads_body, "`body_too_large`: past 64 KiB."),
        ("422", true, "`invalid_request`."),
        ("429", endpoint.limit.is_some(), "`rate_limited`."),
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
