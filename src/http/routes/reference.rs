use axum::extract::State;
use axum::response::Response;
use utoipa_axum::routes;

use super::{AppState, Routes};
use crate::api::{self};
use crate::game::{COLORS, Color, Preset};
use crate::http::reply::json;
use crate::http::view::TextView;

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(help))
        .routes(routes!(about))
        .routes(routes!(presets))
        .routes(routes!(colors))
}

/// Learn to play with curl
#[utoipa::path(get, path = "/help", tag = "Reference", responses(
    (status = 200, description = "The rules, and commands for a whole game.", content_type = "text/plain", body = String),
))]
pub async fn help(text: TextView) -> Response {
    text.help()
}

/// Describe this server
#[utoipa::path(get, path = "/about", tag = "Reference", responses(
    (status = 200, description = "The server.", body = api::About),
))]
pub async fn about(State(app): AppState) -> Response {
    json(&api::About {
        version: env!("CARGO_PKG_VERSION").into(),
        public_url: app.settings.public_url.as_ref().and_then(|url| url.page(&Default::default())),
        durable: app.service.store().is_durable(),
        private: app.settings.private,
    })
}

/// List the presets
#[utoipa::path(get, path = "/presets", tag = "Reference", responses(
    (status = 200, description = "The presets.", body = api::Presets),
))]
pub async fn presets() -> Response {
    let rules = [Preset::Classic, Preset::Easy, Preset::Super, Preset::Digits].map(Preset::rules);
    let [classic, easy, super_, digits] = rules.each_ref().map(api::Rules::from);
    json(&api::Presets { classic, easy, super_, digits })
}

/// List the built-in colors
#[utoipa::path(get, path = "/colors", tag = "Reference", responses(
    (status = 200, description = "All 16, in palette order.", body = [api::Color]),
))]
pub async fn colors() -> Response {
    let view = |&Color { name, hebrew, rgb, emoji, symbol }| api::Color {
        name: name.into(),
        hebrew: hebrew.into(),
        hex: format!("#{rgb:06x}"),
        emoji: emoji.first().map(|&emoji| emoji.into()),
        symbol: symbol.into(),
    };
    json(&COLORS.each_ref().map(view))
}
