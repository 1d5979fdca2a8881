//! The API's requests and replies, for the server and the terminal alike. Each type is also its schema
//! in `openapi.yaml`, so its comments are written for the API's users. An enum with
//! `Unknown` may gain values, which an older terminal then reads as that.

mod code;
mod duel;
mod error_code;
mod game;
mod names;
mod problem;
mod room;
mod rules;
mod server;
mod solver;
mod turn;

pub use code::*;
pub use duel::*;
pub use error_code::*;
pub use game::*;
pub use names::*;
pub use problem::*;
pub use room::*;
pub use rules::*;
pub use server::*;
pub use solver::*;
pub use turn::*;
