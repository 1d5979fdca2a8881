//! What a server says of itself.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Rules;

/// What kind of server this is.
#[derive(Serialize, Deserialize, ToSchema)]
#[schema(examples(json!({"version": "0.2.0", "public_url": null, "durable": false, "private": false})))]
pub struct About {
    /// The release of bulpgia.
    pub version: String,
    /// The address that users see, with a last slash, if the operator gave one.
    #[schema(required)]
    pub public_url: Option<String>,
    /// Whether games outlast a restart.
    pub durable: bool,
    /// Whether starting a game takes an API key.
    pub private: bool,
}

/// Rules by the name of their preset.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct Presets {
    pub classic: Rules,
    pub easy: Rules,
    #[serde(rename = "super")]
    pub super_: Rules,
    pub digits: Rules,
}

/// What it takes to draw a peg.
#[derive(Serialize, Deserialize, ToSchema)]
#[schema(examples(json!({"name": "red", "hebrew": "אדום", "hex": "#d92d2d", "emoji": "🔴", "symbol": "▲"})))]
pub struct Color {
    /// As replies spell it.
    pub name: String,
    /// Its Hebrew name.
    pub hebrew: String,
    /// Its color in CSS.
    pub hex: String,
    /// Null where none fits.
    #[schema(required)]
    pub emoji: Option<String>,
    /// Tells pegs apart without their color.
    pub symbol: String,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[schema(examples(json!({"status": "ok"})))]
pub struct Health {
    /// Always `ok`.
    pub status: String,
}
