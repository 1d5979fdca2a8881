//! What a room's host hands out: the invitation as a PIN and a QR code, and the results for a spreadsheet.

use axum::extract::rejection::PathRejection;
use axum::extract::{Path, State};
use axum::http::header::CONTENT_DISPOSITION;
use axum::http::{HeaderMap, HeaderValue, Uri};
use qrcode::QrCode;
use qrcode::render::svg;
use utoipa_axum::routes;

use super::{AppState, Reply, Routes};
use crate::api::{self, ErrorCode, ErrorReason, Problem};
use crate::game::Status;
use crate::game::room::{Pin, Standing};
use crate::http::reply::{json, uncached};
use crate::http::request::{Bearer, RoomId, token_like};
use crate::http::{PublicUrl, query};
use crate::service::{Caller, ServiceError};

/// With a byte-order mark, or spreadsheets would not take it for UTF-8.
const CSV_HEAD: &str = "\u{feff}rank,player,name,status,turns,hints_used,seconds_taken,round,points,total_points,total_rank\r\n";

pub fn routes() -> Routes {
    Routes::default().routes(routes!(results)).routes(routes!(qr_code)).routes(routes!(find_pin))
}

/// Find a room by its PIN
///
/// A PIN works for 24 hours from the making of the latest round. People type it at `/join`.
#[utoipa::path(get, path = "/pins/{pin}", tag = "Rooms", responses(
    (status = 200, description = "The room.", body = api::PinnedRoom),
    (status = 404, description = "`room_not_found`."),
    (status = 429, description = "`rate_limited`: after 60 misses in a minute, for any PIN but those that this address found in the last hour."),
))]
pub async fn find_pin(
    State(app): AppState,
    typed: Result<Path<String>, PathRejection>,
    caller: Caller,
) -> Reply {
    let detail = "No room has this PIN. A PIN is eight digits, and works for 24 hours.";
    let not_found = || Problem::new(ErrorCode::RoomNotFound, detail);
    let pin = typed.ok().and_then(|typed| typed.parse::<Pin>().ok());
    let pin = pin.filter(|pin| Pin::ALL.contains(&pin.0)).ok_or_else(not_found)?;
    let room_id = match app.service.find_pin(pin).await {
        Err(ServiceError::RoomNotFound) => None,
        found => Some(found?),
    };
    if !caller.has_api_key {
        app.pin_limit.admit(caller.client, pin, room_id.is_some(), app.service.clock().now())?;
    }
    let room_id = room_id.ok_or_else(not_found)?;
    Ok(json(&api::PinnedRoom { room_id }))
}

/// Download the results
#[utoipa::path(get, path = "/rooms/{id}/results.csv", tag = "Rooms", responses(
    (status = 200, description = "The standings, in UTF-8 with a byte-order mark. A name that could run as a formula starts with an apostrophe.", content_type = "text/csv", body = String),
))]
pub async fn results(State(app): AppState, RoomId(id): RoomId) -> Reply {
    let snapshot = app.service.read_room(id).await?.value;
    let csv = snapshot.csv.get_or_init(|| {
        let roster = &snapshot.roster;
        let rows: String =
            roster.standings().iter().map(|standing| row(standing, roster.room.round)).collect();
        [CSV_HEAD, &rows].concat().into()
    });
    let mut response = uncached("text/csv; charset=utf-8", csv.clone());
    let download = HeaderValue::from_static("attachment; filename=\"results.csv\"");
    response.headers_mut().insert(CONTENT_DISPOSITION, download);
    Ok(response)
}

/// Draw the invitation
///
/// With `?as=seat` or `?as=host` and a token, it draws the link that carries that token. Show that to nobody else.
#[utoipa::path(get, path = "/rooms/{id}/qr.svg", tag = "Rooms", responses(
    (status = 200, description = "The page's link to this room, from `--public-url` or else the request's host.", content_type = "image/svg+xml", body = String),
))]
pub async fn qr_code(
    State(app): AppState,
    RoomId(id): RoomId,
    public_url: PublicUrl,
    caller: Caller,
    bearer: Result<Bearer, Problem>,
    uri: Uri,
    headers: HeaderMap,
) -> Reply {
    app.service.read_head(id).await?;
    let access = match query::parameter(&uri, "as").as_deref() {
        Some(role @ ("seat" | "host")) => api::access_path(role, &token_like(bearer?.1, "token")?),
        _ => String::new(),
    };
    let link = public_url.page(&headers).map(|page| format!("{page}#/room/{id}{access}"));
    let draw = move || Some(QrCode::new(link.as_ref()?).ok()?.render::<svg::Color<'_>>().build());
    // It takes milliseconds, so it is shared among clients as searches are.
    let drawing = app.service.searches.run(&caller, draw).await?.ok_or_else(|| {
        let detail = "The Host header names no address to link to. Send one, or start the server with --public-url.";
        Problem::invalid("Host", ErrorReason::BadFormat, detail)
    })?;
    Ok(uncached("image/svg+xml", drawing))
}

fn row(standing: &Standing<'_>, round: u32) -> String {
    let Standing { player, turns, hints_used, points, total_points, total_rank, .. } = standing;
    let status = match standing.status {
        Status::Playing => "playing",
        Status::Won => "won",
        Status::Lost => "lost",
    };
    let name = standing.name.map(text_cell).unwrap_or_default();
    let rank = standing.rank.map(|rank| rank.to_string()).unwrap_or_default();
    let seconds = standing.tenths_taken.map(|tenths| format!("{}.{}", tenths / 10, tenths % 10));
    format!(
        "{rank},{player},{name},{status},{turns},{hints_used},{},{round},{points},{total_points},{total_rank}\r\n",
        seconds.unwrap_or_default()
    )
}

/// A spreadsheet that splits on semicolons or tabs starts a cell after each, quotes or not. So a
/// formula's sign gets its apostrophe there too.
fn text_cell(text: &str) -> String {
    let (mut cell, mut starts_cell) = (String::new(), true);
    for c in text.chars() {
        if starts_cell && "=+-@＝＋－＠\t\r".contains(c) {
            cell.push('\'');
        }
        cell.push(c);
        starts_cell = ";\t\r\n".contains(c)
            || starts_cell && (c.is_whitespace() || c.is_control() || c == '"');
    }
    if cell.contains([',', '"', ';', '\t', '\r', '\n']) {
        format!("\"{}\"", cell.replace('"', "\"\""))
    } else {
        cell
    }
}
