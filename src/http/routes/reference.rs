use axum::extract::State;
use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{AppState, Routes};
use crate::game::{COLORS, Color, Preset};
use crate::http::reply::json;
use crate::http::view::{Curl, RulesView};

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(help))
        .routes(routes!(about))
        .routes(routes!(presets))
        .routes(routes!(colors))
}

/// What kind of server this is.
#[derive(Serialize, ToSchema)]
#[schema(examples(json!({"version": "0.2.0", "public_url": null, "durable": false, "private": false})))]
struct About {
    /// The release of bulpgia.
    version: &'static str,
    /// The address that users see, with a last slash, if the operator gave one.
    #[schema(required)]
    public_url: Option<String>,
    /// Whether games outlast a restart.
    durable: bool,
    /// Whether starting a game takes an API key.
    private: bool,
}

/// Rules by the name of their preset.
#[derive(Serialize, ToSchema)]
struct Presets<'a> {
    classic: RulesView<'a>,
    easy: RulesView<'a>,
    #[serde(rename = "super")]
    super_: RulesView<'a>,
    digits: RulesView<'a>,
}

/// What it takes to draw a peg.
#[derive(Serialize, ToSchema)]
#[schema(as = Color, examples(json!({"name": "red", "hebrew": "אדום", "hex": "#d92d2d", "emoji": "🔴", "symbol": "▲"})))]
struct ColorView {
    /// As replies spell it.
    name: &'static str,
    /// Its Hebrew name.
    hebrew: &'static str,
    /// Its color in CSS.
    hex: String,
    /// Null where none fits.
    #[schema(required)]
    emoji: Option<&'static str>,
    /// Tells pegs apart without their color.
    symbol: &'static str,
}

/// Learn to play with curl
#[utoipa::path(get, path = "/help", tag = "Reference", responses(
    (status = 200, description = "The rules, and commands for a whole game.", content_type = "text/plain", body = String),
))]
pub async fn help(curl: Curl) -> Response {
    curl.help()
}

/// Describe this server
#[utoipa::path(get, path = "/about", tag = "Reference", responses(
    (status = 200, description = "The server.", body = About),
))]
pub async fn about(State(app): AppState) -> Response {
    json(&About {
        version: env!("CARGO_PKG_VERSION"),
        public_url: app.settings.public_url.as_ref().and_then(|url| url.page(&Default::default())),
        durable: app.service.store().is_durable(),
        private: app.settings.private,
    })
}

/// List the presets
#[utoipa::path(get, path = "/presets", tag = "Reference", responses(
    (status = 200, description = "The presets.", body = Presets),
))]
pub async fn presets() -> Response {
    let rules = [Preset::Classic, Preset::Easy, Preset::Super, Preset::Digits].map(Preset::rules);
    let [classic, easy, super_, digits] = rules.each_ref().map(RulesView::of);
    json(&Presets { classic, easy, super_, digits })
}

/// List the built-in colors
#[utoipa::path(get, path = "/colors", tag = "Reference", responses(
    (status = 200, description = "All 16, in palette order.", body = [ColorView]),
))]
pub async fn colors() -> Response {
    let view = |&Color { name, hebrew, rgb, emoji, symbol }| ColorView {
        name,
        hebrew,
        hex: format!("#{rgb:06x}"),
        emoji: emoji.first().copied(),
        symbol,
    };
    json(&COLORS.each_ref().map(view))
}
