use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Routes;
use crate::game::{COLORS, Color, Preset};
use crate::http::reply::json;
use crate::http::view::RulesView;

pub fn routes() -> Routes {
    Routes::default().routes(routes!(presets)).routes(routes!(colors))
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
