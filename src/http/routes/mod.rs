//! The table of routes, and a file of handlers for each resource.

mod duels;
mod events;
mod games;
mod handouts;
mod operations;
mod pages;
mod positions;
mod reference;
mod rooms;
mod solver;
mod watching;

use super::App;
use super::problem::Problem;
use super::rate_limit::Limit;
use super::router::{Endpoint, api};

type Reply = Result<axum::response::Response, Problem>;
type AppState = axum::extract::State<&'static App>;
type Asker = axum::extract::State<crate::service::Caller>;

/// Every route, once: its method, pattern, handler and any rate limit. Routing, the metrics and the
/// spec all follow from this. A handler's own annotation describes its bodies, and leaves `path` empty.
pub fn table() -> Vec<Endpoint> {
    let mut table = api! {
        "Games" {
            POST   "/games"               games::create_game, Limit::Costly;
            GET    "/games/{id}"          games::get_game;
            DELETE "/games/{id}"          games::delete_game;
            POST   "/games/{id}/guesses"  games::guess;
            POST   "/games/{id}/resign"   games::resign_game;
            POST   "/games/{id}/hints"    games::hint, Limit::Costly;
            POST   "/games/{id}/position" positions::game_position, Limit::Costly;
            GET    "/games/{id}/analysis" games::analyse, Limit::Costly;
            GET    "/games/{id}/events"   events::game_events;
        }
        "Watching" {
            POST "/games/{id}/watch"        watching::share_game;
            GET  "/watch/{watch_id}"        watching::watch_game;
            GET  "/watch/{watch_id}/events" watching::watch_events;
        }
        "Duels" {
            POST "/duels"              duels::create_duel, Limit::Costly;
            GET  "/duels/{id}"         duels::get_duel;
            POST "/duels/{id}/players" duels::join_duel;
            POST "/duels/{id}/guesses" duels::guess_in_duel;
            POST "/duels/{id}/resign"  duels::resign_duel;
            POST "/duels/{id}/cancel"  duels::cancel_duel;
            POST "/duels/{id}/rematch" duels::rematch, Limit::Costly;
            GET  "/duels/{id}/events"  events::duel_events;
        }
        "Rooms" {
            POST   "/rooms"                       rooms::create_room, Limit::Costly;
            GET    "/rooms/{id}"                  rooms::get_room;
            DELETE "/rooms/{id}"                  rooms::delete_room;
            GET    "/rooms/{id}/events"           rooms::room_events;
            POST   "/rooms/{id}/players"          rooms::join_room, Limit::Join;
            GET    "/rooms/{id}/players/{player}" rooms::get_player;
            DELETE "/rooms/{id}/players/{player}" rooms::remove_player;
            POST   "/rooms/{id}/start"            rooms::start_room;
            POST   "/rooms/{id}/lock"             rooms::lock_room;
            POST   "/rooms/{id}/close"            rooms::close_room;
            POST   "/rooms/{id}/next"             rooms::next_round, Limit::Costly;
            GET    "/rooms/{id}/results.csv"      handouts::results;
            GET    "/rooms/{id}/qr.svg"           handouts::qr_code;
        }
        "Solver" {
            POST "/score"    solver::score;
            POST "/solve"    solver::solve, Limit::Costly;
            POST "/position" positions::position, Limit::Costly;
        }
        "Reference" {
            GET "/presets"      reference::presets;
            GET "/colors"       reference::colors;
            GET "/openapi.yaml" operations::spec;
        }
        "Operations" {
            GET "/healthz" operations::health;
            GET "/readyz"  operations::readiness;
            GET "/metrics" operations::metrics;
        }
    };
    table.extend(["/", "/docs", "/assets/{*id}"].map(|path| Endpoint::page(path, pages::file)));
    table.push(Endpoint::page("/docs/", pages::to_docs));
    table
}
