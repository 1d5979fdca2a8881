//! The API's requests and replies, for the server and the terminal alike. Each type is also its schema
//! in `openapi.yaml`, so its comments are written for the API's users.

mod code;
mod duel;
mod game;
mod names;
mod room;
mod rules;
mod solver;

pub use code::*;
pub use duel::*;
pub use game::*;
pub use names::*;
pub use room::*;
pub use rules::*;
pub use solver::*;
